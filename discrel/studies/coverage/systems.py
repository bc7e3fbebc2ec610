"""The method for the seven relations with no annotation, and its controls. All were tuned on GDTB."""

from discrel.adaptation import SelfTrainedPrior, ShuffledLabels
from discrel.adaptation.self_trained_prior import SHRINKAGE
from discrel.adaptation.target_space import Floats, TargetSpace
from discrel.adaptation.training_set import TrainingSet
from discrel.encoders.cloze import CLOZE as GUESSES
from discrel.protocols import Classifier, Labels

MINED = "with mined"
CLOZE = "cloze control"
SHUFFLED = "shuffled labels"
MINED_ALONE = "mined alone"

# With seven relations, further rounds of self-training drift away from the rarer ones.
ROUNDS = 2
# The mined examples' weight in the first guess, where the encoder's own guess has one.
MINED_VOTE = 0.5


class DiscriminantPrior(SelfTrainedPrior):
    """`SelfTrainedPrior`, with a linear discriminant of the mined means in place of the means themselves.

    Its covariance is that of the unlabelled rows, so that an axis counts for less where those vary much.
    """

    def _guess_of_mined(
        self, space: TargetSpace, rows: Floats, artificial: TrainingSet, classes: Labels
    ) -> Floats:
        of_means = super()._guess_of_mined(space, rows, artificial, classes)
        scores = rows @ of_means
        reliability = scores.std()
        if not reliability:
            return of_means
        means = space.places.T @ scores / space.variances[:, None]
        weights = space.axes @ (means / (space.variances + SHRINKAGE * space.total_variance)[:, None])
        # A relation whose scores spread more than the others' would be given too often.
        weights = weights / (rows @ weights).std(axis=0)
        weights -= weights.mean(axis=1, keepdims=True)
        return MINED_VOTE * reliability * weights / (rows @ weights).std()


def systems(seed: int) -> dict[str, Classifier]:
    """Return one estimator with and without each source of its first guess."""
    method = DiscriminantPrior(tuple(GUESSES), rounds=ROUNDS)
    return {
        MINED: method,
        CLOZE: DiscriminantPrior(tuple(GUESSES), mined=False, rounds=ROUNDS),
        SHUFFLED: ShuffledLabels(method, seed),
        MINED_ALONE: DiscriminantPrior(rounds=ROUNDS),
    }
