"""The command `discrel build`."""

import argparse
from pathlib import Path

from discrel.commands.options import add_force_option
from discrel.runner.book import build_published


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("--out", type=Path, default=Path("runs/published"), metavar="DIR", help="default: %(default)s")
    add("--repository", metavar="URL", help="on GitHub; adds launch buttons")
    add("--pdf", action="store_true", help="also print the main line as one PDF")
    add_force_option(parser)


def run(options: argparse.Namespace) -> None:
    """Build the published book, and say where to see it."""
    page = build_published(options.out, options.repository, force=options.force, pdf=options.pdf)
    print(f"The published book: open {page}")
