"""`evaluate` with every method, around any classifier, and against scikit-learn's own cross-validation."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold, RepeatedStratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from synthetic import shifted, synthetic

import discrel
from discrel import DiscrelError, MaxEnt, evaluate
from discrel.adaptation import catalogue
from discrel.adaptation.base import Combination
from discrel.adaptation.selection import Wrapper
from discrel.evaluation import HeldOutSplit, NaturalFolds, SharedFits, fit_folds, predict_folds, sklearn_cv
from discrel.evaluation.choices import choices, inner_curve
from discrel.evaluation.splits import inner_folds
from discrel.models import indicator_matrix

X, EXAMPLES = shifted(natural=80, artificial=300)
Y, FOLDS = EXAMPLES["relation"].to_numpy(str), NaturalFolds(n_folds=2)
# These two wrap no classifier, and have tests of their own.
NAMES = sorted({*discrel.adaptation.__all__} - {"SelfTrainedPrior", "ConnectiveDiscriminant"})
KINDS = [kind for name in NAMES if issubclass(kind := getattr(discrel, name), Combination)]
WRAPPERS = [kind for kind in KINDS if issubclass(kind, Wrapper)]
METHODS = [kind for kind in KINDS if kind not in WRAPPERS]


class NearestMean(ClassifierMixin, BaseEstimator):
    """As a user might write it: with no weights and no probabilities, and a parameter called alpha."""

    def __init__(self, alpha=3.0):
        self.alpha = alpha

    def fit(self, X, y):
        self.means_ = pd.DataFrame(X).groupby(y).mean()
        return self

    def predict(self, X):
        distances = (np.abs(X[:, None] - self.means_.to_numpy()) ** self.alpha).sum(axis=2)
        return self.means_.index.to_numpy()[distances.argmin(axis=1)]


class Pooled(ClassifierMixin, BaseEstimator):
    """A user's own method."""

    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y, origin):
        self.model_, self.origins_ = clone(self.estimator).fit(X, y), Counter(origin)
        return self

    def predict(self, X):
        return self.model_.predict(X)


def predicted(outcome, system="system"):
    return list(outcome.predictions.query("system == @system")["predicted"])


def accuracies(outcome):
    made = outcome.predictions
    return (made["relation"] == made["predicted"]).groupby(made["system"]).mean()


def built(kind, model):
    if kind is discrel.RandomControl:
        return kind(discrel.LabelShiftFilter(discrel.Union(model)))
    method = kind(discrel.Union(model)) if kind in WRAPPERS else kind(model)
    return method.set_params(threshold=0.25) if kind is discrel.ConfidenceSelection else method


@pytest.mark.parametrize(
    "model",
    [
        MaxEnt(),
        LinearSVC(),
        RandomForestClassifier(8, random_state=0),
        KNeighborsClassifier(),
        make_pipeline(StandardScaler(), LogisticRegression()),
        NearestMean(),
    ],
    ids=lambda model: type(model).__name__,
)
def test_every_method_learns_around_any_classifier(model):
    # Four columns keep the greedy search short.
    features = X[:, :4] + 2 * (Y[:, None] == np.unique(Y))
    systems = {kind.__name__: built(kind, model) for kind in KINDS}
    if not isinstance(model, MaxEnt):
        for name in ("ArtInit", "ArtPrior"):
            with pytest.raises(DiscrelError, match=f"{name} cannot run around .* only a MaxEnt"):
                evaluate({name: systems.pop(name)}, features, EXAMPLES, FOLDS)
    found = accuracies(evaluate(systems, features, EXAMPLES, FOLDS))
    assert len(found) >= 18
    assert found.drop("ShuffledLabels").min() > 0.5
    assert found["ShuffledLabels"] < found["Union"]


@pytest.mark.parametrize("kind", [discrel.AddPred, discrel.FeatureAugmentation, discrel.NatW, discrel.LinInt])
def test_a_method_runs_around_a_pipeline_that_reads_text(kind):
    examples, model = synthetic(), make_pipeline(CountVectorizer(token_pattern=r"\w+"), LinearSVC())
    assert accuracies(evaluate({"system": kind(model)}, list(examples["left"]), examples, FOLDS)).item() > 0.6


def test_our_indicators_suit_classifiers_that_want_32_bit_indices():
    examples = synthetic()
    matrix, _ = indicator_matrix(examples[["left"]])
    models = LinearSVC(), RandomForestClassifier(8, random_state=0)
    kinds = discrel.NatW, discrel.AddProb, discrel.FeatureAugmentation
    systems = {f"{kind} {model}": kind(model) for kind in kinds for model in models}
    assert sparse.issparse(matrix)
    assert accuracies(evaluate(systems, matrix, examples, FOLDS)).min() > 0.55


def test_without_weights_a_row_of_weight_k_is_k_rows():
    (fold, _) = FOLDS.split(EXAMPLES)
    (model,) = fit_folds(discrel.NatW(KNeighborsClassifier(), 7), X, EXAMPLES, [fold])
    assert model.estimator_.n_samples_fit_ == 7 * 40 + 300


def test_a_plain_classifier_learns_from_natural_rows_and_a_method_from_both():
    model = LogisticRegression()
    systems = {"system": model, "NatOnly": discrel.NatOnly(model)}
    outcome = evaluate(systems, X, EXAMPLES, FOLDS)
    assert predicted(outcome) == predicted(outcome, "NatOnly")
    for system in (Pooled(model), make_pipeline(StandardScaler(), Pooled(model))):
        fitted = fit_folds(system, X, EXAMPLES, FOLDS)
        last = fitted[0][-1] if hasattr(system, "steps") else fitted[0]
        assert last.origins_ == {"natural": 40, "artificial": 300}
        expected = predict_folds("system", fitted, X, EXAMPLES, FOLDS)
        pd.testing.assert_frame_equal(evaluate({"system": system}, X, EXAMPLES, FOLDS).predictions, expected)


def test_our_folds_go_to_scikit_learn_and_its_splitters_come_to_us():
    natural, model = EXAMPLES[:80], LogisticRegression()
    for folds in (NaturalFolds(grouped=True), GroupKFold(4)):
        ours = evaluate({"system": model}, X, EXAMPLES, folds).predictions.set_index("id")["predicted"]
        theirs = cross_val_predict(model, X[:80], Y[:80], cv=sklearn_cv(folds, EXAMPLES))
        assert list(ours[natural["id"]]) == list(theirs)
    assert {len(train) for train, _ in sklearn_cv(FOLDS, EXAMPLES, artificial=True)} == {340}
    made = evaluate(
        {"system": model}, X, EXAMPLES, RepeatedStratifiedKFold(n_splits=3, n_repeats=2)
    ).predictions
    assert (made["fold"].nunique(), made["repeat"].nunique()) == (3, 2)


def test_a_search_over_any_parameter_equals_scikit_learns():
    grid, outer = {"alpha": [1e-5, 30, 1e6], "fit_intercept": [True, False]}, FOLDS.split(EXAMPLES)[0]
    outcome = evaluate({"system": RidgeClassifier()}, X, EXAMPLES, FOLDS, {"system": grid})
    inner = [(each.train, each.test) for each in inner_folds(outer, outer.train[:40], EXAMPLES, FOLDS.inner)]
    expected = GridSearchCV(RidgeClassifier(), grid, cv=inner, refit=False).fit(X, Y).cv_results_
    ours = outcome.trials.query("fold == 0").groupby(list(grid), sort=False)["accuracy"].mean()
    np.testing.assert_allclose(ours, 100 * expected["mean_test_score"])
    rows = choices(outcome)
    assert {*rows["system"]} == {"system: α", "system: fit_intercept"}
    assert rows.query("system == 'system: fit_intercept'")["value"].sum() == 100
    assert list(inner_curve(outcome, "system", "alpha", "inner")["x"]) == grid["alpha"]


def test_a_list_of_folds_gives_what_its_splitter_does():
    folds, grids = NaturalFolds(grouped=True), {"system": {"alpha": [0.1, 0.5, 0.9]}}
    one, other = (
        evaluate({"system": discrel.LinInt(MaxEnt())}, X, EXAMPLES, each, grids)
        for each in (folds, folds.split(EXAMPLES))
    )
    pd.testing.assert_frame_equal(one.trials, other.trials)


def test_a_held_out_split_never_trains_on_its_test_rows():
    folds = HeldOutSplit(np.arange(20), per_relation=5, runs=3).split(EXAMPLES)
    assert len({fold.train.tobytes() for fold in folds}) == 3
    assert all(fold.train.min() >= 20 and len(fold.train) == 20 + 300 for fold in folds)


def test_a_grid_reaches_only_its_own_system():
    systems = {
        "mine": NearestMean(),
        "inside": discrel.NatW(NearestMean()),
        "LinInt": discrel.LinInt(MaxEnt()),
    }
    grids = catalogue.grids_for(systems, catalogue.GRIDS["tiny"])
    assert {name: [*grid] for name, grid in grids.items()} == {
        "mine": [],
        "inside": ["weight"],
        "LinInt": ["alpha"],
    }
    outcome = evaluate(systems, X, EXAMPLES, FOLDS, grids)
    assert predicted(outcome, "mine") == predicted(evaluate({"system": NearestMean()}, X, EXAMPLES, FOLDS))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"grids": {"Natw": {"weight": [1, 2]}}}, "a grid for 'Natw', but the systems are NatW"),
        ({"grids": {"NatW": {"wieght": [1, 2]}}}, "NatW has no parameter wieght"),
        ({"grids": {"NatW": {"weight": 2}}}, "a list of values for weight"),
        ({"grids": {"NatW": {"weight": []}}}, "a list of values for weight"),
        ({"X": X[1:]}, "X has 379 rows, but there are 380 examples"),
    ],
)
def test_a_mistake_is_named(change, message):
    arguments = {"systems": {"NatW": discrel.NatW(MaxEnt())}, "X": X, "examples": EXAMPLES, "folds": FOLDS}
    with pytest.raises(DiscrelError, match=message):
        evaluate(**arguments | change)


def test_a_system_gives_the_same_alone_and_in_company(monkeypatch):
    monkeypatch.setattr("discrel.cache.load", lambda *_: None)
    systems = catalogue.systems(MaxEnt(tol=1e-3))
    grids = catalogue.grids_for(systems, catalogue.GRIDS["coarse"])
    together = evaluate(systems, X, EXAMPLES, FOLDS, grids).trials.groupby("system")["accuracy"]
    for name in ("NatW", "ArtSub+selec", "NatW+selec"):
        alone = evaluate({name: systems[name]}, X, EXAMPLES, FOLDS, {name: grids[name]}).trials["accuracy"]
        np.testing.assert_array_equal(together.get_group(name), alone)


def test_the_artificial_model_is_fitted_once_for_all_systems_and_calls(monkeypatch):
    sizes, fit, features = Counter(), MaxEnt.fit, X + 0.125

    def counted(self, X, y, sample_weight=None):
        sizes[len(y)] += 1
        return fit(self, X, y, sample_weight)

    monkeypatch.setattr(MaxEnt, "fit", counted)
    systems = {kind.__name__: kind(MaxEnt()) for kind in (discrel.NatOnly, discrel.ArtOnly, discrel.LinInt)}
    for seed in (0, 1, 1):
        evaluate(systems, features, EXAMPLES, NaturalFolds(n_folds=2, seed=seed))
    assert sizes == {300: 1, 40: 4}


def test_calls_share_what_is_derived_only_through_one_object_and_only_for_the_same_data():
    derived = []

    class Noting(discrel.ArtOnly):
        def _combine(self, natural, artificial):
            artificial.derive("note", lambda: derived.append("artificial"))
            natural.unlabelled.derive("note", lambda: derived.append("unlabelled"))
            return super()._combine(natural, artificial)

    def derivations(features, shared):
        derived.clear()
        evaluate({"system": Noting(MaxEnt())}, features, EXAMPLES, FOLDS, shared=shared)
        return Counter(derived)

    shared, anew = SharedFits(), {"artificial": 1, "unlabelled": 2}
    assert derivations(X, shared) == anew
    assert derivations(X.copy(), shared) == {}
    assert derivations(X + 1, shared) == derivations(X, None) == derivations(X, None) == anew


def test_a_stored_artificial_model_serves_only_its_own_rows_and_settings():
    def weights(model, features=X, examples=EXAMPLES):
        return fit_folds(discrel.ArtOnly(model), features, examples, FOLDS)[0].estimator_.coef_

    fewer = EXAMPLES.assign(part=EXAMPLES["part"].mask(EXAMPLES.index > 300, "spare"))
    first = weights(MaxEnt())
    np.testing.assert_array_equal(weights(MaxEnt()), first)
    for other in (weights(MaxEnt(10)), weights(MaxEnt(), 2 * X), weights(MaxEnt(), examples=fewer)):
        assert not np.allclose(other, first)


def test_other_features_labels_or_folds_never_get_a_cached_result():
    def accuracy(features=X, examples=EXAMPLES, folds=FOLDS):
        return accuracies(evaluate({"system": discrel.Union(MaxEnt())}, features, examples, folds)).item()

    features = X.copy()
    before = accuracy(features)
    features[:, :4] = 9 * (Y[:, None] == np.unique(Y))
    assert before < accuracy(features) == 1
    assert accuracy(examples=EXAMPLES.assign(relation=np.roll(Y, 1))) < 0.5 < before
    assert accuracy(folds=[(np.arange(8), np.arange(8, 80))]) < before


@pytest.mark.parametrize("wrap", [lambda model: model, discrel.ArtOnly], ids=["alone", "inside a method"])
def test_an_estimator_that_is_edited_in_a_notebook_is_never_stale(wrap):
    cell = """
class Mine(BaseEstimator):
    def fit(self, X, y):
        self.label_ = LABEL
        return self
    def predict(self, X):
        return np.full(len(X), self.label_)"""
    notebook = {"__name__": "__main__", "BaseEstimator": BaseEstimator, "np": np}
    exec(cell, notebook)
    for label in "ab":
        notebook["LABEL"] = label
        assert {*predicted(evaluate({"system": wrap(notebook["Mine"]())}, X, EXAMPLES, FOLDS))} == {label}


def weighed(method):
    """The probabilities of a method, behind importance weights that are even and that are not."""
    features = X[:, :3] + (EXAMPLES["origin"] == "natural").to_numpy()[:, None]
    for power in (0, 1):
        system = discrel.ImportanceWeights(method, power)
        yield system.fit(features, Y, EXAMPLES["origin"], EXAMPLES["connective"]).predict_proba(features)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind is not discrel.NatOnly])
def test_importance_weights_reach_every_method_and_pass_every_wrapper(kind):
    method = built(kind, MaxEnt())
    even, uneven = weighed(method.set_params(iterations=2) if kind is discrel.ArtInit else method)
    assert np.abs(even - uneven).max() > 1e-3


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_every_wrapper_changes_every_method_or_says_why_it_cannot(wrapper):
    def fitted(system):
        return clone(system).fit(X[:, :3], Y, EXAMPLES["origin"], EXAMPLES["connective"])

    filters = [kind for kind in WRAPPERS if kind is not discrel.ShuffledLabels]
    for kind in KINDS:
        method = built(kind, MaxEnt())
        settings = {
            discrel.ConfidenceSelection: {"threshold": 0.25},
            discrel.RandomControl: {"seed": 1},
        }
        system = wrapper(method, **settings.get(wrapper, {}))
        if wrapper is discrel.RandomControl and kind not in filters:
            with pytest.raises(DiscrelError, match=f"cannot wrap {kind.__name__}, which is no filter"):
                fitted(system)
        else:
            same = np.array_equal(*(fitted(each).predict_proba(X[:, :3]) for each in (system, method)))
            # A shuffle follows the rows' digests, whatever order their labels came in.
            is_shuffled_twice = kind is wrapper is discrel.ShuffledLabels
            assert same == (kind is discrel.NatOnly or is_shuffled_twice), kind
    with pytest.raises(DiscrelError, match="would never see an artificial row"):
        fitted(wrapper(MaxEnt()))


def test_a_wrapper_runs_around_a_users_method():
    (model, _) = fit_folds(discrel.ConfidenceSelection(Pooled(MaxEnt())), X, EXAMPLES, FOLDS)
    assert 0 < model.estimator_.origins_["artificial"] == len(model.selected_) < 300
