"""The command `discrel mine`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from discrel.commands.options import (
    LANGUAGE,
    add_force_option,
    add_scheduler_option,
    add_text_options,
    use_scheduler,
)
from discrel.files.ownership import files_among, require_replaceable
from discrel.files.writing import write_tables
from discrel.languages import LABELS, get_language
from discrel.mining.connectives import load_lexicon
from discrel.mining.miner import mine_in_batches


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="or folder; may be .gz, .bz2 or .xz")
    add("--language", required=True, help=LANGUAGE)
    add("--connectives", type=Path, metavar="FILE", help="your own list, in YAML")
    add("--size", type=int, metavar="N", help="parse and keep only a sample of N examples")
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv or .parquet file")
    add("--labels", choices=("default", *LABELS), default="default", help="default: the language's own")
    add_text_options(parser)
    add_scheduler_option(parser)
    add_force_option(parser)


def run(options: argparse.Namespace) -> None:
    """Mine the files into one table, and say how many examples each relation has."""
    inputs = [*options.files, options.connectives, *files_among(options.language)]
    require_replaceable(options.out, force=options.force, inputs=inputs)
    use_scheduler(options.scheduler)
    batches = mine_in_batches(
        options.files,
        options.language,
        labels=options.labels,
        encoding=options.encoding,
        connectives=options.connectives,
        size=options.size,
        paragraph_per_line=options.paragraph_per_line,
    )
    counts: Counter[str] = Counter()
    if not options.connectives:
        # A relation that nothing was found for is listed too.
        for relation in load_lexicon(get_language(options.language)).relations:
            counts[relation] = 0
    write_tables(_counting(batches, counts), options.out, force=options.force)
    by_relation = ", ".join(f"{relation} {count:,}" for relation, count in counts.items())
    print(f"Wrote {counts.total():,} examples to {options.out}: {by_relation}")


def _counting(batches: Iterable[pd.DataFrame], counts: Counter[str]) -> Iterator[pd.DataFrame]:
    """Pass the batches on, and add their relations to `counts`."""
    for batch in batches:
        counts.update(batch["relation"])
        yield batch
