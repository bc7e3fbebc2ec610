"""What the filters share: they choose or weigh the artificial rows, and another method learns from those."""

import numpy as np

from discrel.adaptation.base import Combination, fit_system
from discrel.adaptation.training_set import TrainingSet
from discrel.errors import SettingError
from discrel.models.any_classifier import takes
from discrel.protocols import Classifier, Predictor


class NothingSelectedError(SettingError):
    """The error of a filter that leaves no artificial row to learn from."""


class Wrapper(Combination):
    """A method that runs another `method` on what `select` makes of the artificial rows.

    Attributes
    ----------
    estimator_ : classifier
        The fitted `method`.
    selected_ : ndarray
        The positions of the rows that were kept.
    """

    def __init__(self, method: Classifier) -> None:
        self.method = method

    @property
    def estimator(self) -> Classifier:  # type: ignore[override]
        """The wrapped method's base estimator, which a filter uses to judge the rows."""
        if not hasattr(self.method, "estimator"):
            raise SettingError(
                f"{type(self).__name__} cannot judge rows for {type(self.method).__name__}, which keeps no "
                "classifier as `estimator`."
            )
        return self.method.estimator

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Return the artificial rows that the wrapped method is to learn from."""
        raise NotImplementedError

    def _learner(self) -> Classifier:
        """Return the method that learns from the selected rows."""
        return self.method

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        if not isinstance(self.method, Combination) and not takes(self.method, "origin"):
            raise SettingError(
                f"{type(self).__name__} cannot wrap {type(self.method).__name__}, which would never see an "
                "artificial row. Put it inside a method such as Union."
            )
        selected = self.select(natural, artificial)
        self.selected_ = selected.rows
        return fit_system(self._learner(), natural, selected)


class Selection(Wrapper):
    """A filter: it keeps some rows or weighs them, and changes no label."""


class RandomControl(Selection):
    """A filter's control, which leaves its choice to chance: as many rows of each class, with its weights.

    Parameters
    ----------
    method : Selection
        The filter, around the method that learns.
    seed : int
        The seed of the draw.

    Examples
    --------
    >>> from discrel import ConfidenceSelection, MaxEnt, Union
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = RandomControl(ConfidenceSelection(Union(MaxEnt()))).fit(X, y, origin)
    >>> len(model.selected_)
    16
    """

    method: Selection

    def __init__(self, method: Selection, seed: int = 0) -> None:
        self.method = method
        self.seed = seed

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Return random artificial rows, with the classes and the weights of those that the filter keeps."""
        if not isinstance(self.method, Selection):
            raise SettingError(f"RandomControl cannot wrap {type(self.method).__name__}, which is no filter.")
        chosen = self.method.select(natural, artificial)
        return chosen.derive(
            ("random control", artificial, self.seed), lambda: self._draw(chosen, artificial)
        )

    def _draw(self, chosen: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Replace each chosen row by a random artificial row of its class."""
        shuffled = artificial.shuffled([self.seed, "control"])
        replacements = np.empty(len(chosen), dtype=np.intp)
        for code, label in enumerate(chosen.classes):
            is_in_class = chosen.codes == code
            supply = shuffled[artificial.y[shuffled] == label]
            replacements[is_in_class] = supply[: is_in_class.sum()]
        return artificial.part(replacements, chosen.importance)

    def _learner(self) -> Classifier:
        return self.method._learner()
