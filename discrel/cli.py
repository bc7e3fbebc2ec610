"""The `discrel` command."""

import argparse
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from discrel.commands import mining, predict, study, train
from discrel.errors import DiscrelError


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="discrel", description="A replication study of mined discourse relations."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in (predict, train, study, mining):
        group.add_commands(commands)
    return parser
