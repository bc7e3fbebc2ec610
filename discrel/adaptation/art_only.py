"""ArtOnly (Braud and Denis 2014, §6.1): no annotation at all, as Marcu and Echihabi proposed."""

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.protocols import Predictor


class ArtOnly(Combination):
    """A classifier of the artificial rows alone, with their classes weighed equally.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = ArtOnly(MaxEnt()).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        return artificial.model(self.estimator)
