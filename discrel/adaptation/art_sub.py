"""ArtSub (Braud and Denis 2014, §3.2): add only a random part of the artificial examples."""

from numbers import Real

from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.protocols import Classifier, Predictor


class ArtSub(Combination):
    """A classifier of the natural rows and a random part S of the artificial ones.

    It minimises L(natural) + L(S). S is as even over the classes as supply allows. If there are too few
    artificial rows, it is all of them.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.
    multiple : float
        k, the number of artificial rows for each natural one.
    seed : int
        The seed of the draw.

    Attributes
    ----------
    n_added_ : int
        The size of S.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = ArtSub(MaxEnt(), multiple=2).fit(X, y, origin)
    >>> model.n_added_
    8
    """

    def __init__(self, estimator: Classifier, multiple: float = 1.0, seed: int = 0) -> None:
        self.estimator = estimator
        self.multiple = multiple
        self.seed = seed

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        check_scalar(self.multiple, "multiple", Real, min_val=0)
        part = artificial.even_part(round(self.multiple * len(natural)), self.seed)
        self.n_added_ = len(part)
        return natural.joint_model(self.estimator, part, weight=1, series=artificial)
