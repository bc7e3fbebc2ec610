"""A user's DISRPT `.rels` file of any year, with or without its `.conllu`."""

import re
from pathlib import Path

import pandas as pd

from discrel.corpora.disrpt import rels_links, rels_rows
from discrel.files.sheets import decoded, require_readable
from discrel.text.normalise import normalise, normalise_span

_TEXTS = ("unit1_txt", "unit2_txt", "unit1_sent", "unit2_sent", "s1_toks", "s2_toks")
_LOOSE_CLITIC = re.compile(r" (?=(?:n't|'(?:s|m|d|re|ve|ll))\b)|(?<=s) (?=' )", re.IGNORECASE)
_LOOSE_HYPHEN = re.compile(r"(?<=\w) -(?: (?=\w)|(?=[^\W\d]))")


def read_rels_rows(path: Path) -> pd.DataFrame:
    """Its examples under their original labels, by line. The arrow in `dir` varies in sense by corpus."""
    require_readable(path)
    has_tokens = path.with_suffix(".conllu").exists()
    rows = rels_rows(path, decoded(path), () if has_tokens else _TEXTS)
    if has_tokens:
        found = [link.example("", link.label, "given") for link in rels_links(path, rows)]
    else:
        found = [_from_text(row) for row in rows.values()]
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
    return table.astype(dict.fromkeys(["doc", "relation", "dir", "rel_type", *spans], "str"))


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
