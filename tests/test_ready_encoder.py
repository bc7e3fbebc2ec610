"""The English ready model on its real encoder, which these tests download."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from discrel import load_model
from discrel.classifier.pairs import as_examples
from discrel.classifier.ready.measuring import gdtb_scores
from discrel.corpora.sample import sample_examples
from discrel.encoders import quantised
from discrel.encoders.hub import locate_encoder
from discrel.encoders.prompts import prompts

pytestmark = pytest.mark.extended
PAIRS = sample_examples("en")[["left", "right", "inter_sentential"]][:24]


@pytest.fixture(scope="module")
def model():
    return load_model("en")


def shares(table):
    return table.filter(regex="^p_").to_numpy(float)


def test_the_quantised_layers_follow_those_of_transformers(model):
    import torch
    import transformers

    folder = locate_encoder(model.features.encoder, model.features.revision).folder
    reference = transformers.AutoModel.from_pretrained(folder).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    examples = as_examples(PAIRS.query("inter_sentential"))
    layers = quantised.QuantisedLayers(folder, 8, model.features.outliers)
    made = prompts(examples, layers.vocabulary)
    assert tokenizer.decode(made[0].ids).startswith(f"<s>{examples['left'][0]}.<mask>,")

    expected = []
    for prompt in made:
        with torch.no_grad():
            states = reference(torch.tensor([prompt.ids]), output_hidden_states=True).hidden_states
        expected.append([layer[0, prompt.mask].numpy() for layer in states[1:9]])
    errors = np.array([layers.at_mask(prompt) for prompt in made]) - expected
    # For each layer, beside the differences between pairs.
    relative = np.sqrt((errors**2).mean(axis=(0, 2)) / np.var(expected, axis=0).mean(axis=1))
    assert relative[-2:].max() < 0.2


def test_the_layers_for_a_gpu_give_nearly_the_same_probabilities(model, monkeypatch):
    monkeypatch.setattr(quantised, "load_layers", quantised.load_layers.__wrapped__)
    monkeypatch.setattr(quantised, "_has_gpu", lambda: False)
    on_cpu = shares(model.predict(PAIRS))
    monkeypatch.setattr(quantised, "_has_gpu", lambda: True)
    assert 0 < np.abs(shares(model.predict(PAIRS)) - on_cpu).mean() < 0.02


def test_a_pairs_probabilities_do_not_depend_on_the_other_pairs(model):
    together = shares(model.predict(PAIRS))
    np.testing.assert_allclose(shares(model.predict(PAIRS[::-1]))[::-1], together, rtol=1e-5)
    np.testing.assert_allclose(shares(model.predict(PAIRS[3:4])), together[3:4], rtol=1e-5)


def test_predict_needs_no_corpus_no_parser_and_no_pytorch(tmp_path):
    (tmp_path / "text.txt").write_text(
        "Why did the ferry stay in port? A gale had been forecast. But we left."
    )
    script = (
        "import sys; from discrel.cli import main; assert not main(sys.argv[1:]); "
        "assert not {'torch', 'spacy'} & set(sys.modules)"
    )
    environment = os.environ | {"DISCREL_CACHE": str(tmp_path / "cache"), "DISCREL_MIRROR": "", "PATH": ""}
    command = [sys.executable, "-c", script, "predict", "en", "text.txt", "--out", "out.csv"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert list(pd.read_csv(tmp_path / "out.csv")["predicted"]) == ["other", "contrast"]
    assert not (tmp_path / "cache").exists()


@pytest.mark.skipif(not os.environ.get("DISCREL_MIRROR"), reason="needs DISCREL_MIRROR")
def test_the_model_earns_the_scores_that_it_quotes(model):
    found = gdtb_scores(model).query("relation == 'all'")
    quoted = model.scores[model.scores["experiment"].isin(found["experiment"])].query("relation == 'all'")
    # Rounding to a byte magnifies the last bits, in which processors differ, and a few labels then change.
    np.testing.assert_allclose(found["value"], quoted["value"], atol=1.5)
    assert list(found["n"]) == list(quoted["n"])
