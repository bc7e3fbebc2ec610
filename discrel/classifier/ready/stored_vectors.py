"""Keep a ready model's vectors of the test sets, which both its stored scores and the book need."""

import hashlib
from dataclasses import replace

import numpy as np
import pandas as pd

from discrel.cache import cache_folder, key
from discrel.classifier.model import Model
from discrel.classifier.pair_vectors import PairVectors, Vectors
from discrel.encoders.row_store import RowStore

# One pair in each position, of which the first is long enough to be cut short.
PROBE = pd.DataFrame(
    {
        "left": ["The ferry stayed in port, and " * 12 + "so did we", "The mayor closed the bridge"],
        "right": ["A gale had been forecast", "The river had flooded"],
        "inter_sentential": [True, False],
    }
)


class StoredVectors(PairVectors):
    """The same features, cached pair by pair.

    The store is named by the vectors of `PROBE`, so a change of weights, code or processor starts a new one
    just if it changes the arithmetic.
    """

    def vectors(self, pairs: pd.DataFrame) -> Vectors:
        """Read the pairs' vectors from the store, and encode those that it lacks."""
        fingerprint = key(self.encoder, self.revision, super().vectors(PROBE).tobytes())
        store = RowStore(cache_folder() / "ready-vectors" / f"{fingerprint}.sqlite")
        rows = pairs[list(PROBE)].itertuples(index=False, name=None)
        names = [hashlib.sha256(repr(row).encode()).digest() for row in rows]

        stored = store.read(names)
        missing = {name: position for position, name in enumerate(names) if name not in stored}
        vectors = super().vectors(pairs.iloc[list(missing.values())])
        computed = {name: vector.tobytes() for name, vector in zip(missing, vectors, strict=True)}
        store.write(computed)
        stored |= computed
        return np.array([np.frombuffer(stored[name], np.float32) for name in names])


def with_stored_vectors(model: Model) -> Model:
    """Return a ready model that gives the same labels, and encodes no pair twice."""
    return replace(model, features=StoredVectors(**vars(model.features)))
