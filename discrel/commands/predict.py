"""The command `discrel predict`."""

import argparse
import time
from itertools import accumulate
from pathlib import Path

from discrel.classifier.descriptions import quoted_scores, scores_in_words, usual_order
from discrel.classifier.labelling import Tally, as_spelt, labelled_batches
from discrel.classifier.model import Model
from discrel.classifier.page import write_page
from discrel.classifier.pair_reader import PairReader
from discrel.classifier.pairs import EXPLICIT, IMPLICIT, KINDS
from discrel.classifier.ready import load_model
from discrel.classifier.sampling import as_sheet, sample_pairs, write_sheet
from discrel.classifier.scoring import left_out, score_tests
from discrel.commands.options import (
    LANGUAGE,
    add_force_option,
    add_scheduler_option,
    add_text_options,
    use_scheduler,
)
from discrel.errors import DiscrelError
from discrel.files.mappings import mapping_file
from discrel.files.ownership import files_among, require_replaceable
from discrel.files.workbook_writing import require_room, write_workbook
from discrel.files.writing import write_tables

TABLES = [".csv", ".parquet", ".xlsx"]
DEFAULT_SHEET = Path("sample.xlsx")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("model", metavar="MODEL", help=f"a model's file, or a language for its ready model: {LANGUAGE}")
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a table with left and right, or text, or a folder",
    )
    add("--out", type=Path, metavar="FILE", help="a .csv, .parquet, .xlsx or .html file")
    add(
        "--sample",
        type=int,
        metavar="N",
        help=f"write only N implicit pairs at random, to annotate; by default to {DEFAULT_SHEET}",
    )
    add("--seed", type=int, default=0, metavar="N", help="for --sample; default: 0")
    add("--mapping", metavar="FILE", help="for the labels that the input has, to score on them")
    add_text_options(parser)
    add_scheduler_option(parser)
    add_force_option(parser)


def run(options: argparse.Namespace) -> None:
    """Label the files, or draw a sheet from them, and say what was written."""
    out = _checked_output(options.out, options.sample)
    mapping = mapping_file(options.mapping) if options.mapping else None
    inputs = [*files_among(options.model), mapping, *options.files]
    require_replaceable(out, force=options.force, inputs=inputs)
    use_scheduler(options.scheduler)

    model = load_model(options.model)
    reader = PairReader(options.files, model.language, options.encoding, options.paragraph_per_line)
    if options.sample:
        _write_sample(model, reader, options.sample, options.seed, out, force=options.force)
        return

    started = time.monotonic()
    tally = Tally(model.language.labels, options.mapping)
    _write_labels(model, reader, tally, out, force=options.force)
    _print_counts(model, tally, out, time.monotonic() - started)
    _print_accuracy(model, tally)
    _print_own_score(model, tally)


def _checked_output(out: Path | None, sample: int | None) -> Path:
    if sample is None:
        if out is None:
            raise DiscrelError("Name the file to write with --out, as in --out relations.html.")
        suffixes = [*TABLES, ".html"]
    else:
        if sample < 1:
            raise DiscrelError("--sample must be 1 or more.")
        out = out or DEFAULT_SHEET
        suffixes = TABLES
    if out.suffix.lower() not in suffixes:
        raise DiscrelError(f"{out} must end in {', '.join(suffixes[:-1])} or {suffixes[-1]}.")
    return out


def _write_sample(model: Model, reader: PairReader, size: int, seed: int, out: Path, *, force: bool) -> None:
    sheet = as_sheet(model.predict(sample_pairs(model, reader.batches(), size, seed)))
    write_sheet(as_spelt(sheet, reader.spellings, ["relation", *model.columns]), model, out, force=force)
    fewer = " The input has no more." if len(sheet) < size else ""
    print(f"Wrote {len(sheet):,} implicit pairs to {out}, in random order.{fewer}")
    print(
        f"Fill in the column relation from the top, with one of: {', '.join(usual_order(model.relations))}."
    )
    if out.suffix.lower() == ".xlsx":
        print("The model's answers are in hidden columns, so that they do not sway yours.")
    else:
        print("Hide the last columns first, so that the model's answers do not sway yours.")
    print("Then give the sheet to `discrel train` as --natural. Rows may stay blank.")


def _write_labels(model: Model, reader: PairReader, tally: Tally, out: Path, *, force: bool) -> None:
    suffix = out.suffix.lower()
    if suffix == ".html":
        write_page(model, reader, tally, out, force=force)
        return

    batches = labelled_batches(model, reader.batches(), tally)
    tables = (as_spelt(batch.pairs, reader.spellings, model.columns) for batch in batches)
    if suffix == ".xlsx":
        # Counting is quick, and labelling a million pairs in vain would take hours.
        for rows in accumulate(len(batch.pairs) for batch in reader.batches()):
            require_room(rows, out)
        write_workbook(tables, out, force=force)
    else:
        write_tables(tables, out, force=force)


def _print_counts(model: Model, tally: Tally, out: Path, seconds: float) -> None:
    kinds = ", ".join(f"{tally.kinds[kind]:,} {kind}" for kind in KINDS)
    print(f"Wrote {tally.kinds.total():,} pairs to {out} in {seconds:.0f} s: {kinds}.")
    labels = ", ".join(f"{name} {tally.predicted[name]:,}" for name in usual_order(model.relations))
    print(f"Labels: {labels}.")
    for reason, count in tally.reasons.most_common():
        print(f"Skipped {count:,} pairs, since {reason}.")


def _print_accuracy(model: Model, tally: Tally) -> None:
    sentences = quoted_scores(model.scores)
    if sentences:
        print("How accurate this model was, with 95% intervals:")
        for sentence in sentences:
            print(f"  {sentence}")
    if tally.kinds[EXPLICIT] and not model.signals:
        print(
            "It has no table of connectives, and may contradict those of the explicit pairs. Train it again."
        )
    if "other" not in model.relations:
        print("It always chooses one of these relations, and cannot tell that none holds.")
    if not model.temperature:
        print("Its probabilities are not calibrated.")


def _print_own_score(model: Model, tally: Tally) -> None:
    """Score the labels against the input's own. Explicit pairs are far easier, so each kind is given too."""
    tests = tally.tests()
    if tests is None:
        return
    subsets = {"pairs that have one of its labels": tests}
    if {EXPLICIT, IMPLICIT} <= set(tests["kind"]):
        subsets |= {f"{kind} ones": tests[tests["kind"] == kind] for kind in (EXPLICIT, IMPLICIT)}
    for name, subset in subsets.items():
        rows = score_tests(subset, model.relations, model.system)
        if rows is not None:
            print(f"On the {rows['n'].max():,.0f} {name}: {scores_in_words(rows)}.")
    remark = left_out(tests, model.relations)
    if remark:
        print(remark)
