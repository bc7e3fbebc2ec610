"""The command `discrel run`."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from discrel.commands.options import add_force_option, add_scheduler_option, use_scheduler
from discrel.errors import DiscrelError
from discrel.profiles import PROFILES
from discrel.runner.chapters import choose_chapters, describe_chapters
from discrel.runner.run import run_study
from discrel.runner.sweep import sweep


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("chapters", nargs="*", metavar="CHAPTER", help="default: all")
    add("--list", action="store_true", help="show the chapters and their parameters, and stop")
    add("--profile", choices=PROFILES, help="default: quick, or sample if the corpora are out of reach")
    add(
        "-p",
        dest="overrides",
        action="append",
        default=[],
        nargs=2,
        metavar=("NAME", "VALUE"),
        help="set a parameter",
    )
    add("--sweep", nargs="+", metavar=("NAME", "VALUE"), help="run one chapter at each value of a parameter")
    add("--out", type=Path, metavar="DIR", help="default: runs/<profile>")
    add("--publish", action="store_true", help="also replace these chapters in book/")
    add_scheduler_option(parser)
    add_force_option(parser)


def run(options: argparse.Namespace) -> None:
    """List the chapters, sweep one of them, or run them."""
    overrides = _last_values(options.overrides)
    if options.list:
        print(describe_chapters(choose_chapters(options.chapters, overrides)))
        return
    if options.sweep and options.publish:
        raise DiscrelError("A sweep cannot be published.")
    use_scheduler(options.scheduler)
    if options.sweep:
        parameter, *values = options.sweep
        profile, page = sweep(
            options.chapters, parameter, values, options.profile, overrides, options.out, force=options.force
        )
    else:
        profile, page = run_study(
            options.chapters,
            options.profile,
            overrides,
            options.out,
            publish=options.publish,
            force=options.force,
        )
    print(f"Profile {profile}: open {page}")


def _last_values(given: list[tuple[str, str]]) -> dict[str, str]:
    """Return each parameter's last value, and warn of any that has several."""
    overrides = dict(given)
    for name, times in Counter(name for name, _ in given).items():
        if times > 1:
            warning = f"-p {name} is given {times} times. Only the last, {overrides[name]}, counts."
            print(f"Warning: {warning}", file=sys.stderr)
    return overrides
