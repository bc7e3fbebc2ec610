"""`discrel train`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from discrel.classifier.cross_validation import TRAINED
from discrel.classifier.descriptions import quoted_scores, scores_in_words
from discrel.classifier.model import Model
from discrel.classifier.ready.retraining import READY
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
    own_relations = parser.add_mutually_exclusive_group().add_argument
    own_relations(
        "--relations",
        metavar="NAME,NAME...",
        help="those to choose among; default: the eight, or your labels",
    )
    own_relations("--connectives", type=Path, metavar="FILE", help="your own relations and their connectives")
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
    add("--system", help="SelfTrainedPrior, ConnectiveDiscriminant, or one of the papers' systems")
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
        relations=options.relations,
        connectives=options.connectives,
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
    return inputs + files_among(options.mapping, options.language, options.connectives)


def _description(model: Model) -> Iterator[str]:
    if "ready" in model.training:
        ready = model.training["ready"]
        yield f"The ready model, its start, learnt from {ready['examples']:,} pairs ({ready['source']})."
    for kind in ("annotated", "mined", "unlabelled"):
        if kind in model.training:
            used = model.training[kind]
            yield f"It learnt from {used['examples']:,} {kind} pairs ({used['source']})."
    if model.training.get("profile") == "sample":
        yield "The sample profile is tiny, so this model only shows that the code works."

    if model.scores.empty:
        yield "It has no score of its own. `discrel predict` scores it on any pairs that have a relation."
    elif "annotated" in model.training:
        yield from _cross_validation(model.scores)
    else:
        yield from quoted_scores(model.scores)
    yield (
        "Its probabilities are calibrated." if model.temperature else "Its probabilities are not calibrated."
    )
    if "other" not in model.relations:
        yield "It always chooses one of these relations, and cannot tell that none holds."


def _cross_validation(scores: pd.DataFrame) -> Iterator[str]:
    """Word the scores on held-out annotations, beside the ready model's if the model started from that."""
    by_system = dict(list(scores.groupby("system")))
    yield f"Cross-validated, with 95% intervals: {scores_in_words(by_system[TRAINED])}."
    if READY in by_system:
        yield f"The ready model, on the same pairs: {scores_in_words(by_system[READY])}."
        for score in ("accuracy", "macro recall"):
            gain = scores[scores["metric"] == f"{score} difference"].iloc[0]
            yield f"Paired difference in {score}: {with_interval(gain)} points, {_verdict(gain)}."

    per_relation = scores.query("metric == 'f1' and relation != 'all'")
    figures = per_relation.assign(f1=per_relation.apply(with_interval, axis="columns"))
    table = figures.pivot(index="relation", columns="system", values="f1").filter([TRAINED, READY])
    table.insert(0, "pairs", per_relation.groupby("relation")["n"].first().astype(int))
    yield "Each relation's F1:"
    yield table.rename_axis(index=None, columns=None).to_string()


def _verdict(gain: pd.Series) -> str:
    if gain["low"] > 0:
        return "a gain"
    return "a loss" if gain["high"] < 0 else "which may be luck"
