"""AddProb (Braud and Denis 2014, §3.2): the artificial model's probabilities as features."""

from discrel.adaptation.add_pred import AddPred
from discrel.models.any_classifier import probabilities
from discrel.protocols import FeatureTable, Floats


class AddProb(AddPred):
    """A classifier of the natural rows, with x extended by the artificial model's P(y | x) for every y.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Examples
    --------
    >>> import numpy as np
    >>> from discrel import MaxEnt
    >>> X, y = np.array([[-1], [1]] * 10), ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = AddProb(MaxEnt()).fit(X, y, origin)
    >>> model.predict(X[1:2]).tolist()
    ['contrast']
    """

    def _opinion(self, X: FeatureTable) -> Floats:
        return probabilities(self.artificial_model_, X)
