"""Can examples mined from connectives teach a classifier implicit discourse relations?"""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "adaptation": "AddPred AddProb ArtInit ArtOnly ArtPrior ArtSub ConfidenceSelection FeatureAugmentation "
    "FilteredSelection GreedySelection ImportanceWeights LabelShiftFilter LinInt NatOnly NatW "
    "OmissibleConnectives RandomControl RandomSelection SelfTrainedPrior ShuffledLabels Union",
    "models": "BoosTexter MaxEnt OnColumns Probe WordPairNB",
    "evaluation.engine": "evaluate",
    "datasets.own": "read_examples",
    "mining.miner": "mine",
    "classifier.model": "load_model",
    "classifier.training": "train",
    "errors": "DiscrelError",
}
HOMES = {name: f"discrel.{module}" for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(HOMES)


def __getattr__(name: str) -> Any:
    """A name is imported on first use. A worker that only mines, or a redraw, so saves some seconds."""
    if name in ("adaptation", "models"):
        return import_module(f"discrel.{name}")
    if name not in HOMES:
        raise AttributeError(f"module 'discrel' has no attribute {name!r}")
    return getattr(import_module(HOMES[name]), name)


def __dir__() -> list[str]:
    return [*globals(), *HOMES]
