"""`discrel train`."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from discrel.classifier.model import Model
from discrel.classifier.storage import is_model
from discrel.classifier.systems import RECOMMENDED
from discrel.classifier.training import train
from discrel.commands.options import LANGUAGE, add_command
from discrel.datasets.own import VARIANTS
from discrel.errors import DiscrelError
from discrel.files.ownership import require_replaceable
from discrel.profiles import PROFILES
from discrel.report.formats import with_interval
from discrel.runner.destination import PUBLISHED
from discrel.runner.parameters import PARAMETERS
from discrel.runner.quotes import Quotes

CLOSED_SET = "It always chooses one of these relations, and cannot tell that none holds."


def add_commands(commands: Any) -> None:
    add = add_command(commands, "train", _train, "train a classifier, with or without annotated examples")
    add("--language", required=True, help=LANGUAGE)
    add("--natural", default="", metavar="FILE", help="your annotated examples; default: none")
    add("--mapping", default="", metavar="FILE", help="for their labels; or a name, such as erst or pdtb")
    add("--variant", choices=VARIANTS[:2], default=VARIANTS[0], help="implicit drops the explicit ones")
    add("--raw", default="", metavar="PATH", help="text to mine; default: the profile's")
    add("--artificial", default="", metavar="FILE", help="or examples that are already mined")
    add("--unlabelled", nargs="+", default=(), metavar="FILE", help="pairs or text like those to be labelled")
    add("--system", default=RECOMMENDED, help="one of the papers' systems; default: the book's method")
    add("--encoder", default="default", metavar="NAME", help="on the hub, or a folder, or none")
    add("--profile", choices=PROFILES, default="quick", help="how much to mine; default: %(default)s")
    add("--seed", default="0", metavar="N")
    add("--out", required=True, type=Path, metavar="MODEL", help="the file to write")


def _train(options: argparse.Namespace) -> None:
    if options.out.is_dir():
        raise DiscrelError(f"{options.out} is a folder, and a model is one file. Choose another --out.")
    _require_no_input(options.out, [options.natural, options.raw, options.artificial, *options.unlabelled])
    if not options.force:
        require_replaceable(options.out, is_model)
    names = "mapping", "variant", "raw", "artificial", "unlabelled", "system", "encoder", "profile"
    settings = {name: getattr(options, name) for name in names}
    model = train(options.language, options.natural, **settings, seed=PARAMETERS["seed"].read(options.seed))
    model.save(options.out, force=options.force)
    print(f"Wrote {options.out}: {repr(model).strip('<>')}.", *_describe(model), CLOSED_SET, sep="\n")


def _describe(model: Model) -> Iterator[str]:
    for kind in filter(model.training.__contains__, ("annotated", "mined", "unlabelled")):
        yield "It learnt from {examples:,} {kind} pairs ({source}).".format(**model.training[kind], kind=kind)
    if model.training["profile"] == "sample":
        yield "The sample profile is tiny, so this model only shows that the code works."
    if len(model.scores):
        yield f"Cross-validated, with 95% intervals: {_in_words(model.scores)}."
    else:
        if "annotated" in model.training:
            yield "It cannot be cross-validated, since a relation has only one annotated example."
        yield from _measured(model)
    yield f"Its probabilities are {'' if model.temperature else 'not '}calibrated."


def _measured(model: Model) -> Iterator[str]:
    """What the book found for this system with no annotation: in the model's language, if it has that."""
    listed = yaml.safe_load(Path(__file__).with_name("measured.yml").read_bytes())
    quotes, addresses = (
        Quotes(PUBLISHED / "results"),
        listed.get(f"{model.system} on {model.features.kind}", {}),
    )
    rows = {corpus: quotes.row(address) for corpus, address in addresses.items()}
    own = {corpus: row for corpus, row in rows.items() if row["language"] == model.language.code}
    if not own:
        yield f"The book has not measured this system in {model.language.name}."
    for corpus, row in (own or rows).items():
        chance = quotes.row(" / ".join([*addresses[corpus].split(" / ")[:3], "chance"]))["value"]
        yield (
            f"With no annotation, the book's full run of this system has {with_interval(row)} percent "
            f"{row['metric']} on {corpus}, where chance is {chance:.0f}."
        )


def _in_words(rows: pd.DataFrame) -> str:
    by_metric = rows.set_index("metric").rename({"majority": "majority class"})
    order = ["accuracy", "macro recall", "chance", "majority class"]
    return ", ".join(f"{name} {with_interval(by_metric.loc[name])}" for name in order) + " (percent)"


def _require_no_input(out: Path, inputs: list[Any]) -> None:
    if any(out.resolve().is_relative_to(Path(each).resolve()) for each in inputs if each):
        raise DiscrelError(f"{out} would also be an input. Choose another --out.")
