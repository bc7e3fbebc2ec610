"""The `discrel` command."""

import argparse
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from discrel.errors import DiscrelError

# Each has a module of its name in `discrel.commands`, with the functions `add_arguments` and `run`.
COMMANDS = {
    "predict": "label pairs of spans, or the sentences of raw text",
    "train": "train a classifier, with or without annotated examples",
    "run": "execute chapters, and build a book of them",
    "redraw": "update chapters' prose, tables and figures, with no computing",
    "build": "build the published book, with no data and no computing",
    "mine": "mine artificial examples from your own text",
    "audit": "judge the miner yourself",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, by default that of the command line, and return its exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
    options = _parser(arguments).parse_args(arguments)
    # Or worker processes would take a csv.py in the working folder for the standard library's.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        with _each_warning_once():
            options.command(options)
    except (DiscrelError, OSError) as error:
        print(f"discrel: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("discrel: interrupted. What was finished is cached.", file=sys.stderr)
        return 130
    return 0


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    """List all the commands, but import only the one that is named, since each takes seconds to load."""
    parser = argparse.ArgumentParser(
        prog="discrel", description="A replication study of mined discourse relations."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in arguments[:1]:
            module = import_module(f"discrel.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(command=module.run)
    return parser


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """Drop repeated warnings. A run reads a user's file beforehand, and again in each chapter."""
    shown: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if message in shown:
            return False
        shown.add(message)
        return True

    logger = logging.getLogger("discrel")
    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)
