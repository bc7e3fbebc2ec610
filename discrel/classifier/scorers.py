"""A fitted system as plain data, and back. Only the kinds that are listed here can be built from a file."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from discrel.adaptation import AddPred, AddProb
from discrel.adaptation.lin_int import Mixture
from discrel.models import BoosTexter, MaxEnt, WordPairNB
from discrel.models.boostexter.estimator import Stump
from discrel.models.linear import LinearScores
from discrel.models.naive_bayes import PairCounts

STACKED = {"added prediction": AddPred, "added probabilities": AddProb}


def as_data(fitted: Any) -> dict[str, Any]:
    """Lists, texts, numbers and numeric arrays, without the training rows that a system may hold on to."""
    classes = {"classes": fitted.classes_.tolist()}
    match fitted:
        case MaxEnt():
            return as_data(LinearScores(fitted.classes_, fitted.coef_.T, fitted.intercept_))
        case LinearScores():
            return {"kind": "linear", **classes, "weights": fitted.weights, "offsets": fitted.offsets}
        case Mixture():
            return {"kind": "mixture", "voters": [[share, as_data(each)] for share, each in fitted.voters]}
        case AddPred():
            (kind,) = (name for name, each in STACKED.items() if type(fitted) is each)
            return {
                "kind": kind,
                "first": as_data(fitted.artificial_model_),
                "then": as_data(fitted.estimator_),
            }
        case BoosTexter():
            return {"kind": "stumps", **classes, "stumps": fitted.stumps_, "votes": fitted.votes_}
        case WordPairNB():
            return {
                "kind": "word pairs",
                **classes,
                "alpha": fitted.alpha,
                "words": fitted.words_.get_feature_names_out().tolist(),
                "pairs": [
                    {"keys": each.keys[:-1], "counts": each.counts[:-1]} for each in fitted.pair_counts_
                ],
                "log_totals": fitted.log_totals_,
                "log_prior": fitted.class_log_prior_,
            }
    # A method that only chose rows or columns ends in one of those.
    return as_data(fitted.estimator_)


def from_data(data: dict[str, Any]) -> Any:
    """It has `classes_` and `predict_proba`."""
    made: Any
    match data["kind"]:
        case "linear":
            return LinearScores(np.array(data["classes"]), data["weights"], data["offsets"])
        case "mixture":
            return Mixture([(share, from_data(each)) for share, each in data["voters"]])
        case "stumps":
            made = BoosTexter(len(data["stumps"]))
            made.stumps_ = [
                Stump(feature, kind, tuple(test) if isinstance(test, list | tuple) else test)
                for feature, kind, test in data["stumps"]
            ]
            made.votes_ = data["votes"]
            made.feature_names_in_ = np.array(sorted({each.feature for each in made.stumps_}), object)
        case "word pairs":
            made, shape = WordPairNB(data["alpha"]), (len(data["words"]),) * 2
            made.words_ = CountVectorizer(
                tokenizer=str.split, token_pattern=None, vocabulary=data["words"], dtype=np.float64
            )
            cells = ((each["counts"], np.divmod(each["keys"], shape[0])) for each in data["pairs"])
            made.pair_counts_ = [PairCounts(sparse.coo_array(each, shape)) for each in cells]
            made.log_totals_, made.class_log_prior_ = data["log_totals"], data["log_prior"]
        case kind:
            made = STACKED[kind](None)
            made.artificial_model_, made.estimator_ = from_data(data["first"]), from_data(data["then"])
            made.transformers_, made.classes_ = None, made.estimator_.classes_
            return made
    made.classes_ = np.array(data["classes"])
    return made
