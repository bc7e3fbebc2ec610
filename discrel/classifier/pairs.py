"""Sort a table of pairs into explicit, implicit and skipped ones, and make examples of them."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.classifier.signal_finder import Found, SignalFinder
from discrel.corpora.own_cells import SPANS, checked, filled, is_missing, masked_rows
from discrel.corpora.raw import HOLE
from discrel.errors import DiscrelError
from discrel.examples import examples_table
from discrel.languages import Language
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import LONGEST_SENTENCE
from discrel.text.normalise import letters, normalise_span
from discrel.text.sentences import HYPHEN_AT_LINE_END

BATCH = 1_000
KINDS = EXPLICIT, IMPLICIT, SKIPPED = "explicit", "implicit", "skipped"
POSITIONS = ["inter_sentential", "sentences_before", "sentences_after"]

_QUESTION_END = re.compile(r"""\?[\s!?"'’”“»«)\]]*$""")


@dataclass(frozen=True)
class SortedPairs:
    """What can be told of some pairs without a classifier.

    Attributes
    ----------
    reasons : array of str
        For each pair, why it cannot be labelled. It is empty for a usable one.
    examples : pandas.DataFrame
        The usable pairs, as examples.
    connectives : list
        For each example, the connective that joins its spans, or None.
    """

    reasons: NDArray[np.object_]
    examples: pd.DataFrame
    connectives: list[Found | None]

    @property
    def positions(self) -> NDArray[np.intp]:
        """The position of each example among the pairs."""
        return np.flatnonzero(self.reasons == "")

    @property
    def is_implicit(self) -> NDArray[np.bool_]:
        """For each example, whether no connective joins its spans."""
        return np.array([found is None for found in self.connectives], dtype=bool)

    def without_connectives(self) -> pd.DataFrame:
        """Return the examples as they would read with no connective."""
        examples = self.examples.copy()
        for row, found in enumerate(self.connectives):
            if found:
                left, right = found.removed_from(examples["left"][row], examples["right"][row])
                examples.at[row, "left"] = left
                examples.at[row, "right"] = right
        return examples


def sort_pairs(pairs: pd.DataFrame, language: Language, finder: SignalFinder) -> SortedPairs:
    """Set the unusable pairs aside, and find the connectives of the others. Each pair is judged alone."""
    cells = _cells(pairs)
    reasons = skip_reasons(cells)
    examples = as_examples(_unwrapped(cells[reasons == ""], language))
    rows = examples[["left", "right", "inter_sentential"]].itertuples(index=False)
    return SortedPairs(reasons, examples, [finder.find(*row) for row in rows])


def as_examples(pairs: pd.DataFrame) -> pd.DataFrame:
    """Return an examples table of the spans, normalised as the study's are.

    Where the position is not given, a pair joins two sentences unless its left span ends in a comma or its
    right one starts in lower case. Normalising drops a question mark, so `left_is_question` records it.
    """
    rows = _cells(pairs)
    goes_on = rows["left"].str.endswith((",", ";", ":")) | rows["right"].str[:1].str.islower()
    rows = checked(rows.assign(inter_sentential=filled(rows, "inter_sentential", (~goes_on).astype("str"))))
    rows["left_is_question"] = np.array(
        [bool(_QUESTION_END.search(span[-20:])) for span in rows["left"]], bool
    )
    for side in SPANS:
        rows[side] = rows[side].map(lambda span: normalise_span(span) or "-")
    return examples_table(rows.assign(origin="natural"))


def skip_reasons(pairs: pd.DataFrame) -> NDArray[np.object_]:
    """Say why each pair of text cells cannot be labelled. The reason is empty where it can."""
    reasons = np.full(len(pairs), "", dtype=object)
    for side in SPANS:
        spans = pairs[side].tolist()
        # An empty span is a fault of the file, which `as_examples` names.
        has_no_letter = np.array([bool(span) and not letters(span) for span in spans], dtype=bool)
        reasons[has_no_letter | is_missing(pairs[side]).to_numpy()] = "a span has no word"
        reasons[[HOLE in span for span in spans]] = "a span has lost some of its text, or holds U+FFFD"
        is_too_long = [len(span) > LONGEST_SENTENCE for span in spans]
        reasons[is_too_long] = f"a span runs to over {LONGEST_SENTENCE:,} characters"
    # As a document of its own, no pair is judged by its neighbours.
    is_masked = masked_rows(pairs.reset_index(drop=True).assign(doc=range(len(pairs))))
    reasons[is_masked.to_numpy()] = "a span is masked with underscores"
    return reasons


def _cells(pairs: pd.DataFrame) -> pd.DataFrame:
    """Return the columns that make an example, as text. The index names each row for a message."""
    if not isinstance(pairs, pd.DataFrame):
        raise DiscrelError(
            "The pairs must be a DataFrame with left and right. For raw text, use predict_text."
        )
    missing = [side for side in SPANS if side not in pairs]
    if missing:
        raise DiscrelError(f"The pairs have no column {', '.join(missing)}. They need left and right.")
    rows = pairs.filter(["doc", *SPANS, *POSITIONS]).astype(object).fillna("")
    places = [label if isinstance(label, str) else f"Row {label}" for label in pairs.index]
    return rows.map(lambda cell: str(cell).strip()).astype("str").set_axis(places)


def _unwrapped(cells: pd.DataFrame, language: Language) -> pd.DataFrame:
    """Rejoin the words that a hyphen parts at the end of a line."""
    split = load_lexicon(language).split

    def rejoined(span: str) -> str:
        return " ".join(split(span)) if HYPHEN_AT_LINE_END.search(span) else span

    return cells.assign(left=cells["left"].map(rejoined), right=cells["right"].map(rejoined))
