"""Scores the leaning head on the project's labels, wherever a window holds a labelled sentence."""

import hashlib
import json

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from ..labelling import PROJECT
from ..loop import Loss
from .leaning import Leaning
from .network import Source
from .window import Window

LABELS = PROJECT / "training" / "data" / "leaning.json"

Labels = dict[int, bool]
"""Whether a sentence leans, by its place in a window."""


def label_key(title: str, text: str) -> str:
    """A label names its sentence without holding its text, which is not the project's."""
    return hashlib.sha256(f"{title}\n{text}".encode()).hexdigest()[:12]


def labels_in(windows: list[Window]) -> dict[Window, Labels]:
    known = {key: name == "leans" for name, keys in json.loads(LABELS.read_bytes()).items() for key in keys}
    found = {}
    for window in windows:
        keys = (label_key(window.example.title, window.example.texts[sentence]) for sentence in window.kept)
        if own := {at: known[key] for at, key in enumerate(keys) if key in known}:
            found[window] = own
    return found


def leaning_loss(head: Leaning, batch: list[tuple[Source, Labels]]) -> Loss:
    losses = []
    for lower, labels in batch:
        logits = head(lower.states, lower.member, lower.features)[list(labels)]
        losses.append(binary_cross_entropy_with_logits(logits, logits.new_tensor(list(labels.values()))))
    total = torch.stack(losses).sum()
    return Loss(total / len(batch), {"leans": (total, len(batch))})
