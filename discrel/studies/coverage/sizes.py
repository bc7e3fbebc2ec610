"""The same experiment from no prior knowledge to a large encoder, on few enough pairs for the largest."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from discrel.datasets.running_text import SEVEN
from discrel.draws import digest_fractions, digest_order
from discrel.encoders.encoder import Encoder, load_encoder
from discrel.features import braud_denis_features
from discrel.languages import get_language
from discrel.models import indicator_matrix
from discrel.models.linear import as_blocks
from discrel.profiles import Profile
from discrel.studies.coverage.study import SevenStudy, joined
from discrel.studies.coverage.systems import CLOZE, MINED, MINED_ALONE, DiscriminantPrior

SMALLER_ENCODERS = ("google/bert_uncased_L-2_H-128_A-2", "distilbert/distilroberta-base")
PAPERS_FEATURES = "the papers' features"
MOST_PAIRS = 800
# Of each relation: the mined examples that are encoded, and those in one sample.
MINED_SUPPLY = 120
MINED_SAMPLE = 60


def encoder_ladder(main: Encoder, larger: Encoder | None, profile: Profile) -> list[Encoder]:
    """Return an encoder for each number of layers, in rising order. The sample downloads no further one."""
    smaller = [] if profile.is_sample else [load_encoder(name) for name in SMALLER_ENCODERS]
    by_depth = {len(encoder.layers): encoder for encoder in [*smaller, larger, main] if encoder}
    return [by_depth[depth] for depth in sorted(by_depth)]


def common_part(pairs: pd.DataFrame, mined: pd.DataFrame, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Draw whole documents, with `MOST_PAIRS` at most, and `MINED_SUPPLY` examples of each relation."""
    sizes = pairs.groupby("doc").size()
    totals = sizes.iloc[digest_order(sizes.index, [seed, "sizes"])].cumsum()
    drawn = pairs[pairs["doc"].isin(totals.index[totals <= MOST_PAIRS])]
    shuffled = mined.iloc[digest_order(mined["id"], [seed, "sizes"])]
    return drawn, shuffled.groupby("relation").head(MINED_SUPPLY)


def by_size(
    pairs: pd.DataFrame, mined: pd.DataFrame, encoders: list[Encoder], repeats: int, seed: int
) -> Iterator[tuple[str, int, pd.DataFrame]]:
    """Yield a name, a number of layers and the predictions: for the papers' features, then each encoder."""
    yield PAPERS_FEATURES, 0, _without_an_encoder(joined(pairs, mined), repeats, seed)
    for encoder in encoders:
        study = SevenStudy.of(pairs, mined, encoder, seed=seed)
        made = [study.compared(repeats, MINED_SAMPLE), study.run(MINED_ALONE, repeats, MINED_SAMPLE)]
        yield encoder.name, len(encoder.layers), pd.concat(made)


def _without_an_encoder(examples: pd.DataFrame, repeats: int, seed: int) -> pd.DataFrame:
    """Test Braud and Denis's features. They know no connective, so their control is a uniform guess."""
    matrix, _ = indicator_matrix(braud_denis_features(examples, get_language("en")))
    study = SevenStudy(examples, as_blocks(matrix.astype("float32")), seed)
    # These features give too poor a first guess for self-training.
    made = study.predictions({MINED: DiscriminantPrior(rounds=0)}, repeats, MINED_SAMPLE)
    luck = digest_fractions(made["id"] + ", " + made["repeat"].astype(str), [seed, "guess"])
    guessed = made.assign(system=CLOZE, predicted=np.take(SEVEN, (luck * len(SEVEN)).astype(int)))
    return pd.concat([made, guessed, made.assign(system=MINED_ALONE)])
