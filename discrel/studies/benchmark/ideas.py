"""The systems that were tried on the benchmark's dev set. Each learns from one `Run`."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.preprocessing import StandardScaler

from discrel.adaptation import ConnectiveDiscriminant, SelfTrainedPrior
from discrel.adaptation.target_space import Floats, TargetSpace
from discrel.adaptation.training_set import TrainingSet
from discrel.datasets.gum7 import RELATION_OF
from discrel.draws import digest_order
from discrel.models.linear import as_blocks
from discrel.protocols import Labels
from discrel.studies.benchmark.study import Pairs, Run

# No connective is common enough for a class of its own.
BY_RELATION = {"fewest": 10**9}
MINED_PER_RELATION = 100
FILTERED_SHARE = 0.25
SHARE_ROUNDS = 50
ROWS_FOR_SCALE = 500


def connective_guesses(run: Run, tested: Pairs) -> Labels:
    """Let the encoder guess among the one-word connectives, and the explicit rows tell their relations."""
    explicit = run.explicit.rows[~run.explicit.rows["connective"].str.contains(" ")]
    relation_shares = pd.crosstab(explicit["connective"], explicit["relation"], normalize="index")
    words = list(relation_shares.index)

    def log_probabilities(last_states: Floats) -> Floats:
        by_word = run.encoder.word_scores(last_states, words + [word.capitalize() for word in words])
        return np.log(np.exp(by_word) @ np.vstack([relation_shares, relation_shares]))

    # Unscaled, "and" and "but" would take nearly every row.
    scaler = StandardScaler().fit(log_probabilities(run.unlabelled.last_states[:ROWS_FOR_SCALE]))
    scaled = scaler.transform(log_probabilities(tested.last_states))
    return relation_shares.columns.to_numpy()[scaled.argmax(axis=1)]


def self_trained_prior(run: Run, tested: Pairs) -> Labels:
    """Use the method of the chapter on budgets, with the explicit rows as its mined ones."""
    return run.labels(SelfTrainedPrior(), tested)


def probe(run: Run, tested: Pairs) -> Labels:
    """Use a plain linear discriminant of the explicit rows."""
    return _teacher_labels(ConnectiveDiscriminant(**BY_RELATION), run, tested)


def probe_by_connective(run: Run, tested: Pairs) -> Labels:
    """Have that discriminant learn the connectives too."""
    return _teacher_labels(ConnectiveDiscriminant(), run, tested)


def self_trained_probe(run: Run, tested: Pairs) -> Labels:
    """Follow the plain discriminant by a round of self-training."""
    return run.labels(ConnectiveDiscriminant(**BY_RELATION), tested)


def discriminant(run: Run, tested: Pairs) -> Labels:
    """Do both, which is `ConnectiveDiscriminant`."""
    return run.labels(ConnectiveDiscriminant(), tested)


def with_mined(pool: pd.DataFrame, run: Run, tested: Pairs) -> Labels:
    """Add a sample of mined examples, in which each of the pool's relations is a class of its own."""
    shuffled = pool.iloc[digest_order(pool["id"], [run.seed, "mined"])]
    drawn = shuffled.groupby("relation").head(MINED_PER_RELATION)
    renamed = drawn.assign(
        relation=drawn["relation"].map(RELATION_OF), connective="mined " + drawn["relation"]
    )
    mined = Pairs.encoded(renamed, run.encoder, run.encoder.used.stop)
    both = Pairs(
        pd.concat([run.explicit.rows, mined.rows]),
        pd.concat([run.explicit.blocks, mined.blocks]),
        np.vstack([run.explicit.last_states, mined.last_states]),
    )
    return discriminant(replace(run, explicit=both), tested)


def centred(run: Run, tested: Pairs) -> Labels:
    """Centre the explicit rows on their own mean."""
    return run.labels(_Centred(), tested)


def with_estimated_shares(run: Run, tested: Pairs) -> Labels:
    """Weigh the teacher's labels by the shares that it estimates."""
    return run.labels(_WithShares(), tested)


def filtered(run: Run, tested: Pairs) -> Labels:
    """Drop each relation's explicit rows that look least like it once the connective is gone."""
    explicit = run.explicit.training_set()
    probabilities = _teacher_probabilities(ConnectiveDiscriminant(), run, run.explicit)
    of_own_relation = pd.Series(probabilities[np.arange(len(explicit)), explicit.codes])
    is_kept = of_own_relation.groupby(explicit.codes).rank(pct=True) > FILTERED_SHARE
    return discriminant(run.keeping(is_kept.to_numpy()), tested)


def from_other_documents(run: Run, tested: Pairs) -> Labels:
    """Drop the explicit rows that are from the tested pairs' own documents."""
    is_shared = run.explicit.rows["doc"].isin(tested.rows["doc"])
    return discriminant(run.keeping(~is_shared.to_numpy()), tested)


def estimated_shares(probabilities: Floats) -> Floats:
    """Estimate the classes' shares among some rows by EM, from probabilities that assume equal shares."""
    shares = np.full(probabilities.shape[1], 1 / probabilities.shape[1])
    for _ in range(SHARE_ROUNDS):
        shares = _weighed(probabilities, shares).mean(axis=0)
    return shares


def _weighed(probabilities: Floats, shares: Floats) -> Floats:
    return softmax(np.log(probabilities * shares + 1e-300), axis=1)


def _teacher_probabilities(method: ConnectiveDiscriminant, run: Run, pairs: Pairs) -> Floats:
    places = run.space.centred(pairs.blocks) @ run.space.axes
    return method.teacher_probabilities(run.space, run.explicit.training_set(), places)


def _teacher_labels(method: ConnectiveDiscriminant, run: Run, tested: Pairs) -> Labels:
    return run.explicit.training_set().classes[_teacher_probabilities(method, run, tested).argmax(axis=1)]


class _Centred(ConnectiveDiscriminant):
    def _places(self, space: TargetSpace, artificial: TrainingSet) -> Floats:
        return space.places_of_others(as_blocks(artificial.features()))


class _WithShares(ConnectiveDiscriminant):
    def teacher_probabilities(self, space: TargetSpace, artificial: TrainingSet, places: Floats) -> Floats:
        probabilities = super().teacher_probabilities(space, artificial, places)
        return _weighed(probabilities, estimated_shares(probabilities))
