"""A user's DISRPT `.rels` file of any year, with or without its `.conllu`."""

import re
import unicodedata
from pathlib import Path

import pandas as pd

from discrel.corpora.annotated import Link, read_conllu
from discrel.corpora.disrpt import Rows, rels_link, rels_rows
from discrel.corpora.own_cells import is_question
from discrel.errors import DiscrelError
from discrel.files.content import decoded
from discrel.text.normalise import normalise, normalise_span

# With these columns, a row needs no .conllu file.
_TEXT_COLUMNS = ("unit1_txt", "unit2_txt", "unit1_sent", "unit2_sent", "s1_toks", "s2_toks")
_SPAN_COLUMNS = {"left": "unit1_txt", "right": "unit2_txt"}
_LOOSE_CLITIC = re.compile(r" (?=(?:n't|'(?:s|m|d|re|ve|ll))\b)|(?<=s) (?=' )", re.IGNORECASE)
_LOOSE_HYPHEN = re.compile(r"(?<=\w) -(?: (?=\w)|(?=[^\W\d]))")


def read_rels_rows(path: Path) -> tuple[pd.DataFrame, list[str]]:
    """Return the file's examples by line, under their original labels, and the warnings about it.

    The arrow in `dir` is kept as it is, since its sense varies from corpus to corpus.
    """
    conllu = path.with_suffix(".conllu")
    links: dict[int, Link] = {}
    warnings = []
    if conllu.exists():
        rows = rels_rows(path, decoded(path))
        links, mismatched = _links(path, rows, conllu)
        if mismatched:
            warnings.append(
                f"{conllu} does not match {path.name} in {len(mismatched):,} of its documents, such as "
                f"{min(mismatched)}. There, the text is taken from the .rels file."
            )
    else:
        rows = rels_rows(path, decoded(path), _TEXT_COLUMNS)

    examples = [_example(row, links.get(number)) for number, row in rows.items()]
    table = pd.DataFrame(examples, index=list(rows)).drop(
        columns=["id", "direction", "source"], errors="ignore"
    )
    text_columns = ["doc", "relation", "dir", "rel_type", *_SPAN_COLUMNS]
    table = table.reindex(columns=table.columns.union(text_columns, sort=False))
    return table.astype(dict.fromkeys(text_columns, "str")), warnings


def _example(row: dict[str, str], link: Link | None) -> dict[str, object]:
    example = dict(link.example("", "", "given")) if link else _example_from_text(row)
    example.update(
        doc=row["doc"], relation=row["orig_label"], dir=row["dir"], rel_type=row.get("rel_type", "")
    )
    # The spans are normalised already, and so have lost their question marks.
    example["left_is_question"] = is_question(link.document.text(link.left) if link else row["unit1_txt"])
    for side, column in _SPAN_COLUMNS.items():
        # A span of nothing but punctuation, such as a smiley, must not pass for an empty one.
        example[side] = _LOOSE_CLITIC.sub("", str(example[side])) or row.get(column, "")
    return example


def _links(path: Path, rows: Rows, conllu: Path) -> tuple[dict[int, Link], set[str]]:
    """Return the links of the documents whose tokens spell their rows' text, and the others' names."""
    documents = read_conllu(conllu)
    links = {}
    mismatched = set()
    for number, row in rows.items():
        try:
            links[number] = rels_link("", row, documents)
            _require_same_text(links[number], row, conllu)
        except ValueError as error:
            if not all(column in row for column in _TEXT_COLUMNS):
                raise DiscrelError(f"{path}, line {number}: {error}") from error
            mismatched.add(row["doc"])
    matching = {number: link for number, link in links.items() if link.document.name not in mismatched}
    return matching, mismatched


def _require_same_text(link: Link, row: dict[str, str], conllu: Path) -> None:
    for tokens, column in ((link.left, "unit1_txt"), (link.right, "unit2_txt")):
        in_row = _spelling(row.get(column, ""))
        # A contraction such as "du" has two tokens, and a row may spell it either way.
        as_tokens = _spelling("".join(link.document.forms[at] for at in tokens))
        as_text = _spelling(link.document.text(tokens))
        # A masked .rels file has no text to check, and its .conllu may have been restored.
        if in_row and in_row not in (as_tokens, as_text):
            raise ValueError(f"its text is not that of the same tokens in {conllu.name}.")


def _spelling(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


def _example_from_text(row: dict[str, str]) -> dict[str, object]:
    left = row.get("u1_raw") or row["unit1_txt"]
    right = row.get("u2_raw") or row["unit2_txt"]
    left_sentence_start = row["s1_toks"].partition("-")[0]
    right_sentence_start = row["s2_toks"].partition("-")[0]
    context = row["unit1_sent"]
    if row["unit2_sent"] != context:
        context += f" {row['unit2_sent']}"
    return {
        "left": normalise_span(_untokenised(left)),
        "right": normalise_span(_untokenised(right)),
        "inter_sentential": left_sentence_start != right_sentence_start,
        "context": normalise(_untokenised(context)),
    }


def _untokenised(text: str) -> str:
    # DISRPT puts <*> where a span has a gap.
    text = " ".join(text.replace("<*>", " ").replace("’", "'").split())
    return _LOOSE_HYPHEN.sub("-", _LOOSE_CLITIC.sub("", text))
