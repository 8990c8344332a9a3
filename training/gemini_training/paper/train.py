"""Pre-finetunes the new parameters, then fine-tunes the whole network, and writes it out as a base of its own."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import ConfigDict, Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from pydantic.alias_generators import to_camel
from transformers import BartModel

from ..base import BartRecipe, describe_own_base, fetch_base, load_tokenizer
from ..export import export_model
from ..job import Job
from ..loop import Loss, Stage, spread
from ..recipe import Data, Table
from .loss import batch_loss
from .network import PaperGemini
from .sequences import Pair, write_pair

NEW_GRADIENT_FACTOR = 10


class Decoding(Table):
    """How the trained model will search. It goes into the manifest."""

    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, loc_by_alias=False)

    beams: int = Field(ge=1, le=16)
    shortest: PositiveInt
    longest: PositiveInt
    length_penalty: float = 1
    generate_penalty: float = 0
    no_repeat: NonNegativeInt = 0


class PaperRecipe(BartRecipe):
    tags: Literal["embeddings", "none"] = "embeddings"
    window: int = Field(ge=16)
    pre_passes: NonNegativeFloat
    passes: NonNegativeFloat
    learning_rate: PositiveFloat
    new_learning_rate: PositiveFloat
    warm_up: NonNegativeInt
    clip: PositiveFloat
    label_smoothing: float = Field(ge=0, le=1)
    dropout: float = Field(ge=0, lt=1)
    kappa: NonNegativeFloat
    decoding: Decoding
    data: list[Data] = Field(min_length=1)


def stages_of(recipe: PaperRecipe, model: PaperGemini, sets: list[list[Pair]]) -> list[Stage[Pair]]:
    def loss(batch: Sequence[Pair]) -> Loss:
        return batch_loss(model, batch, recipe.kappa, recipe.label_smoothing)

    def stage(name: str, passes: float, *groups: dict[str, Any]) -> Stage[Pair]:
        order = spread([(pairs, passes) for pairs in sets], recipe.seed + len(groups))
        return Stage(name, order, loss, [dict(group) for group in groups], recipe.warm_up, recipe.clip)

    new = {"params": list(model.additions.parameters()), "lr": recipe.new_learning_rate}
    pretrained = {"params": list(model.bart.parameters()), "lr": recipe.learning_rate}
    return [stage("pre-finetuning", recipe.pre_passes, new), stage("joint", recipe.passes, new, pretrained)]


def export_paper(folder: Path, model: PaperGemini, tokenizer: Path, **fields: Any) -> None:
    model.bart.save_pretrained(folder / "base")
    (folder / "base" / "model.safetensors").chmod(0o644)
    shutil.copyfile(tokenizer, folder / "base" / "tokenizer.json")
    export_model(folder, "gemini", model.additions.state_dict(), base=describe_own_base(folder), **fields)


def train_paper(recipe: PaperRecipe, job: Job) -> None:
    if recipe.tags == "none" and recipe.pre_passes:
        raise ValueError("Plain BART has no new parameters to pre-finetune. Set pre_passes to 0.")
    with job.accelerator.main_process_first():
        folder = fetch_base(recipe, ("config.json", "tokenizer.json"))
        # The paper names one dropout. Some checkpoints' settings add two more.
        dropouts: dict[str, Any] = {"dropout": recipe.dropout, "attention_dropout": 0.0, "activation_dropout": 0.0}
        bart = BartModel.from_pretrained(recipe.base, revision=recipe.revision, dtype=torch.float32, **dropouts)
    if max(recipe.window, recipe.decoding.longest + 3) > (positions := bart.config.max_position_embeddings):
        raise ValueError(f"{recipe.base} has only {positions} positions. Lower window or decoding.longest.")
    encode, identifiers = load_tokenizer(folder), recipe.tags == "embeddings"
    sets = [
        [write_pair(one, encode, recipe.window, recipe.decoding.longest, identifiers) for one in job.records(*entry)]
        for entry in enumerate(recipe.data)
    ]
    torch.manual_seed(recipe.seed)
    model = PaperGemini(bart)
    for parameter in model.additions.parameters():
        parameter.register_hook(lambda gradient: NEW_GRADIENT_FACTOR * gradient)
    job.train(recipe, model, stages_of(recipe, model, sets))
    if job.accelerator.is_main_process:
        decoding = recipe.decoding.model_dump(by_alias=True)
        fields = {"window": recipe.window, "tags": recipe.tags, "decoding": decoding, "recipe": recipe.model_dump()}
        export_paper(job.out, model, folder / "tokenizer.json", **fields)
