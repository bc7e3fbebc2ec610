"""`discrel run`, `redraw` and `build`."""

import argparse
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from discrel.commands.options import ON_CLUSTER, add_command, use_scheduler
from discrel.errors import DiscrelError
from discrel.profiles import PROFILES
from discrel.runner.book import build_published
from discrel.runner.chapters import choose_chapters, describe_chapters
from discrel.runner.redraw import redraw
from discrel.runner.run import run
from discrel.runner.sweep import sweep


def add_commands(commands: Any) -> None:
    add = add_command(commands, "run", _run, "execute chapters, and build a book of them")
    add("chapters", nargs="*", metavar="CHAPTER", help="default: all")
    add("--list", action="store_true", help="show the chapters and their parameters, and stop")
    add("--scheduler", metavar="ADDRESS", help=ON_CLUSTER)
    add("--profile", choices=PROFILES, help="default: quick, or sample if the corpora are out of reach")
    repeated: Any = {"action": "append", "default": [], "nargs": 2, "metavar": ("NAME", "VALUE")}
    add("-p", dest="overrides", help="set a parameter", **repeated)
    add("--sweep", nargs="+", metavar=("NAME", "VALUE"), help="run one chapter at each value of a parameter")
    add("--out", type=Path, metavar="DIR", help="default: runs/<profile>")
    add("--publish", action="store_true", help="also replace these chapters in book/")

    add = add_command(
        commands, "redraw", _redraw, "update chapters' prose, tables and figures, with no computing"
    )
    add("chapters", nargs="*", metavar="CHAPTER", help="default: all that the run has")
    add("--out", type=Path, metavar="DIR", help="a run's folder; default: the latest in runs/")
    add("--publish", action="store_true", help="redraw the published chapters, in book/")

    add = add_command(commands, "build", _build, "build the published book, with no data and no computing")
    add("--out", type=Path, default=Path("runs/published"), metavar="DIR", help="default: %(default)s")
    add("--repository", default="", metavar="URL", help="on GitHub; adds launch buttons")
    add("--pdf", action="store_true", help="also print the main line as one PDF")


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
    use_scheduler(options.scheduler)
    settings = options.profile, dict(options.overrides), options.out
    if options.sweep and options.publish:
        raise DiscrelError("A sweep cannot be published.")
    if options.sweep:
        name, *values = options.sweep
        profile, page = sweep(options.chapters, name, values, *settings, force=options.force)
    else:
        profile, page = run(options.chapters, *settings, publish=options.publish, force=options.force)
    print(f"Profile {profile}: open {page}")


def _redraw(options: argparse.Namespace) -> None:
    page = redraw(options.chapters, options.out, publish=options.publish, force=options.force)
    print(f"Redrawn: open {page}" if page else "Redrawn in book/. `discrel build` makes its pages.")


def _build(options: argparse.Namespace) -> None:
    page = build_published(options.out, options.repository, force=options.force, pdf=options.pdf)
    print(f"The published book: open {page}")
