"""Says, from the encoder's states, how likely a summary is to need each sentence of a window, and each word."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

# BART's encoder states vary by less than a tenth, which is too little for a new layer to learn from quickly.
STATE_SCALE = 4


class Needs(NamedTuple):
    salience: Tensor  # [sentences], a logit
    uses: Tensor  # [tokens], how many uses in the summary the word that starts here accounts for


class Salience(nn.Module):
    def __init__(self, width: int, features: int, size: int = 128, word_size: int = 32) -> None:
        super().__init__()
        self.noise, self.dropout = nn.Dropout(0.3), nn.Dropout(0.1)
        self.sentence, self.features = nn.Linear(width, size), nn.Linear(features, size)
        self.docs = nn.Parameter(torch.zeros(size))
        self.own, self.others = nn.Linear(size, size), nn.Linear(size, size)
        self.score = nn.Linear(size, 1)
        self.token, self.context = nn.Linear(width, word_size), nn.Linear(size, word_size)
        # A word is kept with its sentence, or, far more rarely, borrowed without it.
        self.word = nn.Linear(word_size, 2)
        self.word.bias.data[1] = -3.5

    def forward(self, states: Tensor, member: Tensor, features: Tensor, docs: float) -> Needs:
        means = member @ states / member.sum(1, keepdim=True)
        x = gelu(self.sentence(self.noise(STATE_SCALE * means)) + self.features(features) + docs * self.docs)
        x = self.dropout(x + gelu(self.own(x) + self.others(x.mean(0))))
        salience = self.score(x)[:, 0]
        words = gelu(self.token(STATE_SCALE * self.noise(states)) + member.T @ self.context(x))
        kept, borrowed = self.word(words).sigmoid().unbind(1)
        return Needs(salience, salience.sigmoid() @ member * kept + borrowed)
