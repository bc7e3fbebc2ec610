"""The encoders, on small random models in a folder, against the Transformers library's own forward pass."""

import shutil
import socket
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from discrel import DiscrelError
from discrel.datasets import choose_data
from discrel.datasets.short_examples import short_mined
from discrel.evaluation import HeldOutSplit
from discrel.profiles import PROFILES

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.extended

from discrel.encoders import encoder as encoders  # noqa: E402
from discrel.encoders import hub, pooling  # noqa: E402
from discrel.encoders.features import at_mask, encoder_features  # noqa: E402
from discrel.encoders.prompts import MOST_TOKENS, prompts  # noqa: E402
from discrel.encoders.tuning import tune  # noqa: E402
from discrel.encoders.tuning_task import TuningTask  # noqa: E402
from discrel.encoders.whole_tuning import shuffled_batches, tune_whole  # noqa: E402
from discrel.studies.encoders import FROZEN, TUNED, EncodedExamples  # noqa: E402

WORDS = ["so", "but", "rain", "sun", "wind", "fell", "rose", "the", ",", "."]
CLOSE = {"atol": 0.005}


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
    encoder = encoders.load_encoder(folder)
    examples = pd.DataFrame(
        {
            "left": ["rain fell", "[MASK] fell", "the " * 99 + "sun"],
            "right": ["Wind rose", "Wind [SEP]", "wind " + "rose " * 99],
            "inter_sentential": [True, False, False],
        }
    )
    *texts, long = (
        encoder.tokenizer.convert_ids_to_tokens(each.ids) for each in prompts(examples, encoder.vocabulary)
    )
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
    for prompt, (vector, scores) in zip(prompts(examples, encoder.vocabulary), found, strict=True):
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


def test_each_repeat_tunes_on_its_own_sample(folder):
    corpus, pool = choose_data("en", "sample")
    study = EncodedExamples(corpus, pool, PROFILES["sample"], 0, folder, 280)
    vectors = []
    for repeat in (0, 1, 0):
        study.tune_on_sample(repeat, rate=1e-2)
        vectors.append(study.blocks[TUNED])
    assert study.sample_size == 70
    assert np.array_equal(vectors[0], vectors[2])
    assert not np.allclose(vectors[0], vectors[1])


def test_whole_tuning_teaches_a_copy_each_relations_word():
    # A random model would need many more examples.
    encoder = encoders.load_encoder("google/bert_uncased_L-2_H-128_A-2")
    words = {"rain": "so", "sun": "but"}
    before = [each.clone() for each in encoder.model.parameters()]
    tuned = tune_whole(encoder, weather(1_500), words, rate=1e-3)
    assert tuned.hits[:100].mean() < 0.7
    assert tuned.hits[-300:].mean() > 0.9
    assert all(map(torch.equal, before, encoder.model.parameters()))

    unseen = weather(40, "natural")
    last = np.array([each.at_mask[-1] for each in pooling.hidden_states(unseen, tuned.encoder)])
    called = np.take(list(words), tuned.encoder.word_scores(last, list(words.values())).argmax(axis=1))
    assert (called == unseen["relation"]).mean() > 0.9


def test_an_epochs_batches_hold_each_row_once_and_little_padding():
    lengths = np.random.default_rng(0).integers(5, 100, 3_000)
    batches = shuffled_batches(lengths, 16, np.random.default_rng(1))
    assert sorted(np.concatenate(batches)) == list(range(3_000))
    assert sum(len(rows) * lengths[rows].max() for rows in batches) < 1.05 * lengths.sum()


def test_training_never_reads_the_held_out_documents(folder):
    corpus, pool = choose_data("en", "sample")
    test = EncodedExamples(corpus, pool, PROFILES["sample"], 0, folder, 50)
    held_out = {*test.natural["doc"].iloc[test.held_out]}
    assert held_out == {*corpus.examples()["doc"]} - {*corpus.training_documents(corpus)} != set()
    assert len(test.blocks[FROZEN]) == len(test.natural)
    half = {relation: count // 2 for relation, count in test.language.study["draw"].items()}
    folds = HeldOutSplit(test.held_out, half, 2, 0).split(test.natural)
    assert len(folds) == 2
    for fold in folds:
        assert {*test.natural["doc"].iloc[fold.test]} == held_out
        assert not held_out & {*test.natural["doc"].iloc[fold.train]}


def test_fewer_short_examples_are_the_start_of_more_with_the_relations_in_turn():
    corpus, pool = choose_data("en", "sample")
    few, many = (short_mined(pool.examples(corpus), size, seed=0) for size in (50, 200))
    assert list(few["id"]) == list(many["id"][:50])
    assert {*few["relation"].value_counts()} == {10}


def test_an_encoder_that_cannot_be_used_is_named(tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path)
    with pytest.raises(DiscrelError, match=r"Cannot load the encoder .* a gpt2 model"):
        encoders.load_encoder(str(tmp_path))


def test_the_digest_covers_every_weight(folder, tmp_path):
    """A merged LoRA changes only some attention matrices."""
    original = encoders.Encoder(folder)
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(tmp_path)
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder).requires_grad_(False)
    model.save_pretrained(tmp_path)
    copy = encoders.Encoder(str(tmp_path))
    assert (copy.digest, copy.version, copy.revision) == (original.digest, original.version, None)

    model.base_model.encoder.layer[3].attention.self.query.weight[5, 7] += 1e-6
    model.save_pretrained(tmp_path)
    tuned = encoders.Encoder(str(tmp_path))
    assert tuned.digest != original.digest
    assert tuned.version != original.version

    digests = {encoders._weights_digest(model)}
    for weights in model.parameters():
        weights.view(-1)[-1] += 1e-3
        digests.add(encoders._weights_digest(model))
    assert len(digests) == len(list(model.parameters())) + 1


def test_bfloat16_keeps_the_digest_and_nearly_the_vectors(folder, monkeypatch):
    monkeypatch.setattr(encoders, "HAS_BFLOAT16", True)
    exact = encoders.Encoder(folder)
    monkeypatch.setattr(encoders, "FEWEST_UNITS_FOR_BFLOAT16", 0)
    rounded = encoders.Encoder(folder)
    assert (exact.in_bfloat16, rounded.in_bfloat16) == (False, True)
    assert rounded.digest == exact.digest
    assert rounded.version != exact.version

    mined = weather(20)
    expected = at_mask(pooling.hidden_states(mined, exact), exact.used)
    read = pooling.hidden_states(mined, rounded)
    assert 0 < np.abs(at_mask(read, rounded.used) - expected).max() < 0.06
    tuned = tune(rounded, TuningTask.of(mined), read, read, rate=0)
    np.testing.assert_allclose(tuned.vectors, expected, atol=0.06)


def test_the_digest_leaves_out_a_head_that_was_not_saved(folder, tmp_path):
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(tmp_path)
    transformers.AutoModel.from_pretrained(folder).save_pretrained(tmp_path)
    first, second = encoders.Encoder(str(tmp_path)), encoders.Encoder(str(tmp_path))
    assert not first.has_head
    assert first.digest == second.digest


def save_camembert(path, tokens_lacking):
    """As in the real one, the tokenizer's last token is a special one that the vocabulary does not list."""
    pieces = ["<s>NOTUSED", "<pad>", "</s>NOTUSED", "<unk>", "<s>", "</s>", "<mask>", ",", "."]
    pieces += [f"▁{word}" for word in WORDS]
    tokenizer = transformers.CamembertTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    assert tokenizer.convert_ids_to_tokens(len(tokenizer) - 1) == "<unk>NOTUSED"
    tokenizer.save_pretrained(path)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.CamembertConfig(vocab_size=len(tokenizer) - tokens_lacking, **sizes)
    transformers.CamembertForMaskedLM(config).save_pretrained(path)
    return str(path)


def test_camemberts_tokenizer_may_have_a_token_more_than_its_model(tmp_path):
    examples = weather(2).assign(left=["rain fell", "rain <unk>NOTUSED"])
    vectors = encoder_features(examples, save_camembert(tmp_path, tokens_lacking=1))
    assert vectors.shape == (2, 8)
    assert np.isfinite(vectors).all()


def test_a_tokenizer_with_a_word_that_the_model_lacks_is_refused(tmp_path):
    with pytest.raises(DiscrelError, match="another model's"):
        encoders.Encoder(save_camembert(tmp_path, tokens_lacking=2))


OLD_COMMIT, NEW_COMMIT = "a" * 40, "b" * 40


@pytest.fixture
def snapshots(tmp_path, monkeypatch):
    """The snapshots of `some/encoder` in an empty cache of the hub, on a machine with no network."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    for name in ("getaddrinfo", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("The network was tried."))
    repository = tmp_path / "models--some--encoder"
    (repository / "refs").mkdir(parents=True)
    (repository / "refs" / "main").write_text(NEW_COMMIT)
    return repository / "snapshots"


def test_a_cached_encoder_loads_at_its_revision_without_the_network(folder, snapshots):
    shutil.copytree(folder, snapshots / OLD_COMMIT)
    save_camembert(snapshots / NEW_COMMIT, tokens_lacking=0)
    old, new = encoders.load_encoder("some/encoder", OLD_COMMIT), encoders.load_encoder("some/encoder")
    assert (old.revision, new.revision) == (OLD_COMMIT, NEW_COMMIT)
    assert encoders.load_encoder(folder).digest == old.digest != new.digest
    assert encoders.load_encoder("some/encoder", NEW_COMMIT) is new


@pytest.mark.parametrize("weights", ["model.safetensors", "pytorch_model.bin"])
def test_an_unfinished_download_is_completed_with_one_format_of_weights(weights, snapshots, monkeypatch):
    snapshot = snapshots / NEW_COMMIT
    on_the_hub = {"config.json", "vocab.txt", "tf_model.h5", "pytorch_model.bin", weights}

    def download(name, revision, allow_patterns):
        for file in on_the_hub.intersection(allow_patterns):
            (snapshot / file).touch()
        return str(snapshot)

    snapshot.mkdir(parents=True)
    (snapshot / "config.json").touch()
    monkeypatch.setattr(hub, "snapshot_download", download)
    assert hub.locate_encoder("some/encoder") == (snapshot, NEW_COMMIT)
    assert {path.name for path in snapshot.iterdir()} == {"config.json", "vocab.txt", weights}


def test_a_missing_encoder_is_named(snapshots, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    for name in ("some/encoder", "./no/such/folder"):
        with pytest.raises(DiscrelError, match=f"Cannot load the encoder {name}: it is no folder"):
            encoders.load_encoder(name)


def test_finding_an_encoder_imports_neither_torch_nor_transformers():
    script = (
        "import sys, discrel.encoders.hub, discrel.encoders.prompts\n"
        "assert not {'torch', 'transformers'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
