"""`gemini-train`: trains what a recipe says, and writes a model folder."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs, InitProcessGroupKwargs
from pydantic import ValidationError

from .graft.train import GraftRecipe, train_graft
from .job import Job
from .paper.train import PaperRecipe, train_paper
from .recipe import Recipe, read_table
from .tp_eabs.train import TpEabsRecipe, train_tp_eabs

KINDS: dict[str, tuple[type[Recipe], Callable[[Any, Job], None]]] = {
    "graft": (GraftRecipe, train_graft),
    "paper": (PaperRecipe, train_paper),
    "tp-eabs": (TpEabsRecipe, train_tp_eabs),
}


def read_recipe(path: Path, changes: list[str]) -> Recipe:
    table = read_table(path, changes)
    kind = table.get("kind", "graft")
    if kind not in KINDS:
        raise ValueError(f"The kind of {path} must be one of {', '.join(KINDS)}.")
    try:
        return KINDS[kind][0].model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"In {path}, {'.'.join(map(str, fault['loc']))} is wrong: {fault['msg']}.") from None


def run_recipe(recipe: Recipe, data: Path, run: Path, out: Path) -> None:
    handlers = [
        # Some heads get no gradient from some batches, as the partner head from one with no generated line.
        DistributedDataParallelKwargs(find_unused_parameters=True),
        # The other processes wait while the first one labels.
        InitProcessGroupKwargs(timeout=timedelta(days=1)),
    ]
    accelerator = Accelerator(kwargs_handlers=handlers)
    torch.set_flush_denormal(True)
    job = Job(accelerator, data, run, out)
    with accelerator.main_process_first():
        job.claim("recipe.json", recipe.model_dump_json(), "another recipe")
    KINDS[recipe.kind][1](recipe, job)
    accelerator.end_training()


def main() -> None:
    parser = argparse.ArgumentParser(prog="gemini-train", description=__doc__)
    parser.add_argument("recipe", type=Path, help="a TOML file, such as recipes/gemini.toml")
    parser.add_argument("--data", type=Path, required=True, help="the folder with the recipe's data files, or one file")
    parser.add_argument("--out", type=Path, required=True, help="the model folder to write")
    parser.add_argument("--run", type=Path, help="where examples and checkpoints are kept (default: runs/RECIPE)")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change a key of the recipe")
    arguments = parser.parse_args()
    try:
        run = arguments.run or Path("runs", arguments.recipe.stem)
        run_recipe(read_recipe(arguments.recipe, arguments.set), arguments.data, run, arguments.out)
    except (EOFError, OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"gemini-train: {error}")


if __name__ == "__main__":
    main()
