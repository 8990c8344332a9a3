"""Reads the examples that `gemini-summarizer label --examples` writes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from ..labelling import Record


@dataclass
class Line:
    """A reference line: the sentences behind it, and the nearest wording that the search is allowed to write."""

    sources: list[int]
    pieces: list[str]
    tagged: list[int]
    fusion: float


@dataclass
class Example:
    profile: str
    title: str
    texts: list[str]
    places: Tensor  # [sentences, 3]
    features: Tensor  # [sentences, features]
    words: list[list[int]]
    worth: Tensor  # [sentences], how much of a reference line each holds
    extracted: Tensor  # [sentences], 1 for those of the extract with the best ROUGE
    lines: list[Line]
    summary: str


def to_example(record: Record, profile: str) -> Example:
    example, summary = record["example"], " ".join(label["text"] for label in record["labels"])

    def column(name: str) -> list[Any]:
        return [sentence[name] for sentence in example["sentences"]]

    lines = [
        Line(line["sources"], line.get("pieces", []), line.get("tagged", []), line["fusionIndex"])
        for line in example["lines"]
    ]
    places, features, worth, extracted = (
        torch.tensor(column(name)).float() for name in ("place", "features", "worth", "extracted")
    )
    return Example(
        profile, example["title"], column("text"), places, features, column("words"), worth, extracted, lines, summary
    )


def to_examples(records: Iterable[Record], profile: str) -> list[Example]:
    """Documents of fewer than three sentences are left out, as the product never gives them to the model."""
    examples = (to_example(record, profile) for record in records)
    return [example for example in examples if len(example.texts) >= 3 and example.lines]
