"""Ways to train one base estimator on natural and artificial rows. Each takes `fit(X, y, origin=...)`."""

from discrel.adaptation.add_pred import AddPred
from discrel.adaptation.add_prob import AddProb
from discrel.adaptation.art_init import ArtInit
from discrel.adaptation.art_only import ArtOnly
from discrel.adaptation.art_prior import ArtPrior
from discrel.adaptation.art_sub import ArtSub
from discrel.adaptation.confidence_selection import ConfidenceSelection
from discrel.adaptation.connective_discriminant import ConnectiveDiscriminant
from discrel.adaptation.feature_augmentation import FeatureAugmentation
from discrel.adaptation.filtered_selection import FilteredSelection
from discrel.adaptation.greedy_selection import GreedySelection
from discrel.adaptation.importance_weights import ImportanceWeights
from discrel.adaptation.label_shift import LabelShiftFilter
from discrel.adaptation.lin_int import LinInt
from discrel.adaptation.nat_only import NatOnly
from discrel.adaptation.nat_w import NatW
from discrel.adaptation.omissible_connectives import OmissibleConnectives
from discrel.adaptation.random_selection import RandomSelection
from discrel.adaptation.selection import RandomControl
from discrel.adaptation.self_trained_prior import SelfTrainedPrior
from discrel.adaptation.shuffled_labels import ShuffledLabels
from discrel.adaptation.union import Union

__all__ = [
    "AddPred",
    "AddProb",
    "ArtInit",
    "ArtOnly",
    "ArtPrior",
    "ArtSub",
    "ConfidenceSelection",
    "ConnectiveDiscriminant",
    "FeatureAugmentation",
    "FilteredSelection",
    "GreedySelection",
    "ImportanceWeights",
    "LabelShiftFilter",
    "LinInt",
    "NatOnly",
    "NatW",
    "OmissibleConnectives",
    "RandomControl",
    "RandomSelection",
    "SelfTrainedPrior",
    "ShuffledLabels",
    "Union",
]
