"""The selectors of Sporleder (2007), on data where the right choice is known."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LogisticRegression
from synthetic import synthetic

from discrel import BoosTexter, FilteredSelection, GreedySelection, NatOnly, RandomSelection
from discrel.adaptation.random_selection import take_uniform
from discrel.evaluation import DevelopmentSplits, fit_folds
from discrel.models.boostexter import encode
from discrel.studies.feature_selection import automatic_development, select_features

SPANS = ["left", "right"]


def fit(selector, examples, columns=SPANS):
    return selector.fit(examples[columns], examples["relation"], origin=examples["origin"])


@pytest.mark.parametrize("seed", range(20))
def test_a_uniform_draw_is_as_even_as_supply_allows(seed):
    rng = np.random.default_rng(seed)
    y = rng.choice(5, 200, p=rng.dirichlet(np.ones(5)))
    rows, n = rng.permutation(200)[:150], rng.integers(1, 180)
    taken = take_uniform(rows, y, n)
    assert len({*taken}) == len(taken) == min(n, 150)
    counts = Counter(y[taken])
    for label, supply in Counter(y[rows]).items():
        assert counts[label] == supply or counts[label] >= max(counts.values()) - 1
        assert list(taken[y[taken] == label]) == list(rows[y[rows] == label][: counts[label]])


def test_random_selection_adds_its_rate_and_a_higher_rate_adds_to_a_lower():
    examples = synthetic()
    fewer, more = (fit(RandomSelection(BoosTexter(5), rate), examples).selected_ for rate in (0.25, 1.0))
    assert list(examples["relation"][fewer].value_counts()) == [10, 10, 10]
    assert {*fewer} < {*more}
    assert {*examples["origin"][more]} == {"artificial"}
    assert {*fewer} != {*fit(RandomSelection(BoosTexter(5), 0.25, seed=1), examples).selected_}


@pytest.mark.parametrize("selector", [RandomSelection, FilteredSelection])
def test_a_rate_of_zero_is_natonly(selector):
    examples = synthetic()
    ours, plain = (fit(model, examples) for model in (selector(BoosTexter(9), 0), NatOnly(BoosTexter(9))))
    assert np.array_equal(ours.predict_proba(examples[SPANS]), plain.predict_proba(examples[SPANS]))


def test_each_repeat_draws_its_own_artificial_examples():
    examples = synthetic()
    fold = DevelopmentSplits(runs=1).split(examples)[0]
    folds = [fold, fold._replace(repeat=1), fold]
    fitted = fit_folds(RandomSelection(BoosTexter(2)), examples[SPANS], examples, folds)
    assert list(fitted[0].selected_) == list(fitted[2].selected_) != list(fitted[1].selected_)


def with_lookalikes(seed=0):
    """A tenth of the artificial examples has the natural ones' style. The others' labels are noise."""
    examples = synthetic(seed, natural=30, artificial=3000)
    rng = np.random.default_rng(seed)
    alike = (examples["origin"] == "natural") | (examples.index % 10 == 0)
    word = rng.integers(30, size=len(examples))
    return examples.assign(
        left=[f"w{number}" for number in word],
        right=np.where(alike, "plain", "ornate"),
        relation=np.where(alike, np.array(list("abc"))[word % 3], examples["relation"]),
    )


def test_filtering_helps_where_the_lookalikes_are_the_good_examples():
    examples, unseen = with_lookalikes(), with_lookalikes(1).query("right == 'plain'")
    filtered, random, alone = (
        fit(method, examples)
        for method in (
            FilteredSelection(BoosTexter(60), rate=5, judge=BoosTexter(1)),
            RandomSelection(BoosTexter(60), rate=5),
            NatOnly(BoosTexter(60)),
        )
    )
    assert {*examples["right"][filtered.selected_]} == {"plain"}
    assert (filtered.called_natural_, len(filtered.below_top_)) == (0.1, 0)
    accuracies = [model.score(unseen[SPANS], unseen["relation"]) for model in (filtered, random, alone)]
    assert accuracies[0] > 0.95 > 0.85 > max(accuracies[1:])


def test_a_relation_that_runs_short_at_the_top_takes_its_next_most_natural_rows():
    y = np.array(list("ab" * 5) + list("a" * 9 + "b" + "ab" * 45))
    X = np.concatenate([np.full(10, -5), np.arange(100)])[:, None]
    origin = ["natural"] * 10 + ["artificial"] * 100
    selector = FilteredSelection(LogisticRegression(C=1e-3), rate=0.8).fit(X, y, origin)
    assert sorted(X[selector.selected_[y[selector.selected_] == "b"], 0]) == [9, 11, 13, 15]
    assert X[selector.selected_[y[selector.selected_] == "a"], 0].max() < 9
    assert list(selector.below_top_) == ["b"] * 3


def test_rows_that_the_judge_cannot_tell_apart_enter_the_top_at_random():
    y, origin = np.array(list("ab" * 505)), ["natural"] * 10 + ["artificial"] * 1000
    selector = FilteredSelection(LogisticRegression(), rate=5).fit(np.zeros((1010, 1)), y, origin)
    assert selector.selected_.max() > 500


@pytest.mark.parametrize(
    "selector",
    [
        RandomSelection(BoosTexter(), -1),
        FilteredSelection(BoosTexter(), -1),
        FilteredSelection(BoosTexter(), 1, 10),
    ],
)
def test_a_setting_out_of_range_is_refused(selector):
    with pytest.raises(ValueError, match=r"rate|top_fraction"):
        fit(selector, synthetic())


def with_a_false_friend(seed=0):
    """`cue` names the relation of an artificial example, and is noise in a natural one."""
    examples = synthetic(seed, natural=300, artificial=600)
    rng = np.random.default_rng(seed + 100)
    noise = rng.choice(list("abc"), (2, len(examples)))
    return examples.assign(
        cue=np.where(examples["origin"] == "artificial", examples["relation"], noise[0]),
        hint=np.where(rng.random(len(examples)) < 0.4, examples["relation"], noise[1]),
    )


FEATURES = ["cue", "right", "left", "hint"]


@pytest.mark.parametrize("seed", range(3))
def test_greedy_selection_equals_scikit_learns_and_avoids_the_false_friend(seed):
    class FromArray(BoosTexter):
        def fit(self, X, y):
            weights = len(y) / (3 * pd.Series(y).map(Counter(y)))
            return super().fit(self.table(X), y, weights)

        def predict(self, X):
            return super().predict(self.table(X))

        def table(self, X):
            return pd.DataFrame(X).astype(str)

    examples = with_a_false_friend(seed)
    selector = fit(GreedySelection(BoosTexter(20)), examples, FEATURES)
    codes = examples[FEATURES].apply(lambda column: pd.factorize(column, sort=True)[0])
    split = [tuple(np.flatnonzero(examples["origin"] == name) for name in ("artificial", "natural"))]
    reference = SequentialFeatureSelector(FromArray(20), tol=1e-9, cv=split).fit(
        codes, examples["relation"].to_numpy(str)
    )
    assert {*selector.features_} == {*reference.get_feature_names_out()}
    assert selector.features_[0] == "left"
    assert "cue" not in selector.features_


def test_runs_share_their_fits_and_agree_with_unshared_ones():
    fits = Counter()

    class Counted(BoosTexter):
        def fit(self, X, y, sample_weight=None):
            fits[frozenset(X.columns)] += 1
            return super().fit(X, y, sample_weight)

    examples, splits = with_a_false_friend(), DevelopmentSplits(runs=6)
    X = encode(examples[FEATURES], 2)
    outcome = select_features(Counted(20), X, examples, splits)
    assert max(fits.values()) == 1
    alone = [
        GreedySelection(BoosTexter(20)).fit(
            X.take(fold.train), examples["relation"][fold.train], examples["origin"][fold.train]
        )
        for fold in splits.split(examples)
    ]
    assert [(each.features_, each.accuracies_) for each in outcome.selectors] == [
        (each.features_, each.accuracies_) for each in alone
    ]
    development = outcome.by_run().query("metric == 'development'")["value"].mean()
    assert outcome.scores()["value"][0] == pytest.approx(development)


def test_greedy_selection_never_sees_its_test_examples():
    examples = with_a_false_friend()
    (fold,) = DevelopmentSplits(runs=1).split(examples)

    def chosen(spoilt):
        table = examples.copy()
        table.loc[spoilt, "cue"] = table["relation"]
        (selector,) = fit_folds(GreedySelection(BoosTexter(20)), table[FEATURES], table, [fold])
        return selector.features_, selector.accuracies_

    assert chosen([]) == chosen(fold.test) != chosen(fold.train)


def test_the_control_chooses_on_held_out_artificial_examples():
    examples = with_a_false_friend()
    control = automatic_development(examples)
    splits = DevelopmentSplits(share=0.5, runs=2)
    outcome = select_features(BoosTexter(20), examples[FEATURES], control, splits)
    assert [each.features_ for each in outcome.selectors] == [["cue"], ["cue"]]
    assert {*outcome.on_development["id"]} < {*examples.query("part == 'dev'")["id"]}
