"""The frozen base: a BART checkpoint's layers, rounded to int8."""

from collections.abc import Iterator
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu
from transformers import BartModel

from ..base import POSITION_OFFSET
from .int8 import FrozenLinear


def split_heads(x: Tensor, heads: int) -> Tensor:
    return x.view(len(x), heads, -1).transpose(0, 1)


def merge_heads(x: Tensor) -> Tensor:
    return x.transpose(0, 1).flatten(1)


class Layer(nn.Module):
    """What encoder and decoder layers share: self-attention and the feed-forward block."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        attention = layer.self_attn
        self.heads: int = attention.num_heads
        self.qkv = FrozenLinear(attention.q_proj, attention.k_proj, attention.v_proj)
        self.self_out = FrozenLinear(attention.out_proj)
        self.self_norm: nn.LayerNorm = layer.self_attn_layer_norm
        self.fc1, self.fc2 = FrozenLinear(layer.fc1), FrozenLinear(layer.fc2)
        self.final_norm: nn.LayerNorm = layer.final_layer_norm

    def attend(self, qkv: Tensor, visible: Tensor | None = None) -> Tensor:
        """Written out, as PyTorch's fused kernel ignores the faster products that `train_graft` allows a CPU."""
        q, k, v = (split_heads(part, self.heads) for part in qkv.chunk(3, 1))
        scores = (q * q.shape[2] ** -0.5) @ k.mT
        return merge_heads((scores if visible is None else scores.masked_fill(~visible, -torch.inf)).softmax(2) @ v)


class EncoderLayer(Layer):
    def forward(self, x: Tensor) -> Tensor:
        x = self.self_norm(x + self.self_out(self.attend(self.qkv(x))))
        return cast(Tensor, self.final_norm(x + self.fc2(gelu(self.fc1(x)))))


class DecoderLayer(Layer):
    def __init__(self, layer: Any) -> None:
        super().__init__(layer)
        attention = layer.encoder_attn
        self.cross_q, self.cross_out = FrozenLinear(attention.q_proj), FrozenLinear(attention.out_proj)
        self.cross_kv = FrozenLinear(attention.k_proj, attention.v_proj)
        self.cross_norm: nn.LayerNorm = layer.encoder_attn_layer_norm


class Stack(nn.Module):
    """The encoder or the decoder."""

    def __init__(self, stack: Any, layer: type[Layer]) -> None:
        super().__init__()
        self.tokens: Tensor = stack.embed_tokens.weight
        self.positions: Tensor = stack.embed_positions.weight
        self.norm: nn.LayerNorm = stack.layernorm_embedding
        self.layers = nn.ModuleList(layer(original) for original in stack.layers)

    def embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        return self.tokens[tokens] + self.positions[positions + POSITION_OFFSET]


class FrozenBart(nn.Module):
    def __init__(self, model: BartModel) -> None:
        super().__init__()
        model.requires_grad_(False)
        self.width: int = model.shared.embedding_dim
        self.encoder, self.decoder = Stack(model.encoder, EncoderLayer), Stack(model.decoder, DecoderLayer)

    def decoder_layers(self) -> Iterator[DecoderLayer]:
        return (cast(DecoderLayer, layer) for layer in self.decoder.layers)

    @torch.no_grad()
    def encode(self, tokens: Tensor, layers: int) -> Tensor:
        """The states after so many of the encoder's layers."""
        x: Tensor = self.encoder.norm(self.encoder.embed(tokens, torch.arange(len(tokens), device=tokens.device)))
        for layer in self.encoder.layers[:layers]:
            x = layer(x)
        return x
