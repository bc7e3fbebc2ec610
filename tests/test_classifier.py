"""Train a model, store it, and label files with it."""

import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from discrel import DiscrelError, load_model, train
from discrel.classifier import fitting
from discrel.classifier.calibration import best_temperature
from discrel.classifier.cross_validation import annotated_folds
from discrel.classifier.systems import papers_recipes
from discrel.corpora.sample import SAMPLE, sample_examples
from discrel.models.matrices import take

DATA = Path(__file__).parent / "data"
PAIRS = sample_examples("en").query("relation != 'summary'")[
    ["doc", "left", "right", "inter_sentential", "relation"]
]
PAIRS = PAIRS.reset_index(drop=True)
TINY = "google/bert_uncased_L-2_H-128_A-2"
TRAIN = "train --language en --profile sample --encoder none"


@pytest.fixture(scope="module")
def annotated(tmp_path_factory):
    PAIRS.to_csv(path := tmp_path_factory.mktemp("own") / "mine.csv", index=False)
    return path


@pytest.fixture(scope="module")
def model(annotated):
    train("en", annotated, profile="sample", encoder="none").save(path := annotated.with_name("model"))
    return path


def shares(table):
    return table.filter(regex="^p_").to_numpy(float)


# One of each kind that a file can hold, and one that searches a grid.
@pytest.mark.parametrize(
    "system", ["SelfTrainedPrior", "AddPred+selec", "AddProb", "LinInt", "RandomSelection", "WordPairNB"]
)
def test_a_stored_model_predicts_what_the_fitted_system_does(system, annotated, tmp_path, monkeypatch):
    fitted, fit = [], fitting.fit_and_score

    def spy(system, grid, X, examples, seed):
        made = fit(system, grid, X, examples, seed)
        fitted.append(made.classifier.predict_proba(take(X, np.arange(len(PAIRS)))))
        return made

    monkeypatch.setattr(fitting, "fit_and_score", spy)
    trained = train("en", annotated, variant="annotated", system=system, profile="sample", encoder="none")
    trained.save(tmp_path / "model")
    # Without its connectives, it gives the explicit pairs their plain probabilities too.
    loaded = replace(load_model(tmp_path / "model"), signals=())
    expected = (fitted[0] + 1e-300) ** (1 / loaded.temperature)
    np.testing.assert_allclose(
        shares(loaded.predict(PAIRS)), expected / expected.sum(axis=1)[:, None], atol=1e-5
    )


@pytest.mark.extended
@pytest.mark.slowest
@pytest.mark.parametrize("system", papers_recipes())
def test_every_system_of_the_papers_can_be_kept(system, annotated, tmp_path):
    trained = train("en", annotated, system=system, profile="sample")
    trained.save(tmp_path / "model")
    pd.testing.assert_frame_equal(load_model(tmp_path / "model").predict(PAIRS), trained.predict(PAIRS))


@pytest.mark.extended
def test_an_encoders_model_predicts_the_same_in_a_new_process_with_an_empty_cache(
    annotated, tmp_path, monkeypatch
):
    pytest.importorskip("torch")
    trained = train("en", annotated, system="SelfTrainedPrior", profile="sample")
    assert trained.features.cloze_words.keys() == {*trained.relations}
    trained.save(tmp_path / "model")
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path / "empty"))
    command = [sys.executable, "-c", "from discrel.cli import main; raise SystemExit(main())", "predict"]
    subprocess.run([*command, "model", annotated, "--out", "out.csv"], cwd=tmp_path, check=True)
    np.testing.assert_allclose(
        shares(pd.read_csv(tmp_path / "out.csv")), shares(trained.predict(PAIRS)), atol=1e-9
    )
    assert not (tmp_path / "empty").exists()

    examples = PAIRS.assign(origin="natural", part="natural", connective="")
    cached, direct = (
        trained.features.learn(examples, trained.language)[1],
        trained.features.transform(examples, trained.language),
    )
    np.testing.assert_allclose(cached, direct, atol=0.1)


def test_a_model_of_format_1_still_opens():
    found = load_model(DATA / "format-1.model").predict(PAIRS[:20])
    np.testing.assert_allclose(shares(found), np.loadtxt(DATA / "format-1-probabilities.txt"), atol=1e-4)


def test_train_says_what_it_used_and_how_good_it_is(discrel, annotated, monkeypatch):
    monkeypatch.setattr("discrel.classifier.systems.has_encoders", lambda: False)
    status, printed = discrel(f"{TRAIN} --natural {annotated} --out model")
    assert status == 0
    assert all(each in printed for each in ["Cross-validated", "chance 25.0", "majority class", "none holds"])
    status, printed = discrel(f"{TRAIN} --out model")
    assert all(each in printed for each in ["no score of its own", "not calibrated"])
    assert not re.search(r"\d\.\d", printed)
    assert load_model("model").training.keys() >= {"mined", "unlabelled"}


def test_without_the_extra_it_stops_and_names_the_extra(discrel, monkeypatch):
    monkeypatch.setattr("discrel.classifier.systems.has_encoders", lambda: False)
    status, printed = discrel(f"train --language en --profile sample --encoder {TINY} --out model")
    assert (status, "encoders extra" in printed, Path("model").exists()) == (1, True, False)


@pytest.mark.extended
def test_a_model_of_format_1_on_an_encoder_predicts_as_it_did(tmp_path):
    load_model(DATA / "format-1-encoder.model").save(tmp_path / "saved again")
    expected = np.loadtxt(DATA / "format-1-encoder-probabilities.txt")
    for path in (DATA / "format-1-encoder.model", tmp_path / "saved again"):
        # Wide enough for a processor that multiplies in bfloat16.
        np.testing.assert_allclose(shares(load_model(path).predict(PAIRS[:20])), expected, atol=0.03)


@pytest.mark.extended
def test_an_encoder_with_other_attention_weights_is_refused(tmp_path):
    import transformers

    encoder = transformers.AutoModelForMaskedLM.from_pretrained(TINY)
    transformers.AutoTokenizer.from_pretrained(TINY).save_pretrained(tmp_path / "encoder")
    encoder.save_pretrained(tmp_path / "encoder")
    train("en", profile="sample", encoder=tmp_path / "encoder").save(tmp_path / "model")
    # As a merged LoRA would, this leaves the normalisation weights alone.
    encoder.bert.encoder.layer[0].attention.self.query.weight.data[3, 5] += 0.01
    encoder.save_pretrained(tmp_path / "encoder")
    PAIRS.to_csv(tmp_path / "pairs.csv")
    command = [sys.executable, "-c", "from discrel.cli import main; raise SystemExit(main())", "predict"]
    done = subprocess.run(
        [*command, "model", "pairs.csv", "--out", "out.csv"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, "has other weights" in done.stderr) == (1, True)


def score(model, metric):
    return model.scores.query("metric == @metric and relation == 'all'").iloc[0]


def test_a_row_for_each_annotator_does_not_flatter_random_labels():
    trained = train("en", DATA / "training" / "annotator-rows.csv", profile="sample", encoder="none")
    assert score(trained, "accuracy")["low"] < score(trained, "chance")["value"]
    assert score(trained, "accuracy")["value"] < 40


@pytest.mark.parametrize("documents", [3, 9])
def test_folds_keep_even_a_few_documents_together(documents):
    examples = pd.read_csv(DATA / "training" / "docs9.csv")
    examples = examples[examples["doc"] < f"d{documents}"].reset_index(drop=True)
    examples["relation"] = np.resize(["contrast", "result"], len(examples))
    folds = annotated_folds(examples, seed=0)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(examples.index)
    for fold in folds:
        assert set(examples["doc"][fold.train]).isdisjoint(examples["doc"][fold.test])


def test_nine_documents_give_a_score_over_documents(monkeypatch):
    seen = []
    monkeypatch.setattr("discrel.classifier.fitting.score_rows", lambda rows: seen.append(rows))
    train("en", DATA / "training" / "docs9.csv", profile="sample", encoder="none")
    assert set(seen[0].groupby("doc")["fold"].nunique()) == {1}


def test_one_document_gives_no_score(tmp_path, caplog):
    PAIRS.assign(doc="only").to_csv(tmp_path / "one.csv")
    assert train("en", tmp_path / "one.csv", profile="sample", encoder="none").scores.empty
    assert "all come from one document" in caplog.text


def test_a_misspelt_label_is_named_and_the_others_are_scored(caplog):
    trained = train("en", DATA / "training" / "typo.csv", profile="sample", encoder="none")
    assert "the label 'contarst' has only 1 of" in caplog.text
    assert trained.relations == ["continuation", "contrast", "explanation", "result", "summary"]
    assert score(trained, "accuracy")["n"] == trained.training["annotated"]["examples"]


def test_a_rare_relation_is_named_and_kept_and_the_score_stays(tmp_path, caplog):
    rows = sample_examples("en").query("inter_sentential")[["doc", "left", "right", "relation"]]
    rows.drop(rows.query("relation == 'summary'").index[1:]).to_csv(tmp_path / "rare.csv")
    trained = train("en", tmp_path / "rare.csv", profile="sample", encoder="none")
    assert "The relation 'summary' has only 1 of" in caplog.text
    assert "summary" in trained.relations
    assert score(trained, "accuracy")["value"] > 0


def test_explicit_examples_are_left_out_unless_they_are_asked_for(tmp_path):
    implicit = PAIRS.query("inter_sentential")[:30]
    explicit = implicit[:7].assign(right="However, it rained on day " + implicit.index[:7].astype(str))
    pd.concat([implicit, explicit]).to_csv(tmp_path / "both.csv")
    counts = [
        train("en", tmp_path / "both.csv", variant=variant, profile="sample", encoder="none").training[
            "annotated"
        ]["examples"]
        for variant in (None, "annotated")
    ]
    assert counts == [len(implicit), len(implicit) + 7]


def test_a_data_frame_trains_the_model_that_its_file_does(model):
    trained = train("en", natural=PAIRS, profile="sample", encoder="none")
    np.testing.assert_allclose(shares(trained.predict(PAIRS)), shares(load_model(model).predict(PAIRS)))


def test_train_warns_of_another_language_and_of_what_a_mapping_drops(discrel, caplog):
    french = sample_examples("fr")[["doc", "left", "right", "relation"]]
    french.to_csv("french.tsv", sep="\t")
    Path("mapping.csv").write_text("label,relation\ncontrast,contrast\nresult,result\n")
    assert discrel(f"{TRAIN} --natural french.tsv --mapping mapping.csv --out model")[0] == 0
    assert caplog.text.count("seems to be in French") == caplog.text.count("The mapping drops") == 1


def test_the_seed_draws_other_mined_examples(monkeypatch):
    monkeypatch.setattr("discrel.classifier.training.MOST_FOR_MEANS", 100)
    first, again, other = (train("en", profile="sample", encoder="none", seed=seed) for seed in (0, 0, 1))
    np.testing.assert_array_equal(first.scorer["weights"], again.scorer["weights"])
    assert not np.array_equal(first.scorer["weights"], other.scorer["weights"])


def test_a_handful_of_examples_and_a_relation_of_ones_own_will_do(tmp_path):
    few = PAIRS.groupby("relation").head(1).replace({"result": "Temporal"})[["left", "right", "relation"]]
    few.to_csv(tmp_path / "few.csv")
    trained = train("en", tmp_path / "few.csv", variant="annotated", profile="sample", encoder="none")
    assert trained.relations == ["continuation", "contrast", "explanation", "temporal"]
    assert (trained.scores.empty, trained.temperature, trained.sees_position) == (True, None, False)


def test_the_temperature_undoes_a_known_overconfidence():
    rng = np.random.default_rng(0)
    honest = rng.dirichlet([1, 1, 1], 5000)
    truth = pd.Series((honest.cumsum(axis=1) < rng.random((5000, 1))).sum(axis=1))
    assert best_temperature(pd.DataFrame(honest**3), truth) == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{TRAIN} --system NatOnly --out new", "needs annotated examples"),
        (f"{TRAIN} --system Best --out new", "Unknown system 'Best'"),
        (f"{TRAIN} --out bad.csv", "not as discrel wrote it"),
        (f"{TRAIN} --natural bad.csv --out bad.csv --force", "would also be an input"),
        (f"{TRAIN} --seed -1 --out new", "seed must be a whole number"),
        ("train --language de --encoder none --out new", "no raw text in German"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(discrel, tmp_path, command, message):
    Path("bad.csv").write_text("left,right\nIt rained,We left\nIt snowed,\n")
    status, printed = discrel(command)
    assert (status, [path.name for path in tmp_path.iterdir()]) == (1, ["bad.csv"])
    assert message in printed


def rewritten(model, path, name, change):
    with zipfile.ZipFile(model) as old, zipfile.ZipFile(path, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return path


def test_a_newer_damaged_or_pickled_model_is_refused(model, tmp_path):
    def edit(**changes):
        return lambda text: json.dumps(json.loads(text) | changes)

    np.save(pickled := BytesIO(), np.array([{}]), allow_pickle=True)
    faults = [
        ("model.json", edit(format=3), "from a newer discrel"),
        ("model.json", edit(scorer={"kind": "os.system"}), "damaged"),
        ("model.json", edit(relations=["a"]), "damaged"),
        ("arrays/0.npy", lambda _: pickled.getvalue(), "damaged"),
    ]
    for name, change, message in faults:
        with pytest.raises(DiscrelError, match=message):
            load_model(rewritten(model, tmp_path / "other", name, change))
    whole = model.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:500] + bytes(20) + whole[520:], b""):
        (tmp_path / "other").write_bytes(damaged)
        with pytest.raises(DiscrelError, match="damaged"):
            load_model(tmp_path / "other")


def test_a_model_holds_no_training_text(model):
    description = zipfile.ZipFile(model).read("model.json").decode()
    assert PAIRS["left"][0] not in description
    assert str(SAMPLE) not in description and str(model.parent) not in description
