"""An encoder's lower layers, run quickly on one pair at a time: by ONNX Runtime, or by PyTorch on a GPU."""

import json
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from discrel.encoders import has_encoders
from discrel.encoders.graph import EncoderGraph
from discrel.encoders.hub import locate_encoder
from discrel.encoders.prompts import Prompt, Vocabulary

Vectors = NDArray[np.float32]


class LowerLayers(Protocol):
    """The first layers of an encoder."""

    vocabulary: Vocabulary

    def at_mask(self, prompt: Prompt) -> Vectors:
        """Return each layer's output at the mask: (layer, unit). Several masks stand side by side."""


class QuantisedLayers:
    """The first `depth` layers of a RoBERTa or XLM-RoBERTa encoder, on the CPU and without PyTorch.

    Each call uses one core, and several threads may call at once. `EncoderGraph` explains `outliers`.
    """

    def __init__(self, folder: Path, depth: int, outliers: Sequence[int]) -> None:
        settings = json.loads((folder / "config.json").read_bytes())
        self.vocabulary = _vocabulary(Tokenizer.from_file(str(folder / "tokenizer.json")))
        stored = safe_open(folder / "model.safetensors", "numpy")

        def weights(name: str) -> Vectors:
            return stored.get_tensor(f"roberta.{name}")

        # A multilingual table of words takes 770 MB, so only the rows that occur are read from the file.
        self._words = stored.get_slice("roberta.embeddings.word_embeddings.weight")
        # RoBERTa numbers its positions from just after the padding token, and has one type of token.
        positions = weights("embeddings.position_embeddings.weight")[settings["pad_token_id"] + 1 :]
        self._positions = positions + weights("embeddings.token_type_embeddings.weight")[0]

        graph = EncoderGraph(
            weights, depth, settings["num_attention_heads"], settings["layer_norm_eps"], outliers
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            graph.model().SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def at_mask(self, prompt: Prompt) -> Vectors:
        """Return each layer's output at the mask: (layer, unit). Several masks stand side by side."""
        words = np.vstack([self._words[token : token + 1] for token in prompt.ids])
        embeddings = words + self._positions[: len(words)]
        inputs = {"embeddings": embeddings[np.newaxis], "masks": np.array(prompt.masks, np.int64)}
        *lower_layers, last_layer = self._session.run(None, inputs)
        return np.array([tokens[0, prompt.masks].ravel() for tokens in lower_layers] + [last_layer.ravel()])


class TorchLayers:
    """The same layers in floating point, on the device that PyTorch chooses."""

    def __init__(self, name: str, revision: str | None, depth: int) -> None:
        from discrel.encoders.encoder import load_encoder

        self._encoder = load_encoder(name, revision)
        self._depth = depth
        self.vocabulary = self._encoder.vocabulary

    def at_mask(self, prompt: Prompt) -> Vectors:
        """Return each layer's output at the mask: (layer, unit). Several masks stand side by side."""
        states = self._encoder.hidden_states([prompt], self._depth)
        return states[1:, 0, prompt.masks].flatten(1).float().cpu().numpy()


@cache
def load_layers(name: str, revision: str | None, depth: int, outliers: tuple[int, ...]) -> LowerLayers:
    """Load an encoder's first layers once for this process, on a GPU if PyTorch has one."""
    if _has_gpu():
        return TorchLayers(name, revision, depth)
    return QuantisedLayers(locate_encoder(name, revision).folder, depth, outliers)


def _has_gpu() -> bool:
    # Importing PyTorch takes seconds, so a machine with no NVIDIA driver is spared that.
    if not shutil.which("nvidia-smi") or not has_encoders():
        return False
    import torch

    return torch.cuda.is_available()


def _vocabulary(tokenizer: Tokenizer) -> Vocabulary:
    def encode(texts: list[str]) -> list[list[int]]:
        return [tokenizer.encode(text, add_special_tokens=False).ids for text in texts]

    ids = {token.content: token_id for token_id, token in tokenizer.get_added_tokens_decoder().items()}
    return Vocabulary(
        encode,
        cls=ids["<s>"],
        sep=ids["</s>"],
        mask=ids["<mask>"],
        unknown=ids["<unk>"],
        special=frozenset(ids.values()),
    )
