"""A pretrained masked language model, from the Hugging Face hub or a folder."""

from collections.abc import Sequence
from functools import cache as once
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from discrel import cache
from discrel.encoders.prompts import Prompt
from discrel.errors import DiscrelError

ARCHITECTURES = ("bert", "camembert", "roberta", "xlm-roberta")
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Products in bfloat16 are several times as fast where the processor has it, and far slower elsewhere.
IN_BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if torch.cuda.is_available()
    else bool(torch.cpu.get_capabilities().get("avx512_bf16"))
)


def mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=IN_BFLOAT16)


class Encoder:
    """`layers` are its Transformer layers, and `version` is a digest of its weights and precision.

    The top sixth of the layers is busy with the masked word itself. `used` numbers the four below it.
    """

    def __init__(self, name: str) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            if (kind := transformers.AutoConfig.from_pretrained(name).model_type) not in ARCHITECTURES:
                raise ValueError(f"it is a {kind} model, not one of {', '.join(ARCHITECTURES)}.")
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self.model, loaded = transformers.AutoModelForMaskedLM.from_pretrained(
                name, dtype=torch.float32, output_loading_info=True
            )
            # Transformers fills in what a folder lacks: an empty vocabulary, and random weights.
            if len(self.tokenizer) <= len(self.tokenizer.all_special_ids) + 1:
                raise ValueError("it has no tokenizer. Save one into the folder, with save_pretrained.")
            if len(self.tokenizer) > self.model.config.vocab_size:
                raise ValueError("its tokenizer has more tokens than its model, and so is another model's.")
            if lacking := [
                name for name in loaded["missing_keys"] if name.startswith(self.model.base_model_prefix)
            ]:
                raise ValueError(
                    f"it lacks {len(lacking)} weights, such as {min(lacking)}. If it was saved inside a "
                    "wrapper, save the encoder itself."
                )
        except (OSError, ValueError, RuntimeError) as error:
            raise DiscrelError(f"Cannot load the encoder {name}: {error}") from error
        self.name, self.has_head = name, not loaded["missing_keys"]
        base = self.model.requires_grad_(False).base_model
        weights = (each.flatten()[::997].numpy().tobytes() for each in base.parameters())
        self.version = cache.key(*weights, IN_BFLOAT16)
        self.model.to(DEVICE)
        self.layers = base.encoder.layer
        for part in self.layers.modules():
            if IN_BFLOAT16 and isinstance(part, torch.nn.Linear):
                part.bfloat16()
        depth = len(self.layers) - len(self.layers) // 6
        self.used = range(max(depth - 4, 0), depth)

    def hidden_states(self, prompts: Sequence[Prompt], depth: int) -> torch.Tensor:
        """The embeddings and the first `depth` layers' outputs, padded: (layer, example, token, unit)."""
        pad = self.tokenizer.pad_token_id
        ids = pad_sequence([torch.tensor(each.ids) for each in prompts], True, pad).to(DEVICE)
        unseen = torch.where(ids == pad, -torch.inf, 0)[:, None, None].expand(-1, 1, ids.shape[1], -1)
        states = [self.model.base_model.embeddings(ids)]
        with mixed_precision():
            for layer in self.layers[:depth]:
                states.append(layer(states[-1], unseen))
        return torch.stack(states)

    def word_scores(self, last_states: NDArray[Any], words: Sequence[str]) -> NDArray[np.float32]:
        """Each word's log-probability at the mask, among these. A longer word goes by its first piece."""
        if not self.has_head:
            raise DiscrelError(f"{self.name} was saved without the head that predicts masked words.")
        (head,) = (part for part in self.model.children() if part is not self.model.base_model)
        spaced = [f" {word}" for word in words]
        pieces = [ids[0] for ids in self.tokenizer(spaced, add_special_tokens=False)["input_ids"]]
        batches = torch.tensor(last_states, dtype=torch.float32, device=DEVICE).split(100)
        return torch.cat([head(batch)[:, pieces] for batch in batches]).log_softmax(dim=1).cpu().numpy()


@once
def load_encoder(name: str) -> Encoder:
    return Encoder(name)
