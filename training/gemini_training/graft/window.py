"""Fills the model's window as src/summarizer/graft/window.ts does, and keeps each window's encoder states on disk."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ..base import BEGIN, END, Encode
from .bart import FrozenBart
from .encoder import EncoderTop
from .examples import Example
from .network import Source
from .rows import membership

TITLE_TOKENS, SENTENCE_TOKENS = 24, 90


@dataclass(eq=False)
class Window:
    example: Example
    kept: list[int]
    tokens: list[int]
    owners: list[int]


def fill_window(example: Example, scores: Tensor, size: int, encode: Encode) -> Window:
    """The title, and then the best sentences that fit, in document order."""
    opening = [BEGIN, *(encode(example.title + ".")[:TITLE_TOKENS] if example.title else [])]
    room, pieces = size - len(opening) - 1, {}
    for index in scores.argsort(descending=True, stable=True).tolist()[: size // 8]:
        tokens = encode(" " + example.texts[index])[:SENTENCE_TOKENS]
        if len(tokens) <= room:
            pieces[index], room = tokens, room - len(tokens)
    kept = sorted(pieces)
    return Window(
        example,
        kept,
        [*opening, *(token for index in kept for token in pieces[index]), END],
        [*(-1 for _ in opening), *(owner for owner, index in enumerate(kept) for _ in pieces[index]), -1],
    )


class EncodedWindows:
    """The encoder's lower layers are frozen, so each window passes them once, however many epochs there are."""

    def __init__(self, base: FrozenBart, top: EncoderTop, folder: Path, device: torch.device) -> None:
        self.base, self.top, self.folder, self.device = base, top, folder, device
        folder.mkdir(parents=True, exist_ok=True)

    def lower(self, window: Window) -> Source:
        """The window as it is below the adapters."""
        path = self.folder / hashlib.sha256(str(window.tokens).encode()).hexdigest()
        if not path.exists():
            states = self.base.encode(torch.tensor(window.tokens, device=self.device), self.top.first)
            # safetensors writes beside the file and renames, so a kill leaves no half-written states.
            save_file({"states": states.half()}, path)
        member, places = membership(window.owners, len(window.kept)), window.example.places[window.kept]
        parts = load_file(path)["states"].float(), member, window.example.features[window.kept], places
        return Source(*(part.to(self.device) for part in parts))

    def source(self, window: Window) -> Source:
        lower = self.lower(window)
        return replace(lower, states=self.top(self.base, lower.states))
