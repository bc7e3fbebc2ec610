"""An encoder that was tuned whole on mined examples, in the place of the frozen one or beside it."""

import numpy as np
import pandas as pd

from discrel.encoders.cloze import CLOZE as GUESSES
from discrel.encoders.encoder import Encoder
from discrel.encoders.mask_outputs import mask_outputs
from discrel.models.linear import FEATURES, block_table
from discrel.studies.coverage.study import SevenStudy
from discrel.studies.coverage.systems import ROUNDS, DiscriminantPrior

# The one word that stands for each relation's connectives in the gap.
WORDS = {
    "continuation": "Also",
    "contrast": "But",
    "detail": "Specifically",
    "example": "Example",
    "explanation": "Because",
    "result": "So",
    "sequence": "Then",
}
TUNED = "tuned"


def tuned_predictions(frozen: SevenStudy, tuned: Encoder) -> pd.DataFrame:
    """Test four ways to use the tuned encoder, on the folds of a study of the frozen one.

    Its scores for the relations are one more opinion. The systems use no mined example besides.
    """
    pairs = frozen.examples[frozen.examples["origin"] == "natural"]
    states = mask_outputs(pairs, tuned)
    scores = pd.DataFrame(tuned.word_scores(states[:, -1], list(WORDS.values())), columns=list(WORDS))
    vectors = states[:, tuned.used].reshape(len(pairs), -1).astype(np.float32)
    opinions = {name: frozen.blocks[name] for name in GUESSES} | {TUNED: scores}

    def study_on(features: pd.DataFrame) -> SevenStudy:
        # The mined rows get zeros, which no system reads.
        blocks = block_table({FEATURES: features, **opinions}).fillna(0).copy()
        return SevenStudy(frozen.examples, blocks, frozen.seed)

    # The guesses are two blocks, so the tuned scores count twice, for an equal vote.
    with_guesses = DiscriminantPrior((*GUESSES, TUNED, TUNED), mined=False, rounds=ROUNDS)
    on_tuned_vectors = {
        "tuned alone": DiscriminantPrior((TUNED,), mined=False, rounds=0),
        "tuned, self-trained": DiscriminantPrior((TUNED,), mined=False, rounds=ROUNDS),
        "tuned, with guesses": with_guesses,
    }
    on_frozen_vectors = {"tuned, with guesses and frozen vectors": with_guesses}
    made = [
        study_on(pd.DataFrame(vectors)).predictions(on_tuned_vectors, repeats=1),
        study_on(frozen.blocks[FEATURES]).predictions(on_frozen_vectors, repeats=1),  # type: ignore[arg-type]
    ]
    return pd.concat(made, ignore_index=True)
