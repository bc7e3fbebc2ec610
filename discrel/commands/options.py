"""What several subcommands share."""

import argparse
import codecs
import os
from collections.abc import Callable
from typing import Any

from discrel.languages import LANGUAGES
from discrel.parallel import SCHEDULER

ON_CLUSTER = "work on the Dask cluster that has this scheduler"
LANGUAGE = f"{', '.join(LANGUAGES)}, or the path of a language file"


def add_command(commands: Any, name: str, function: Callable, summary: str) -> Callable:
    """Returns what adds the command's arguments."""
    command = commands.add_parser(name, help=summary)
    command.set_defaults(command=function)
    if name != "score":
        command.add_argument(
            "--force", action="store_true", help="also replace files that are not as discrel wrote them"
        )
    return command.add_argument


def add_text_options(add: Callable) -> None:
    add("--paragraph-per-line", action="store_true", help="each line of plain text is a paragraph")
    add("--encoding", type=_encoding, default="utf-8-sig", help="of raw text; default: UTF-8")


def use_scheduler(address: str | None) -> None:
    if address:
        from discrel.cluster import connect

        connect(address)
        # The notebooks' kernels inherit it.
        os.environ[SCHEDULER] = address


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
