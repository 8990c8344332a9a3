"""The sentence extractor (section III-A): a BiGRU over each sentence's words, and one over the sentences."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence


class BiGru(nn.Module):
    """Reads runs of rows, each on its own, with weights laid out as ONNX's GRU takes them.

    On a CPU, the backward pass of nn.GRU over packed sequences is quadratic in their length.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.size = size = width // 2
        self.input = nn.Parameter(torch.randn(2, 3 * size, width) * 0.5 * width**-0.5)
        self.recurrent = nn.Parameter(torch.randn(2, 3 * size, size) * size**-0.5)
        self.bias = nn.Parameter(torch.zeros(2, 6 * size))

    def forward(self, rows: Tensor, lengths: list[int]) -> Tensor:
        runs = torch.arange(len(rows), device=rows.device).split(lengths)
        packed = pack_sequence([torch.stack([run, run.flip(0)], 1) for run in runs], enforce_sorted=False)
        order = packed.data.T
        input_bias, recurrent_bias = self.bias[:, None].chunk(2, -1)
        ordered = rows.index_select(0, order.flatten()).unflatten(0, (2, -1))
        inputs = torch.baddbmm(input_bias, ordered, self.input.mT).float()
        state, states, recurrent = inputs.new_zeros(2, len(runs), self.size), [], self.recurrent.mT
        with torch.autocast(rows.device.type, enabled=False):
            for step in inputs.split(packed.batch_sizes.tolist(), 1):
                state = state[:, : step.shape[1]]
                gates, candidate = step.split(2 * self.size, -1)
                held_gates, held = torch.baddbmm(recurrent_bias, state, recurrent).split(2 * self.size, -1)
                update, reset = (gates + held_gates).sigmoid().chunk(2, -1)
                state = torch.addcmul(candidate, reset, held).tanh().lerp(state, update)
                states.append(state)
        sides = zip(torch.cat(states, 1), order.argsort(), strict=True)
        return torch.cat([side.index_select(0, places) for side, places in sides], -1)


class Extractor(nn.Module):
    def __init__(self, width: int, features: int) -> None:
        super().__init__()
        self.words, self.sentences = BiGru(width), BiGru(width)
        self.norm, self.joined = nn.LayerNorm(width), nn.Linear(width + features, width)
        self.output = nn.Linear(2 * width, 1)
        # The features say more than the words do at first.
        nn.init.constant_(self.norm.weight, 0.2)

    def forward(
        self, embedded: Tensor, lengths: list[int], features: Tensor, counts: list[int]
    ) -> tuple[Tensor, Tensor]:
        """Each word's state, and the logit of each sentence's weight. `counts` has each window's sentences."""
        states = self.words(embedded, lengths)
        owners = torch.repeat_interleave(torch.tensor(lengths, device=states.device))
        sums = states.new_zeros(len(lengths), states.shape[1]).index_add(0, owners, states)
        vectors = self.joined(torch.cat([self.norm(sums), features], -1)).relu()
        return states, self.output(torch.cat([self.sentences(vectors, counts), vectors], -1))[:, 0].float()
