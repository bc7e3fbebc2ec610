"""The command `discrel predict`."""

import argparse
import time
from pathlib import Path

import pandas as pd

from discrel.classifier.labelling import Tally, labelled_batches
from discrel.classifier.model import load_model
from discrel.classifier.pairs import PairReader
from discrel.commands.options import add_force_option, add_text_options
from discrel.files.mappings import mapping_file
from discrel.files.ownership import require_replaceable
from discrel.files.writing import write_tables
from discrel.report.formats import with_interval

CLOSED_SET = "It always chooses one of these relations, and cannot tell that none holds."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL")
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a table with left and right, or text, or a folder",
    )
    add("--mapping", default="", metavar="FILE", help="for the labels that the input has, to score on them")
    add_text_options(parser)
    add_force_option(parser)
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv or .parquet file")


def run(options: argparse.Namespace) -> None:
    """Label the files, and say what was written and how well it matches any given labels."""
    mapping = mapping_file(options.mapping) if options.mapping else None
    inputs = [options.model, mapping, *options.files]
    require_replaceable(options.out, force=options.force, inputs=inputs)
    model, tally, started = load_model(options.model), Tally(), time.monotonic()
    reader = PairReader(model.language, options.encoding, options.paragraph_per_line)
    batches = labelled_batches(model, reader, options.files, tally, options.mapping)
    write_tables(batches, options.out, force=options.force)
    counts = ", ".join(f"{name} {tally.predicted[name]:,}" for name in model.relations)
    seconds = time.monotonic() - started
    print(f"Wrote {tally.predicted.total():,} pairs to {options.out} in {seconds:.0f} s: {counts}.")
    if tally.without_words:
        print(f"Kept {tally.without_words:,} more rows with no prediction, since a span has no word.")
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
