"""Eq. 9: the loss of the words, plus kappa times that of the pointer."""

from collections.abc import Sequence

from torch.nn.functional import cross_entropy

from ..loop import Loss
from .network import PADDING, Batch, PaperGemini
from .sequences import CLOSE, FIRST_WORD, Pair


def batch_loss(model: PaperGemini, pairs: Sequence[Pair], kappa: float, smoothing: float) -> Loss:
    device = model.additions.alpha.device
    target = Batch.of([pair.target for pair in pairs], device)
    hidden, pointer = model(Batch.of([pair.source for pair in pairs], device), target)
    # Every summary opens with the same two tokens, so the first row has nothing to predict.
    hidden, pointer, wanted = hidden[:, 1:-1], pointer[:, 1:-1], target.tokens[:, 2:]
    points = (wanted > CLOSE) & (wanted < FIRST_WORD)
    writes = ~points & (wanted != PADDING)
    columns = (wanted[writes] - FIRST_WORD + 1).clamp_min(0)
    words = cross_entropy(model.word_logits(hidden[writes]), columns, reduction="sum", label_smoothing=smoothing)
    styles = cross_entropy(pointer[points], wanted[points], reduction="sum")
    terms = {"words": (words, len(columns)), "pointer": (styles, int(points.sum()))}
    return Loss((words + kappa * styles) / len(pairs), terms)
