"""What the command hands to each kind of recipe."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from torch import nn

from .export import describe_file
from .labelling import PROJECT, Record, labelled_records
from .loop import CHECKPOINT, Loop, Stage
from .packages import with_documents
from .recipe import Data, Recipe


@dataclass
class Job:
    accelerator: Accelerator
    data: Path
    run: Path
    out: Path

    @property
    def cache(self) -> Path:
        """For what was computed from this recipe and data, and would be wrong for any other."""
        return self.run / "gemini-cache"

    def claim(self, name: str, fact: str, otherwise: str) -> None:
        """A checkpoint of something else would resume without complaint, and give a model that nobody asked for."""
        record = self.run / name
        if record.exists() and record.read_text(encoding="utf-8") != fact:
            if (self.run / CHECKPOINT).exists():
                raise ValueError(f"{self.run} holds a run of {otherwise}. Name a new folder with --run.")
            shutil.rmtree(self.cache, ignore_errors=True)
        self.cache.mkdir(parents=True, exist_ok=True)
        if self.accelerator.is_main_process:
            record.write_text(fact, encoding="utf-8")

    def locate(self, data: Data) -> Path:
        if not self.data.is_dir():
            return self.data
        if data.origin == "given":
            return self.data / data.file
        path = PROJECT / "training" / "data" / data.file
        if data.origin == "project":
            return path
        return with_documents(path, self.run / f"fetched-{describe_file(path)['sha256'][:12]}.jsonl")

    def records(self, index: int, data: Data) -> Iterator[Record]:
        with self.accelerator.main_process_first():
            path = self.locate(data)
            digest = describe_file(path)["sha256"]
            self.claim(f"data-{index}.sha256", digest, "other data")
            chosen = hashlib.sha256((digest + data.model_dump_json(include=set(Data.model_fields))).encode())
            return labelled_records(data, path, self.run / f"examples-{chosen.hexdigest()[:12]}.jsonl")

    def train(self, recipe: Recipe, model: nn.Module, stages: Sequence[Stage[Any]]) -> None:
        Loop(self.accelerator, model, recipe.batch, recipe.seed, self.run).train(stages)
