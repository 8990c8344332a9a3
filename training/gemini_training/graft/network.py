"""GEMINI grafted onto a frozen BART: group tags as a bias on cross-attention, and adapters gated by the plan."""

from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from .adapter import Adapter
from .bart import DecoderLayer, FrozenBart, merge_heads, split_heads
from .encoder import EncoderTop
from .int8 import FrozenLinear
from .leaning import Leaning
from .pointer import Pointer, Pointing
from .salience import Needs


class Plan(NamedTuple):
    """What a decoder row is for. `planVector` in src/summarizer/graft/plan-vector.ts writes the same numbers."""

    always: float = 1
    docs: float = 0
    asks: float = 0
    rewrite: float = 0
    generate: float = 0
    fusion: float = 0
    first: float = 0
    lines: float = 0


PLAN = len(Plan._fields)


@dataclass
class Source:
    """An encoded window."""

    states: Tensor  # [tokens, width]
    member: Tensor  # [sentences, tokens], 1 where the token belongs to the sentence
    features: Tensor  # [sentences, features]
    places: Tensor  # [sentences, 3]: number, block and heading

    def means(self) -> Tensor:
        return self.member @ self.states / self.member.sum(1, keepdim=True)


@dataclass
class Rows:
    """The decoder's input for one document."""

    tokens: Tensor  # [rows]
    positions: Tensor  # [rows]
    plans: Tensor  # [rows, PLAN]
    marks: Tensor  # [rows, 2, sentences]: tagged; used by an earlier line and not tagged
    visible: Tensor  # [rows, rows]


class GatedAdapter(Adapter):
    """The plan sets the strength of each of its directions."""

    def __init__(self, frozen: FrozenLinear, rank: int) -> None:
        super().__init__(frozen, rank)
        self.gates = nn.Parameter(torch.cat([torch.ones(1, rank), 0.5 * torch.randn(PLAN - 1, rank)]))

    def planned(self, frozen: FrozenLinear, x: Tensor, plans: Tensor) -> Tensor:
        return self.forward(frozen, x, plans @ self.gates)


class GraftedLayer(nn.Module):
    def __init__(self, frozen: DecoderLayer, rank: int) -> None:
        super().__init__()
        self.qkv, self.self_out = GatedAdapter(frozen.qkv, rank), GatedAdapter(frozen.self_out, rank)
        self.cross_q, self.cross_out = GatedAdapter(frozen.cross_q, rank), GatedAdapter(frozen.cross_out, rank)
        self.fc1, self.fc2 = GatedAdapter(frozen.fc1, rank), GatedAdapter(frozen.fc2, rank)
        self.tag_bias = nn.Parameter(torch.zeros(PLAN, frozen.heads, 2))
        for style in ("rewrite", "generate"):
            self.tag_bias.data[Plan._fields.index(style), :, 0] = 2.5

    def forward(
        self, frozen: DecoderLayer, x: Tensor, plans: Tensor, batch: list[tuple[Source, Rows]]
    ) -> tuple[Tensor, list[Tensor]]:
        """All documents' rows pass the linear layers together, and attend document by document."""
        sizes = [len(rows.tokens) for _, rows in batch]
        qkv = self.qkv.planned(frozen.qkv, x, plans).split(sizes)
        attended = torch.cat([frozen.attend(part, rows.visible) for part, (_, rows) in zip(qkv, batch, strict=True)])
        x = frozen.self_norm(x + self.self_out.planned(frozen.self_out, attended, plans))

        queries = self.cross_q.planned(frozen.cross_q, x, plans).split(sizes)
        read, mass = zip(*(self.read(frozen, q, *pair) for q, pair in zip(queries, batch, strict=True)), strict=True)
        x = frozen.cross_norm(x + self.cross_out.planned(frozen.cross_out, torch.cat(read), plans))

        x = frozen.final_norm(x + self.fc2.planned(frozen.fc2, gelu(self.fc1.planned(frozen.fc1, x, plans)), plans))
        return x, list(mass)

    def read(self, frozen: DecoderLayer, queries: Tensor, source: Source, rows: Rows) -> tuple[Tensor, Tensor]:
        """Cross-attention under the group tag, and each head's attention on each sentence."""
        q = split_heads(queries, frozen.heads)
        k, v = (split_heads(part, frozen.heads) for part in frozen.cross_kv(source.states).chunk(2, 1))
        by_sentence = torch.einsum("rp,phm,rms->hrs", rows.plans, self.tag_bias, rows.marks)
        attention = torch.baddbmm(by_sentence @ source.member, q, k.mT, alpha=q.shape[2] ** -0.5).softmax(2)
        return merge_heads(attention @ v), attention @ source.member.T


class Decoded(NamedTuple):
    hidden: Tensor  # [rows, width]
    mass: Tensor  # [rows, sentences, layers * heads]


class Gemini(nn.Module):
    """The trained part. The base is passed in, so that it is in no checkpoint and no process sends it to another."""

    def __init__(self, base: FrozenBart, features: int, rank: int, encoder_layers: int, leaning: bool = False) -> None:
        super().__init__()
        self.encoder = EncoderTop(base, encoder_layers, rank)
        self.plan_embedding = nn.Parameter(torch.zeros(PLAN, base.width))
        self.layers = nn.ModuleList(GraftedLayer(layer, rank) for layer in base.decoder_layers())
        self.pointer = Pointer(base.width, sum(layer.heads for layer in base.decoder_layers()), features, PLAN)
        if leaning:
            self.leaning = Leaning(base.width, features)

    def forward(self, base: FrozenBart, batch: list[tuple[Source, Rows]]) -> list[Decoded]:
        plans = torch.cat([rows.plans for _, rows in batch])
        x = torch.cat([base.decoder.embed(rows.tokens, rows.positions) for _, rows in batch])
        x = base.decoder.norm(x + plans @ self.plan_embedding)
        masses = []
        for frozen, layer in zip(base.decoder_layers(), self.layers, strict=True):
            x, mass = cast(Any, layer)(frozen, x, plans, batch)
            masses.append(mass)
        hidden = x.split([len(rows.tokens) for _, rows in batch])
        by_document = (torch.cat(mass).permute(1, 2, 0) for mass in zip(*masses, strict=True))
        return [Decoded(*pair) for pair in zip(hidden, by_document, strict=True)]

    def weigh(self, source: Source, docs: float) -> Needs:
        needs: Needs = self.pointer.salience(source.states, source.member, source.features, docs)
        return needs

    def point(self, source: Source, rows: Rows, decoded: Decoded, row: int, history: Tensor) -> Pointing:
        pointing: Pointing = self.pointer(
            source.means(),
            source.features,
            source.places,
            decoded.hidden[row],
            decoded.mass[row],
            rows.plans[row],
            history,
        )
        return pointing


def word_logits(base: FrozenBart, hidden: Tensor, shortlist: Tensor) -> Tensor:
    return hidden @ base.decoder.tokens[shortlist].T
