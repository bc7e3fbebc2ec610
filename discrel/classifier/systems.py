"""The systems that `train` offers, each with its features and the settings that it searches."""

from dataclasses import dataclass, field

from discrel.adaptation import (
    ArtOnly,
    ConnectiveDiscriminant,
    FilteredSelection,
    GreedySelection,
    NatOnly,
    RandomSelection,
    SelfTrainedPrior,
    catalogue,
)
from discrel.adaptation.parameters import Grid
from discrel.classifier.encoder_features import EncoderFeatures, EncoderVectors
from discrel.classifier.featurisers import (
    BraudDenisFeatures,
    LearntFeaturiser,
    SporlederFeatures,
    WordPairFeatures,
)
from discrel.encoders import HOW_TO_INSTALL, has_encoders
from discrel.errors import DiscrelError, require_choice
from discrel.models import BoosTexter, MaxEnt, WordPairNB
from discrel.models.linear import opinions_in
from discrel.profiles import PROFILES
from discrel.protocols import Classifier, FeatureTable

SELF_TRAINED = "SelfTrainedPrior"
DISCRIMINANT = "ConnectiveDiscriminant"
OUR_SYSTEMS = (SELF_TRAINED, DISCRIMINANT)
WITHOUT_ANNOTATION = (*OUR_SYSTEMS, "ArtOnly", "ArtOnly+selec", "BoosTexter", "WordPairNB")


@dataclass(frozen=True)
class Recipe:
    """A system, its features, and the grid of its settings."""

    system: Classifier
    features: LearntFeaturiser
    grid: Grid = field(default_factory=dict)

    @property
    def uses_mined(self) -> bool:
        """Whether the system learns from mined examples."""
        return not isinstance(self.system, NatOnly)

    def system_for(self, X: FeatureTable) -> Classifier:
        """Return the system, told of the cloze scores in X. An encoder may turn out to give none."""
        if isinstance(self.system, SelfTrainedPrior) and isinstance(self.features, EncoderFeatures):
            return self.system.set_params(opinions=opinions_in(X))
        return self.system


def self_trained_recipe(encoder: str | None) -> Recipe:
    """Return the book's method: on an encoder or, without one, on Braud and Denis's features."""
    if encoder is None:
        return Recipe(SelfTrainedPrior(rounds=0), BraudDenisFeatures())
    _require_extra(encoder)
    return Recipe(SelfTrainedPrior(), EncoderFeatures(encoder))


def discriminant_recipe(encoder: str | None, *, has_annotated: bool) -> Recipe:
    """Return the method that did best on the benchmark gum7."""
    if encoder is None:
        raise DiscrelError(f"{DISCRIMINANT} needs an encoder. {SELF_TRAINED} can do without one.")
    if has_annotated:
        raise DiscrelError(f"{DISCRIMINANT} makes no use of annotated examples. {SELF_TRAINED} does.")
    _require_extra(encoder)
    return Recipe(ConnectiveDiscriminant(), EncoderVectors(encoder))


def _require_extra(encoder: str) -> None:
    if not has_encoders():
        raise DiscrelError(
            f"Training on {encoder} needs the encoders extra. To add it: {HOW_TO_INSTALL}\n"
            "--encoder none trains without it, but with few annotated examples that model is close to chance."
        )


def papers_recipe(system: str, profile: str, seed: int, *, has_annotated: bool) -> Recipe:
    """Return one of the papers' systems, by its name."""
    recipes = papers_recipes(profile, seed, has_annotated=has_annotated)
    require_choice("system", system, [*OUR_SYSTEMS, *recipes])
    if not has_annotated and system not in WITHOUT_ANNOTATION:
        raise DiscrelError(
            f"{system} needs annotated examples. Give them as natural, or choose from: "
            f"{', '.join(WITHOUT_ANNOTATION)}."
        )
    return recipes[system]


def papers_recipes(profile: str = "quick", seed: int = 0, *, has_annotated: bool = True) -> dict[str, Recipe]:
    """Return all the papers' systems, each on its own paper's features."""
    combinations = catalogue.systems(MaxEnt(), seed)
    grids = catalogue.grids_for(combinations, catalogue.GRIDS[PROFILES[profile].repeated_grid])
    recipes = {
        name: Recipe(system, BraudDenisFeatures(), grids[name]) for name, system in combinations.items()
    }

    # Sporleder's two plain classifiers learn from one kind of example.
    one_kind = NatOnly if has_annotated else ArtOnly
    boostexter = BoosTexter(500, ngram=1)
    recipes["BoosTexter"] = Recipe(one_kind(boostexter), SporlederFeatures())
    recipes["RandomSelection"] = Recipe(RandomSelection(boostexter, seed=seed), SporlederFeatures())
    recipes["FilteredSelection"] = Recipe(FilteredSelection(boostexter, seed=seed), SporlederFeatures())
    recipes["GreedySelection"] = Recipe(GreedySelection(boostexter), SporlederFeatures())
    recipes["WordPairNB"] = Recipe(one_kind(WordPairNB()), WordPairFeatures())
    return recipes
