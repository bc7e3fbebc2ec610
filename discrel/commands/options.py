"""The options that several commands share."""

import argparse
import codecs
import os

from discrel.languages import LANGUAGES
from discrel.parallel import SCHEDULER

LANGUAGE = f"{', '.join(LANGUAGES)}, or the path of a language file"


def add_force_option(parser: argparse.ArgumentParser) -> None:
    """Add `--force`, which every command that writes has."""
    parser.add_argument(
        "--force", action="store_true", help="also replace files that are not as discrel wrote them"
    )


def add_text_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that say how to read raw text."""
    parser.add_argument(
        "--paragraph-per-line", action="store_true", help="each line of plain text is a paragraph"
    )
    parser.add_argument("--encoding", type=_encoding, default="utf-8-sig", help="of raw text; default: UTF-8")


def add_scheduler_option(parser: argparse.ArgumentParser) -> None:
    """Add `--scheduler`, whose value goes to `use_scheduler`."""
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="work on the Dask cluster that has this scheduler"
    )


def use_scheduler(address: str | None) -> None:
    """Send this command's work to a cluster, if an address is given."""
    if not address:
        return
    # Dask is an extra.
    from discrel.cluster import connect

    connect(address)
    # The notebooks' kernels inherit it.
    os.environ[SCHEDULER] = address


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
