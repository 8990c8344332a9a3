"""The three losses, and their sum (Eq. 16)."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from ..base import PAD
from ..loop import Loss
from .examples import Part
from .network import Decoded, Memory, TpEabs

MOST_ATTENDED = 3
TINY = 1e-9


def extractor_loss(logits: Tensor, parts: Sequence[Part]) -> Tensor:
    """Eq. 1, as a mean over each window's sentences and then over the windows."""
    labels = torch.cat([part.labels for part in parts]).to(logits.device)
    losses = binary_cross_entropy_with_logits(logits, labels, reduction="none")
    return torch.stack([some.mean() for some in losses.split([len(part.labels) for part in parts])]).mean()


def consistency(memory: Memory, decoded: Decoded) -> Tensor:
    """What Eq. 15 takes the logarithm of: the most attended words' attention times their sentences' weights."""
    attention, places = decoded.attention.topk(min(MOST_ATTENDED, decoded.attention.shape[-1]))
    return (attention * memory.weights.gather(1, places.flatten(1)).view_as(places)).mean(-1)


def batch_loss(
    model: TpEabs, parts: Sequence[Part], summaries: Sequence[list[int]], epsilons: Mapping[str, float]
) -> Loss:
    """The terms that `epsilons` names. The summaries are the first parts'; further parts train the extractor."""
    windows, terms = [part.window for part in parts], {}
    extracted = model.extract(windows) if model.extractor else None
    if extracted and "extractor" in epsilons:
        terms["extractor"] = extractor_loss(extracted[1], parts)
    if "abstractor" in epsilons:
        memory = model.encode(windows[: len(summaries)], extracted)
        tokens = pad_sequence(list(map(model.tensor, summaries)), batch_first=True, padding_value=PAD)
        decoded, targets = model.decode(memory, tokens[:, :-1]), tokens[:, 1:]
        shares = (targets != PAD) / (targets != PAD).sum(1, keepdim=True)

        def mean_surprise(chances: Tensor) -> Tensor:
            return -((chances + TINY).log() * shares).sum(1).mean()

        terms["abstractor"] = mean_surprise(model.probabilities(memory, decoded, targets))  # Eq. 12 and 13
        if extracted and "inconsistency" in epsilons:
            terms["inconsistency"] = mean_surprise(consistency(memory, decoded))
    total = torch.stack([epsilons[name] * term for name, term in terms.items()]).sum()
    return Loss(total, {name: (term.detach(), 1) for name, term in terms.items()})
