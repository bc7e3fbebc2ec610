"""What `discrel train` and `discrel predict` make of the benchmark, when a user gives them its rows."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.classifier.annotations import Annotations
from discrel.classifier.encoder_features import EncoderFeatures
from discrel.classifier.fitting import fitted_model
from discrel.classifier.model import Model
from discrel.classifier.signals import make_signals
from discrel.classifier.systems import DISCRIMINANT, SELF_TRAINED, discriminant_recipe, self_trained_recipe
from discrel.classifier.training_data import TrainingData
from discrel.datasets.catalogue import choose_pool
from discrel.encoders.encoder import Encoder
from discrel.encoders.mask_outputs import mask_outputs
from discrel.languages import get_language
from discrel.profiles import PROFILES
from discrel.studies.benchmark.study import Run, as_predictions

# The command's default.
PROFILE = "quick"
PAIR = ["left", "right", "inter_sentential"]


@dataclass(frozen=True)
class CachedFeatures(EncoderFeatures):
    """The command's features, from the outputs in 8-bit arithmetic that the chapter already has."""

    def _training_states(self, examples: pd.DataFrame, encoder: Encoder) -> list[NDArray[np.float16]]:
        return list(mask_outputs(examples, encoder))

    def _new_states(self, pairs: pd.DataFrame, encoder: Encoder) -> list[NDArray[np.float16]]:
        return list(mask_outputs(pairs, encoder))


def command_predictions(run: Run, scored: pd.DataFrame) -> pd.DataFrame:
    """Label the scored rows with the command's model, and with that model less each of its two parts.

    A row that the model skips gets the commonest relation of the explicit rows, and is marked as `skipped`.
    """
    ours, self_trained = (_trained(system, run) for system in (DISCRIMINANT, SELF_TRAINED))
    of_language = make_signals(ours.language, ours.relations)
    models = {
        "SelfTrainedPrior, the language's connectives": replace(self_trained, signals=of_language),
        "SelfTrainedPrior, the file's connectives": self_trained,
        "train": ours,
    }
    commonest = run.explicit.rows["relation"].mode()[0]
    tables = []
    for name, model in models.items():
        labels = model.predict(scored[PAIR])["predicted"]
        tables.append(as_predictions(name, scored, labels.fillna(commonest)).assign(skipped=labels.isna()))
    return pd.concat(tables, ignore_index=True)


def _trained(system: str, run: Run) -> Model:
    """Take the steps of `train`, with the explicit rows as `artificial` and the implicit as `unlabelled`."""
    english, name = get_language("en"), run.encoder.name
    data = TrainingData(Annotations.none(), None)
    with tempfile.TemporaryDirectory() as folder:
        explicit, unlabelled = Path(folder, "explicit.csv"), Path(folder, "unlabelled.csv")
        run.explicit.rows[[*PAIR, "relation", "connective"]].to_csv(explicit, index=False)
        run.unlabelled.rows[PAIR].to_csv(unlabelled, index=False)
        data.add_unlabelled([unlabelled], english, PROFILE)
        pool = choose_pool(english, PROFILE, None, str(explicit))
        data.add_short_mined(pool, PROFILES[PROFILE].encoded, run.seed, keeps_position=system == DISCRIMINANT)
    is_ours = system == DISCRIMINANT
    recipe = discriminant_recipe(name, has_annotated=False) if is_ours else self_trained_recipe(name)
    return fitted_model(system, replace(recipe, features=CachedFeatures(name)), data, english, run.seed)
