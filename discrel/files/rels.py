"""A user's DISRPT `.rels` file of any year, with or without its `.conllu`."""

import re
import unicodedata
from pathlib import Path

import pandas as pd

from discrel.corpora.annotated import Link, read_conllu
from discrel.corpora.disrpt import Rows, rels_link, rels_rows
from discrel.errors import DiscrelError
from discrel.files.sheets import decoded, require_readable
from discrel.text.normalise import normalise, normalise_span

_TEXTS = ("unit1_txt", "unit2_txt", "unit1_sent", "unit2_sent", "s1_toks", "s2_toks")
_LOOSE_CLITIC = re.compile(r" (?=(?:n't|'(?:s|m|d|re|ve|ll))\b)|(?<=s) (?=' )", re.IGNORECASE)
_LOOSE_HYPHEN = re.compile(r"(?<=\w) -(?: (?=\w)|(?=[^\W\d]))")


def read_rels_rows(path: Path) -> pd.DataFrame:
    """Its examples under their original labels, by line. The arrow in `dir` varies in sense by corpus."""
    require_readable(path)
    tokens = path.with_suffix(".conllu")
    rows = rels_rows(path, decoded(path), () if tokens.exists() else _TEXTS)
    links, doubted = _links(path, rows, tokens) if tokens.exists() else ({}, set())
    found = [
        links[number].example("", "", "given") if number in links else _from_text(row)
        for number, row in rows.items()
    ]
    table = pd.DataFrame(found, index=list(rows)).drop(columns=["id", "direction", "source"], errors="ignore")
    given = pd.DataFrame(rows.values(), table.index).reindex(columns=["doc", "orig_label", "dir", "rel_type"])
    # A span of nothing but punctuation, such as a smiley, must not pass for an empty one.
    spans = {
        side: [
            _LOOSE_CLITIC.sub("", str(made[side])) or row.get(column, "")
            for made, row in zip(found, rows.values(), strict=True)
        ]
        for side, column in {"left": "unit1_txt", "right": "unit2_txt"}.items()
    }
    table = table.assign(**given.rename(columns={"orig_label": "relation"}).fillna(""), **spans)
    table = table.astype(dict.fromkeys(["doc", "relation", "dir", "rel_type", *spans], "str"))
    if doubted:
        table.attrs["warnings"] = [
            f"{tokens} does not match {path.name} in {len(doubted):,} of its documents, such as "
            f"{min(doubted)}. There, the text is taken from the .rels file."
        ]
    return table


def _links(path: Path, rows: Rows, tokens: Path) -> tuple[dict[int, Link], set[str]]:
    """The rows of the documents whose tokens all spell the rows' own text, and the other documents."""
    documents, links, doubted = read_conllu(tokens), {}, set()
    for number, row in rows.items():
        try:
            link = links[number] = rels_link("", row, documents)
            for unit, column in ((link.left, "unit1_txt"), (link.right, "unit2_txt")):
                own = _spelling(row.get(column, ""))
                spelt = "".join(link.document.forms[at] for at in unit), link.document.text(unit)
                # A masked .rels file has no text to check, and its .conllu may have been restored.
                if own and own not in map(_spelling, spelt):
                    raise ValueError(f"its text is not that of the same tokens in {tokens.name}.")
        except ValueError as error:
            if not row.keys() >= {*_TEXTS}:
                raise DiscrelError(f"{path}, line {number}: {error}") from error
            doubted.add(row["doc"])
    return {number: link for number, link in links.items() if link.document.name not in doubted}, doubted


def _spelling(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


def _from_text(row: dict[str, str]) -> dict[str, object]:
    left, right = (row.get(f"u{unit}_raw") or row[f"unit{unit}_txt"] for unit in (1, 2))
    is_inter = row["s1_toks"].partition("-")[0] != row["s2_toks"].partition("-")[0]
    return {
        "left": normalise_span(_untokenised(left)),
        "right": normalise_span(_untokenised(right)),
        "inter_sentential": is_inter,
        "context": normalise(_untokenised(" ".join(dict.fromkeys([row["unit1_sent"], row["unit2_sent"]])))),
    }


def _untokenised(text: str) -> str:
    text = " ".join(text.replace("<*>", " ").replace("’", "'").split())
    return _LOOSE_HYPHEN.sub("-", _LOOSE_CLITIC.sub("", text))
