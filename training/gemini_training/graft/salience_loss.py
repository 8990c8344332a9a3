"""Scores the salience head on which sentences a reference summary drew on, and on how often it has each word."""

import re
from collections import Counter

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, poisson_nll_loss

from ..base import Encode
from ..loop import Loss
from .salience import Needs
from .window import Window

WORD_WEIGHT = 4


def stems(text: str) -> list[str]:
    return [word.removesuffix("s")[:6] for word in re.findall(r"[^\W_]+", text.lower())]


def sentence_loss(salience: Tensor, window: Window) -> Tensor:
    """The best extract counts double beside the lines' sources, because it also knows which are worth their length."""
    sources = {source for line in window.example.lines for source in line.sources}
    wanted = (2 * window.example.extracted[window.kept] + torch.tensor([one in sources for one in window.kept])) / 3
    return binary_cross_entropy_with_logits(salience, wanted.to(salience.device))


def word_loss(uses: Tensor, window: Window, encode: Encode) -> Tensor:
    """The uses of all places that have a stem add up to the mean of its count in the summary."""
    kinds: dict[str, int] = {}
    places: list[tuple[int, int]] = []
    for owner, sentence in enumerate(window.kept):
        token = window.owners.index(owner)
        end = token + window.owners.count(owner)
        for word in window.example.texts[sentence].split(" "):
            places += [(token, kinds.setdefault(stem, len(kinds))) for stem in stems(word) if token < end]
            token += len(encode(" " + word))
    if not places:
        return uses.new_zeros(())
    tokens, kind = torch.tensor(places, device=uses.device).unbind(1)
    counts = Counter(stems(window.example.summary))
    means = uses.new_zeros(len(kinds)).index_add(0, kind, uses[tokens])
    return poisson_nll_loss(means, uses.new_tensor([counts[stem] for stem in kinds]), log_input=False)


def salience_loss(batch: list[tuple[Window, Needs]], encode: Encode) -> Loss:
    sentences = torch.stack([sentence_loss(needs.salience, window) for window, needs in batch]).sum()
    words = torch.stack([word_loss(needs.uses.float(), window, encode) for window, needs in batch]).sum()
    terms = {"sentences": (sentences, len(batch)), "uses": (words, len(batch))}
    return Loss((sentences + WORD_WEIGHT * words) / len(batch), terms)
