"""Which of a user's examples are implicit. The test never looks at the label, so it cannot betray it."""

import re

import pandas as pd

from discrel.languages import Language
from discrel.mining.connectives import forms_pattern, load_lexicon
from discrel.text.normalise import normalise, words

# What a file has in rel_type when its corpus does not say.
UNSAID = ("", "none", "unknown", "_", "na")


def is_implicit(examples: pd.DataFrame, language: Language) -> pd.Series:
    """Tell which examples the file does not mark as explicit, and no connective of any relation joins."""
    stated_type = examples.get("rel_type", pd.Series("", examples.index)).str.lower()
    # Corpora in the PDTB's style also list the connective that an implicit relation could have had.
    is_unmarked = (stated_type == "implicit") | (stated_type.isin(UNSAID) & (examples["connective"] == ""))

    connectives = _Connectives(language)
    rows = examples[["left", "right", "context", "inter_sentential"]].itertuples(index=False)
    is_joined = pd.Series([connectives.join(*row) for row in rows], examples.index, dtype=bool)
    return is_unmarked & ~is_joined


class _Connectives:
    """The miner's connectives and the language's ambiguous ones, as patterns for each place they may take."""

    def __init__(self, language: Language) -> None:
        subordinating = list(language.joiners["subordinating"])
        mobile: list[str] = []
        mined: list[str] = []
        for connective in load_lexicon(language).connectives:
            mined += connective.forms
            if connective.subordinates:
                subordinating += connective.forms
            if "medial" in connective.patterns:
                mobile += connective.forms
        self._any = forms_pattern([*subordinating, *language.joiners["other"], *mined])
        self._any_at_end = re.compile(f"(?:{self._any.pattern})$")
        self._subordinating = forms_pattern(subordinating)
        self._mobile = forms_pattern(mobile)

    def join(self, left: str, right: str, context: str, inter_sentential: bool) -> bool:
        """Tell whether one of them joins the two spans."""
        left, right, context = _plain(left), _plain(right), _plain(context)
        if self._any.match(right) or self._mobile.search(right):
            return True
        if not inter_sentential and self._subordinating.match(left):
            return True
        # Some corpora leave the connective out of both spans. It then stands just before the right one.
        before_right = context.rpartition(right[:30] or " ")[0].rstrip() or left
        return self._any_at_end.search(before_right[-40:]) is not None


def _plain(text: str) -> str:
    """Return the words in lower case, spelt as the connectives' forms are."""
    return " ".join(words(normalise(text))).replace("' ", "'")
