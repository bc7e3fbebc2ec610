"""The outputs that are cached pair by pair, and the scores of phrases, against Transformers' own."""

import numpy as np
import pandas as pd
import pytest

from discrel import DiscrelError
from discrel.corpora.sample import sample_examples

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.extended

from discrel.encoders import mask_outputs as outputs  # noqa: E402
from discrel.encoders.encoder import load_encoder  # noqa: E402
from discrel.encoders.hub import locate_encoder  # noqa: E402
from discrel.encoders.phrases import phrase_scores  # noqa: E402

TINY = "google/bert_uncased_L-2_H-128_A-2"
PAIRS = sample_examples("en")[["left", "right"]][:30].assign(inter_sentential=True)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path))


# The second runs in 8-bit arithmetic.
@pytest.mark.parametrize(("name", "tolerance"), [(TINY, 0.002), ("FacebookAI/roberta-base", 0.15)])
def test_phrases_get_the_librarys_log_probabilities(name, tolerance):
    spans = [("Some birds cannot fly", "the kiwi has tiny wings"), ("It rained", "we stayed at home")]
    pairs = pd.DataFrame(spans, columns=["left", "right"]).assign(inter_sentential=True)
    found = phrase_scores(pairs, load_encoder(name), ["But", "So", "For example", "After all", "As a result"])
    assert list(found) == ["But", "So", "For example", "After all"]

    folder = locate_encoder(name).folder
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder).requires_grad_(False)
    for row, (left, right) in enumerate(spans):
        for phrase in found:
            ids = tokenizer(f" {phrase}", add_special_tokens=False)["input_ids"]
            text = tokenizer(f"{left}.{tokenizer.mask_token * len(ids)}, {right}.", return_tensors="pt")
            at_masks = model(**text).logits[text["input_ids"] == tokenizer.mask_token_id].log_softmax(dim=1)
            expected = at_masks[range(len(ids)), ids].sum().item()
            assert found.loc[row, phrase] == pytest.approx(expected, rel=tolerance, abs=3 * tolerance)


def test_a_pair_is_encoded_once_whatever_table_it_comes_in(monkeypatch):
    encoder = load_encoder(TINY)
    first = outputs.mask_outputs(PAIRS[:20], encoder)
    encoded = []
    encode = outputs._encode
    monkeypatch.setattr(outputs, "_encode", lambda *arguments: encoded.append(1) or encode(*arguments))
    second = outputs.mask_outputs(pd.concat([PAIRS[::-1], PAIRS]), encoder)
    # The ten new pairs, and the probe that names the store.
    assert len(encoded) == 11
    np.testing.assert_array_equal(second[30:50], first)
    np.testing.assert_array_equal(second[:30], second[30:][::-1])


def test_each_depth_and_width_has_its_own_outputs():
    encoder = load_encoder(TINY)
    whole = outputs.mask_outputs(PAIRS[:3], encoder)
    np.testing.assert_array_equal(outputs.mask_outputs(PAIRS[:3], encoder, depth=1), whole[:, :1])
    assert outputs.mask_outputs(PAIRS[:3], encoder, width=2).shape == (3, 2, 256)
    assert outputs.mask_outputs(PAIRS[:0], encoder).shape == (0, 2, 128)


def test_a_damaged_store_is_named(tmp_path):
    outputs.mask_outputs(PAIRS[:1], load_encoder(TINY))
    (store,) = tmp_path.rglob("*.sqlite")
    store.write_bytes(b"no database" * 100)
    with pytest.raises(DiscrelError, match=f"{store.name}.*Delete the file"):
        outputs.mask_outputs(PAIRS[:1], load_encoder(TINY))
