"""The cheap half of mining: from passages to candidate examples, with no parser."""

from collections.abc import Iterable, Iterator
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
    """`coverage` gains what is read and what is skipped."""
    found = [each for passage in passages for each in _candidates(passage, lexicon, labels, coverage)]
    coverage.candidates += len(found)
    return found


def _candidates(passage: Passage, lexicon: Lexicon, labels: str, coverage: Coverage) -> Iterator[Candidate]:
    sentences = lexicon.split(passage.text)
    coverage.cuts += passage.is_cut
    for position, sentence in enumerate(sentences):
        coverage.words += (words := sentence.count(" ") + 1)
        if len(sentence) > LONGEST_SENTENCE:
            coverage.long_sentences += 1
            coverage.skipped_words += words
            continue
        for cut in find_cuts(sentence, lexicon):
            first = position - (cut.left is None)
            if first < 0 or not all(map(is_whole_sentence, context := sentences[first : position + 1])):
                continue
            left = context[0] if cut.left is None else cut.left
            if not is_clean(cut, left, lexicon):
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
                inter_sentential=cut.left is None,
                direction=direction,
                source=passage.source,
                pattern=cut.pattern,
                sentences_before=first if passage.is_paragraph else None,
                sentences_after=len(sentences) - position - 1 if passage.is_paragraph else None,
                context=" ".join(context),
            )
