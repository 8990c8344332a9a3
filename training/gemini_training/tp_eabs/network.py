"""TP-EABS and its ablations. src/model/tp-eabs/ builds the same network as ONNX graphs."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from ..base import BEGIN, PAD
from ..recipe import Table
from .extractor import Extractor
from .transformer import CrossAttention, SelfAttention, feed_forward, sinusoids
from .vocabulary import UNKNOWN

POSITIONS = 1024
LONGEST_SPAN = 4


class Shape(Table):
    """The switches between the paper's variants, and the sizes."""

    pointer: bool
    extractor: bool
    mixing: Literal["add", "mlp"]
    """How the extractor's word states join the embeddings. Without an extractor, sinusoids take their place."""
    width: int = Field(gt=0, multiple_of=2)
    inner: PositiveInt
    heads: PositiveInt
    encoder_layers: PositiveInt
    decoder_layers: PositiveInt
    vocabulary: int = Field(ge=260)
    generated: int = Field(gt=UNKNOWN)
    """The generator knows this many of the commonest tokens. The others are out of its vocabulary, and are copied."""
    dropout: float = Field(ge=0, lt=1)


class Window(NamedTuple):
    sentences: list[list[int]]
    features: Tensor


class Memory(NamedTuple):
    """A batch of encoded windows, token by token."""

    tokens: Tensor
    previous: Tensor  # the token before, or BEGIN where a sentence starts
    states: Tensor
    weights: Tensor  # the weight of the token's sentence


class Decoded(NamedTuple):
    generated: Tensor  # [batch, steps, generated], Eq. 6
    attention: Tensor  # [batch, steps, tokens]
    gate: Tensor  # [batch, steps], Eq. 10


def span_bonus(inputs: Tensor, previous: Tensor) -> Tensor:
    """For each step and source token, the root of how many of the last inputs match the tokens just before it."""
    matches = (inputs[:, :, None] == previous[:, None, :]).to(torch.uint8)
    run = matches
    for _ in range(LONGEST_SPAN - 1):
        run = matches * (1 + pad(run, (1, -1, 1, -1)))
    return run.sqrt()


class TpEabs(nn.Module):
    embeddings: Tensor
    positions: Tensor

    def __init__(self, shape: Shape, embeddings: Tensor, features: int) -> None:
        super().__init__()
        width, heads, known = shape.width, shape.heads, embeddings[: shape.generated]
        if width % heads:
            raise ValueError(f"The width of {width} cannot be shared by {heads} heads.")
        self.register_buffer("embeddings", embeddings)
        self.register_buffer("positions", sinusoids(POSITIONS, width))
        self.extractor = Extractor(width, features) if shape.extractor else None
        self.mixer = nn.Linear(2 * width, width) if shape.extractor and shape.mixing == "mlp" else None
        # Eq. 14's W_sent, B_sent and B_E.
        self.scaling = nn.Parameter(torch.tensor([[1.5], [0.5], [0.0]]).repeat(1, width)) if shape.extractor else None
        self.encoder = nn.ModuleList(
            nn.ModuleList([SelfAttention(width, heads), feed_forward(width, shape.inner)])
            for _ in range(shape.encoder_layers)
        )
        self.decoder = nn.ModuleList(
            nn.ModuleList(
                [
                    SelfAttention(width, heads),
                    CrossAttention(width, heads, shape.pointer),
                    feed_forward(width, shape.inner),
                ]
            )
            for _ in range(shape.decoder_layers)
        )
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.projection, self.generator = nn.Linear(width, width), nn.Linear(width, len(known))
        self.generator.weight.data = known * width**-0.5
        self.generator.bias.data = -torch.arange(1.0, len(known) + 1).log()  # Zipf's law
        self.gate = nn.Linear(3 * width, 1) if shape.pointer else None
        self.drop = nn.Dropout(shape.dropout)

    def tensor(self, values: Sequence[int]) -> Tensor:
        return torch.tensor(values, device=self.embeddings.device)

    def extract(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """The states of all the windows' words, and the logits of all their sentences."""
        assert self.extractor
        sentences = [sentence for window in windows for sentence in window.sentences]
        embedded = self.embeddings[self.tensor([token for sentence in sentences for token in sentence])]
        features = torch.cat([window.features for window in windows]).to(embedded.device)
        counts = [len(window.sentences) for window in windows]
        extracted: tuple[Tensor, Tensor] = self.extractor(
            self.drop(embedded), list(map(len, sentences)), features, counts
        )
        return extracted

    def encode(self, windows: Sequence[Window], extracted: tuple[Tensor, Tensor] | None) -> Memory:
        """`extracted` may go on with further windows."""
        sentences = [sentence for window in windows for sentence in window.sentences]
        sizes = [sum(map(len, window.sentences)) for window in windows]

        def padded(rows: Tensor, filler: int = 0) -> Tensor:
            return pad_sequence(list(rows[: sum(sizes)].split(sizes)), batch_first=True, padding_value=filler)

        tokens = padded(self.tensor([token for sentence in sentences for token in sentence]), PAD)
        previous = padded(self.tensor([token for sentence in sentences for token in [BEGIN, *sentence[:-1]]]), PAD)
        x, weights = self.embeddings[tokens], torch.ones_like(tokens)
        if extracted:
            states, logits = extracted
            weights = padded(
                logits[: len(sentences)].sigmoid().repeat_interleave(self.tensor(list(map(len, sentences))))
            )
            x = self.mixer(torch.cat([x, padded(states)], -1)).tanh() if self.mixer else x + padded(states)
        else:
            x = x + self.positions[: x.shape[1]]
        for attend, feed in (layer.children() for layer in self.encoder):
            x = x + self.drop(attend(x, (tokens != PAD)[:, None, None]))
            x = x + self.drop(feed(x))
        x = self.encoder_norm(x)
        if self.scaling is not None:
            slope, offset, bias = self.scaling
            x = torch.addcmul(bias, torch.addcmul(offset, slope, weights[..., None]), x)
        return Memory(tokens, previous, x, weights)

    def decode(self, memory: Memory, inputs: Tensor) -> Decoded:
        x = embedded = self.embeddings[inputs] + self.positions[: inputs.shape[1]]
        present, spans = (memory.tokens != PAD)[:, None, None], span_bonus(inputs, memory.previous)
        for attend, consult, feed in (layer.children() for layer in self.decoder):
            x = x + self.drop(attend(x))
            context, attention = consult(x, memory.states, present, spans)
            x = x + self.drop(context)
            x = x + self.drop(feed(x))
        x = self.decoder_norm(x)
        gate = self.gate(torch.cat([embedded, x, context], -1)).float().sigmoid() if self.gate else torch.ones_like(x)
        return Decoded(self.generator(self.projection(x)).float().softmax(-1), attention.mean(1).float(), gate[..., 0])

    def probabilities(self, memory: Memory, decoded: Decoded, targets: Tensor) -> Tensor:
        """Eq. 11, for one token at each step. The generator's chance of <unk> is shared by the tokens it lacks."""
        known = decoded.generated.shape[-1]
        lacking = targets >= known
        generated = decoded.generated.gather(-1, targets.masked_fill(lacking, UNKNOWN)[..., None])[..., 0]
        generated = generated / torch.where(lacking, len(self.embeddings) - known, 1)
        copied = (decoded.attention * (targets[:, :, None] == memory.tokens[:, None, :])).sum(-1)
        return decoded.gate * generated + (1 - decoded.gate) * copied
