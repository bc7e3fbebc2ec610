"""ArtInit (Braud and Denis 2014, §3.2), to the letter: start from the artificial model's weights."""

from sklearn.base import clone

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.errors import SettingError
from discrel.models import MaxEnt
from discrel.protocols import Classifier, Predictor


class ArtInit(Combination):
    """A classifier of the natural rows, whose search starts from the artificial model's weights.

    The objective is NatOnly's, and convex. So the start matters only as long as the search has not
    converged: see `ArtPrior` for a pull that lasts.

    Parameters
    ----------
    estimator : MaxEnt
        The base classifier, which must be able to take another model's weights.
    iterations : int
        The most steps of plain L-BFGS to take.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = ArtInit(MaxEnt(), iterations=2).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def __init__(self, estimator: Classifier, iterations: int = 100) -> None:
        self.estimator = estimator
        self.iterations = iterations

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        stopped = clone(base_maxent(self)).set_params(solver="lbfgs", max_iter=self.iterations)
        return stopped.fit(natural.features(), natural.y, start=artificial.model(self.estimator))


def base_maxent(method: Combination) -> MaxEnt:
    """Return the method's base estimator, and refuse any but a `MaxEnt`."""
    if not isinstance(method.estimator, MaxEnt):
        raise SettingError(
            f"{type(method).__name__} cannot run around {type(method.estimator).__name__}: it hands one "
            "model's weights to the next, which only a MaxEnt takes."
        )
    return method.estimator
