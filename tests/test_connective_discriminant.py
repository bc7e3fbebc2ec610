"""The method of the benchmark, on data where the truth is known, and as `train` uses it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from discrel import ConnectiveDiscriminant, DiscrelError, evaluate, load_model, train
from discrel.adaptation.target_space import TargetSpace
from discrel.adaptation.training_set import TrainingSet
from discrel.corpora.sample import sample_examples
from discrel.datasets import choose_data
from discrel.models.linear import as_blocks

RELATIONS = np.array(["a", "a", "b", "c"])
CONNECTIVES = np.array(["and", "so", "but", "if"])


def clusters(size=400, seed=0):
    """Four connectives in even shares. The two of `a` lie on either side of `b`, and so have its mean."""
    rng = np.random.default_rng(seed)
    means = np.zeros((4, 8))
    means[:, :2] = [[-4, 0], [4, 0], [0, 0], [0, 4]]
    codes = np.arange(size) % 4
    return means[codes] + rng.normal(size=(size, 8)), RELATIONS[codes], CONNECTIVES[codes]


def taught(method, X, y, connectives, new):
    space = TargetSpace(as_blocks(new))
    artificial = TrainingSet(X, np.arange(len(y)), y, connectives=connectives)
    return method.teacher_probabilities(space, artificial, space.places)


def test_the_teacher_is_scikit_learns_discriminant_with_the_connectives_summed():
    X, y, connectives = clusters()
    new, *_ = clusters(seed=1)
    # "and" and "so" share the prior of their relation.
    reference = LinearDiscriminantAnalysis(solver="lsqr").fit(X, connectives)
    by_connective = reference.predict_proba(new) * [0.5, 1, 1, 0.5]
    expected = by_connective @ np.eye(3)[[0, 1, 2, 0]] / by_connective.sum(axis=1, keepdims=True)
    found = taught(ConnectiveDiscriminant(shrinkage=0), X, y, connectives, new)
    np.testing.assert_allclose(found, expected, atol=1e-3)


def test_common_connectives_part_what_one_mean_for_each_relation_cannot():
    new, truth, _ = clusters(seed=1)

    def accuracy(fewest):
        labels = taught(ConnectiveDiscriminant(fewest), *clusters(), new).argmax(axis=1)
        return np.mean(np.array(list("abc"))[labels] == truth)

    assert accuracy(fewest=100) > 0.9
    assert accuracy(fewest=101) < 0.7


def test_self_training_recovers_the_targets_own_discriminant():
    rng = np.random.default_rng(0)
    y = np.resize(["a", "b", "c"], 900)
    means = 6 * (y[:, None] == ["a", "b", "c"])
    mined, target = means + rng.normal(size=(900, 3)), 0.8 * means + 0.5 + rng.normal(size=(900, 3))
    model = ConnectiveDiscriminant(shrinkage=0).fit(mined, y, ["artificial"] * 900, unlabelled=target)
    between = rng.dirichlet([1, 1, 1], 200) * 4.8 + 0.5
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(target, y).predict_proba(between)
    without = LinearDiscriminantAnalysis(solver="lsqr").fit(mined, y).predict_proba(between)
    assert np.abs(model.predict_proba(between) - expected).mean() < np.abs(without - expected).mean() / 3


def test_no_natural_label_reaches_it():
    X, y, connectives = clusters()
    examples = pd.DataFrame({"id": range(400), "doc": range(400), "relation": y, "connective": connectives})
    examples["origin"] = ["natural"] * 200 + ["artificial"] * 200
    folds = [(np.r_[:100, 200:400], np.r_[100:200])]
    changed = examples.assign(relation=np.r_[np.roll(y[:200], 1), y[200:]])
    first, second = (
        evaluate({"it": ConnectiveDiscriminant()}, X, table, folds).predictions["predicted"]
        for table in (examples, changed)
    )
    assert first.nunique() == 3
    assert first.tolist() == second.tolist()


@pytest.fixture
def own_mined(tmp_path):
    """A file of mined examples, under relations of the user's own."""
    corpus, pool = choose_data("en", "sample")
    mined = pool.examples(corpus).query("relation in ['contrast', 'continuation']")
    mined = mined.replace({"relation": {"contrast": "opposition", "continuation": "list"}})
    mined.loc[mined.index[mined["relation"] == "list"][:3], "connective"] = "on top of that"
    mined.to_csv(tmp_path / "mined.csv", index=False)
    return tmp_path / "mined.csv"


def test_a_files_own_connectives_decide_the_explicit_pairs(own_mined):
    model = train("en", artificial=own_mined, profile="sample", encoder="none")
    rights = ["However, we left.", "On top of that, it was cold.", "For example, the road flooded."]
    labelled = model.predict(pd.DataFrame({"left": "It rained.", "right": rights}))
    assert model.system == "SelfTrainedPrior"
    assert labelled["kind"].tolist() == ["explicit", "explicit", "skipped"]
    assert labelled["predicted"][:2].tolist() == ["opposition", "list"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoder": "none"}, "needs an encoder"),
        ({"natural": sample_examples("en")[["left", "right", "relation"]]}, "no use of annotated"),
    ],
)
def test_train_refuses_what_the_method_cannot_use(options, message):
    with pytest.raises(DiscrelError, match=message):
        train("en", system="ConnectiveDiscriminant", profile="sample", **options)


@pytest.mark.extended
def test_train_chooses_it_for_own_relations_and_stores_it(own_mined, tmp_path):
    model = train("en", artificial=own_mined, profile="sample")
    assert (model.system, model.relations) == ("ConnectiveDiscriminant", ["list", "opposition"])
    (tmp_path / "mine.yml").write_text("opposition: [but, however, although, yet]\ncause: [because]\n")
    assert train("en", connectives=tmp_path / "mine.yml", profile="sample").system == model.system
    model.save(tmp_path / "model")
    pairs = sample_examples("en")[["left", "right"]][:40]
    labelled = load_model(tmp_path / "model").predict(pairs)
    pd.testing.assert_frame_equal(labelled, model.predict(pairs))
    assert set(labelled.query("kind == 'implicit'")["predicted"]) == {"list", "opposition"}
