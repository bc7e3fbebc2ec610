"""The systems that `train` offers, each with its features and the settings that it searches."""

import logging
from dataclasses import dataclass, field
from typing import Any

from discrel.adaptation import (
    ArtOnly,
    FilteredSelection,
    GreedySelection,
    NatOnly,
    RandomSelection,
    SelfTrainedPrior,
)
from discrel.classifier.featurisers import BRAUD_DENIS, ENCODER, SPORLEDER, WORD_PAIRS, Featuriser
from discrel.encoders import HOW_TO_INSTALL, has_encoders
from discrel.errors import DiscrelError, require_choice
from discrel.evaluation.grids import Grid
from discrel.languages import Language
from discrel.models import BoosTexter, MaxEnt, WordPairNB
from discrel.models.linear import opinions_in
from discrel.profiles import PROFILES
from discrel.studies import braud_denis

RECOMMENDED = "SelfTrainedPrior"
WITHOUT_ANNOTATION = (RECOMMENDED, "ArtOnly", "ArtOnly+selec", "BoosTexter", "WordPairNB")


@dataclass(frozen=True)
class Recipe:
    system: Any
    features: Featuriser
    grid: Grid = field(default_factory=dict)

    @property
    def uses_mined(self) -> bool:
        return not isinstance(self.system, NatOnly)

    def for_features(self, X: Any) -> Any:
        """An encoder's cloze scores are known only once it has been loaded."""
        return (
            self.system.set_params(opinions=opinions_in(X)) if self.features.kind == ENCODER else self.system
        )


def papers_recipes(profile: str = "quick", seed: int = 0, *, has_annotated: bool = True) -> dict[str, Recipe]:
    """Sporleder's two classifiers learn from the annotated examples if there are any, and else from mined."""
    combinations, alone = braud_denis.systems(MaxEnt(), seed), NatOnly if has_annotated else ArtOnly
    grids = braud_denis.grids_for(combinations, braud_denis.GRIDS[PROFILES[profile].repeated_grid])
    boostexter = BoosTexter(500, ngram=1)
    boosted = {
        "BoosTexter": alone(boostexter),
        "RandomSelection": RandomSelection(boostexter, seed=seed),
        "FilteredSelection": FilteredSelection(boostexter, seed=seed),
        "GreedySelection": GreedySelection(boostexter),
    }
    return {
        **{name: Recipe(each, Featuriser(BRAUD_DENIS), grids[name]) for name, each in combinations.items()},
        **{name: Recipe(each, Featuriser(SPORLEDER)) for name, each in boosted.items()},
        "WordPairNB": Recipe(alone(WordPairNB()), Featuriser(WORD_PAIRS)),
    }


def choose_recipe(
    system: str, encoder: str, language: Language, profile: str, seed: int, *, has_annotated: bool
) -> Recipe:
    recipes = papers_recipes(profile, seed, has_annotated=has_annotated)
    require_choice("system", system, [RECOMMENDED, *recipes])
    if not has_annotated and system not in WITHOUT_ANNOTATION:
        raise DiscrelError(
            f"{system} needs annotated examples. Give them as natural, or choose from: "
            f"{', '.join(WITHOUT_ANNOTATION)}."
        )
    if system != RECOMMENDED:
        if encoder not in ("default", "none"):
            raise DiscrelError(f"{system} has its paper's features, and takes no encoder.")
        return recipes[system]
    if encoder == "default" and not has_encoders():
        logging.getLogger("discrel").warning(
            "The encoders extra is not installed, so this trains on the papers' features, which do far "
            f"worse. To add it: {HOW_TO_INSTALL}"
        )
        encoder = "none"
    if encoder == "none":
        return Recipe(SelfTrainedPrior(rounds=0), Featuriser(BRAUD_DENIS))
    name = language.study["profiles"][profile]["encoder"] if encoder == "default" else encoder
    return Recipe(SelfTrainedPrior(), Featuriser(ENCODER, encoder=name))
