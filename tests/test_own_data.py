"""The chapters on a user's own examples and text."""

import pandas as pd
import pytest
from lxml import html

from discrel import DiscrelError, mine
from discrel.corpora.sample import SAMPLE, sample_examples
from discrel.datasets import choose_data, experiment_examples
from discrel.files.writing import write_tables
from discrel.report.results import read_results

COLUMNS = ["left", "right", "relation", "doc"]


@pytest.fixture
def save(tmp_path):
    def save(table, name="mine.csv"):
        write_tables([table], tmp_path / name)
        return str(tmp_path / name)

    return save


def english_examples(**own_files):
    return experiment_examples(*choose_data("en", "sample", **own_files))


def test_baselines_run_on_a_file_s_own_relations_and_markup_stays_text(discrel, save, tmp_path):
    labels = {"contrast": "<script>a()</script>", "result": "=1+1", "explanation": "[b](c) *d* {doc}`e`"}
    save(sample_examples("fr")[COLUMNS].replace({"relation": labels}))
    status, printed = discrel("run baselines -p language fr -p natural mine.csv")
    assert status == 0, printed
    out = tmp_path / "runs" / "quick"
    article = html.parse(out / "html/chapters/baselines.html").find(".//article")
    assert "The natural examples come from mine.csv" in article.text_content()
    (sentence,) = [each for each in article.iter("p") if "ArtOnly is left out" in each.text_content()]
    assert len(sentence) == 0
    assert all(label in sentence.text_content() for label in labels.values())
    assert not [each for each in article.iter("script") if "a()" in each.text_content()]

    assert {*read_results(out / "results/baselines.csv")["relation"]} == {
        *labels.values(),
        "continuation",
        "all",
    }
    for name in ["baselines.csv", "predictions/baselines.csv"]:
        assert not pd.read_csv(out / "results" / name)["relation"].str.startswith("=").any()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda table: table.replace({"relation": {"contrast": "narration"}}),
            "'narration' has no connectives",
        ),
        (
            lambda table: table.assign(relation=["rare", *table["relation"][1:]]),
            "line 2: the relation 'rare' has too few",
        ),
        (lambda table: table.assign(doc="one"), "too few documents for the folds"),
        (lambda table: table.assign(id="same"), "line 3: the id 'same' is used twice"),
        (lambda table: table[:0], "needs examples of two relations"),
    ],
)
def test_unfit_examples_fail_before_any_work(discrel, save, tmp_path, change, message):
    save(change(sample_examples("fr")[COLUMNS]))
    status, printed = discrel("run union -p natural mine.csv")
    assert (status, "mine.csv" in printed, message in printed) == (1, True, True), printed
    assert not (tmp_path / "runs").exists()


def test_own_text_and_its_mined_file_give_the_same_pool_without_the_natural_sentences(save):
    text = SAMPLE / "en" / "news.txt"
    mined = mine([text, text.with_name("debate.txt")], "en")
    copied = mined[mined["inter_sentential"] & (mined["relation"] == "result")].head(1)
    natural = pd.concat([sample_examples("en").query("relation != 'summary'"), copied])[COLUMNS]
    path = save(natural)
    examples = english_examples(natural=path, artificial=save(mined, "mined.parquet"))
    pool = examples.query("origin == 'artificial'")
    expected = {*mined.query("relation != 'summary'")["id"]} - {*copied["id"]}
    assert {*pool["id"].str.removeprefix("mined:")} == expected
    assert {*pool["part"]} >= {"train", "dev", "test"}
    # The natural file does not say which examples join two sentences.
    assert not examples["inter_sentential"].any()

    from_text = english_examples(natural=path, raw=str(text))
    assert {*from_text.query("origin == 'artificial'")["id"]} == expected & {*mine(text, "en")["id"]}


def test_too_little_text_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("The ferry stayed in port because a gale had been forecast.")
    with pytest.raises(DiscrelError, match=r"a\.txt gives 0 artificial examples of"):
        english_examples(raw=str(tmp_path / "a.txt"))


def test_an_edited_text_is_mined_again(tmp_path):
    sizes = []
    for names in (["news"], ["news", "debate"]):
        (tmp_path / "a.txt").write_bytes(
            b"\n\n".join((SAMPLE / "en" / f"{name}.txt").read_bytes() for name in names)
        )
        sizes.append(len(english_examples(raw=str(tmp_path / "a.txt"))))
    assert sizes[0] < sizes[1]


def test_the_implicit_variant_drops_what_holds_any_connective(save):
    rights = ["but he came", "because he came", "he came", "he left"]
    table = pd.DataFrame(
        {"left": "It rained.", "right": rights, "relation": "contrast", "connective": [""] * 3 + ["yet"]}
    )
    kept = choose_data("en", "sample", "implicit", natural=save(table))[0].examples()
    assert kept[["left", "right"]].to_numpy().tolist() == [["It rained", "He came"]]
