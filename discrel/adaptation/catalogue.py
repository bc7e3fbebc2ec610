"""The systems of Braud and Denis (2014), §6, by name, and the values that a search tries for them."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from discrel.adaptation.add_pred import AddPred
from discrel.adaptation.add_prob import AddProb
from discrel.adaptation.art_init import ArtInit
from discrel.adaptation.art_only import ArtOnly
from discrel.adaptation.art_sub import ArtSub
from discrel.adaptation.base import Combination
from discrel.adaptation.confidence_selection import ConfidenceSelection
from discrel.adaptation.lin_int import LinInt
from discrel.adaptation.nat_only import NatOnly
from discrel.adaptation.nat_w import NatW
from discrel.adaptation.parameters import Grid, parameter_paths
from discrel.adaptation.shuffled_labels import ShuffledLabels
from discrel.adaptation.union import Union
from discrel.protocols import Classifier

# What ends the name of a system that first selects the confident artificial rows.
SELECTION = "+selec"
# The methods that learn from both kinds of row.
COMBINATIONS = ["Union", "ArtSub", "NatW", "AddPred", "AddProb", "ArtInit", "LinInt"]
GRIDS: dict[str, Grid] = yaml.safe_load(Path(__file__).with_name("grids.yml").read_bytes())


def systems(model: Classifier, seed: int = 0, *, shuffled: bool = False) -> dict[str, Combination]:
    """Return NatOnly and the paper's 16 other systems: each method without selection, then each with it.

    With `shuffled`, the methods get the artificial labels in random order, as a control.
    """
    methods: dict[str, Combination] = {
        "ArtOnly": ArtOnly(model),
        "Union": Union(model),
        "ArtSub": ArtSub(model, seed=seed),
        "NatW": NatW(model),
        "AddPred": AddPred(model),
        "AddProb": AddProb(model),
        "ArtInit": ArtInit(model),
        "LinInt": LinInt(model),
    }
    if shuffled:
        methods = {name: ShuffledLabels(method, seed) for name, method in methods.items()}
    selecting = {name + SELECTION: ConfidenceSelection(method, seed=seed) for name, method in methods.items()}
    return {"NatOnly": NatOnly(model), **methods, **selecting}


def grids_for(systems: Mapping[str, Classifier], tried: Grid) -> dict[str, Grid]:
    """Return each system's grid: the values in `tried`, for the parameters that it has from our methods."""
    grids: dict[str, Grid] = {}
    for name, system in systems.items():
        grids[name] = {
            parameter: values for parameter, values in tried.items() if _is_from_our_method(system, parameter)
        }
    return grids


def _is_from_our_method(system: Classifier, parameter: str) -> bool:
    """Tell our parameters from a user's of the same name, such as the `alpha` of a ridge classifier."""
    path = parameter_paths(system).get(parameter)
    if path is None:
        return False
    owner_path = path.rpartition("__")[0]
    owner = system.get_params()[owner_path] if owner_path else system
    return type(owner).__module__.startswith("discrel.adaptation")
