"""`discrel mine` and `audit`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from discrel.commands.options import LANGUAGE, ON_CLUSTER, add_command, add_text_options, use_scheduler
from discrel.files.ownership import files_among, require_replaceable
from discrel.files.writing import write_tables
from discrel.languages import LABELS, get_language, studied_languages
from discrel.mining.connectives import load_lexicon
from discrel.mining.miner import mine_in_batches
from discrel.profiles import PROFILES
from discrel.report.formats import with_interval
from discrel.studies.audit import audit_sheet, error_rates, read_labels


def add_commands(commands: Any) -> None:
    add = add_command(commands, "mine", _mine, "mine artificial examples from your own text")
    add("files", nargs="+", type=Path, metavar="FILE", help="or folder; may be .gz, .bz2 or .xz")
    add("--language", required=True, help=LANGUAGE)
    add("--connectives", type=Path, metavar="FILE", help="your own list, in YAML")
    add("--size", type=int, metavar="N", help="parse and keep only a sample of N examples")
    add("--scheduler", metavar="ADDRESS", help=ON_CLUSTER)
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv or .parquet file")
    add("--labels", choices=("default", *LABELS), default="default", help="default: the language's own")
    add_text_options(add)

    steps = commands.add_parser("audit", help="judge the miner yourself").add_subparsers(
        required=True, metavar="{export,score}"
    )
    add = add_command(steps, "export", _export_audit, "write a sheet of random mined examples")
    add("--language", required=True, choices=studied_languages())
    add("--profile", choices=PROFILES, default="full", help="default: full, the book's own sheet")
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv file")
    add = add_command(steps, "score", _score_audit, "give the error rates of a sheet that you filled in")
    add("sheet", type=Path, metavar="FILE")


def _mine(options: argparse.Namespace) -> None:
    inputs = [*options.files, options.connectives, *files_among(options.language)]
    require_replaceable(options.out, force=options.force, inputs=inputs)
    use_scheduler(options.scheduler)
    names = "labels", "encoding", "connectives", "size", "paragraph_per_line"
    settings = {name: getattr(options, name) for name in names}
    batches = mine_in_batches(options.files, options.language, **settings)
    counts = Counter(
        dict.fromkeys(
            () if options.connectives else load_lexicon(get_language(options.language)).relations, 0
        )
    )

    def counted() -> Iterator[pd.DataFrame]:
        for batch in batches:
            counts.update(batch["relation"])
            yield batch

    write_tables(counted(), options.out)
    classes = ", ".join(f"{relation} {count:,}" for relation, count in counts.items())
    print(f"Wrote {counts.total():,} examples to {options.out}: {classes}")


def _export_audit(options: argparse.Namespace) -> None:
    require_replaceable(options.out, force=options.force)
    write_tables([audit_sheet(options.language, options.profile)], options.out)
    print(f"Put 0 or 1 in the last two columns of {options.out}, then run `discrel audit score` on it.")


def _score_audit(options: argparse.Namespace) -> None:
    for _, row in error_rates(read_labels(options.sheet), "").iterrows():
        print(f"{row['metric']}: {with_interval(row)} percent of {row['n']:.0f}")
