"""The ready models, and training from them. A stand-in for the encoder keeps these tests quick."""

import zipfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from discrel import DiscrelError, load_model, train
from discrel.classifier.pair_vectors import PairVectors
from discrel.classifier.ready import FOLDER, RELATIONS, correction
from discrel.classifier.ready.correction import CorrectedHead
from discrel.classifier.ready.head import fit_head
from discrel.classifier.ready.stored_vectors import PROBE, with_stored_vectors
from discrel.corpora.pdtb import relation_of
from discrel.corpora.sample import SAMPLE
from discrel.languages import LANGUAGES
from discrel.report.formats import with_interval

ITALIAN = "name: Italian\nparser: it_core_news_sm\nconnectives:\n  contrast: [ma]\n  result: [quindi]\n"
NEWS = SAMPLE / "en" / "news.txt"


@pytest.fixture
def encoded(monkeypatch):
    """Gives each pair a random vector, plus one for its last word. Returns the left spans that it saw."""
    seen = []

    def noise(text, size):
        return np.random.default_rng(zlib.crc32(text.encode())).normal(size=size)

    def vectors(features, pairs):
        seen.extend(pairs["left"])
        size = len(features.centre)
        spans = zip(pairs["left"], pairs["right"], strict=True)
        rows = [noise(left + right, size) + noise(right.split()[-1], size) for left, right in spans]
        standard = np.reshape(rows, (len(pairs), size)) / np.sqrt(2 * size)
        return (features.centre + features.scale * (standard + 0.01)).astype(np.float32)

    monkeypatch.setattr(PairVectors, "vectors", vectors)
    return seen


def sheet(relations, size=96):
    """Pairs whose last word gives their relation away."""
    labels = np.resize(relations, size)
    names = [a + b for a in "bcdfghjklm" for b in "aeioubcdfg"][:size]
    return pd.DataFrame(
        {
            "doc": np.arange(size) // 8,
            "left": [f"The ferry {name} was late." for name in names],
            "right": [f"We waited for the word{label}." for label in labels],
            "inter_sentential": True,
            "relation": labels,
        }
    )


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_has_a_small_model_of_the_eight_relations(code):
    model = load_model(code)
    assert (model.relations, model.language.code) == (list(RELATIONS), code)
    assert (FOLDER / f"{code}.model").stat().st_size < 1_000_000
    assert "GDTB" in model.training["ready"]["source"]
    assert str(Path.home()) not in zipfile.ZipFile(FOLDER / f"{code}.model").read("model.json").decode()


def test_a_model_file_wins_over_a_language_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fr").mkdir()
    train("en", relations="result, Contrast").save("en")
    assert load_model("en").relations == ["contrast", "result"]
    assert load_model("fr").relations == list(RELATIONS)
    with pytest.raises(DiscrelError, match="neither a model's file nor a language"):
        load_model("xx")


@pytest.mark.parametrize(
    ("sense", "relation"),
    [
        ("Comparison.Concession.Arg2-as-denier", "contrast"),
        ("Cmparison.Concession", "contrast"),
        ("Expansion.Substitution.Arg2-as-subst", "contrast"),
        ("Comparison.Similarity", "other"),
        ("Contingency.Cause+Belief.Result+Belief", "result"),
        ("Contingency.Cause.Reason", "explanation"),
        ("Contingency.Cause.NegResult", "other"),
        ("Expansion.Equivalence", "detail"),
        ("Temporal.Asynchronous.Precedence", "sequence"),
        ("Temporal.Asynchronous.Succession", "other"),
        ("EntRel", "other"),
    ],
)
def test_a_sense_has_its_relation(sense, relation):
    assert relation_of(sense) == relation


def test_a_head_names_each_relation_as_often_as_it_occurs_and_is_calibrated():
    rng = np.random.default_rng(0)
    shares = np.array([0.6, 0.3, 0.1])
    codes = rng.choice(3, 6_000, p=shares)
    X = (0.3 * (np.eye(3)[codes] + rng.normal(size=(6_000, 3)))).astype(np.float32)
    labels = np.array(["a", "b", "c"])[codes]
    examples = pd.DataFrame({"relation": labels, "doc": np.arange(6_000) % 50, "inter_sentential": True})
    head = fit_head(X[:3_000], examples[:3_000], np.ones(3_000))

    predicted = head.predict(X[3_000:])
    np.testing.assert_allclose(pd.Series(predicted).value_counts(normalize=True), shares, atol=0.025)
    confidence = head.predict_proba(X[3_000:]).max(axis=1).mean()
    assert confidence == pytest.approx((predicted == labels[3_000:]).mean(), abs=0.05)
    # A plain classifier, which the test must be able to tell from it, names the rare one half as often.
    assert (LogisticRegression().fit(X, labels).predict(X) == "c").mean() < 0.06


def test_the_correction_of_an_empty_head_is_logistic_regression():
    rng = np.random.default_rng(0)
    y = np.resize(["a", "b", "c"], 90)
    X = rng.normal(size=(90, 5)) + 0.7 * (y[:, None] == np.array(list("abcab")))
    head = CorrectedHead(["a", "b", "c"], np.zeros((5, 3)), np.zeros(3), np.empty((0, 5))).fit(X, y)
    centred = np.column_stack([X - X.mean(axis=0), np.full(90, correction.OFFSET_FEATURE)])
    reference = LogisticRegression(C=1 / correction.PENALTY, fit_intercept=False, tol=1e-8).fit(centred, y)
    np.testing.assert_allclose(head.predict_proba(X), reference.predict_proba(centred), atol=1e-3)


def test_a_firm_correction_keeps_the_ready_head(monkeypatch):
    monkeypatch.setattr(correction, "PENALTY", 1e9)
    rng = np.random.default_rng(0)
    X, weights, offsets = rng.normal(size=(20, 4)), rng.normal(size=(4, 3)), rng.normal(size=3)
    head = CorrectedHead(["a", "b", "c"], weights, offsets, X[:3]).fit(X, np.resize(["a", "b"], 20))
    np.testing.assert_allclose(head.predict_proba(X), softmax(X @ weights + offsets, axis=1), atol=1e-5)


def test_with_no_annotation_train_gives_the_ready_model_and_some_relations_lose_its_scores(encoded):
    assert train("en").relations == list(RELATIONS)
    pd.testing.assert_frame_equal(train("en").scores, load_model("en").scores)
    four = train("en", relations="contrast,result,continuation,explanation")
    assert (len(four.relations), four.scores.empty, encoded) == (4, True, [])

    pairs = sheet(["result"], 5)
    expected = load_model("en").predict(pairs)[[f"p_{name}" for name in four.relations]]
    found = four.predict(pairs).filter(regex="^p_")
    np.testing.assert_allclose(found, expected.div(expected.sum(axis=1), axis=0), atol=1e-6)


def test_a_partly_filled_sheet_corrects_the_ready_model_and_only_its_pairs_are_encoded(
    discrel, encoded, caplog
):
    rows = sheet(["detail", "other", "result"])
    rows.loc[90:, "relation"] = ""
    rows.loc[0, "relation"] = "sequence"
    rows.to_excel("sheet.xlsx", index=False)
    status, printed = discrel("train --language en --natural sheet.xlsx --out model")

    assert status == 0
    assert sorted(encoded) == sorted(rows["left"].str.rstrip("."))
    assert "90 annotated pairs" in printed and "6 unlabelled pairs" in printed
    assert "The relation 'sequence' has only 1 of" in caplog.text
    assert "The ready model, on the same pairs" in printed and "points, a gain" in printed
    model = load_model("model")
    assert model.relations == list(RELATIONS)
    assert list(model.predict(rows[90:])["predicted"]) == ["detail", "other", "result"] * 2
    assert set(model.scores.query("metric == 'f1'")["relation"]) == {
        "all",
        "sequence",
        "detail",
        "other",
        "result",
    }


def test_a_slip_in_a_short_sheet_does_not_cost_it_the_ready_model(encoded, caplog):
    model = train("en", sheet(["detail", "other", "contrast", "detail", "other", "contarst"], 6))
    assert model.relations == list(RELATIONS)
    assert "the label 'contarst' has only 1 of" in caplog.text


def test_random_labels_bring_no_gain_over_chance(encoded):
    rows = sheet(["contrast", "result"])
    rows["relation"] = np.random.default_rng(0).permutation(rows["relation"].to_numpy())
    model = train("en", rows)
    accuracy = model.scores.query("metric == 'accuracy'").iloc[0]
    assert model.relations == ["contrast", "result"]
    assert accuracy["low"] < 50 and accuracy["value"] < 62


def test_the_ready_models_score_in_train_is_the_one_that_it_earns_by_itself(encoded):
    rows = sheet(RELATIONS)
    quoted = train("en", rows).scores.query("system == 'the ready model' and metric == 'accuracy'")
    predicted = load_model("en").predict(rows)["predicted"]
    assert quoted["value"].item() == pytest.approx(100 * (predicted == rows["relation"]).mean())


def test_a_language_file_gets_its_centre_from_text_and_needs_nothing_mined(tmp_path, encoded, caplog):
    (tmp_path / "italian.yml").write_text(ITALIAN)
    uncentred = load_model(tmp_path / "italian.yml")
    assert "No ready model is fitted to Italian" in caplog.text
    with pytest.raises(DiscrelError, match="needs 30 unlabelled pairs"):
        train(tmp_path / "italian.yml")

    train(tmp_path / "italian.yml", raw=NEWS).save(tmp_path / "model")
    model = load_model(tmp_path / "model")
    assert (model.relations, model.scores.empty, "mined" in model.training) == (list(RELATIONS), True, False)
    # The stand-in encoder lies 0.01 from the stored centre.
    shift = (model.features.centre - uncentred.features.centre) / model.features.scale
    assert shift.mean() == pytest.approx(0.01, abs=0.001)
    assert list(model.predict_text("Piove. Ma usciamo.")["predicted"]) == ["contrast"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"relations": "contrast"}, "Name two relations or more"),
        ({"relations": "contrast,reslut"}, "Unknown relation 'reslut'"),
        ({"relations": "contrast,result", "connectives": "mine.yml"}, "Give either"),
    ],
)
def test_a_wrong_choice_of_relations_is_named(options, message):
    with pytest.raises(DiscrelError, match=message):
        train("en", **options)


@pytest.mark.extended
def test_own_relations_keep_their_connective_guesses_by_either_route(discrel):
    Path("mine.yml").write_text("opposition: [but, however, although, yet]\ncause: [because]\n")
    tiny = "--language en --profile sample --system SelfTrainedPrior"
    assert discrel(f"train {tiny} --connectives mine.yml --out direct")[0] == 0
    texts = f"{NEWS} {NEWS.with_name('debate.txt')}"
    assert discrel(f"mine --language en --connectives mine.yml {texts} --out mined.csv")[0] == 0
    assert discrel(f"train {tiny} --artificial mined.csv --out by-table")[0] == 0
    for name in ("direct", "by-table"):
        model = load_model(name)
        assert model.relations == ["cause", "opposition"]
        assert "because" in model.features.cloze_words["cause"]
        assert "but" in model.features.cloze_words["opposition"]
    assert list(load_model("direct").predict_text("It rained. But we left.")["predicted"]) == ["opposition"]


def test_stored_vectors_give_the_same_labels_and_encode_no_pair_twice(encoded, monkeypatch, tmp_path):
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path))
    model, pairs = load_model("de"), sheet(RELATIONS, 12)
    expected = model.predict(pairs)
    with_stored_vectors(model).predict(pairs[4:])
    encoded.clear()
    pd.testing.assert_frame_equal(with_stored_vectors(model).predict(pairs), expected)
    assert encoded == [*PROBE["left"], *pairs["left"][:4].str.rstrip(".")]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_guide_gives_the_scores_that_the_models_store(code):
    guide = (Path(__file__).parents[1] / "book/guide/ready-models.md").read_text(encoding="utf-8")
    rows = [line for line in guide.splitlines() if line.startswith(f"| `{code}` |")]
    scores = load_model(code).scores.query("relation == 'all' and metric != 'chance'")
    test_sets = [own for _, own in scores.groupby("experiment", sort=False)] if len(scores) else []
    for row, own in zip(rows, test_sets, strict=True):
        assert row.endswith(f"| {' | '.join(own.apply(with_interval, axis='columns'))} |")
