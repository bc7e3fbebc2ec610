"""Label files of any length with a model, and score it where they have labels of their own."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from discrel.classifier.model import Model
from discrel.classifier.pairs import TEXT_COLUMNS, is_masked, is_table, read_pairs
from discrel.evaluation.intervals import Estimate, wilson_interval
from discrel.evaluation.scores import ACCURACY, MACRO_RECALL, metric_rows
from discrel.examples import relabelled
from discrel.files.mappings import mapped
from discrel.files.reading import directions, plain_labels
from discrel.files.writing import as_written
from discrel.parallel import progress


@dataclass
class Tally:
    """What was predicted, and how often each given label got each prediction."""

    predicted: Counter[str] = field(default_factory=Counter)
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)

    def unscored(self, relations: Sequence[str]) -> Counter[str]:
        """The given labels that are none of these."""
        others = (Counter({gold: n}) for (gold, _), n in self.confusions.items() if gold not in relations)
        return sum(others, Counter())

    def scores(self, relations: Sequence[str]) -> pd.DataFrame | None:
        """On the pairs that have one of these labels. The interval takes them to be independent."""
        counts = np.array([[self.confusions[gold, called] for called in relations] for gold in relations])
        if not (sizes := counts.sum(axis=1)).any():
            return None
        values: dict[str, float | Estimate] = {
            ACCURACY: wilson_interval(int(counts.trace()), int(sizes.sum())),
            MACRO_RECALL: 100 * np.mean(counts.diagonal()[sizes > 0] / sizes[sizes > 0]),
            "chance": 100 / len(relations),
            "majority": 100 * sizes.max() / sizes.sum(),
        }
        return metric_rows("", values, n=sizes.sum())


def labelled_batches(
    model: Model, files: Sequence[Path], tally: Tally, mapping: str = "", **reading: Any
) -> Iterator[pd.DataFrame]:
    """Every batch has the columns of all the files, as the first to have each one spells it."""
    spellings: dict[str, str] = {}
    for path in files:
        batches = read_pairs(path, model.language, **reading)
        first = next(batches) if is_table(path) else pd.DataFrame(columns=TEXT_COLUMNS)
        spellings |= {
            name: first.attrs.get("spellings", {}).get(name, name) for name in first if name not in spellings
        }
    with progress(None, "Labelling", unit=" pairs", unit_scale=True) as bar:
        for path in files:
            masked = 0
            for batch in read_pairs(path, model.language, **reading):
                batch = batch.reindex(columns=list(spellings)).astype(object).fillna("").astype("str")
                masked += (is_hidden := is_masked(batch)).sum()
                labelled = model.predict(batch[~is_hidden])
                tally.predicted.update(labelled["predicted"])
                if "relation" in batch:
                    gold = _given_labels(batch[~is_hidden], mapping, model.language.labels)
                    tally.confusions.update(zip(gold, labelled["predicted"][gold.index], strict=True))
                bar.update(len(labelled))
                own = labelled.columns[-len(model.relations) - 1 :]
                yield labelled.rename(
                    columns={name: each for name, each in spellings.items() if name not in own}
                )
            if masked:
                logging.getLogger("discrel").warning(
                    f"{path}: skipped {masked:,} rows, whose text is masked."
                )


def _given_labels(rows: pd.DataFrame, mapping: str, labels: str) -> pd.Series:
    """As training would read them. One that the mapping drops is marked as such."""
    rows = rows.assign(relation=plain_labels(rows["relation"]), direction=directions(rows)).query(
        "relation != ''"
    )
    kept = relabelled(mapped(rows, mapping) if mapping and len(rows) else rows, labels)["relation"]
    return kept.reindex(rows.index).fillna(rows["relation"] + " (not mapped)")


def is_labelled_table(path: Path) -> bool:
    """Not if a column was added after the probabilities, or a prediction was changed."""
    is_parquet = path.suffix.lower() == ".parquet"
    for table in (
        [pd.read_parquet(path)]
        if is_parquet
        else pd.read_csv(path, dtype="str", keep_default_na=False, chunksize=10_000)
    ):
        shares = table.loc[:, "predicted":].drop(columns="predicted").astype(float)
        likeliest = shares.idxmax(axis="columns").map(lambda name: name.removeprefix("p_"))
        if not (
            shares.columns.str.startswith("p_").all()
            and list(likeliest) == list(table["predicted"].map(as_written))
        ):
            return False
    return True
