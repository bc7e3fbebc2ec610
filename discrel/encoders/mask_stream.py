"""Some layers of an encoder, run for the mask token alone over the other tokens' frozen states.

Untrained, it gives the encoder's own vectors. Training it costs one token for each example, not forty.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import TYPE_CHECKING, cast

import torch
from torch import Tensor, nn

if TYPE_CHECKING:
    from transformers.models.bert.modeling_bert import BertLayer, BertSelfAttention


class MaskStream(nn.Module):
    """A trainable copy of `layers`, which are laid out as BERT's."""

    def __init__(self, layers: Iterable[nn.Module]) -> None:
        super().__init__()
        # Without dropout: one epoch needs none, and the result then depends on no global generator.
        self.layers = deepcopy(nn.ModuleList(layers)).float().requires_grad_().eval()

    def forward(self, inputs: Tensor, padding: Tensor, mask: Tensor) -> Tensor:
        """Turn frozen inputs (layer, example, token, unit) into the mask's outputs (example, layer, unit)."""
        state = inputs[0, torch.arange(len(mask)), mask]
        states = []
        for layer, tokens in zip(self.layers, inputs, strict=True):
            layer = cast("BertLayer", layer)
            attended = _attend(layer.attention.self, state, tokens, padding)
            state = layer.attention.output(attended, state)
            state = layer.output(layer.intermediate(state), state)
            states.append(state)
        return torch.stack(states, dim=1)


def _attend(attention: "BertSelfAttention", state: Tensor, tokens: Tensor, padding: Tensor) -> Tensor:
    """Attend from the mask to all tokens.

    With one query, the tokens' keys and values need no computing. The key matrix is applied to the query,
    and the value matrix to the weighted mean of the tokens. The subscripts stand for the example (b), the
    head (h), a head's unit (s), the layer's unit (d) and the token (t).
    """
    heads, size = attention.num_attention_heads, attention.attention_head_size
    key_matrix = attention.key.weight.view(heads, size, -1)
    value_matrix = attention.value.weight.view(heads, size, -1)
    query = attention.query(state).view(-1, heads, size) / size**0.5
    keyed_query = torch.einsum("bhs,hsd->bhd", query, key_matrix)
    scores = torch.einsum("bhd,btd->bht", keyed_query, tokens)
    weights = scores.masked_fill(padding[:, None], -torch.inf).softmax(dim=-1)
    return torch.einsum("bhd,hsd->bhs", weights @ tokens, value_matrix).flatten(1) + attention.value.bias
