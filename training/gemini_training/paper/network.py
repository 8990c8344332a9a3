"""BART with identifier embeddings, a group-tag table that both sides share, and the pointer of Eq. 7."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding
from torch.nn.utils.rnn import pad_sequence
from transformers import BartModel

from ..base import END, PAD
from .sequences import CLOSE, FIRST_WORD, GENERATE, MOST_SENTENCES, STOP, Tagged

PADDING = FIRST_WORD + PAD
# New embeddings start at a tenth of BART's usual scale, so that they hardly disturb it.
NEW_DEVIATION = 0.1 * 0.02


class Additions(nn.Module):
    """All that GEMINI adds to BART."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.identifiers = nn.Parameter(NEW_DEVIATION * torch.randn(STOP, width))
        self.tags = nn.Parameter(NEW_DEVIATION * torch.randn(1 + MOST_SENTENCES, width))
        self.tags.data[0] = 0
        self.alpha = nn.Parameter(torch.zeros(1))


class Batch(NamedTuple):
    tokens: Tensor  # [documents, positions]
    tags: Tensor

    @staticmethod
    def of(sequences: Sequence[Tagged], device: torch.device) -> "Batch":
        tokens = pad_sequence([torch.tensor(one.tokens) for one in sequences], True, PADDING)
        tags = pad_sequence([torch.tensor(one.tags) for one in sequences], True)
        return Batch(tokens.to(device), tags.to(device))


class Decoded(NamedTuple):
    hidden: Tensor  # [documents, positions, width]
    pointer: Tensor  # [documents, positions, FIRST_WORD], minus infinity for what is no choice


class PaperGemini(nn.Module):
    def __init__(self, bart: BartModel) -> None:
        super().__init__()
        self.bart, self.additions = bart, Additions(bart.shared.embedding_dim)

    def embed(self, tokens: Tensor) -> Tensor:
        words = embedding((tokens - FIRST_WORD).clamp_min(0), self.bart.shared.weight)
        identifiers = embedding(tokens.clamp_max(STOP - 1), self.additions.identifiers)
        return torch.where((tokens < FIRST_WORD)[..., None], identifiers, words)

    def tag(self, tags: Tensor) -> Tensor:
        return embedding(tags, self.additions.tags, padding_idx=0)

    def forward(self, source: Batch, target: Batch) -> Decoded:
        embedded = self.embed(source.tokens)
        result = self.bart(
            inputs_embeds=embedded + self.tag(source.tags),
            attention_mask=source.tokens != PADDING,
            decoder_inputs_embeds=self.embed(target.tokens) + self.tag(target.tags),
            use_cache=False,
        )
        hidden, alpha = result.last_hidden_state, self.additions.alpha
        # The source's own end token stands for the end of the summary.
        choices = source.tokens.masked_fill(source.tokens == FIRST_WORD + END, STOP)
        is_at = choices[:, None] == torch.arange(FIRST_WORD, device=choices.device)[:, None]
        present = is_at.any(2) & (torch.arange(FIRST_WORD, device=choices.device) >= GENERATE)
        mixed = result.encoder_last_hidden_state * alpha + embedded * (1 - alpha)
        keys = torch.take_along_dim(mixed, is_at.int().argmax(2)[..., None], 1)
        return Decoded(hidden, (hidden @ keys.mT).float().masked_fill(~present[:, None], -torch.inf))

    def word_logits(self, hidden: Tensor) -> Tensor:
        """`</S>` first, and then BART's words."""
        return torch.cat([hidden @ self.additions.identifiers[CLOSE, :, None], hidden @ self.bart.shared.weight.T], -1)
