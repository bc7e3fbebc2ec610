"""The miner, run on an annotated corpus's own text and scored against its annotators."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

import pandas as pd

from discrel import cache
from discrel.corpora.annotated import Document, Link
from discrel.datasets import Corpus
from discrel.evaluation.intervals import document_mean, planned
from discrel.evaluation.scores import ALL, result_rows
from discrel.examples import relabel
from discrel.languages import Language
from discrel.mining.miner import mine_passages
from discrel.text.normalise import letters


@cache.stage("agreement")
def corpus_agreement(corpus: Corpus) -> pd.DataFrame:
    """Score the miner against the annotators of a corpus. See `agreement`."""
    links = corpus.links() if corpus.links else ()
    return agreement(links, corpus.relation_of, corpus.language)


def agreement(links: Iterable[Link], relation_of: Mapping[str, str], language: Language) -> pd.DataFrame:
    """Mine the documents of some annotated links, and return three percentages for each relation.

    A mined example is *linked* if the annotators join its two spans, and has the *same relation* if they
    also give its label. An annotated relation is *recovered* if such an example was mined for it.
    """
    by_document: dict[str, list[Link]] = defaultdict(list)
    for link in links:
        by_document[link.document.name].append(link)
    documents = [own_links[0].document for own_links in by_document.values()]
    passages = (passage for document in documents for passage in document.passages())
    # In text order, a result and a backward explanation are one relation, however each side labels it.
    mined = mine_passages(passages, language, "text-order")

    judged, annotated = [], []
    for document in documents:
        own_links = by_document[document.name]
        relations = [_in_text_order(link, relation_of) for link in own_links]
        recovered: set[int] = set()
        for relation, covering in _covering_links(document, own_links, mined[mined["doc"] == document.name]):
            agreeing = {position for position in covering if relations[position] == relation}
            judged.append((document.name, relation, bool(covering), bool(agreeing)))
            recovered |= agreeing
        for position, link in enumerate(own_links):
            if relations[position] and link.sentence_gap <= 1:
                annotated.append((document.name, relations[position], position in recovered))

    of_mined = pd.DataFrame(judged, columns=["doc", "relation", "linked", "same relation"])
    of_annotated = pd.DataFrame(annotated, columns=["doc", "relation", "recovered"])
    return result_rows(
        [
            *_percentages(of_mined, "linked"),
            *_percentages(of_mined, "same relation"),
            *_percentages(of_annotated, "recovered"),
        ]
    )


def _in_text_order(link: Link, relation_of: Mapping[str, str]) -> str | None:
    """Return the link's relation with labels in text order, or None if it has none of ours."""
    if link.label not in relation_of:
        return None
    relation, _ = relabel(relation_of[link.label], link.direction, "text-order")
    return relation


def _percentages(table: pd.DataFrame, column: str) -> Iterator[dict[str, object]]:
    """Yield how often a column is true, for each relation and then for all."""
    for relation, rows in [*table.groupby("relation"), (ALL, table)]:
        estimate = document_mean(100 * rows[column], rows["doc"], interval=planned)
        yield {"system": "miner", "metric": column, "relation": relation, "n": len(rows)} | estimate._asdict()


def _covering_links(
    document: Document, links: list[Link], mined: pd.DataFrame
) -> Iterator[tuple[str, list[int]]]:
    """Yield each mined example's relation, with the positions of the links that join its two spans.

    The miner and the corpus tokenise differently, so both are placed by counting letters.
    """
    token_letters = [letters(form) for form in document.forms]
    text = "".join(token_letters)
    offsets = [0, *accumulate(map(len, token_letters))]

    def overlaps(tokens: Iterable[int], start: int, end: int) -> bool:
        return any(start <= offsets[token] < end and token_letters[token] for token in tokens)

    for relation, context, left in mined[["relation", "context", "left"]].itertuples(index=False):
        context_letters, left_letters = letters(context), letters(left)
        context_start = text.index(context_letters)
        context_end = context_start + len(context_letters)
        left_start = text.index(left_letters, context_start)
        left_end = left_start + len(left_letters)
        covering = [
            position
            for position, link in enumerate(links)
            if overlaps(link.left, left_start, left_end) and overlaps(link.right, left_end, context_end)
        ]
        yield relation, covering
