"""A low-rank addition to a frozen layer."""

import torch
from torch import Tensor, nn

from .int8 import FrozenLinear


class Adapter(nn.Module):
    def __init__(self, frozen: FrozenLinear, rank: int) -> None:
        super().__init__()
        outputs, inputs = frozen.weight.shape
        self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))

    def forward(self, frozen: FrozenLinear, x: Tensor, strengths: Tensor | float = 1) -> Tensor:
        return torch.addmm(frozen(x), x @ self.down * strengths, self.up)
