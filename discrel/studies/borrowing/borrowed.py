"""The ready models, which borrow their labels from English, as systems of an experiment."""

from dataclasses import replace

import numpy as np
import pandas as pd

from discrel.classifier.model import Model, open_model
from discrel.classifier.pair_vectors import PairVectors, Vectors
from discrel.classifier.pairs import as_examples
from discrel.classifier.ready import MULTILINGUAL, load_model, restricted
from discrel.classifier.ready.head import fit_head
from discrel.classifier.ready.measuring import as_written
from discrel.classifier.ready.stored_vectors import with_stored_vectors
from discrel.classifier.scorers import as_data
from discrel.datasets.running_text import SEVEN, annotated_pairs
from discrel.encoders.encoder import load_encoder
from discrel.encoders.mask_outputs import mask_outputs
from discrel.profiles import PROFILES


class _SampleVectors(PairVectors):
    """The last layer of the sample's encoder."""

    def vectors(self, pairs: pd.DataFrame) -> Vectors:
        return mask_outputs(pairs, load_encoder(self.encoder))[:, -1].astype(np.float32)


def borrowed_model(name: str, profile: str) -> Model:
    """Return a language's ready model, or the one named "multilingual", which is centred on English.

    The sample profile downloads no large encoder. There the same kind of head is fitted on its small one, and
    on some of its English pairs, which the English tests then meet again.
    """
    model = open_model(MULTILINGUAL) if name == MULTILINGUAL.stem else load_model(name)
    if not PROFILES[profile].is_sample:
        return with_stored_vectors(model)

    encoder = model.language.study["profiles"][profile]["encoder"]
    features = _SampleVectors(encoder, "", [], [], np.zeros(1, np.float32), np.ones(1, np.float32))
    pairs = annotated_pairs("gdtb", profile).query("split == 'train'")
    X = features.transform(as_examples(as_written(pairs)), model.language)
    return replace(model, features=features, scorer=as_data(fit_head(X, pairs, np.ones(len(pairs)))))


def among_seven(model: Model, pairs: pd.DataFrame) -> pd.DataFrame:
    """Return the model's predictions for the pairs of the seven relations, when it chooses among those.

    The pairs are known to be implicit, so it looks for no connective. One that it skips counts as wrong.
    """
    tests = pairs[pairs["relation"].isin(SEVEN)]
    labelled = replace(restricted(model, SEVEN), signals=()).predict(as_written(tests))
    return labelled[["id", "doc", "relation", "predicted"]].fillna({"predicted": "other"})


def among_eight(model: Model, pairs: pd.DataFrame) -> pd.DataFrame:
    """Return the scores of the whole of `predict`, which may also find a connective or answer `other`."""
    return model.evaluate(as_written(pairs)).query("metric != 'chance'")
