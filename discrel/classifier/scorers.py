"""A fitted system as plain data, and back. Only the kinds that are listed here can be built from a file."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from discrel.adaptation import AddPred, AddProb
from discrel.adaptation.base import Combination
from discrel.adaptation.lin_int import Mixture
from discrel.classifier.storage import Stored
from discrel.models import BoosTexter, MaxEnt, OnColumns, WordPairNB
from discrel.models.boostexter.estimator import Stump
from discrel.models.linear import LinearScores
from discrel.models.naive_bayes import PairCounts
from discrel.protocols import Predictor, ProbabilisticPredictor


def as_data(fitted: Predictor) -> Stored:
    """Return what a fitted system needs in order to predict, without any training rows that it holds."""
    classes = fitted.classes_.tolist()
    match fitted:
        case MaxEnt():
            return as_data(LinearScores(fitted.classes_, fitted.coef_.T, fitted.intercept_))
        case LinearScores():
            return {
                "kind": "linear",
                "classes": classes,
                "weights": fitted.weights,
                "offsets": fitted.offsets,
            }
        case Mixture():
            return {"kind": "mixture", "voters": [[share, as_data(voter)] for share, voter in fitted.voters]}
        case AddPred():
            return {
                "kind": "added probabilities" if isinstance(fitted, AddProb) else "added prediction",
                "first": as_data(fitted.artificial_model_),
                "then": as_data(fitted.estimator_),
            }
        case BoosTexter():
            return {"kind": "stumps", "classes": classes, "stumps": fitted.stumps_, "votes": fitted.votes_}
        case WordPairNB():
            return {
                "kind": "word pairs",
                "classes": classes,
                "alpha": fitted.alpha,
                "words": fitted.words_.get_feature_names_out().tolist(),
                # The last entry only stands for the pairs that were never seen.
                "pairs": [
                    {"keys": pairs.keys[:-1], "counts": pairs.counts[:-1]} for pairs in fitted.pair_counts_
                ],
                "log_totals": fitted.log_totals_,
                "log_prior": fitted.class_log_prior_,
            }
        case Combination() | OnColumns():
            # A method that only chooses rows or columns ends in one of the classifiers above.
            return as_data(fitted.estimator_)
    raise TypeError(f"A {type(fitted).__name__} cannot be stored.")


def from_data(data: Stored) -> ProbabilisticPredictor:
    """Rebuild a fitted classifier from its saved data."""
    match data["kind"]:
        case "linear":
            return LinearScores(np.array(data["classes"]), data["weights"], data["offsets"])
        case "mixture":
            return Mixture([(share, from_data(voter)) for share, voter in data["voters"]])
        case "stumps":
            return _boostexter(data)
        case "word pairs":
            return _naive_bayes(data)
        case "added prediction":
            return _stacked(AddPred, data)
        case "added probabilities":
            return _stacked(AddProb, data)
    raise ValueError(f"there is no classifier of the kind {data['kind']!r}")


def _boostexter(data: Stored) -> BoosTexter:
    model = BoosTexter(len(data["stumps"]))
    model.stumps_ = []
    for feature, kind, test in data["stumps"]:
        # JSON has turned each n-gram into a list.
        model.stumps_.append(Stump(feature, kind, tuple(test) if isinstance(test, list) else test))
    model.votes_ = data["votes"]
    model.feature_names_in_ = np.array(sorted({str(stump.feature) for stump in model.stumps_}), object)
    model.classes_ = np.array(data["classes"])
    return model


def _naive_bayes(data: Stored) -> WordPairNB:
    model = WordPairNB(data["alpha"])
    model.words_ = CountVectorizer(
        tokenizer=str.split, token_pattern=None, vocabulary=data["words"], dtype=np.float64
    )
    size = len(data["words"])
    model.pair_counts_ = []
    for pairs in data["pairs"]:
        left_and_right_words = np.divmod(pairs["keys"], size)
        model.pair_counts_.append(
            PairCounts(sparse.coo_array((pairs["counts"], left_and_right_words), (size, size)))
        )
    model.log_totals_ = data["log_totals"]
    model.class_log_prior_ = data["log_prior"]
    model.classes_ = np.array(data["classes"])
    return model


def _stacked(method: type[AddPred], data: Stored) -> AddPred:
    model = method(MaxEnt())
    model.artificial_model_ = from_data(data["first"])
    model.estimator_ = from_data(data["then"])
    model.transformers_ = None
    model.classes_ = model.estimator_.classes_
    return model
