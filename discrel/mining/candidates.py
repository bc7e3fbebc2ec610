"""The cheap half of mining: from passages to candidate examples, with no parser."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from discrel.corpora.raw import Passage
from discrel.examples import mined_id, relabel
from discrel.mining.connectives import Lexicon
from discrel.mining.coverage import LONGEST_SENTENCE, Coverage
from discrel.mining.patterns import find_cuts
from discrel.mining.residue import is_clean, is_whole_sentence
from discrel.text.normalise import normalise_span


class Candidate(NamedTuple):
    """A row of the examples table, before the parser has checked its arguments."""

    id: str
    doc: str
    left: str
    right: str
    relation: str
    connective: str
    inter_sentential: bool
    direction: str
    source: str
    pattern: str
    sentences_before: int | None
    sentences_after: int | None
    context: str


def find_candidates(
    lexicon: Lexicon, labels: str, passages: Iterable[Passage], coverage: Coverage
) -> list[Candidate]:
    """Return the candidates in text order, and count in `coverage` what was read and skipped."""
    candidates: list[Candidate] = []
    for passage in passages:
        if passage.is_cut:
            coverage.cuts += 1
        sentences = lexicon.split(passage.text)
        for position, sentence in enumerate(sentences):
            words = sentence.count(" ") + 1
            coverage.words += words
            if len(sentence) > LONGEST_SENTENCE:
                coverage.long_sentences += 1
                coverage.skipped_words += words
            else:
                candidates += _candidates_at(position, sentences, passage, lexicon, labels)
    coverage.candidates += len(candidates)
    return candidates


def _candidates_at(
    position: int, sentences: Sequence[str], passage: Passage, lexicon: Lexicon, labels: str
) -> Iterator[Candidate]:
    """Yield the candidates whose connective is in the sentence at `position`."""
    for cut in find_cuts(sentences[position], lexicon):
        inter_sentential = cut.left is None
        if inter_sentential and position == 0:
            continue
        first = position - 1 if inter_sentential else position
        context = sentences[first : position + 1]
        left = context[0] if cut.left is None else cut.left
        if not all(map(is_whole_sentence, context)) or not is_clean(cut, left, lexicon):
            continue
        direction = "backward" if cut.pattern == "preposed" else "forward"
        relation, direction = relabel(cut.connective.relation, direction, labels)
        yield Candidate(
            id=mined_id(left, cut.right),
            doc=passage.doc,
            left=normalise_span(left),
            right=normalise_span(cut.right),
            relation=relation,
            connective=cut.connective.name,
            inter_sentential=inter_sentential,
            direction=direction,
            source=passage.source,
            pattern=cut.pattern,
            sentences_before=first if passage.is_paragraph else None,
            sentences_after=len(sentences) - position - 1 if passage.is_paragraph else None,
            context=" ".join(context),
        )
