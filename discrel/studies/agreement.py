"""The miner, run on an annotated corpus's own text and scored against its annotators."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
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
    """For the examples mined from the corpus's text: how often the annotators link the two arguments,
    how often with the same relation, and how many of their relations the miner recovers."""
    return agreement(corpus.links() if corpus.links else (), corpus.relation_of, corpus.language)


def agreement(links: Iterable[Link], relation_of: Mapping[str, str], language: Language) -> pd.DataFrame:
    by_document = defaultdict(list)
    for link in links:
        by_document[link.document.name].append(link)
    passages = (passage for own in by_document.values() for passage in own[0].document.passages())
    # In text order, a result and a backward explanation are one relation, however each side labels it.
    mined = mine_passages(passages, language, "text-order")
    judged, annotated = [], []
    for name, own in by_document.items():
        relations = [
            relabel(relation_of.get(link.label, ""), link.direction, "text-order")[0] for link in own
        ]
        recovered = set()
        for example, covering in _covering_links(own[0].document, own, mined[mined["doc"] == name]):
            agreeing = {at for at in covering if relations[at] == example}
            judged.append((name, example, bool(covering), bool(agreeing)))
            recovered |= agreeing
        annotated += [
            (name, relation, at in recovered)
            for at, (link, relation) in enumerate(zip(own, relations, strict=True))
            if relation and link.sentence_gap <= 1
        ]
    tables = [
        pd.DataFrame(judged, columns=["doc", "relation", "linked", "same relation"]),
        pd.DataFrame(annotated, columns=["doc", "relation", "recovered"]),
    ]
    return result_rows(
        {"system": "miner", "metric": metric, "relation": relation, "n": len(rows)}
        | document_mean(100 * rows[metric], rows["doc"], interval=planned)._asdict()
        for table in tables
        for metric in table.columns[2:]
        for relation, rows in [*table.groupby("relation"), (ALL, table)]
    )


def _covering_links(
    document: Document, links: list[Link], mined: pd.DataFrame
) -> Iterable[tuple[str, list[int]]]:
    """Each mined example's relation, with the links that join a unit in its left span to one in its right.

    The miner and the corpus tokenise differently, so both are placed by counting letters.
    """
    pieces = [letters(form) for form in document.forms]
    text, offsets = "".join(pieces), [0, *accumulate(map(len, pieces))]

    def overlaps(tokens: Iterable[int], start: int, end: int) -> bool:
        return any(start <= offsets[token] < end and pieces[token] for token in tokens)

    for example in mined.itertuples():
        context, left = letters(example.context), letters(example.left)
        start = text.index(context)
        middle = text.index(left, start) + len(left)
        sides = (middle - len(left), middle), (middle, start + len(context))
        covers = [overlaps(link.left, *sides[0]) and overlaps(link.right, *sides[1]) for link in links]
        yield example.relation, [at for at, is_covering in enumerate(covers) if is_covering]
