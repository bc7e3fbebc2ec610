"""The command `discrel redraw`."""

import argparse
from pathlib import Path

from discrel.commands.options import add_force_option
from discrel.runner.redraw import redraw


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("chapters", nargs="*", metavar="CHAPTER", help="default: all that the run has")
    add("--out", type=Path, metavar="DIR", help="a run's folder; default: the latest in runs/")
    add("--publish", action="store_true", help="redraw the published chapters, in book/")
    add_force_option(parser)


def run(options: argparse.Namespace) -> None:
    """Redraw the chapters, and say where to see them."""
    page = redraw(options.chapters, options.out, publish=options.publish, force=options.force)
    if page:
        print(f"Redrawn: open {page}")
    else:
        print("Redrawn in book/. `discrel build` makes its pages.")
