"""ArtPrior: what ArtInit (Braud and Denis 2014, §3.2) aims at, as a prior. It is not in the paper."""

from numbers import Real

from sklearn.base import clone
from sklearn.utils import check_scalar

from discrel.adaptation.art_init import base_maxent
from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.protocols import Classifier, Predictor


class ArtPrior(Combination):
    """A classifier of the natural rows, whose weights are pulled toward the artificial model's.

    It minimises L(natural) + (sλ/2) ‖W - W_artificial‖², where λ is the base estimator's penalty.

    Parameters
    ----------
    estimator : MaxEnt
        The base classifier, which must be able to take another model's weights.
    strength : float
        s, the strength of the pull.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = ArtPrior(MaxEnt(), strength=10).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def __init__(self, estimator: Classifier, strength: float = 1.0) -> None:
        self.estimator = estimator
        self.strength = strength

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        maxent = base_maxent(self)
        check_scalar(self.strength, "strength", Real, min_val=0)
        pulled = clone(maxent).set_params(penalty=self.strength * maxent.penalty)
        return pulled.fit(natural.features(), natural.y, prior=artificial.model(maxent))
