"""AddProb (Braud and Denis 2014, §3.2): the artificial model's probabilities as features."""

from typing import Any

from numpy.typing import NDArray

from discrel.adaptation.add_pred import AddPred
from discrel.models.any_classifier import probabilities


class AddProb(AddPred):
    """Train on the natural rows, with x extended by the artificial model's P(y | x) for every label y."""

    def _opinion(self, X: Any) -> NDArray[Any]:
        return probabilities(self.artificial_model_, X)
