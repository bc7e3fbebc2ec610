"""Draws by digest: they are random, and one changed example changes about one row of them."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.model_selection import StratifiedGroupKFold

from discrel import (
    ArtOnly,
    ConfidenceSelection,
    FilteredSelection,
    MaxEnt,
    RandomControl,
    RandomSelection,
    ShuffledLabels,
)
from discrel.adaptation.training_set import TrainingSet
from discrel.datasets.short_examples import short_mined
from discrel.datasets.study import level_paragraphs, split_by_document
from discrel.draws import digest_fractions, digest_order, digests
from discrel.evaluation import (
    BudgetFolds,
    DevelopmentSplits,
    Fold,
    HeldOutSplit,
    NaturalFolds,
    fit_folds,
    rows_of,
)
from discrel.evaluation.splitters import draw


def table(seed, natural=400, artificial=1200):
    rng = np.random.default_rng(seed)
    n = natural + artificial
    is_natural = np.arange(n) < natural
    relation = rng.choice(4, n, p=[0.4, 0.3, 0.2, 0.1])
    position = np.where(is_natural | (rng.random(n) < 0.5), np.arange(n), np.nan)
    return pd.DataFrame(
        {
            "id": [f"e{row}" for row in range(n)],
            "doc": [f"d{row // 4}" for row in range(n)],
            "left": [f"left {row}" for row in range(n)],
            "right": "right",
            "relation": np.array(list("abcd"))[relation],
            "origin": np.where(is_natural, "natural", "artificial"),
            "part": np.where(is_natural, "natural", "train"),
            "source": "news",
            "inter_sentential": rng.random(n) < 0.5,
            "sentences_before": position,
            "sentences_after": position,
            "signal": relation + 0.1 * (rng.random(n) < 0.5),
        }
    )


def edited(examples, seed):
    """Without one example of each origin, and with a new id for another, in a new order."""
    rng = np.random.default_rng(seed)
    gone = [rng.choice(rows_of(examples, part)) for part in ("natural", "train")]
    changed = examples.drop(index=gone).sample(frac=1, random_state=rng).reset_index(drop=True)
    changed.loc[0, "id"] = "new"
    return changed


def ids(examples, rows):
    return set(examples["id"].take(rows))


def with_values(examples, values):
    return set(zip(examples["id"], values, strict=True))


def fitted(method, examples):
    everything = Fold(0, 0, np.arange(len(examples)), np.arange(0))
    X = pd.get_dummies(examples["signal"]).to_numpy(float)
    return fit_folds(method, X, examples, [everything])[0]


def training_set(examples):
    rows = rows_of(examples, "train")
    y = examples["relation"].to_numpy(str)[rows]
    return TrainingSet(examples, rows, y, ids=examples["id"].to_numpy())


def shuffled_labels(examples, seed):
    shuffled = ShuffledLabels(ArtOnly(MaxEnt()), seed).select(None, training_set(examples))
    return with_values(examples.take(shuffled.rows), shuffled.y)


def natural_training(splitter, examples):
    return ids(examples, np.intersect1d(splitter.split(examples)[0].train, rows_of(examples, "natural")))


def short(examples, seed):
    drawn = short_mined(examples, 301, seed)
    return with_values(drawn, drawn["inter_sentential"])


def selected(method):
    return lambda examples, seed: ids(examples, fitted(method.set_params(seed=seed), examples).selected_)


DRAWS = {
    "draw": lambda examples, seed: ids(examples, draw(examples, 30, [seed])),
    "short_mined": short,
    "even_part": lambda examples, seed: ids(examples, training_set(examples).even_part(201, seed).rows),
    "split_by_document": lambda examples, seed: with_values(examples, split_by_document(examples, seed)),
    "ShuffledLabels": shuffled_labels,
    "RandomSelection": selected(RandomSelection(MaxEnt(), 0.5)),
    "ConfidenceSelection": selected(ConfidenceSelection(ArtOnly(MaxEnt()))),
    "RandomControl": selected(RandomControl(ConfidenceSelection(ArtOnly(MaxEnt())))),
    "FilteredSelection": selected(FilteredSelection(MaxEnt(), 0.25, top_fraction=1)),
    "DevelopmentSplits": lambda examples, seed: natural_training(DevelopmentSplits(seed=seed), examples),
    "ungrouped DevelopmentSplits": lambda examples, seed: natural_training(
        DevelopmentSplits(grouped=False, seed=seed), examples
    ),
    "HeldOutSplit": lambda examples, seed: natural_training(HeldOutSplit([], 30, seed=seed), examples),
}


@pytest.mark.parametrize("name", DRAWS)
def test_three_edited_examples_change_a_few_rows_and_a_new_seed_many(name):
    changes = []
    for seed in range(5):
        examples = table(seed)
        before = DRAWS[name](examples, seed)
        changes.append(len(before - DRAWS[name](edited(examples, seed), seed)))
        assert len(before - DRAWS[name](examples, seed + 1)) > 40
    assert np.mean(changes) <= 6


def test_a_borrowed_paragraph_position_stays_with_its_example():
    for seed in range(5):
        examples = table(seed)
        before, after = (level_paragraphs(each) for each in (examples, edited(examples, seed)))
        positions = with_values(before, before["sentences_before"])
        assert len(positions - with_values(after, after["sentences_before"])) <= 10
        assert before["sentences_before"][examples["sentences_before"].isna()].nunique() > 200


@pytest.mark.parametrize(
    "splitter",
    [NaturalFolds(), NaturalFolds(grouped=False), BudgetFolds(5)],
    ids=["grouped", "ungrouped", "budget"],
)
def test_few_examples_change_their_fold(splitter):
    def folds_by_id(examples):
        return {(name, fold.fold) for fold in splitter.split(examples) for name in ids(examples, fold.test)}

    moved = [len(folds_by_id(table(seed)) - folds_by_id(edited(table(seed), seed))) for seed in range(10)]
    # New folds would move 320 of the 400.
    assert np.mean(moved) < 40


@pytest.mark.parametrize("seed", range(10))
def test_ungrouped_folds_are_exactly_stratified(seed):
    examples = table(seed, natural=97 + seed, artificial=0)
    folds = NaturalFolds(n_folds=2 + seed % 4, grouped=False, seed=seed).split(examples)
    counts = pd.DataFrame([examples["relation"][fold.test].value_counts() for fold in folds])
    assert (counts.max() - counts.min()).max() <= 1


def test_grouped_folds_are_as_even_as_scikit_learns_and_never_empty():
    def unevenness(tests, examples):
        counts = pd.DataFrame([examples["relation"][test].value_counts() for test in tests]).fillna(0)
        return (counts.var() / counts.mean()).sum()

    ours, theirs = [], []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        examples = table(seed, artificial=0).assign(doc=rng.integers(5 + 3 * seed, size=400))
        tests = [fold.test for fold in NaturalFolds(seed=seed).split(examples)]
        assert all(len(test) for test in tests)
        ours.append(unevenness(tests, examples))
        splits = StratifiedGroupKFold(5).split(examples, examples["relation"], examples["doc"])
        theirs.append(unevenness([test for _, test in splits], examples))
    assert np.mean(ours) < 1.1 * np.mean(theirs)


def test_any_two_examples_meet_in_a_fold_by_chance_alone():
    examples = table(0, natural=120, artificial=0)
    together = np.zeros((120, 120))
    for fold in NaturalFolds(repeats=200, grouped=False).split(examples):
        together[np.ix_(fold.test, fold.test)] += 1 / 200
    shares = together[np.triu_indices(120, 1)]
    assert 0.05 < shares.min() < shares.max() < 0.35


def test_digests_are_uniform_and_independent_between_seeds():
    names = [f"e{number}" for number in range(5000)]
    fractions = [digest_fractions(names, seed) for seed in (0, 1, [0, 0], [0, "folds"])]
    fractions.append(digest_fractions(np.arange(5000), 0))
    assert min(stats.kstest(each, "uniform").pvalue for each in fractions) > 0.01
    assert np.abs(np.corrcoef(fractions) - np.eye(5)).max() < 0.05


def test_digests_are_the_same_in_every_version_and_container():
    expected = [16082161132141852098, 11410588140784904649]
    for names in (["a", "b"], np.array(["a", "b"]), pd.Series(["a", "b"], [5, 3]), pd.Index(["a", "b"])):
        assert digests(names, 0).tolist() == expected
    assert list(digest_order(["a", "b"], 0)) == [1, 0]
