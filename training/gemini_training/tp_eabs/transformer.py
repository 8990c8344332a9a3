"""The Transformer's layers (Eq. 2 to 5 and 7 to 9), with the norm before each block."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

SPAN_STRENGTH = 4.0


def sinusoids(count: int, width: int) -> Tensor:
    angles = torch.arange(count)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.cat([angles.sin(), angles.cos()], 1).half().float()


def split_heads(x: Tensor, heads: int) -> Tensor:
    return torch.unflatten(x, -1, (heads, -1)).transpose(1, 2)


class SelfAttention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.norm = heads, nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)

    def forward(self, x: Tensor, present: Tensor | None = None) -> Tensor:
        """Without a mask of the positions that are present, each sees those before it."""
        queries, keys, values = (split_heads(part, self.heads) for part in self.qkv(self.norm(x)).chunk(3, -1))
        read = scaled_dot_product_attention(queries, keys, values, present, is_causal=present is None)
        out: Tensor = self.out(read.transpose(1, 2).flatten(2))
        return out


class CrossAttention(nn.Module):
    def __init__(self, width: int, heads: int, follows_spans: bool) -> None:
        super().__init__()
        self.heads, self.norm = heads, nn.LayerNorm(width)
        self.query, self.kv, self.out = nn.Linear(width, width), nn.Linear(width, 2 * width), nn.Linear(width, width)
        self.span = nn.Linear(width, heads) if follows_spans else None
        if self.span:
            nn.init.constant_(self.span.bias, SPAN_STRENGTH)

    def forward(self, x: Tensor, memory: Tensor, present: Tensor, spans: Tensor) -> tuple[Tensor, Tensor]:
        """The context and the attention. Each head learns how much to favour the words that continue a copied span."""
        x = self.norm(x)
        queries = split_heads(self.query(x), self.heads)
        keys, values = (split_heads(part, self.heads) for part in self.kv(memory).chunk(2, -1))
        scores = (queries * queries.shape[-1] ** -0.5) @ keys.mT + present.to(queries.dtype).log()
        if self.span:
            scores = torch.addcmul(scores, split_heads(self.span(x), self.heads), spans[:, None].to(scores.dtype))
        attention = scores.softmax(-1)
        return self.out((attention @ values).transpose(1, 2).flatten(2)), attention


def feed_forward(width: int, inner: int) -> nn.Module:
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, inner), nn.ReLU(), nn.Linear(inner, width))
