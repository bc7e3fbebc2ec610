"""The encoders, on small random models in a folder, against the Transformers library's own forward pass."""

import numpy as np
import pandas as pd
import pytest

from discrel import DiscrelError
from discrel.datasets import natural_examples, short_examples

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.extended

from discrel.evaluation.encoded import FROZEN, Encoded  # noqa: E402

from discrel.encoders import encoder as encoders  # noqa: E402
from discrel.encoders import pooling  # noqa: E402
from discrel.encoders.features import encoder_features  # noqa: E402
from discrel.encoders.prompts import MOST_TOKENS, prompts  # noqa: E402
from discrel.encoders.tuning import tune  # noqa: E402
from discrel.encoders.tuning_task import TuningTask  # noqa: E402

WORDS = ["so", "but", "rain", "sun", "wind", "fell", "rose", "the", ",", "."]
CLOSE = {"atol": 0.06 if encoders.IN_BFLOAT16 else 0.005}


@pytest.fixture(scope="module", params=["bert", "roberta", "xlm-roberta"])
def folder(request, tmp_path_factory):
    path = tmp_path_factory.mktemp(request.param)
    tokens = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    transformers.BertTokenizer({token: at for at, token in enumerate(tokens)}).save_pretrained(path)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 6, "num_attention_heads": 4}
    config = transformers.AutoConfig.for_model(
        request.param, vocab_size=len(tokens), pad_token_id=1, initializer_range=0.1, **sizes
    )
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(path)
    return str(path)


def weather(size, origin="artificial"):
    """The relation is the one word of the weather in the left span."""
    rng = np.random.default_rng(size)
    relation = rng.choice(["rain", "sun"], size)

    def filler():
        return " ".join(rng.choice(["the", "fell", "rose"], rng.integers(1, 6)))

    spans = {"left": [f"{word} {filler()}" for word in relation], "right": [filler() for _ in relation]}
    return pd.DataFrame(spans).assign(
        relation=relation, inter_sentential=rng.random(size) < 0.5, origin=origin
    )


def test_a_folder_that_would_give_meaningless_vectors_is_refused(folder, tmp_path):
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    model.save_pretrained(tmp_path)
    with pytest.raises(DiscrelError, match=r"Cannot load the encoder.*tokenizer"):
        encoders.Encoder(str(tmp_path))
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(tmp_path)
    assert encoders.Encoder(str(tmp_path)).has_head
    (tmp_path / "model.safetensors").unlink()
    wrapped = {f"wrapper.{name}": each for name, each in model.state_dict().items()}
    torch.save(wrapped, tmp_path / "pytorch_model.bin")
    with pytest.raises(DiscrelError, match="saved inside a wrapper"):
        encoders.Encoder(str(tmp_path))


def test_a_prompt_has_one_mask_between_the_spans(folder):
    tokenizer = encoders.load_encoder(folder).tokenizer
    examples = pd.DataFrame(
        {
            "left": ["rain fell", "[MASK] fell", "the " * 99 + "sun"],
            "right": ["Wind rose", "Wind [SEP]", "wind " + "rose " * 99],
            "inter_sentential": [True, False, False],
        }
    )
    *texts, long = (tokenizer.convert_ids_to_tokens(each.ids) for each in prompts(examples, tokenizer))
    assert [" ".join(text) for text in texts] == [
        "[CLS] rain fell . [MASK] , wind rose . [SEP]",
        "[CLS] [UNK] fell , [MASK] wind [UNK] . [SEP]",
    ]
    assert (len(long), long[MOST_TOKENS - 1 :][:4]) == (2 * MOST_TOKENS + 3, ["sun", ",", "[MASK]", "wind"])


def test_features_and_word_scores_are_the_librarys(folder):
    examples, encoder = weather(30, "natural"), encoders.load_encoder(folder)
    reference = transformers.AutoModelForMaskedLM.from_pretrained(folder).requires_grad_(False)
    last = np.array([each.at_mask[-1] for each in pooling.hidden_states(examples, encoder)])
    found = zip(encoder_features(examples, folder), encoder.word_scores(last, ["so", "but"]), strict=True)
    for prompt, (vector, scores) in zip(prompts(examples, encoder.tokenizer), found, strict=True):
        output = reference(torch.tensor([prompt.ids]), output_hidden_states=True)
        expected = torch.cat([state[0, prompt.mask] for state in output.hidden_states[2:6]])
        np.testing.assert_allclose(vector, expected, **CLOSE)
        np.testing.assert_allclose(scores, output.logits[0, prompt.mask, 5:7].log_softmax(dim=0), **CLOSE)


def test_vectors_are_cached(folder, monkeypatch):
    first = encoder_features(weather(31), folder)
    monkeypatch.delattr(encoders.Encoder, "hidden_states")
    np.testing.assert_array_equal(encoder_features(weather(31), folder), first)


def test_tuning_at_a_rate_of_zero_gives_the_frozen_vectors(folder):
    encoder, mined = encoders.load_encoder(folder), weather(70)
    read = pooling.hidden_states(mined, encoder)
    tuned = tune(encoder, TuningTask.of(mined), read, read, rate=0)
    np.testing.assert_allclose(tuned.vectors, encoder_features(mined, folder), **CLOSE)


def test_a_task_is_learnt_and_its_control_is_not(folder):
    encoder, mined = encoders.load_encoder(folder), weather(2_500)
    read, task = pooling.hidden_states(mined, encoder), TuningTask.of(mined)
    before = [each.clone() for each in encoder.model.parameters()]
    taught, control = (tune(encoder, each, read, read[:5], 3e-3) for each in (task, task.shuffled(0)))
    assert taught.hits[-500:].mean() > 0.9
    assert control.hits[-500:].mean() == pytest.approx(0.5, abs=0.08)
    assert all(map(torch.equal, before, encoder.model.parameters()))
    # The natural examples take no part: asking for others changes nothing.
    others = tune(encoder, task, read, read[3:9], 3e-3)
    np.testing.assert_allclose(others.vectors[:2], taught.vectors[3:], **CLOSE)


def test_the_trials_never_read_the_held_out_documents(folder):
    trials, test = (Encoded("sample", 0, "en", folder, 50, training_only=only) for only in (True, False))
    held_out = {*test.natural["doc"].iloc[test.held_out]}
    assert held_out == {*natural_examples("en", "sample")["doc"]} - {*trials.natural["doc"]} != set()
    assert len(trials.blocks[FROZEN]) == len(trials.natural)
    for fold in test.probe_protocol().folds:
        assert {*test.natural["doc"].iloc[fold.test]} == held_out
        assert not held_out & {*test.natural["doc"].iloc[fold.train]}


def test_fewer_short_examples_are_the_start_of_more_with_the_relations_in_turn():
    few, many = (short_examples("en", "sample", size) for size in (50, 200))
    assert list(few["id"]) == list(many["id"][:50])
    assert {*few["relation"].value_counts()} == {10}


def test_an_encoder_that_cannot_be_used_is_named(tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path)
    with pytest.raises(DiscrelError, match=r"Cannot load the encoder .* a gpt2 model"):
        encoders.load_encoder(str(tmp_path))
