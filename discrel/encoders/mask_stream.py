"""Some layers of an encoder, run for the mask token alone over the other tokens' frozen states.

Untrained, it gives the encoder's own vectors. Training it costs one token for each example, not forty.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn


class MaskStream(nn.Module):
    """A trainable copy of `layers`, which are laid out as BERT's."""

    def __init__(self, layers: Iterable[nn.Module]) -> None:
        super().__init__()
        # Without dropout: one epoch needs none, and the result then depends on no global generator.
        self.layers = deepcopy(nn.ModuleList(layers)).float().requires_grad_().eval()

    def forward(self, inputs: Tensor, padding: Tensor, mask: Tensor) -> Tensor:
        """From frozen inputs (layer, example, token, unit) to the mask's outputs (example, layer, unit)."""
        state = inputs[0, torch.arange(len(mask)), mask]
        states = []
        layer: Any
        for layer, tokens in zip(self.layers, inputs, strict=True):
            state = layer.attention.output(_attend(layer.attention.self, state, tokens, padding), state)
            state = layer.output(layer.intermediate(state), state)
            states.append(state)
        return torch.stack(states, dim=1)


def _attend(attention: Any, state: Tensor, tokens: Tensor, padding: Tensor) -> Tensor:
    """With one query, keys and values need no computing: their matrices apply to it and to its result."""
    heads, size = attention.num_attention_heads, attention.attention_head_size
    key, value = (each.weight.view(heads, size, -1) for each in (attention.key, attention.value))
    query = attention.query(state).view(-1, heads, size) / size**0.5
    scores = torch.einsum("bhd,btd->bht", torch.einsum("bhs,hsd->bhd", query, key), tokens)
    attended = scores.masked_fill(padding[:, None], -torch.inf).softmax(dim=-1) @ tokens
    return torch.einsum("bhd,hsd->bhs", attended, value).flatten(1) + attention.value.bias
