"""The command `discrel redraw`."""

import argparse
from pathlib import Path

from discrel.commands.options import add_force_option
from discrel.errors import DiscrelError
from discrel.runner.redraw import redraw_published, redraw_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("chapters", nargs="*", metavar="CHAPTER", help="default: all that the run has")
    add("--out", type=Path, metavar="DIR", help="a run's folder; default: the latest in runs/")
    add("--publish", action="store_true", help="redraw the published chapters, in book/")
    add_force_option(parser)


def run(options: argparse.Namespace) -> None:
    """Redraw the chapters, and say where to see them."""
    if not options.publish:
        page = redraw_run(options.chapters, options.out, force=options.force)
        print(f"Redrawn: open {page}")
        return
    if options.out:
        raise DiscrelError("--publish redraws the checkout's book, and takes no --out.")
    redraw_published(options.chapters)
    print("Redrawn in book/. `discrel build` makes its pages.")
