"""The cheap half of mining: from passages to candidate examples, with no parser."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from discrel.corpora.raw import Passage
from discrel.examples import relabel
from discrel.mining.connectives import load_lexicon
from discrel.mining.patterns import find_cuts
from discrel.mining.residue import is_clean, is_whole_sentence
from discrel.text.normalise import letters, normalise, normalise_span
from discrel.text.sentences import split_sentences


class Candidate(NamedTuple):
    """A row of the examples table, before the parser has checked its arguments."""

    id: str
    """A digest of the arguments' letters: duplicates share it, and sorting by it shuffles."""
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
    passages: Iterable[Passage], language: str, labels: str, source: str
) -> Iterator[Candidate]:
    lexicon = load_lexicon(language)
    for passage in passages:
        sentences = split_sentences(normalise(passage.text))
        for position, sentence in enumerate(sentences):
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
                    id=hashlib.sha256(f"{letters(left)} {letters(cut.right)}".encode()).hexdigest()[:16],
                    doc=passage.doc,
                    left=normalise_span(left),
                    right=normalise_span(cut.right),
                    relation=relation,
                    connective=cut.connective.name,
                    inter_sentential=cut.left is None,
                    direction=direction,
                    source=source,
                    pattern=cut.pattern,
                    sentences_before=first if passage.is_paragraph else None,
                    sentences_after=len(sentences) - position - 1 if passage.is_paragraph else None,
                    context=" ".join(context),
                )
