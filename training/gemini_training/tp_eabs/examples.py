"""Turns labelled records into the windows and targets that TP-EABS learns from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import torch
from torch import Tensor

from ..base import BEGIN, END, Encode
from ..labelling import Record
from .network import Window

SENTENCE_TOKENS = 90

Targets = Literal["references", "wordings"]


class Part(NamedTuple):
    """A window, and the extractor's label for each of its sentences."""

    window: Window
    labels: Tensor


@dataclass
class Example:
    texts: list[str]
    features: Tensor
    labels: Tensor
    lines: list[tuple[str, int]]
    """Each line of the summary, and the last sentence that must be in view for it to be written."""

    def parts(self, size: int, encode: Encode) -> list[Part]:
        """The whole document in consecutive windows, as src/summarizer/tp-eabs/weigh.ts cuts it."""
        sentences = [encode(f" {text}")[:SENTENCE_TOKENS] for text in self.texts]
        starts, room = [], 0
        for index, sentence in enumerate(sentences):
            if len(sentence) > room:
                starts.append(index)
                room = size
            room -= len(sentence)
        cuts = map(slice, starts, [*starts[1:], None])
        return [Part(Window(sentences[cut], self.features[cut]), self.labels[cut]) for cut in cuts]

    def target(self, first: Window, longest: int, encode: Encode) -> list[int]:
        """BEGIN before each line, and END after the last."""
        texts = [text for text, needed in self.lines if needed < len(first.sentences)] or [""]
        return [*(token for text in texts for token in [BEGIN, *encode(text)]), END][: longest + 1]


def to_example(record: Record, targets: Targets) -> Example:
    sentences, wordings = record["example"]["sentences"], record["example"]["lines"]
    if targets == "references":
        lines = [(f" {label['text']}", 0) for label in record["labels"]]
    else:
        lines = list(
            dict.fromkeys(("".join(line["pieces"]), max(line["tagged"])) for line in wordings if line["tagged"])
        )
    features, labels = (torch.tensor([one[name] for one in sentences]).float() for name in ("features", "informative"))
    return Example([one["text"] for one in sentences], features, labels, lines)


def to_examples(records: Iterable[Record], targets: Targets) -> list[Example]:
    try:
        return [to_example(record, targets) for record in records]
    except KeyError as missing:
        raise ValueError(f"A labelled record lacks {missing}. Run label --examples on the data again.") from None
