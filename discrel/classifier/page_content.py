"""What a page of labelled text holds: counts for every document, and as much of the text as fits."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from discrel.classifier.pair_reader import Batch
from discrel.classifier.pairs import SKIPPED
from discrel.corpora.own_cells import filled

# Some 200,000 words, in a file of about 3 MB that a phone still opens.
MOST_PAIRS = 10_000
LONGEST_SHOWN = 1_000
# A label is doubtful if the model itself thinks it more likely wrong than right.
DOUBTFUL_BELOW = 0.5


class Link(NamedTuple):
    """A pair as the page shows it. A skipped one has a `reason`, and no relation."""

    doc: str
    paragraph: str
    left: str
    right: str
    connective: str
    reason: str
    relation: str | None
    probability: float
    runner_up: str | None

    @property
    def is_doubtful(self) -> bool:
        """Whether the model gives its own label less than even odds."""
        return self.probability < DOUBTFUL_BELOW


@dataclass
class Input:
    """A file or folder that the user named: each document's counts of labels, and its first pairs.

    A skipped pair is counted under None.
    """

    name: str
    counts: defaultdict[str, Counter[str | None]] = field(default_factory=lambda: defaultdict(Counter))
    links: list[Link] = field(default_factory=list)
    pairs: int = 0

    def paragraphs(self) -> dict[str, list[list[Link]]]:
        """Return each shown document's runs of pairs, in which one pair's right span is the next's left."""
        documents: defaultdict[str, list[list[Link]]] = defaultdict(list)
        for link in self.links:
            runs = documents[link.doc]
            if runs and (runs[-1][-1].paragraph, runs[-1][-1].right) == (link.paragraph, link.left):
                runs[-1].append(link)
            else:
                runs.append([link])
        return dict(documents)


class PageContent:
    """The labelled pairs of a page, gathered batch by batch."""

    def __init__(self, relations: list[str], paths: Sequence[Path]) -> None:
        self.relations = relations
        self.inputs = {path: Input(name) for path, name in _short_names(paths).items()}
        self.doubtful = 0

    def add(self, batch: Batch) -> None:
        """Count a batch's labels, and keep its text if there is room."""
        own = self.inputs[batch.given]
        for link in self._links(batch):
            own.counts[link.doc][link.relation] += 1
            own.links.append(link)
            own.pairs += 1
            if link.is_doubtful:
                self.doubtful += 1
        self._trim()

    def table(self, own: Input) -> pd.DataFrame:
        """Return an input's counts, with a row for each document and a column for each relation."""
        rows = [[counts[relation] for relation in self.relations] for counts in own.counts.values()]
        return pd.DataFrame(rows, index=list(own.counts), columns=self.relations, dtype=int)

    def _links(self, batch: Batch) -> list[Link]:
        pairs = batch.pairs.reset_index(drop=True)
        docs = filled(pairs, "doc", pd.Series(batch.file_names, dtype="str"))
        probabilities = pairs[[f"p_{name}" for name in self.relations]].to_numpy()
        links = []
        for position, row in enumerate(pairs.to_dict("records")):
            is_skipped = row["kind"] == SKIPPED
            odds = dict(zip(self.relations, probabilities[position], strict=True))
            others = [name for name in self.relations if name != row["predicted"] and odds[name] > 0]
            link = Link(
                doc=docs[position],
                paragraph=str(row.get("paragraph")),
                left=_shortened(row["left"]),
                right=_shortened(row["right"]),
                connective=row["connective"],
                reason=row["reason"],
                relation=None if is_skipped else row["predicted"],
                probability=probabilities[position].max(),
                runner_up=max(others, key=odds.__getitem__, default=None),
            )
            links.append(link)
        return links

    def _trim(self) -> None:
        """Give each input a like part of the room. What a short one leaves goes to the longer ones."""
        room = MOST_PAIRS
        shortest_first = sorted(self.inputs.values(), key=lambda own: len(own.links))
        for served, own in enumerate(shortest_first):
            del own.links[room // (len(shortest_first) - served) :]
            room -= len(own.links)


def _short_names(paths: Sequence[Path]) -> dict[Path, str]:
    """Name the inputs by as few folders as tell them apart. A page may be shared, and its paths with it."""
    parts = {path: path.resolve().parts for path in paths}
    depth = 1
    while len({own[-depth:] for own in parts.values()}) < len(set(parts.values())):
        depth += 1
    return {path: str(Path(*own[-depth:])) for path, own in parts.items()}


def _shortened(span: str) -> str:
    return span if len(span) <= LONGEST_SHOWN else f"{span[:LONGEST_SHOWN]} […]"
