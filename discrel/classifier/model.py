"""A trained classifier of relations, with all that it needs to label new pairs."""

from dataclasses import asdict, dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax

from discrel import cache
from discrel.classifier.featurisers import Featuriser
from discrel.classifier.pairs import BATCH, as_examples
from discrel.classifier.scorers import from_data
from discrel.classifier.storage import is_model, read_model, write_model
from discrel.errors import DiscrelError
from discrel.files.ownership import require_replaceable
from discrel.languages import Language, language_from


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """It always chooses one of its `relations`, and cannot tell that none holds.

    Attributes:
        language: its language, as that was defined at training.
        system: the name of the method that trained it.
        training: where its annotated, mined and unlabelled examples came from, and their counts.
        scores: its cross-validated result rows. Without enough annotated examples there are none.
        temperature: what calibrates its probabilities, or None if nothing could.
    """

    language: Language
    system: str
    features: Featuriser
    scorer: dict[str, Any]
    sees_position: bool
    temperature: float | None
    training: dict[str, Any]
    scores: pd.DataFrame

    @cached_property
    def _fitted(self) -> Any:
        return from_data(self.scorer)

    @property
    def relations(self) -> list[str]:
        return self._fitted.classes_.tolist()

    def __repr__(self) -> str:
        features = self.features.encoder or f"{self.features.kind} features"
        return f"<Model of {', '.join(self.relations)} in {self.language.name}: {self.system} on {features}>"

    def predict(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """`pairs`, which needs the columns `left` and `right`, with `predicted` and each `p_<relation>`.

        A column that already has one of those names is kept, with `earlier_` before it.
        """
        examples, parts = as_examples(pairs), [np.empty((0, len(self.relations)))]
        examples["inter_sentential"] |= not self.sees_position
        with cache.bypassed():
            for start in range(0, len(examples), BATCH):
                parts.append(
                    self._fitted.predict_proba(self.features(examples[start : start + BATCH], self.language))
                )
        shares = tempered(np.vstack(parts), self.temperature or 1)
        added = pd.DataFrame(shares, pairs.index, [f"p_{name}" for name in self.relations])
        added.insert(0, "predicted", pd.array(np.array(self.relations)[shares.argmax(axis=1)], "str"))
        kept = pairs
        for name in added.columns.intersection(pairs.columns):
            kept = _without_column(kept, name)
        return pd.concat([kept, added], axis="columns")

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """It replaces only another model, unless it is forced."""
        if not force:
            require_replaceable(Path(path), is_model)
        content = {name: getattr(self, name) for name in ("system", "relations", "training")}
        content |= {"scores": self.scores.astype(object).where(self.scores.notna(), None).to_dict("list")}
        content |= {name: getattr(self, name) for name in ("sees_position", "temperature")}
        content |= {"language": self.language.definition(), "features": asdict(self.features)}
        write_model(content | {"scorer": self.scorer}, Path(path))


def load_model(path: str | PathLike[str]) -> Model:
    """The model that `Model.save` or `discrel train` wrote."""
    content = read_model(Path(path))
    try:
        model = Model(
            language=language_from(content["language"]),
            features=Featuriser(**content["features"]),
            scores=pd.DataFrame(content["scores"]).astype(
                dict.fromkeys(["value", "low", "high", "n"], float)
            ),
            **{
                name: content[name]
                for name in ("system", "scorer", "sees_position", "temperature", "training")
            },
        )
        if model.relations != content["relations"]:
            raise ValueError("its relations are not those of its classifier")
    except (DiscrelError, KeyError, TypeError, ValueError) as error:
        raise DiscrelError(f"{path} is damaged: {error!r}") from error
    return model


def tempered(probabilities: NDArray[np.float64], temperature: float) -> NDArray[np.float64]:
    return softmax(np.log(probabilities + 1e-300) / temperature, axis=1)


def _without_column(table: pd.DataFrame, name: str) -> pd.DataFrame:
    other = f"earlier_{name}"
    return (_without_column(table, other) if other in table else table).rename(columns={name: other})
