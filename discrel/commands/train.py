"""`discrel train`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from discrel.classifier.model import Model
from discrel.classifier.systems import SELF_TRAINED
from discrel.classifier.training import train
from discrel.commands.options import LANGUAGE, add_force_option
from discrel.errors import DiscrelError
from discrel.files.ownership import files_among, require_replaceable
from discrel.profiles import PROFILES
from discrel.report.formats import with_interval


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add = parser.add_argument
    add("--language", required=True, help=LANGUAGE)
    add("--natural", type=Path, metavar="FILE", help="your annotated examples; default: none")
    add("--mapping", metavar="FILE", help="for their labels; or a name, such as erst or pdtb")
    add("--variant", choices=["implicit", "annotated"], help="annotated keeps the explicit examples too")
    add("--raw", type=Path, metavar="PATH", help="text to mine; default: the profile's")
    add("--artificial", type=Path, metavar="FILE", help="or examples that are already mined")
    add(
        "--unlabelled",
        nargs="+",
        type=Path,
        default=[],
        metavar="FILE",
        help="pairs or text like those to be labelled",
    )
    add("--system", default=SELF_TRAINED, help="one of the papers' systems; default: the book's method")
    add("--encoder", metavar="NAME", help="on the hub, or a folder, or none")
    add("--profile", choices=PROFILES, default="quick", help="how much to mine; default: %(default)s")
    add("--seed", default="0", metavar="N")
    add("--out", required=True, type=Path, metavar="MODEL", help="the file to write")
    add_force_option(parser)


def run(options: argparse.Namespace) -> None:
    """Train a model, write it, and say what it learnt from and how good it is."""
    if not options.seed.isdecimal():
        raise DiscrelError(f"seed must be a whole number of 0 or more, not {options.seed!r}.")
    require_replaceable(options.out, force=options.force, inputs=_inputs(options))
    model = train(
        options.language,
        options.natural,
        mapping=options.mapping,
        variant=options.variant,
        raw=options.raw,
        artificial=options.artificial,
        unlabelled=options.unlabelled,
        system=options.system,
        encoder=options.encoder,
        profile=options.profile,
        seed=int(options.seed),
    )
    model.save(options.out, force=options.force)
    print(f"Wrote {options.out}: {repr(model).strip('<>')}.")
    for line in _description(model):
        print(line)


def _inputs(options: argparse.Namespace) -> list[Path]:
    inputs = [
        path for path in (options.natural, options.raw, options.artificial, *options.unlabelled) if path
    ]
    # A .rels file is read with the tokens beside it.
    inputs += [path.with_suffix(".conllu") for path in inputs if path.suffix.lower() == ".rels"]
    if options.encoder and Path(options.encoder).is_dir():
        inputs.append(Path(options.encoder))
    return inputs + files_among(options.mapping, options.language)


def _description(model: Model) -> Iterator[str]:
    for kind in ("annotated", "mined", "unlabelled"):
        if kind in model.training:
            used = model.training[kind]
            yield f"It learnt from {used['examples']:,} {kind} pairs ({used['source']})."
    if model.training["profile"] == "sample":
        yield "The sample profile is tiny, so this model only shows that the code works."
    if len(model.scores):
        yield f"Cross-validated, with 95% intervals: {_in_words(model.scores)}."
    else:
        yield "It has no score of its own. `discrel predict` scores it on any pairs that have a relation."
    yield (
        "Its probabilities are calibrated." if model.temperature else "Its probabilities are not calibrated."
    )
    yield "It always chooses one of these relations, and cannot tell that none holds."


def _in_words(rows: pd.DataFrame) -> str:
    by_metric = rows.query("relation == 'all'").set_index("metric").rename({"majority": "majority class"})
    order = ["accuracy", "macro recall", "chance", "majority class"]
    return ", ".join(f"{name} {with_interval(by_metric.loc[name])}" for name in order) + " (percent)"
