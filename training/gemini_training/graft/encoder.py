"""Adapters on the encoder's top layers, which learn to bring out what a summary needs."""

from typing import cast

from torch import Tensor, nn
from torch.nn.functional import gelu

from .adapter import Adapter
from .bart import EncoderLayer, FrozenBart


class AdaptedLayer(nn.Module):
    def __init__(self, frozen: EncoderLayer, rank: int) -> None:
        super().__init__()
        self.qkv, self.self_out = Adapter(frozen.qkv, rank), Adapter(frozen.self_out, rank)
        self.fc1, self.fc2 = Adapter(frozen.fc1, rank), Adapter(frozen.fc2, rank)

    def forward(self, frozen: EncoderLayer, x: Tensor) -> Tensor:
        x = frozen.self_norm(x + self.self_out(frozen.self_out, frozen.attend(self.qkv(frozen.qkv, x))))
        return cast(Tensor, frozen.final_norm(x + self.fc2(frozen.fc2, gelu(self.fc1(frozen.fc1, x)))))


class EncoderTop(nn.Module):
    def __init__(self, base: FrozenBart, count: int, rank: int) -> None:
        super().__init__()
        frozen = base.encoder.layers
        if count > len(frozen):
            raise ValueError(f"The base has {len(frozen)} encoder layers. Set encoder_layers to that or less.")
        self.first = len(frozen) - count
        adapted = {str(at): AdaptedLayer(cast(EncoderLayer, frozen[at]), rank) for at in range(self.first, len(frozen))}
        self.layers = nn.ModuleDict(adapted)

    def forward(self, base: FrozenBart, lower: Tensor) -> Tensor:
        """`lower` is what the layers below `first` give."""
        for at, layer in self.layers.items():
            lower = layer(base.encoder.layers[int(at)], lower)
        return lower
