"""Turns a reference summary into decoder rows, and scores the words and the pointer on them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..base import BEGIN, END, Encode
from ..loop import Loss
from .bart import FrozenBart
from .network import Gemini, Plan, Source, word_logits
from .pointer import Pointing
from .rows import Row, stack_rows
from .window import Window

MOST_LINES = 6
TOKENS_PER_DOCUMENT = 70
IGNORED = -100
# BART numbers its tokens by frequency. These and the window's own tokens are what a word competes with.
COMMON_TOKENS = 1000


class Question(NamedTuple):
    """A row that asks the pointer, with the sentences of the right next line, or none to stop."""

    row: int
    used: list[int]
    last: list[int]
    sources: list[int]
    generate: bool


@dataclass
class Script:
    rows: list[Row] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def add(self, row: Row, target: int = IGNORED) -> int:
        self.rows.append(row)
        self.targets.append(target)
        return len(self.rows) - 1


def write_script(window: Window, encode: Encode) -> Script:
    """The lines follow each other as running text. Rows that ask the pointer branch off, unseen by later rows."""
    script, docs = Script(), float(window.example.profile == "docs")
    place = {sentence: index for index, sentence in enumerate(window.kept)}
    parent, token, position = script.add(Row(END, 0, -1, Plan(docs=docs, asks=1))), BEGIN, 1
    used: list[int] = []
    last: list[int] = []
    count = 0

    def ask(sources: list[int], generate: bool) -> None:
        plan = Plan(docs=docs, asks=1, first=count == 0, lines=count / 3)
        row = script.add(Row(token, position, parent, plan, (), used))
        script.questions.append(Question(row, used, last, sources, generate))

    for line in window.example.lines[:MOST_LINES]:
        sources, tagged = ([place[one] for one in some if one in place] for some in (line.sources, line.tagged))
        if not sources:
            continue
        ask(sources, len(sources) > 1)
        if not tagged:
            used, last = used + sources, sources
            continue
        generate = len(line.tagged) > 1
        plan = Plan(1, docs, 0, not generate, generate, 3 * (line.fusion - 0.3), count == 0, count / 3)
        for target in (one for index, piece in enumerate(line.pieces) for one in encode(" " * (index == 0) + piece)):
            parent = script.add(Row(token, position, parent, plan, tagged, used), target)
            token, position = target, position + 1
        used, last, count = used + tagged, tagged, count + 1
    ask([], False)
    return script


def pointer_loss(pointing: Pointing, question: Question, later: list[int]) -> Tensor:
    def binary(logits: Tensor, wanted: bool) -> Tensor:
        return binary_cross_entropy_with_logits(logits, torch.full_like(logits, wanted))

    sources = question.sources
    loss = binary(pointing.stop, not sources)
    if not sources:
        return loss
    where = pointing.where.log_softmax(0)
    # A sentence of a later line is no mistake, only early.
    loss = loss - 0.7 * where[sources].mean() - 0.3 * where[sources + later].mean()
    loss = loss + 0.5 * binary(pointing.generate[sources], question.generate)
    for lead in sources if question.generate else []:
        partners = pointing.partners[lead].index_fill(0, torch.tensor([lead], device=where.device), -1e4)
        loss = loss - 0.7 * partners.log_softmax(0)[[one for one in sources if one != lead]].mean() / len(sources)
    return loss


def batch_loss(
    model: Gemini, base: FrozenBart, batch: list[tuple[Window, Source]], encode: Encode, kappa: float
) -> Loss:
    device = model.plan_embedding.device
    scripts = [write_script(window, encode) for window, _ in batch]
    inputs = [
        (source, stack_rows(script.rows, len(window.kept), device))
        for script, (window, source) in zip(scripts, batch, strict=True)
    ]
    words = pointer = torch.zeros((), device=device)
    for script, (window, _), (source, rows), decoded in zip(scripts, batch, inputs, model(base, inputs), strict=True):
        common = range(min(COMMON_TOKENS, len(base.decoder.tokens)))
        shortlist = sorted({*common, *window.tokens, *script.targets} - {IGNORED})
        column = {token: index for index, token in enumerate(shortlist)}
        targets = torch.tensor([column.get(target, IGNORED) for target in script.targets], device=device)
        logits = word_logits(base, decoded.hidden, torch.tensor(shortlist, device=device))
        words = words + cross_entropy(logits, targets, reduction="sum")
        for at, question in enumerate(script.questions):
            history = torch.zeros(len(window.kept), 2, device=device)
            history[question.used, 0] = history[question.last, 1] = 1
            later = [one for other in script.questions[at + 1 :] for one in other.sources]
            pointer = pointer + pointer_loss(model.point(source, rows, decoded, question.row, history), question, later)
    tokens = sum(target != IGNORED for script in scripts for target in script.targets)
    terms = {"words": (words, tokens), "pointer": (pointer, sum(len(script.questions) for script in scripts))}
    return Loss((words + kappa * pointer) / (TOKENS_PER_DOCUMENT * len(batch)), terms)
