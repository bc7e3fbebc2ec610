"""Every layer's output at the mask for any pairs, cached pair by pair so that no pair is encoded twice."""

import hashlib
import random
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.cache import cache_folder, key
from discrel.encoders.encoder import DEVICE, Encoder
from discrel.encoders.hub import locate_encoder
from discrel.encoders.prompts import Prompt, prompts
from discrel.encoders.quantised import LowerLayers, QuantisedLayers, TorchLayers
from discrel.encoders.row_store import RowStore
from discrel.parallel import spread
from discrel.text.spans import spans_of

# An interrupted run loses at most this many pairs for each core.
PAIRS_IN_A_TASK = 25
OUTLIERS = 16
# An encoder's outlier units are the same in any text, so a few pairs show them.
WRITTEN_PAIRS = pd.DataFrame(
    [
        ("The ferry stayed in port", "A gale had been forecast", True),
        ("The company rehearsed all winter", "The hall stayed empty on the first night", True),
        ("Some birds cannot fly", "The kiwi has wings of five centimetres", True),
        ("The mayor closed the bridge on Monday", "The river had flooded", False),
    ],
    columns=["left", "right", "inter_sentential"],
)


def mask_outputs(
    pairs: pd.DataFrame, encoder: Encoder, *, depth: int | None = None, width: int = 1
) -> NDArray[np.float16]:
    """Return each pair's outputs at the mask.

    Each pair is encoded by itself, so its outputs do not depend on the others. RoBERTa and XLM-RoBERTa run
    in 8-bit arithmetic on a CPU.

    Parameters
    ----------
    pairs : pandas.DataFrame
        It has `left`, `right` and `inter_sentential`. The spans are normalised, unless it is an examples
        table.
    encoder : Encoder
        From `load_encoder`. Its `word_scores` turns the last layer's outputs into log-probabilities.
    depth : int, optional
        How many layers to compute, by default all. Mined examples need no more than `encoder.used.stop`.
    width : int
        How many masks stand in a row. Their units come side by side.

    Returns
    -------
    numpy.ndarray
        Its axes are the pair, the layer and the unit.
    """
    depth = depth or len(encoder.layers)
    shape = (len(pairs), depth, width * encoder.model.config.hidden_size)
    if pairs.empty:
        return np.empty(shape, np.float16)
    spans = spans_of(pairs).assign(inter_sentential=pairs["inter_sentential"])
    all_prompts = prompts(spans, encoder.vocabulary, width)
    names = [_name(prompt) for prompt in all_prompts]

    layers = _layers(encoder, depth)
    store = RowStore(cache_folder() / "mask-outputs" / f"{_fingerprint(encoder, layers)}.sqlite")
    distinct = list(dict(zip(names, all_prompts, strict=True)).values())
    tasks = [distinct[start : start + PAIRS_IN_A_TASK] for start in range(0, len(distinct), PAIRS_IN_A_TASK)]
    # Two processes that want the same pairs at once then share the work, and do not both do all of it.
    random.SystemRandom().shuffle(tasks)

    rows: dict[bytes, bytes] = {}
    for found in spread(partial(_outputs, layers, store), tasks, "Encoding", threads=True):
        rows |= found
    return np.frombuffer(bytearray().join(rows[name] for name in names), np.float16).reshape(shape)


def _outputs(layers: LowerLayers, store: RowStore, task: Sequence[Prompt]) -> dict[bytes, bytes]:
    """Read some prompts' outputs from the store, and add those that it lacks."""
    by_name = {_name(prompt): prompt for prompt in task}
    stored = store.read(list(by_name))
    computed = {name: _encode(layers, prompt) for name, prompt in by_name.items() if name not in stored}
    if computed:
        store.write(computed)
    return stored | computed


def _encode(layers: LowerLayers, prompt: Prompt) -> bytes:
    return layers.at_mask(prompt).astype(np.float16).tobytes()


def _name(prompt: Prompt) -> bytes:
    return hashlib.blake2b(np.array(prompt.ids, np.int32).tobytes(), digest_size=16).digest()


def _fingerprint(encoder: Encoder, layers: LowerLayers) -> str | None:
    """Name an encoder's outputs by its weights, and by what its layers make of one fixed row of tokens.

    A change of code, library or processor then starts a new store just if it changes the arithmetic.
    """
    vocabulary = encoder.vocabulary
    ids = vocabulary.encode(["The ferry stayed in port. A gale had been forecast."])[0]
    probe = Prompt([vocabulary.cls, *ids, vocabulary.mask, *ids, vocabulary.sep], len(ids) + 1)
    return key(encoder.digest, _encode(layers, probe))


@cache
def _layers(encoder: Encoder, depth: int) -> LowerLayers:
    """Return the encoder's first layers, in 8-bit arithmetic if `QuantisedLayers` can read its files."""
    folder = locate_encoder(encoder.name, encoder.revision).folder
    is_roberta = encoder.model.config.model_type in ("roberta", "xlm-roberta") and encoder.has_head
    has_files = all((folder / file).exists() for file in ("model.safetensors", "tokenizer.json"))
    if is_roberta and has_files and DEVICE.type == "cpu":
        return QuantisedLayers(folder, depth, _outliers(encoder))
    return TorchLayers(encoder.name, encoder.revision, depth)


@cache
def _outliers(encoder: Encoder) -> list[int]:
    """Return the hidden units with the largest mean size, over all the layers' inputs."""
    sizes = []
    for prompt in prompts(WRITTEN_PAIRS, encoder.vocabulary):
        states = encoder.hidden_states([prompt], len(encoder.layers))
        sizes.append(states.abs().mean(dim=(0, 1, 2)).float().numpy())
    return sorted(np.argsort(np.mean(sizes, axis=0))[-OUTLIERS:].tolist())
