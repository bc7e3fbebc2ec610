"""NatOnly (Braud and Denis 2014, §6.1): the baseline that any use of mined examples has to beat."""

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.protocols import Predictor


class NatOnly(Combination):
    """A classifier of the natural rows alone.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = NatOnly(MaxEnt()).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        return natural.model(self.estimator)
