"""Decoder rows, in the form that the `Row` of src/model/network.ts has."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from .network import Plan, Rows


class Row(NamedTuple):
    token: int
    position: int
    parent: int
    plan: Plan
    tagged: Sequence[int] = ()
    used: Sequence[int] = ()


def stack_rows(rows: Sequence[Row], sentences: int, device: torch.device) -> Rows:
    marks = torch.zeros(len(rows), 2, sentences)
    visible = torch.eye(len(rows), dtype=torch.bool)
    for index, row in enumerate(rows):
        marks[index, 0, list(row.tagged)] = 1
        marks[index, 1, list(set(row.used) - set(row.tagged))] = 1
        if row.parent >= 0:
            visible[index] |= visible[row.parent]
    return Rows(
        torch.tensor([row.token for row in rows], device=device),
        torch.tensor([row.position for row in rows], device=device),
        torch.tensor([row.plan for row in rows], dtype=torch.float, device=device),
        marks.to(device),
        visible.to(device),
    )


def membership(owners: Sequence[int], sentences: int) -> Tensor:
    return (torch.tensor(owners)[None] == torch.arange(sentences)[:, None]).float()
