"""A pretrained masked language model, from the Hugging Face hub or a folder."""

import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from discrel.encoders.hub import EncoderFiles, locate_encoder
from discrel.encoders.prompts import Prompt, Vocabulary
from discrel.errors import DiscrelError

ARCHITECTURES = ("bert", "camembert", "roberta", "xlm-roberta")
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Products in bfloat16 are several times as fast where the processor has it, and far slower elsewhere.
HAS_BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if torch.cuda.is_available()
    else bool(torch.cpu.get_capabilities().get("avx512_bf16"))
)
# A narrower encoder is quick anyway. In float32, it gives the sample's results on every processor.
FEWEST_UNITS_FOR_BFLOAT16 = 256
# The head scores the whole vocabulary for each row, which takes much memory.
HEAD_BATCH = 100


class Encoder:
    """A frozen masked language model with its tokenizer. `load_encoder` shares one among its callers.

    Attributes
    ----------
    name : str
        Its name on the hub, or its folder.
    revision : str or None
        Its commit on the hub. A folder has none.
    vocabulary : Vocabulary
        What `prompts` needs of its tokenizer.
    has_head : bool
        Whether it was saved with the head that predicts masked words.
    digest : str
        A digest of all its weights, which is the same on every processor.
    in_bfloat16 : bool
        Whether its products use bfloat16.
    version : str
        The digest and the precision, which together decide its vectors.
    layers : torch.nn.ModuleList
        Its Transformer layers.
    used : range
        The four layers that give the features. They lie below the top sixth, which is busy with the
        masked word itself.
    """

    def __init__(self, name: str, revision: str | None = None) -> None:
        files = locate_encoder(name, revision)
        try:
            self.tokenizer, self.model, self.has_head = _read(files.folder)
        except (OSError, ValueError, RuntimeError) as error:
            raise DiscrelError(f"Cannot load the encoder {name}: {error}") from error
        self.name = name
        self.vocabulary = _vocabulary(self.tokenizer)
        self.revision = files.revision
        self.model.requires_grad_(False)

        # A head that was not saved has random weights. The digest is taken before any rounding.
        self.digest = _weights_digest(self.model if self.has_head else self.model.base_model)
        self.in_bfloat16 = HAS_BFLOAT16 and self.model.config.hidden_size >= FEWEST_UNITS_FOR_BFLOAT16
        self.version = f"{self.digest} in {'bfloat16' if self.in_bfloat16 else 'float32'}"

        torch.nn.Module.to(self.model, DEVICE)
        self.embeddings = self.model.base_model.get_submodule("embeddings")
        self.layers = torch.nn.ModuleList(self.model.base_model.get_submodule("encoder.layer").children())
        for part in self.layers.modules():
            if self.in_bfloat16 and isinstance(part, torch.nn.Linear):
                part.bfloat16()
        depth = len(self.layers) - len(self.layers) // 6
        self.used = range(max(depth - 4, 0), depth)

    def mixed_precision(self) -> torch.autocast:
        """Return a context in which products use this encoder's precision."""
        return torch.autocast(DEVICE.type, torch.bfloat16, enabled=self.in_bfloat16)

    def hidden_states(self, prompts: Sequence[Prompt], depth: int) -> torch.Tensor:
        """Return the embeddings and the first `depth` layers' outputs: (layer, example, token, unit)."""
        pad = self.tokenizer.pad_token_id
        rows = [torch.tensor(prompt.ids) for prompt in prompts]
        ids = pad_sequence(rows, batch_first=True, padding_value=pad).to(DEVICE)
        # Added to the attention scores, so that no token attends to the padding.
        attention_mask = torch.where(ids == pad, -torch.inf, 0)[:, None, None]
        attention_mask = attention_mask.expand(-1, 1, ids.shape[1], -1)
        states = [self.embeddings(ids)]
        with self.mixed_precision():
            for layer in self.layers[:depth]:
                states.append(layer(states[-1], attention_mask))
        return torch.stack(states)

    def word_scores(self, last_states: NDArray[np.floating], words: Sequence[str]) -> NDArray[np.float32]:
        """Return each word's log-probability at the mask, among these words.

        A word of several tokens is scored by its first.
        """
        if not self.has_head:
            raise DiscrelError(f"{self.name} was saved without the head that predicts masked words.")
        head = word_head(self.model)
        first_tokens = self.first_tokens(words)
        states = torch.tensor(last_states, dtype=torch.float32, device=DEVICE)
        scores = torch.cat([head(batch)[:, first_tokens] for batch in states.split(HEAD_BATCH)])
        return scores.log_softmax(dim=1).cpu().numpy()

    def first_tokens(self, words: Sequence[str]) -> list[int]:
        """Return the id of each word's first token, as it is written after a space."""
        return [ids[0] for ids in self.vocabulary.encode([f" {word}" for word in words])]


def word_head(model: PreTrainedModel) -> torch.nn.Module:
    """Return the head that predicts masked words. Each architecture has another name for it."""
    return next(part for part in model.children() if part is not model.base_model)


_loaded: dict[tuple[str, EncoderFiles], Encoder] = {}


def load_encoder(name: str, revision: str | None = None) -> Encoder:
    """Load an encoder from the hub or a folder, once for each process.

    `revision` is a commit, a tag or a branch on the hub. The default is the main branch, as cached.
    """
    # A commit and the branch that points to it are the same encoder.
    identity = (name, locate_encoder(name, revision))
    if identity not in _loaded:
        _loaded[identity] = Encoder(name, revision)
    return _loaded[identity]


def _read(folder: Path) -> tuple[PreTrainedTokenizerBase, PreTrainedModel, bool]:
    """Return a folder's tokenizer and model, and whether the model has its head.

    Transformers fills in what a folder lacks, with an empty vocabulary or random weights. That is refused.
    """
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = transformers.AutoConfig.from_pretrained(folder)
    if config.model_type not in ARCHITECTURES:
        raise ValueError(f"it is a {config.model_type} model, not one of {', '.join(ARCHITECTURES)}.")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    _check_tokenizer(tokenizer, config.vocab_size)
    model, report = transformers.AutoModelForMaskedLM.from_pretrained(
        folder, dtype=torch.float32, output_loading_info=True
    )
    lacking = [name for name in report["missing_keys"] if name.startswith(model.base_model_prefix)]
    if lacking:
        raise ValueError(
            f"it lacks {len(lacking)} weights, such as {min(lacking)}. If it was saved inside a "
            "wrapper, save the encoder itself."
        )
    return tokenizer, model, not report["missing_keys"]


def _vocabulary(tokenizer: PreTrainedTokenizerBase) -> Vocabulary:
    def encode(texts: list[str]) -> list[list[int]]:
        return tokenizer(texts, add_special_tokens=False)["input_ids"]

    added = {token_id for token_id, token in tokenizer.added_tokens_decoder.items() if token.special}
    return Vocabulary(
        encode,
        cls=tokenizer.cls_token_id,
        sep=tokenizer.sep_token_id,
        mask=tokenizer.mask_token_id,
        unknown=tokenizer.unk_token_id,
        special=frozenset(added.union(tokenizer.all_special_ids)),
    )


def _check_tokenizer(tokenizer: PreTrainedTokenizerBase, vocabulary_size: int) -> None:
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise ValueError("it has no tokenizer. Save one into the folder, with save_pretrained.")
    # CamemBERT's tokenizer ends in a special token that its model lacks, and that no prompt can hold.
    in_prompts = {
        tokenizer.cls_token_id,
        tokenizer.sep_token_id,
        tokenizer.mask_token_id,
        tokenizer.pad_token_id,
        tokenizer.unk_token_id,
    }
    unused = _vocabulary(tokenizer).special - in_prompts
    if not unused.issuperset(range(vocabulary_size, len(tokenizer))):
        raise ValueError("its tokenizer has more tokens than its model, and so is another model's.")


def _weights_digest(model: torch.nn.Module) -> str:
    """Digest every weight. A checksum for each tensor is quick on any processor, which SHA-256 is not."""
    checksums = {}
    for name, weights in model.named_parameters():
        checksums[name] = zlib.crc32(weights.contiguous().numpy().data)
    return hashlib.sha256(repr(sorted(checksums.items())).encode()).hexdigest()[:20]
