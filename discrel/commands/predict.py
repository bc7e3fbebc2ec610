"""`discrel predict`."""

import argparse
import time
from pathlib import Path
from typing import Any

import pandas as pd

from discrel.classifier.labelling import Tally, is_labelled_table, labelled_batches
from discrel.classifier.model import load_model
from discrel.commands.options import add_command, add_text_options
from discrel.errors import DiscrelError
from discrel.files.mappings import mapping_file
from discrel.files.ownership import require_replaceable
from discrel.files.writing import write_tables
from discrel.report.formats import with_interval

CLOSED_SET = "It always chooses one of these relations, and cannot tell that none holds."


def add_commands(commands: Any) -> None:
    add = add_command(commands, "predict", _predict, "label pairs of spans, or the sentences of raw text")
    add("model", type=Path, metavar="MODEL")
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a table with left and right, or text, or a folder",
    )
    add("--mapping", default="", metavar="FILE", help="for the labels that the input has, to score on them")
    add_text_options(add)
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv or .parquet file")


def _predict(options: argparse.Namespace) -> None:
    _require_no_input(options.out, [options.model, *options.files])
    if not options.force:
        require_replaceable(options.out, is_labelled_table)
    if options.mapping:
        mapping_file(options.mapping)
    model, tally, started = load_model(options.model), Tally(), time.monotonic()
    reading = {name: getattr(options, name) for name in ("encoding", "paragraph_per_line")}
    write_tables(labelled_batches(model, options.files, tally, options.mapping, **reading), options.out)
    counts = ", ".join(f"{name} {tally.predicted[name]:,}" for name in model.relations)
    seconds = time.monotonic() - started
    print(f"Wrote {tally.predicted.total():,} pairs to {options.out} in {seconds:.0f} s: {counts}.")
    print(CLOSED_SET)
    if not model.temperature:
        print("Its probabilities are not calibrated.")
    if (rows := tally.scores(model.relations)) is not None:
        print(f"On the {rows['n'].max():,.0f} pairs that have one of its labels: {_in_words(rows)}.")
    if others := tally.unscored(model.relations):
        listed = ", ".join(f"{label} {count:,}" for label, count in others.most_common(10))
        print(f"Not scored, since it lacks their labels: {listed}. --mapping can rename them.")


def _in_words(rows: pd.DataFrame) -> str:
    by_metric = rows.set_index("metric").rename({"majority": "majority class"})
    order = ["accuracy", "macro recall", "chance", "majority class"]
    return ", ".join(f"{name} {with_interval(by_metric.loc[name])}" for name in order) + " (percent)"


def _require_no_input(out: Path, inputs: list[Any]) -> None:
    if any(out.resolve().is_relative_to(Path(each).resolve()) for each in inputs if each):
        raise DiscrelError(f"{out} would also be an input. Choose another --out.")
