"""One self-contained HTML page of labelled text, with the share of each relation."""

import math
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from discrel.classifier import page_content
from discrel.classifier.descriptions import MEANINGS, quoted_scores, usual_order
from discrel.classifier.labelling import Tally, labelled_batches
from discrel.classifier.model import Model
from discrel.classifier.page_content import PageContent
from discrel.classifier.pair_reader import PairReader
from discrel.classifier.shares import relation_shares
from discrel.evaluation.intervals import Estimate
from discrel.files.ownership import replacing

# With more inputs than this, the chart shows them as one. The table still has each.
MOST_CHARTED = 8
MOST_DOCUMENTS = 1_000
ALL_INPUTS = "All inputs"
# The style sheet has a colour for each of the eight relations.
COLOURS = len(MEANINGS)


class Series(NamedTuple):
    """The shares of some documents."""

    name: str
    pairs: int
    documents: int
    shares: dict[str, Estimate]


def write_page(model: Model, reader: PairReader, tally: Tally, path: Path, *, force: bool = False) -> None:
    """Label the reader's pairs, count them in `tally`, and write their page."""
    content = PageContent(usual_order(model.relations), reader.paths)
    for batch in labelled_batches(model, reader.batches(), tally):
        content.add(batch)

    inputs = content.inputs.values()
    by_input = [_series(own.name, content.table(own)) for own in inputs]
    charted = [series for series in by_input if series.shares]
    if len(charted) > MOST_CHARTED:
        charted = [_series(ALL_INPUTS, pd.concat([content.table(own) for own in inputs]))]

    environment = Environment(
        loader=PackageLoader("discrel.classifier"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["nan"] = math.isnan
    page = environment.get_template("page.html").stream(
        model=model,
        scores=quoted_scores(model.scores),
        tally=tally,
        content=content,
        limits=page_content,
        meanings=MEANINGS,
        colours=_colours(content.relations),
        by_input=by_input,
        charted=charted,
        scale=_scale(charted),
        differences=_differences(charted),
        listed_documents=max(MOST_DOCUMENTS // len(inputs), 1),
    )
    with replacing(path, force=force) as draft:
        # A file's name need not be valid Unicode.
        page.dump(str(draft), encoding="utf-8", errors="replace")


def _series(name: str, counts: pd.DataFrame) -> Series:
    return Series(name, int(counts.to_numpy().sum()), len(counts), relation_shares(counts))


def _colours(relations: list[str]) -> dict[str, int]:
    """Choose each relation's colour, by number. Each of the eight has the same one on every page."""
    usual = list(MEANINGS)
    unused = [number for number, name in enumerate(usual) if name not in relations] or list(range(COLOURS))
    colours = {name: usual.index(name) for name in relations if name in usual}
    for position, name in enumerate(name for name in relations if name not in usual):
        colours[name] = unused[position % len(unused)]
    return colours


def _scale(charted: list[Series]) -> int:
    """Return the end of the chart's axis, a round percentage that every bar and interval fits under."""
    ends = [10.0]
    for series in charted:
        ends += [share.value if math.isnan(share.high) else share.high for share in series.shares.values()]
    return 10 * math.ceil(max(ends) / 10)


def _differences(charted: list[Series]) -> dict[str, Estimate]:
    """Return the first input's shares minus the second's, if there are just two and both have intervals."""
    if len(charted) != 2:
        return {}
    first, second = charted
    differences = {name: share.minus(second.shares[name]) for name, share in first.shares.items()}
    return {name: difference for name, difference in differences.items() if not math.isnan(difference.low)}
