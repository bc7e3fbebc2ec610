"""The command `discrel audit`, whose steps are `export` and `score`."""

import argparse
from pathlib import Path

from discrel.commands.options import add_force_option
from discrel.files.ownership import require_replaceable
from discrel.files.writing import write_tables
from discrel.languages import studied_languages
from discrel.profiles import PROFILES
from discrel.report.formats import with_interval
from discrel.studies.audit import audit_sheet, error_rates, read_labels


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the two steps and their arguments."""
    steps = parser.add_subparsers(dest="step", required=True, metavar="{export,score}")

    export = steps.add_parser("export", help="write a sheet of random mined examples")
    export.add_argument("--language", required=True, choices=studied_languages())
    export.add_argument(
        "--profile", choices=PROFILES, default="full", help="default: full, the book's own sheet"
    )
    export.add_argument("--out", required=True, type=Path, metavar="FILE", help="a .csv file")
    add_force_option(export)

    score = steps.add_parser("score", help="give the error rates of a sheet that you filled in")
    score.add_argument("sheet", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> None:
    """Take the step that was named."""
    if options.step == "export":
        _export(options)
    else:
        _score(options.sheet)


def _export(options: argparse.Namespace) -> None:
    require_replaceable(options.out, force=options.force)
    write_tables([audit_sheet(options.language, options.profile)], options.out, force=options.force)
    print(f"Put 0 or 1 in the last two columns of {options.out}, then run `discrel audit score` on it.")


def _score(sheet: Path) -> None:
    rates = error_rates(read_labels(sheet), "you")
    for _, row in rates.iterrows():
        print(f"{row['metric']}: {with_interval(row)} percent of {row['n']:.0f}")
