"""The style pointer: stop, rewrite sentence k, or generate from k and its partners."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize

from .salience import STATE_SCALE, Salience

RELATIONS = 9
HISTORY = 2  # Whether any earlier line drew on the sentence, and whether the last one did.


class Pointing(NamedTuple):
    stop: Tensor  # []
    where: Tensor  # [sentences]
    generate: Tensor  # [sentences]
    partners: Tensor  # [sentences, sentences]


def relations(places: Tensor, means: Tensor) -> Tensor:
    """How sentence j stands to sentence i, from each one's number, block and heading, and its mean encoder state."""
    distance, blocks, headings = (places[None] - places[:, None]).unbind(2)
    direction = normalize(means - means.mean(0), dim=1, eps=1e-6)
    flags = [distance == 1, distance == -1, distance == 2, distance == -2, distance > 0, blocks == 0, headings == 0]
    return torch.stack([*(flag.float() for flag in flags), (1 + distance.abs()).log() / 3, direction @ direction.T], 2)


class Pointer(nn.Module):
    def __init__(self, width: int, all_heads: int, features: int, plan: int, size: int = 64) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.25)
        self.sentence = nn.Linear(width, size)
        self.features = nn.Linear(features, size)
        self.state = nn.Linear(width, size)
        self.history = nn.Linear(HISTORY * (1 + RELATIONS), size)
        self.mass = nn.Linear(all_heads, size)
        self.plan = nn.Linear(plan, size)
        # BART's own attention already knows where it would go next, so the pointer starts from that.
        self.mass_weights = nn.Parameter(torch.zeros(plan, all_heads))
        self.mass_weights.data[0] = 1 / all_heads
        self.choice = nn.Linear(size, 2)
        self.stop = nn.Linear(width + plan, 1)
        self.first, self.second = nn.Linear(size, size), nn.Linear(size, size)
        self.relation = nn.Linear(RELATIONS, size)
        self.partner = nn.Linear(size, 1)
        self.salience = Salience(width, features)

    def forward(
        self,
        means: Tensor,
        features: Tensor,
        places: Tensor,
        hidden: Tensor,
        mass: Tensor,
        plan: Tensor,
        history: Tensor,
    ) -> Pointing:
        """`hidden`, `plan` and `mass` (each head's attention on each sentence) belong to the row that asks."""
        related = relations(places, means)
        to_history = torch.einsum("ih,ijr->jhr", history / history.sum(0).clamp_min(1), related).flatten(1)
        log_mass = (mass + 1e-4).log()
        log_mass = log_mass - log_mass.mean(0)
        hidden = self.dropout(hidden)
        x = gelu(
            self.sentence(self.dropout(STATE_SCALE * means))
            + self.features(features)
            + self.state(hidden) / 4
            + self.history(torch.cat([history, to_history], 1))
            + self.mass(self.dropout(log_mass)) / 4
            + self.plan(plan)
        )
        x = self.dropout(x)
        where, generate = self.choice(x).unbind(1)
        where = where + log_mass @ (plan @ self.mass_weights)
        pairs = gelu(self.first(x)[:, None] + self.second(x)[None] + self.relation(related))
        partners = self.partner(pairs)[..., 0] + where.log_softmax(0) / 2
        stop = self.stop(torch.cat([hidden / 4, plan]))[0]
        return Pointing(stop, where, generate, partners)
