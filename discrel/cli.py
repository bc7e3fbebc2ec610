"""The `discrel` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from discrel.commands import mining, predict, study, train
from discrel.errors import DiscrelError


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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="discrel", description="A replication study of mined discourse relations."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in (predict, train, study, mining):
        group.add_commands(commands)
    return parser
