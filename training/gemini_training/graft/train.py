"""Trains the readers, the salience head with the encoder's adapters, the decoder's side, and the leaning head."""

import json
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt
from transformers import BartModel

from ..base import BASE_FILES, BartRecipe, describe_base, describe_own_base, fetch_base, load_tokenizer
from ..export import export_model
from ..job import Job
from ..loop import Loss, Stage, spread
from ..recipe import Data
from .bart import FrozenBart
from .examples import Example, to_examples
from .leaning_loss import labels_in, leaning_loss
from .loss import batch_loss
from .network import Gemini
from .reader import Reader, train_reader
from .salience_loss import salience_loss
from .window import EncodedWindows, Window, fill_window

# Format 1 has no adapters on the encoder, and a release that reads only that would leave them out.
FORMAT = 2
PROFILES = ("docs", "news")
WARM_UP = 20
# Biases and gates are few and must move far, so they learn faster than the matrices.
RATE_FACTORS = {"tag_bias": 30, "gates": 10, "pointer.mass_weights": 0.5, "pointer": 3, "leaning": 4}
# The stage in which a parameter learns, by the start of its name.
STAGES = {"encoder.": "salience", "pointer.salience.": "salience", "leaning.": "leaning", "": "adapters"}


class GraftData(Data):
    profile: Literal["docs", "news"]
    reader_passes: int
    passes: NonNegativeFloat
    salience_passes: NonNegativeFloat | None = None
    network_limit: int | None = None
    """How many of the records the network sees. The reader sees all."""

    def passes_for_salience(self) -> float:
        return 2 * self.passes if self.salience_passes is None else self.salience_passes


class GraftRecipe(BartRecipe):
    window: PositiveInt
    rank: PositiveInt
    encoder_layers: NonNegativeInt = 0
    leaning_passes: NonNegativeFloat = 0
    learning_rate: float
    kappa: float
    data: list[GraftData] = Field(min_length=1)


def load_readers(recipe: GraftRecipe, sets: list[list[Example]], cache: Path) -> dict[str, Reader]:
    """One for each profile. A profile with no data of its own learns from all of it."""
    readers = {}
    for profile in PROFILES:
        pairs = list(zip(recipe.data, sets, strict=True))
        own = [pair for pair in pairs if pair[0].profile == profile] or pairs
        if not (path := cache / f"reader-{profile}.pt").exists():
            seen = [example for entry, examples in own for example in examples * entry.reader_passes]
            torch.save(train_reader(seen, recipe.seed).state_dict(), path)
        readers[profile] = Reader(sets[0][0].features.shape[1]).requires_grad_(False)
        readers[profile].load_state_dict(torch.load(path))
    return readers


def parameter_groups(model: Gemini, rate: float, stage: str) -> list[dict[str, Any]]:
    return [
        {
            "params": [parameter],
            "lr": rate * next((factor for part, factor in RATE_FACTORS.items() if part in name), 1),
            "weight_decay": 0.3 if name.startswith(("pointer", "leaning")) and parameter.numel() > 10_000 else 0,
        }
        for name, parameter in model.named_parameters()
        if stage == next(own for start, own in STAGES.items() if name.startswith(start))
    ]


def export_graft(folder: Path, model: Gemini, readers: dict[str, Reader], **fields: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    described = {profile: reader.describe() for profile, reader in readers.items()}
    (folder / "reader.json").write_text(json.dumps(described, separators=(",", ":")) + "\n")
    export_model(folder, "gemini", model.state_dict(), format=FORMAT, **fields)


def place_base(recipe: GraftRecipe, folder: Path, out: Path) -> dict[str, Any]:
    """A base from the Hub is pinned by its commit, which names its folder there. A local one is copied in."""
    if not Path(recipe.base).is_dir():
        return describe_base(recipe.base, folder.name, folder)
    (out / "base").mkdir(parents=True, exist_ok=True)
    for file in BASE_FILES:
        shutil.copyfile(folder / file, out / "base" / file)
    return describe_own_base(out)


def train_graft(recipe: GraftRecipe, job: Job) -> None:
    sets = [to_examples(job.records(index, entry), entry.profile) for index, entry in enumerate(recipe.data)]
    if empty := [entry.file for entry, examples in zip(recipe.data, sets, strict=True) if not examples]:
        raise ValueError(f"{empty[0]} has no document of three sentences or more that matches the recipe.")
    with job.accelerator.main_process_first():
        readers, folder = load_readers(recipe, sets, job.cache), fetch_base(recipe)
    torch.set_float32_matmul_precision("medium")
    device = job.accelerator.device
    encode, base = load_tokenizer(folder), FrozenBart(BartModel.from_pretrained(folder, dtype=torch.float32)).to(device)
    windows = [
        [fill_window(one, readers[one.profile](one), recipe.window, encode) for one in examples[: entry.network_limit]]
        for entry, examples in zip(recipe.data, sets, strict=True)
    ]
    torch.manual_seed(recipe.seed)
    labels = labels_in([one for some in windows for one in some]) if recipe.leaning_passes else {}
    if recipe.leaning_passes and not labels:
        print("No sentence of this data is labelled for leaning, so the model gets no such head.", file=sys.stderr)
    model = Gemini(base, sets[0][0].features.shape[1], recipe.rank, recipe.encoder_layers, bool(labels)).to(device)
    encoded = EncodedWindows(base, model.encoder, job.cache / "encoded", device)

    def weighing(batch: Sequence[Window]) -> Loss:
        needs = [model.weigh(encoded.source(one), float(one.example.profile == "docs")) for one in batch]
        return salience_loss(list(zip(batch, needs, strict=True)), encode)

    def writing(batch: Sequence[Window]) -> Loss:
        return batch_loss(model, base, [(window, encoded.source(window)) for window in batch], encode, recipe.kappa)

    def leaning(batch: Sequence[Window]) -> Loss:
        return leaning_loss(model.leaning, [(encoded.lower(window), labels[window]) for window in batch])

    def stage(
        name: str, loss: Callable[[Sequence[Window]], Loss], *passes: tuple[list[Window], float]
    ) -> Stage[Window]:
        groups = parameter_groups(model, recipe.learning_rate, name)
        return Stage(name, spread(passes, recipe.seed), loss, groups, WARM_UP, clip=1)

    pairs = list(zip(windows, recipe.data, strict=True))
    stages = [
        stage("salience", weighing, *((some, entry.passes_for_salience()) for some, entry in pairs)),
        stage("adapters", writing, *((some, entry.passes) for some, entry in pairs)),
        stage("leaning", leaning, (list(labels), recipe.leaning_passes)),
    ]
    job.train(recipe, model, stages)
    if job.accelerator.is_main_process:
        described = place_base(recipe, folder, job.out)
        export_graft(job.out, model, readers, base=described, window=recipe.window, recipe=recipe.model_dump())
