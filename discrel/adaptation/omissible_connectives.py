"""Freely omissible connectives, after the idea of Rutherford and Xue (2015)."""

import numpy as np
import pandas as pd

from discrel.adaptation.origins import naturalness
from discrel.adaptation.selection import Selection
from discrel.adaptation.training_set import TrainingSet, settings


class OmissibleConnectives(Selection):
    """Run `method` on the rows of the connectives that writers could best have left out.

    No corpus of ours says which connective an implicit relation omits. So a connective's score is the mean
    P(natural | x) of its rows: how much its contexts look like those that go without one. A relation keeps
    the connectives that reach the mean of all its rows. `fit` needs each row's `connective`.
    """

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        if (connectives := artificial.connectives) is None:
            raise ValueError("OmissibleConnectives needs fit(X, y, origin, connective).")

        def keep() -> TrainingSet:
            chances = pd.Series(naturalness(self.estimator, natural, artificial))
            own = chances.groupby([artificial.codes, connectives[artificial.rows]]).transform("mean")
            usual = chances.groupby(artificial.codes).transform("mean")
            return artificial.part(np.flatnonzero(own >= usual - 1e-9))

        return natural.derive(("omissible", artificial, settings(self.estimator)), keep)
