"""Union (Braud and Denis 2014, §3.2): pool the two kinds of example."""

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.protocols import Predictor


class Union(Combination):
    """A classifier of all the rows together.

    It minimises L(natural) + L(artificial), where L is the base estimator's loss over some rows.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = Union(MaxEnt()).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        return natural.joint_model(self.estimator, artificial, weight=1, series=artificial)
