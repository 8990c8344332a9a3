"""The reader scores every sentence of a document, so that the best of them can fill the model's window."""

import random
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from .examples import Example

WORD_BUCKETS = 8192
HIDDEN = 24
BATCH = 16
WORD_DECAY = 0.2


class Reader(nn.Module):
    """A weight for each hashed word, plus a small network on the dense features."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(features, HIDDEN), nn.Linear(HIDDEN, 1)
        self.words = nn.EmbeddingBag(WORD_BUCKETS, 1, mode="sum")
        nn.init.zeros_(self.words.weight)

    def forward(self, example: Example) -> Tensor:
        sizes = [len(words) for words in example.words]
        flat = torch.tensor([word for words in example.words for word in words])
        weights = self.words(flat, torch.tensor([0, *accumulate(sizes[:-1])]))[:, 0] / torch.tensor(sizes).sqrt()
        scores: Tensor = self.output(self.hidden(example.features).relu())[:, 0] + weights
        return scores

    def describe(self) -> dict[str, Any]:
        def rounded(values: Tensor) -> Any:
            return values.detach().double().round(decimals=4).tolist()

        return {
            "hidden": rounded(self.hidden.weight),
            "hiddenBias": rounded(self.hidden.bias),
            "output": rounded(self.output.weight[0]),
            "outputBias": rounded(self.output.bias[0]),
            "words": rounded(self.words.weight[:, 0]),
        }


def reader_loss(scores: Tensor, worth: Tensor) -> Tensor:
    """Calibrated scores, and a ranking within the document that favours its most used sentences."""
    wanted = worth.square()
    ranking = -(wanted / wanted.sum().clamp_min(1e-6) * scores.log_softmax(0)).sum()
    return binary_cross_entropy_with_logits(scores, wanted) + ranking


def train_reader(examples: Sequence[Example], seed: int) -> Reader:
    torch.manual_seed(seed)
    reader, order = Reader(examples[0].features.shape[1]), random.Random(seed).sample(examples, len(examples))
    dense = [*reader.hidden.parameters(), *reader.output.parameters()]
    groups: list[dict[str, Any]] = [
        {"params": dense},
        {"params": reader.words.parameters(), "weight_decay": WORD_DECAY},
    ]
    optimizer = torch.optim.AdamW(groups, lr=0.01)
    starts = range(0, len(order), BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(starts))
    for start in starts:
        torch.stack([reader_loss(reader(one), one.worth) for one in order[start : start + BATCH]]).mean().backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return reader.requires_grad_(False)
