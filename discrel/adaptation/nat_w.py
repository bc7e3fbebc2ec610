"""NatW (Braud and Denis 2014, §3.2): pool the examples, and give the natural ones more weight."""

from numbers import Real

from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.protocols import Classifier, Predictor


class NatW(Combination):
    """A classifier of all the rows, in which the natural ones weigh more.

    It minimises c · L(natural) + L(artificial), where L is the base estimator's loss over some rows.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.
    weight : float
        c, the weight of a natural row.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = NatW(MaxEnt(), weight=10).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def __init__(self, estimator: Classifier, weight: float = 1.0) -> None:
        self.estimator = estimator
        self.weight = weight

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        check_scalar(self.weight, "weight", Real, min_val=0)
        return natural.joint_model(self.estimator, artificial, self.weight, series=artificial)
