"""The `discrel` command."""

import argparse
import codecs
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from discrel.errors import DiscrelError
from discrel.files.ownership import is_mined_table, require_replaceable
from discrel.files.writing import write_tables
from discrel.languages import LABELS, LANGUAGES, get_language
from discrel.mining.miner import mine_in_batches
from discrel.parallel import SCHEDULER
from discrel.profiles import PROFILES
from discrel.report.formats import with_interval
from discrel.runner.book import build_published
from discrel.runner.chapters import choose_chapters, describe_chapters
from discrel.runner.redraw import redraw
from discrel.runner.run import run
from discrel.studies.audit import audit_sheet, error_rates, is_unlabelled_sheet, read_labels


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # Or worker processes would take a csv.py in the working folder for the standard library's.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        options.command(options)
    except (DiscrelError, OSError) as error:
        print(f"discrel: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("discrel: interrupted. What was finished is cached.", file=sys.stderr)
        return 130
    return 0


def _run(options: argparse.Namespace) -> None:
    for name, times in Counter(name for name, _ in options.overrides).items():
        if times > 1:
            last = dict(options.overrides)[name]
            print(
                f"Warning: -p {name} is given {times} times. Only the last, {last}, counts.", file=sys.stderr
            )
    if options.list:
        print(describe_chapters(choose_chapters(options.chapters, dict(options.overrides))))
        return
    _use_scheduler(options.scheduler)
    profile, page = run(
        options.chapters,
        options.profile,
        dict(options.overrides),
        options.out,
        publish=options.publish,
        force=options.force,
    )
    print(f"Profile {profile}: open {page}")


def _redraw(options: argparse.Namespace) -> None:
    page = redraw(options.chapters, options.out, publish=options.publish, force=options.force)
    print(f"Redrawn: open {page}" if page else "Redrawn in book/. `discrel build` makes its pages.")


def _build(options: argparse.Namespace) -> None:
    page = build_published(options.out, options.repository, force=options.force)
    print(f"The published book: open {page}")


def _mine(options: argparse.Namespace) -> None:
    if any(options.out.resolve().is_relative_to(file.resolve()) for file in options.files):
        raise DiscrelError(f"{options.out} would also be an input. Choose another --out.")
    if not options.force:
        require_replaceable(options.out, is_mined_table)
    _use_scheduler(options.scheduler)
    names = "labels", "encoding", "connectives", "size", "paragraph_per_line"
    settings = {name: getattr(options, name) for name in names}
    batches = mine_in_batches(options.files, options.language, **settings)
    counts = Counter(
        dict.fromkeys(() if options.connectives else get_language(options.language).relations, 0)
    )

    def counted() -> Iterator[pd.DataFrame]:
        for batch in batches:
            counts.update(batch["relation"])
            yield batch

    write_tables(counted(), options.out)
    classes = ", ".join(f"{relation} {count:,}" for relation, count in counts.items())
    print(f"Wrote {counts.total():,} examples to {options.out}: {classes}")


def _use_scheduler(address: str | None) -> None:
    if address:
        from discrel.cluster import connect

        connect(address)
        # The notebooks' kernels inherit it.
        os.environ[SCHEDULER] = address


def _export_audit(options: argparse.Namespace) -> None:
    if not options.force:
        require_replaceable(options.out, is_unlabelled_sheet)
    write_tables([audit_sheet(options.language, options.profile)], options.out)
    print(f"Put 0 or 1 in the last two columns of {options.out}, then run `discrel audit score` on it.")


def _score_audit(options: argparse.Namespace) -> None:
    for _, row in error_rates(read_labels(options.sheet), "").iterrows():
        print(f"{row['metric']}: {with_interval(row)} percent of {row['n']:.0f}")


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _command(commands: Any, name: str, function: Callable, summary: str) -> Callable:
    """Returns what adds the command's arguments."""
    command = commands.add_parser(name, help=summary)
    command.set_defaults(command=function)
    if name != "score":
        command.add_argument("--force", action="store_true", help="replace files that discrel did not write")
    return command.add_argument


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="discrel", description="A replication study of mined discourse relations."
    )
    commands = parser.add_subparsers(required=True, metavar="{run,redraw,build,mine,audit}")
    on_cluster = "work on the Dask cluster that has this scheduler"

    add = _command(commands, "run", _run, "execute chapters, and build a book of them")
    add("chapters", nargs="*", metavar="CHAPTER", help="default: all")
    add("--list", action="store_true", help="show the chapters and their parameters, and stop")
    add("--scheduler", metavar="ADDRESS", help=on_cluster)
    add("--profile", choices=PROFILES, help="default: quick, or sample if the corpora are out of reach")
    repeated: Any = {"action": "append", "default": [], "nargs": 2, "metavar": ("NAME", "VALUE")}
    add("-p", dest="overrides", help="set a parameter", **repeated)
    add("--out", type=Path, metavar="DIR", help="default: runs/<profile>")
    add("--publish", action="store_true", help="also replace these chapters in book/")

    add = _command(
        commands, "redraw", _redraw, "update chapters' prose, tables and figures, with no computing"
    )
    add("chapters", nargs="*", metavar="CHAPTER", help="default: all that the run has")
    add("--out", type=Path, metavar="DIR", help="a run's folder; default: the latest in runs/")
    add("--publish", action="store_true", help="redraw the published chapters, in book/")

    add = _command(commands, "build", _build, "build the published book, with no data and no computing")
    add("--out", type=Path, default=Path("runs/published"), metavar="DIR", help="default: %(default)s")
    add("--repository", default="", metavar="URL", help="on GitHub; adds launch buttons")

    add = _command(commands, "mine", _mine, "mine artificial examples from your own text")
    add("files", nargs="+", type=Path, metavar="FILE", help="or folder; may be .gz, .bz2 or .xz")
    add("--language", required=True, choices=LANGUAGES)
    add("--connectives", type=Path, metavar="FILE", help="your own list, in YAML")
    add("--paragraph-per-line", action="store_true", help="each line of plain text is a paragraph")
    add("--size", type=int, metavar="N", help="parse and keep only a sample of N examples")
    add("--scheduler", metavar="ADDRESS", help=on_cluster)
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv or .parquet file")
    add("--labels", choices=("default", *LABELS), default="default", help="default: the language's own")
    add("--encoding", type=_encoding, default="utf-8-sig", help="of text files; default: UTF-8")

    steps = commands.add_parser("audit", help="judge the miner yourself").add_subparsers(
        required=True, metavar="{export,score}"
    )
    add = _command(steps, "export", _export_audit, "write a sheet of random mined examples")
    add("--language", required=True, choices=LANGUAGES)
    add("--profile", choices=PROFILES, default="full", help="default: full, the book's own sheet")
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv file")
    add = _command(steps, "score", _score_audit, "give the error rates of a sheet that you filled in")
    add("sheet", type=Path, metavar="FILE")
    return parser
