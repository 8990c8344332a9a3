"""Every model's training loop. Killed and started again, it goes on from its last checkpoint to the same weights."""

import json
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import torch
from accelerate import Accelerator
from torch import Tensor, nn
from tqdm import tqdm

CHECKPOINT, CHECKPOINT_STEPS = "checkpoint.pt", 50

Item = TypeVar("Item")


class Loss(NamedTuple):
    total: Tensor
    """A mean over the batch's documents, so that sharing a batch between processes does not change its gradient."""
    terms: dict[str, tuple[Tensor, int]]
    """For the loss curve: each part's sum, and how many things it was summed over."""


@dataclass
class Stage(Generic[Item]):
    """A stretch of training with an optimizer of its own, whose rate rises and then falls linearly to zero."""

    name: str
    order: Sequence[Item]
    loss: Callable[[Sequence[Item]], Loss]
    groups: list[dict[str, Any]]
    """AdamW's parameter groups. A parameter that is in none of them is frozen."""
    warm_up: int
    clip: float


class Objective(nn.Module):
    """Puts the whole loss inside one forward pass, which is what accelerate needs to share it between processes."""

    def __init__(self, model: nn.Module, loss: Callable[[Any], Loss]) -> None:
        super().__init__()
        self.model, self.loss = model, loss

    def forward(self, batch: Any) -> Loss:
        return self.loss(batch)


def spread(sets: Sequence[tuple[Sequence[Item], float]], seed: int) -> list[Item]:
    """Each set's shuffled passes, one after the other, spread evenly over the whole. The last pass may be a part."""
    shuffler, timed = random.Random(seed), []
    for items, passes in sets:
        order = [item for _ in range(math.ceil(passes)) for item in shuffler.sample(items, len(items))]
        order = order[: round(passes * len(items))]
        timed += [((index + shuffler.random()) / len(order), item) for index, item in enumerate(order)]
    return [item for _, item in sorted(timed, key=lambda pair: pair[0])]


class Loop:
    def __init__(self, accelerator: Accelerator, model: nn.Module, batch: int, seed: int, run: Path) -> None:
        if batch % (shares := accelerator.num_processes * accelerator.gradient_accumulation_steps):
            raise ValueError(f"The batch of {batch} cannot be cut into {shares} equal shares. Change the batch.")
        self.accelerator, self.model, self.batch, self.seed, self.run = accelerator, model, batch, seed, run
        self.checkpoint = run / CHECKPOINT
        self.curve: list[dict[str, Any]] = []

    def train(self, stages: Sequence[Stage[Any]]) -> None:
        saved = torch.load(self.checkpoint, map_location="cpu") if self.checkpoint.exists() else {}
        self.curve = saved.get("curve", [])
        self.model.to(self.accelerator.device).train()
        for index in range(saved.get("stage", 0), len(stages)):
            if stages[index].order:
                self.train_stage(index, stages[index], saved)
                saved = {}
        self.model.eval()

    def train_stage(self, index: int, stage: Stage[Any], saved: dict[str, Any]) -> None:
        accelerator, steps = self.accelerator, len(stage.order) // self.batch
        if not steps:
            raise ValueError(f"There are {len(stage.order)} documents for {stage.name}, fewer than one batch.")
        optimizer = torch.optim.AdamW(stage.groups, weight_decay=0, fused=True)
        trained = [parameter for group in optimizer.param_groups for parameter in group["params"]]
        self.model.requires_grad_(False)
        for parameter in trained:
            parameter.requires_grad_(True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / max(stage.warm_up, 1), 1 - step / steps)
        )
        parts = {"model": self.model, "optimizer": optimizer, "schedule": schedule, "scaler": accelerator.scaler}
        parts = {name: part for name, part in parts.items() if part is not None}
        for name in saved.keys() & parts.keys():
            parts[name].load_state_dict(saved.pop(name))
        shared, stepper = accelerator.prepare(Objective(self.model, stage.loss), optimizer)

        sums, counts = defaultdict[str, float](float), Counter[str]()
        start, own, processes = schedule.last_epoch, accelerator.process_index, accelerator.num_processes
        progress = tqdm(range(start, steps), stage.name, steps, initial=start, disable=not accelerator.is_main_process)
        for step in progress:
            torch.manual_seed(self.seed + step * processes + own + (index << 32))
            share = stage.order[step * self.batch + own : (step + 1) * self.batch : processes]
            for loss in self.gradients(shared, share):
                if not loss.total.isfinite():
                    raise ValueError(f"The loss is not finite at step {step + 1} of {stage.name}. Lower the rates.")
                for name, (value, count) in loss.terms.items():
                    sums[name] += value.item()
                    counts[name] += count
            accelerator.clip_grad_norm_(trained, stage.clip)
            stepper.step()
            schedule.step()
            stepper.zero_grad()
            if accelerator.is_main_process and ((step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == steps):
                means = {name: sums.pop(name) / max(counts.pop(name), 1) for name in list(sums)}
                progress.set_postfix(means)
                self.curve.append({"stage": stage.name, "step": step + 1, **means})
                self.save({"stage": index, **{name: part.state_dict() for name, part in parts.items()}})
        # The next stage wraps the model anew, as other parameters learn there.
        accelerator.free_memory()

    def gradients(self, objective: nn.Module, share: Sequence[Any]) -> Iterator[Loss]:
        """In as many pieces as accelerate's gradient accumulation asks for, so that a batch fits a small GPU."""
        pieces = self.accelerator.gradient_accumulation_steps
        for piece in range(pieces):
            with nullcontext() if piece == pieces - 1 else self.accelerator.no_sync(objective):
                loss = objective(share[piece::pieces])
                self.accelerator.backward(loss.total)
            yield loss

    def save(self, state: dict[str, Any]) -> None:
        unfinished = self.checkpoint.with_suffix(".part")
        torch.save({**state, "curve": self.curve}, unfinished)
        unfinished.replace(self.checkpoint)
        (self.run / "losses.jsonl").write_text("".join(json.dumps(point) + "\n" for point in self.curve))
