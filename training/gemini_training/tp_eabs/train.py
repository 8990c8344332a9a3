"""Trains the extractor, then the abstractor, and then both together."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from tokenizers import Tokenizer
from torch import nn

from ..base import BartRecipe, fetch_base
from ..export import describe_file, export_model
from ..job import Job
from ..loop import Loss, Stage, spread
from ..recipe import Data, Table
from .examples import SENTENCE_TOKENS, Example, Targets, to_examples
from .loss import batch_loss
from .network import POSITIONS, Shape, TpEabs
from .vocabulary import prune_tokenizer, reduce_embeddings

WARM_UP = 30


class TpEabsData(Data):
    passes: PositiveFloat


class Phase(Table):
    share: NonNegativeFloat
    """How much of each data set's passes it takes."""
    learning_rate: PositiveFloat


class Phases(Table):
    extractor: Phase
    abstractor: Phase
    joint: Phase


class Epsilons(Table):
    extractor: float
    abstractor: float
    inconsistency: float


class Decoding(Table):
    constrained: bool
    """Whether the search keeps to the wordings that the document allows."""
    shortest: PositiveInt = 1
    longest: int = Field(gt=0, lt=POSITIONS)
    """In tokens, for the free search. Training cuts its targets there too."""


class TpEabsRecipe(BartRecipe):
    window: int = Field(ge=SENTENCE_TOKENS, le=POSITIONS)
    targets: Targets
    network: Shape
    stages: Phases
    epsilons: Epsilons
    decoding: Decoding
    data: list[TpEabsData] = Field(min_length=1)


def export_tp_eabs(folder: Path, model: TpEabs, tokenizer: Tokenizer, shape: Shape, **fields: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    pinned = describe_file(folder / "tokenizer.json")
    fields |= {"tokenizer": pinned, "heads": shape.heads, "extractor": shape.extractor}
    export_model(folder, "tp-eabs", model.state_dict(), **fields)


def train_tp_eabs(recipe: TpEabsRecipe, job: Job) -> None:
    if recipe.network.mixing == "mlp" and not recipe.network.extractor:
        raise ValueError("Without an extractor there is nothing to mix. Set network.mixing to add.")
    sets = [to_examples(job.records(index, entry), recipe.targets) for index, entry in enumerate(recipe.data)]
    with job.accelerator.main_process_first():
        base = fetch_base(recipe)
    tokenizer, rows = prune_tokenizer(base, recipe.network.vocabulary)
    embeddings = reduce_embeddings(base, rows, recipe.network.width)
    torch.manual_seed(recipe.seed)
    model = TpEabs(recipe.network, embeddings, sets[0][0].features.shape[1])

    def encode(text: str) -> list[int]:
        return list(tokenizer.encode(text).ids)

    def stage(name: str, parameters: Iterable[nn.Parameter], epsilons: dict[str, float]) -> Stage[Example]:
        def loss(batch: Sequence[Example]) -> Loss:
            documents = [example.parts(recipe.window, encode) for example in batch]
            parts = [first for first, *_ in documents]
            longest = recipe.decoding.longest
            summaries = [one.target(part.window, longest, encode) for one, part in zip(batch, parts, strict=True)]
            # The abstractor learns on a document's opening. The extractor has to weigh all of it.
            if "extractor" in epsilons:
                parts += [later[int(torch.randint(len(later), ()))] for _, *later in documents if later]
            return batch_loss(model, parts, summaries, epsilons)

        phase: Phase = getattr(recipe.stages, name)
        passes = [(some, entry.passes * phase.share) for some, entry in zip(sets, recipe.data, strict=True)]
        order = spread(passes, recipe.seed + list(Phases.model_fields).index(name))
        return Stage(name, order, loss, [{"params": list(parameters), "lr": phase.learning_rate}], WARM_UP, clip=2)

    abstractor = [parameter for name, parameter in model.named_parameters() if not name.startswith("extractor")]
    stages = [stage("extractor", model.extractor.parameters(), {"extractor": 1})] if model.extractor else []
    stages.append(stage("abstractor", abstractor, {"abstractor": 1}))
    stages.append(stage("joint", model.parameters(), recipe.epsilons.model_dump()))
    job.train(recipe, model, stages)
    if job.accelerator.is_main_process:
        fields = {"window": recipe.window, "decoding": recipe.decoding.model_dump(), "recipe": recipe.model_dump()}
        export_tp_eabs(job.out, model, tokenizer, recipe.network, **fields)
