"""A corpus in DISRPT's layout: its folder, its splits, its mappings and its implicit examples."""

import pandas as pd
import pytest
from lxml import html

from discrel import DiscrelError, mine, read_examples
from discrel.corpora.sample import sample_examples
from discrel.datasets import choose_data, experiment_examples, held_out_rows
from discrel.datasets.overlap import holds_a_span
from discrel.report.results import read_results

ROW = {"doc": "d", "dir": "1<2", "orig_label": "result", "rel_type": "none", "s2_toks": "6-9"}
ROW |= {"unit1_toks": "1-5", "unit2_toks": "6-9", "s1_toks": "1-5"}


def write_rels(path, rows):
    table = pd.DataFrame([ROW | row for row in rows])
    table = table.assign(unit1_txt=table.pop("left"), unit2_txt=table.pop("right"))
    path.parent.mkdir(exist_ok=True)
    table.assign(unit1_sent=table["unit1_txt"], unit2_sent=table["unit2_txt"]).to_csv(
        path, sep="\t", index=False
    )
    return path


@pytest.fixture
def corpus(tmp_path):
    """The French sample, whose documents go to the splits in turn."""
    examples = sample_examples("fr").rename(columns={"relation": "orig_label"})
    examples.loc[::10, "right"] = "Mais " + examples["right"]
    turn = pd.factorize(examples["doc"])[0] % 5
    for split, is_in in {"train": turn > 1, "dev": turn == 1, "test": turn == 0}.items():
        rows = examples[is_in][["doc", "left", "right", "orig_label"]].to_dict("records")
        write_rels(tmp_path / "corpus" / f"fra.x.y_{split}.rels", rows)
    return tmp_path / "corpus"


def test_a_folder_keeps_its_splits(corpus):
    examples = read_examples(corpus)
    assert examples["id"].is_unique
    for split in ("train", "dev", "test"):
        alone = read_examples(corpus / f"fra.x.y_{split}.rels")
        assert list(examples.query("split == @split")["left"]) == list(alone["left"])
    (corpus / "other_dev.rels").touch()
    with pytest.raises(DiscrelError, match=r"must hold one DISRPT corpus.* It has fra.x.y, other"):
        read_examples(corpus)


def test_a_second_corpus_is_only_tested_on(corpus):
    train, test = (str(corpus / f"fra.x.y_{split}.rels") for split in ("train", "dev"))
    examples = experiment_examples(*choose_data("fr", "sample", "annotated", natural=train, test=test))
    assert list(examples["left"].iloc[held_out_rows(examples)]) == list(read_examples(test)["left"])
    assert examples["id"].is_unique
    with pytest.raises(DiscrelError, match="no example in the split train"):
        choose_data("fr", "sample", natural=train, split="official")[0].examples()


def test_baselines_run_on_the_official_split_beside_the_users_modules(discrel, corpus, tmp_path):
    for module in ("csv", "tokenize"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('a module of the working folder')")
    options = "-p natural gone.csv -p natural corpus -p split official -p variant implicit"
    status, printed = discrel(f"run baselines --profile sample --out out {options}")
    assert status == 0, printed
    assert "-p natural is given 2 times. Only the last, corpus, counts." in printed

    kept = read_examples(corpus, variant="implicit")
    assert len(kept) < len(read_examples(corpus))
    predictions = pd.read_csv(tmp_path / "out/results/predictions/baselines.csv")
    assert sorted(predictions["id"]) == sorted(kept.query("split == 'test'")["id"])
    results = read_results(tmp_path / "out/results/baselines.csv")
    assert "on natural, held out" in {*results["experiment"]}
    assert results["paper"].isna().all()
    page = html.parse(tmp_path / "out/html/chapters/baselines.html").find(".//article").text_content()
    counts = kept.query("split == 'train'")["relation"].value_counts()
    assert f"come from corpus: {counts.index[0]} {counts.iloc[0]}," in page


def test_masked_documents_are_skipped_and_counted(tmp_path, caplog):
    masked = [{"doc": "reddit", "left": "__ ____ _", "right": "___ __"}] * 2
    rows = [*masked, {"left": "It rained", "right": "We left"}]
    assert list(read_examples(write_rels(tmp_path / "some.rels", rows))["left"]) == ["It rained"]
    assert "Skipped 2 rows of 1 documents" in caplog.text
    with pytest.raises(DiscrelError, match="masked with underscores, in every row"):
        read_examples(write_rels(tmp_path / "all.rels", masked))


@pytest.mark.parametrize("label", ["joint", "contrast", "result"])
@pytest.mark.parametrize(
    ("left", "right", "kind", "is_kept"),
    [
        ("The tide was out", "The boats lay on the sand", "none", True),
        ("The tide was out", "The boats and nets lay on the sand", "implicit", True),
        ("The tide was out", "That left the boats on the sand", "altlex", False),
        ("The tide was out", "The boats lay on the sand", "explicit", False),
        ("The tide was out", "and the boats lay on the sand", "none", False),
        ("The tide was out", "But the boats lay on the sand", "implicit", False),
        ("The tide was out", "The boats , however , lay on the sand", "none", False),
        ("The tide was out because", "the moon was full", "none", False),
        ("The tide was out", ":-)", "none", True),
    ],
)
def test_what_is_implicit_does_not_depend_on_the_label(tmp_path, label, left, right, kind, is_kept):
    row = {"left": left, "right": right, "rel_type": kind, "orig_label": label}
    path = write_rels(tmp_path / "one.rels", [row])
    assert len(read_examples(path, variant="implicit", language="en")) == is_kept


@pytest.mark.parametrize(
    ("mapping", "label", "arrow", "relation", "direction"),
    [
        # "A because B": the arrow points from the satellite, which gives the cause.
        ("erst", "causal-cause", "1<2", "explanation", "forward"),
        ("erst", "cause", "1>2", "explanation", "backward"),
        ("scidtb", "exp-reason", "1<2", "explanation", "forward"),
        # "A so B"
        ("erst", "causal-result", "1<2", "result", "forward"),
        ("scidtb", "result", "1<2", "result", "forward"),
        # SciDTB's result comes second, whichever span is the head.
        ("scidtb", "result", "1>2", "result", "forward"),
        # Here the nucleus gives the reason.
        ("pcc", "reason-N", "1>2", "explanation", "forward"),
        ("pcc", "reason-N", "1<2", "explanation", "backward"),
        ("pdtb-top", "Contingency.Cause.Reason", "1>2", "contingency", "forward"),
    ],
)
def test_a_mapping_keeps_cause_and_effect_apart(tmp_path, mapping, label, arrow, relation, direction):
    path = write_rels(tmp_path / "one.rels", [{"left": "A", "right": "B", "orig_label": label, "dir": arrow}])
    assert read_examples(path, mapping)[["relation", "direction"]].to_numpy().tolist() == [
        [relation, direction]
    ]


def test_the_mapping_that_fits_is_named(tmp_path, caplog):
    labels = ["causal-cause", "joint-list", "adversative-concession"]
    path = write_rels(
        tmp_path / "gum.rels", [{"left": "A", "right": "B", "orig_label": each} for each in labels]
    )
    read_examples(path, "rst-dt")
    assert "The mapping erst fits these labels better, and keeps 3" in caplog.text


def test_a_pair_within_a_sentence_is_found_in_the_pool(tmp_path):
    text = "The club cancelled the match because the pitch was frozen.\n\nWe sold it because it lost money."
    (tmp_path / "text.txt").write_text(text)
    natural = pd.DataFrame({"left": ["The club cancelled the match"], "right": ["The pitch was frozen"]})
    assert list(holds_a_span(mine(tmp_path / "text.txt", "en"), natural)) == [True, False]
