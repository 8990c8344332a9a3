"""A small vocabulary and its embeddings, cut from a BART's."""

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer, pre_tokenizers
from torch import Tensor
from torch.nn.functional import normalize
from transformers import BartModel

SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
UNKNOWN = SPECIAL.index("<unk>")


def prune_tokenizer(base: Path, size: int) -> tuple[Tokenizer, list[int]]:
    """The base's bytes and first merges, which still spell any text, and each kept token's number in the base."""
    definition = json.loads(Tokenizer.from_file(str(base / "tokenizer.json")).to_str())
    model, singles = definition["model"], [*SPECIAL, *pre_tokenizers.ByteLevel.alphabet()]
    merges = model["merges"][: size - len(singles)]
    # BART numbers its tokens by frequency, so the first of these are the ones worth generating.
    tokens = sorted({*singles, *map("".join, merges)}, key=model["vocab"].__getitem__)
    pruned = {**model, "merges": merges, "vocab": {token: number for number, token in enumerate(tokens)}}
    tokenizer = Tokenizer.from_str(
        json.dumps({**definition, "model": pruned, "added_tokens": [], "post_processor": None})
    )
    return tokenizer, [model["vocab"][token] for token in tokens]


def reduce_embeddings(base: Path, rows: list[int], width: int) -> Tensor:
    """The rows' principal components, with entries of about unit size."""
    table = BartModel.from_pretrained(base).shared.weight.detach().float()[rows]
    if width > table.shape[1]:
        raise ValueError(f"The width can be {table.shape[1]} at most, which is the base's.")
    centred = table - table.mean(0)
    _, axes = torch.linalg.eigh(centred.T @ centred)
    reduced: Tensor = normalize(centred @ axes[:, -width:]) * width**0.5
    return reduced.half().float()
