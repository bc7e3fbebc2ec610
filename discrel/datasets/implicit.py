"""Which of a user's examples are implicit. The test never looks at the label, so it cannot betray it."""

import re

import pandas as pd

from discrel.languages import Language
from discrel.mining.connectives import forms_pattern, load_lexicon
from discrel.text.normalise import normalise, words

# What DISRPT's files put in rel_type when their corpus does not say.
UNSAID = ("", "none", "_")


def is_implicit(examples: pd.DataFrame, language: Language) -> pd.Series:
    """The file calls it implicit, if it says; and no connective of any relation joins its spans."""
    kinds = examples.get("rel_type", pd.Series("", examples.index)).str.lower()
    # Corpora in the PDTB's style also list the connective that an implicit relation could have had.
    is_unmarked = (kinds == "implicit") | (kinds.isin(UNSAID) & (examples["connective"] == ""))
    connectives, joiners = load_lexicon(language).connectives, language.joiners
    subordinating = [*joiners["subordinating"], *(f for c in connectives if c.subordinates for f in c.forms)]
    mobile = [form for each in connectives if "medial" in each.patterns for form in each.forms]
    every = [*subordinating, *joiners["other"], *(form for each in connectives for form in each.forms)]
    opener, preposed, adverb = map(forms_pattern, (every, subordinating, mobile))
    closer = re.compile(f"(?:{opener.pattern})$")

    def is_joined(left: str, right: str, context: str, inter_sentential: bool) -> bool:
        left, right, context = (
            " ".join(words(normalise(text))).replace("' ", "'") for text in (left, right, context)
        )
        # Some corpora leave the connective out of both spans. It then stands just before the right one.
        before = context.rpartition(right[:30] or " ")[0].rstrip() or left
        is_preposed = not inter_sentential and preposed.match(left)
        return bool(opener.match(right) or adverb.search(right) or closer.search(before[-40:]) or is_preposed)

    rows = examples[["left", "right", "context", "inter_sentential"]].itertuples(index=False)
    return is_unmarked & ~pd.Series([is_joined(*row) for row in rows], examples.index, dtype=bool)
