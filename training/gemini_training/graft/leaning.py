"""Says how likely a sentence is to dangle or mislead as a line by itself, even after the wording rules."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu


class Leaning(nn.Module):
    """One word can make a sentence lean, so its odds are the sum of its tokens'."""

    def __init__(self, width: int, features: int, size: int = 32) -> None:
        super().__init__()
        self.noise = nn.Dropout(0.2)
        self.token, self.features = nn.Linear(width, size, bias=False), nn.Linear(features, size)
        self.score = nn.Linear(size, 1)
        self.score.bias.data[0] = -4

    def forward(self, lower: Tensor, member: Tensor, features: Tensor) -> Tensor:
        """`lower` is the encoder's states below its adapters."""
        odds = self.score(gelu(self.token(self.noise(lower)) + member.T @ self.features(features)))[:, 0].exp()
        return torch.log(member @ odds)
