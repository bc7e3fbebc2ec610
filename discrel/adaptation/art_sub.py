"""ArtSub (Braud and Denis 2014, §3.2): add only a random part of the artificial examples."""

from numbers import Real
from typing import Any

from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class ArtSub(Combination):
    """Minimise L(natural) + L(S), where S has k artificial rows for each natural one, and k is `multiple`.

    S is as even over the classes as supply allows. If there are too few artificial rows, it is all of them.

    Attributes:
        n_added_: the size of S.
    """

    def __init__(self, estimator: Any, multiple: float = 1.0, seed: int = 0) -> None:
        self.estimator = estimator
        self.multiple = multiple
        self.seed = seed

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        wanted = round(check_scalar(self.multiple, "multiple", Real, min_val=0) * len(natural))
        part = artificial.even_part(wanted, self.seed)
        self.n_added_ = len(part)
        return natural.joint_model(self.estimator, part, weight=1, series=artificial)
