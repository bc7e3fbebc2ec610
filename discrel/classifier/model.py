"""A trained classifier of relations, with all that it needs to label new pairs."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from discrel import cache
from discrel.classifier.calibration import tempered
from discrel.classifier.encoder_features import EncoderFeatures
from discrel.classifier.featurisers import BraudDenisFeatures, Featuriser, SporlederFeatures, WordPairFeatures
from discrel.classifier.pairs import BATCH, as_examples
from discrel.classifier.scorers import from_data
from discrel.classifier.storage import Stored, read_model, write_model
from discrel.errors import DiscrelError
from discrel.languages import Language, language_from
from discrel.protocols import Floats, ProbabilisticPredictor

FEATURISERS: dict[str, type[Featuriser]] = {
    featuriser.kind: featuriser
    for featuriser in (EncoderFeatures, BraudDenisFeatures, SporlederFeatures, WordPairFeatures)
}


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A classifier of relations. It always chooses one of its `relations`.

    Attributes
    ----------
    language : Language
        Its language, as that was defined at training.
    system : str
        The name of the method that trained it.
    training : dict
        Where its annotated, mined and unlabelled examples came from, and their counts.
    scores : pandas.DataFrame
        Its cross-validated result rows. Without enough annotated examples there are none.
    temperature : float or None
        What calibrates its probabilities, or None if nothing could.
    """

    language: Language
    system: str
    features: Featuriser
    scorer: Stored
    sees_position: bool
    temperature: float | None
    training: Stored
    scores: pd.DataFrame

    @cached_property
    def _fitted(self) -> ProbabilisticPredictor:
        return from_data(self.scorer)

    @property
    def relations(self) -> list[str]:
        """The labels that it chooses from."""
        return self._fitted.classes_.tolist()

    def __repr__(self) -> str:
        relations = ", ".join(self.relations)
        return f"<Model of {relations} in {self.language.name}: {self.system} on {self.features.describe()}>"

    def predict(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Label pairs of spans.

        Parameters
        ----------
        pairs : pandas.DataFrame
            A table with the columns `left` and `right`.

        Returns
        -------
        pandas.DataFrame
            The same table, with `predicted` and a column `p_<relation>` for each relation. A column that
            already had one of those names is kept, with `earlier_` before it.
        """
        probabilities = self._probabilities(as_examples(pairs))
        added = pd.DataFrame(probabilities, pairs.index, [f"p_{name}" for name in self.relations])
        likeliest = np.array(self.relations)[probabilities.argmax(axis=1)]
        added.insert(0, "predicted", pd.array(likeliest, "str"))
        for name in added.columns.intersection(pairs.columns):
            pairs = _marked_as_earlier(pairs, name)
        return pd.concat([pairs, added], axis="columns")

    def _probabilities(self, examples: pd.DataFrame) -> Floats:
        if not self.sees_position:
            examples = examples.assign(inter_sentential=True)
        probabilities = np.empty((len(examples), len(self.relations)))
        with cache.bypassed():
            for start in range(0, len(examples), BATCH):
                batch = slice(start, start + BATCH)
                X = self.features.transform(examples[batch], self.language)
                probabilities[batch] = self._fitted.predict_proba(X)
        return tempered(probabilities, self.temperature or 1)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write the model to one file.

        Parameters
        ----------
        path : path
            The file to write.
        force : bool
            Replace an existing file even if it is not as discrel wrote it.
        """
        # JSON has no NaN.
        scores = self.scores.astype(object).where(self.scores.notna(), None)
        content = {
            "system": self.system,
            "relations": self.relations,
            "training": self.training,
            "scores": scores.to_dict("list"),
            "sees_position": self.sees_position,
            "temperature": self.temperature,
            "language": self.language.definition(),
            "features": {"kind": self.features.kind, **vars(self.features)},
            "scorer": self.scorer,
        }
        write_model(content, Path(path), force=force)


def load_model(path: str | PathLike[str]) -> Model:
    """Open the model that `Model.save` or `discrel train` wrote."""
    content = read_model(Path(path))
    try:
        return _model_from(content)
    except (DiscrelError, KeyError, TypeError, ValueError) as error:
        raise DiscrelError(f"{path} is damaged: {error!r}") from error


def _model_from(content: Stored) -> Model:
    fields = dict(content["features"])
    featuriser = FEATURISERS[fields.pop("kind")]
    numbers = dict.fromkeys(["value", "low", "high", "n"], float)
    model = Model(
        language=language_from(content["language"]),
        system=content["system"],
        features=featuriser(**fields),
        scorer=content["scorer"],
        sees_position=content["sees_position"],
        temperature=content["temperature"],
        training=content["training"],
        scores=pd.DataFrame(content["scores"]).astype(numbers),
    )
    if model.relations != content["relations"]:
        raise ValueError("its relations are not those of its classifier")
    return model


def _marked_as_earlier(table: pd.DataFrame, name: str) -> pd.DataFrame:
    new_name = f"earlier_{name}"
    if new_name in table:
        table = _marked_as_earlier(table, new_name)
    return table.rename(columns={name: new_name})
