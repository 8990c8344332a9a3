"""Writes tiny seeded models and records their outputs, which the TypeScript tests hold their graphs against.

usage: python -m gemini_training.tiny ../test/fixtures/tiny
The one of the paper recipe goes beside it, into tiny-paper.
"""

import json
import math
import random
import string
import sys
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import BartConfig, BartModel

from .base import BEGIN, END, NO_REVISION, describe_base, load_tokenizer
from .graft.bart import FrozenBart
from .graft.network import Gemini, Plan, Source, word_logits
from .graft.reader import Reader
from .graft.rows import Row, membership, stack_rows
from .graft.train import PROFILES, export_graft
from .paper.network import Batch, PaperGemini
from .paper.sequences import Tagged, write_source
from .paper.train import export_paper

FEATURES = 45
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]


def write_base(folder: Path) -> BartModel:
    """A random BART whose tokens are single bytes."""
    alphabet = SPECIAL + sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({token: index for index, token in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(SPECIAL)
    sizes: dict[str, Any] = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in {"layers": 2, "attention_heads": 2, "ffn_dim": 64}.items()
    }
    model = BartModel(BartConfig(vocab_size=len(alphabet), d_model=32, max_position_embeddings=1024, **sizes))
    scramble(model)
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return model


def scramble(module: torch.nn.Module) -> None:
    """Moves every weight off its start, so that a graph which leaves one out gives other numbers."""
    for parameter in module.parameters():
        parameter.data = (parameter.data + 0.1 * torch.randn_like(parameter)).half().float()


@torch.no_grad()
def record(base: FrozenBart, model: Gemini) -> dict[str, Any]:
    owners = [-1, -1, -1, *(sentence for sentence, size in enumerate([6, 9, 4, 7]) for _ in range(size)), -1]
    tokens = [0, *(random.randrange(4, 260) for _ in owners[2:]), 2]
    features, places = torch.randn(4, FEATURES), [[1, 0, -1], [2, 0, -1], [4, 1, 0], [9, 3, 1]]
    lower = base.encode(torch.tensor(tokens), model.encoder.first)
    source = Source(model.encoder(base, lower), membership(owners, 4), features, torch.tensor(places).float())
    ask, rewrite, fuse = Plan(docs=1, asks=1), Plan(docs=1, rewrite=1, fusion=-0.6, first=1), Plan(generate=1, lines=1)
    draft = [Row(token, 1 + at, at, rewrite, [1]) for at, token in enumerate([0, 40, 50, 60, 70])]
    branches = [Row(80, 4, 3, fuse, [0, 3], [1, 3]), Row(81, 4, 3, fuse, [2], [1]), Row(90, 5, 4, fuse, [0, 3], [1])]
    calls: list[tuple[int, list[Row], list[list[int]] | None]] = [
        (0, [Row(2, 0, -1, ask), Row(0, 1, 0, ask)], [[0, 0]] * 4),
        (1, draft, None),
        (4, branches, None),
        (7, [Row(91, 6, 6, ask, [], [0, 1, 3])], [[1, 1], [1, 0], [0, 0], [1, 1]]),
    ]
    cache: list[Row] = []
    recorded = []
    for keep, new, history in calls:
        cache = cache[:keep] + new
        rows, shortlist = stack_rows(cache, 4, torch.device("cpu")), random.sample(range(260), 12)
        [decoded] = model(base, [(source, rows)])
        call = {"keep": keep, "rows": [row._asdict() for row in new], "shortlist": shortlist}
        result: dict[str, Any] = {
            "logits": word_logits(base, decoded.hidden[keep:], torch.tensor(shortlist)).flatten().tolist()
        }
        if history:
            call["history"] = history
            pointing = model.point(source, rows, decoded, -1, torch.tensor(history).float())
            answers = pointing._asdict() | model.weigh(source, new[-1].plan.docs)._asdict()
            answers["leaning"] = model.leaning(lower, source.member, features)
            result["pointing"] = {name: value.flatten().tolist() for name, value in answers.items()}
            result["pointing"]["stop"] = pointing.stop.item()
        recorded.append({"call": call, "result": result})
    window = {"tokens": tokens, "owners": owners, "features": features.tolist(), "places": places}
    return {"window": window, "calls": recorded}


def write_tiny(folder: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    base = FrozenBart(write_base(folder / "base"))
    torch.manual_seed(1)
    model = Gemini(base, FEATURES, rank=4, encoder_layers=1, leaning=True).eval()
    scramble(model)
    readers = {profile: Reader(FEATURES) for profile in PROFILES}
    export_graft(folder, model, readers, base=describe_base("test/tiny-bart", NO_REVISION, folder / "base"), window=448)
    (folder / "recorded.json").write_text(json.dumps(record(base, model)) + "\n")


@torch.no_grad()
def write_tiny_paper(folder: Path, base: Path) -> None:
    torch.manual_seed(0)
    model, encode = PaperGemini(BartModel.from_pretrained(base)).eval(), load_tokenizer(base)
    scramble(model.additions)
    model.additions.tags[0], model.additions.alpha[0] = 0, 0.375
    # With larger embeddings, letters win, so that what it writes counts as text.
    model.bart.shared.weight[encode(string.ascii_lowercase)] *= 3
    decoding = {"beams": 1, "shortest": 8, "longest": 24, "noRepeat": 3}
    export_paper(folder, model, base / "tokenizer.json", window=80, tags="embeddings", decoding=decoding)

    texts = ["The ferry is late.", "It sails at noon.", "Tickets stay valid until the end of the month.", "Sorry."]
    source, target = write_source(texts, encode, 80, identifiers=True)[0], Tagged()
    target.add_words(END, BEGIN)
    target.add_sentence(encode(" At"), 2, identifiers=True)
    target.add_sentence(encode(" So"), 0, identifiers=True)
    [hidden], [pointer] = model(*(Batch.of([side], torch.device("cpu")) for side in (source, target)))
    recorded = {
        "texts": texts,
        "source": {"tokens": list(source.tokens), "tags": list(source.tags)},
        "target": {"tokens": list(target.tokens), "tags": list(target.tags)},
        "pointer": [{at: value for at, value in enumerate(row) if value > -math.inf} for row in pointer.tolist()],
        "words": model.word_logits(hidden)[:, :24].tolist(),
    }
    (folder / "recorded.json").write_text(json.dumps(recorded) + "\n")


if __name__ == "__main__":
    tiny = Path(sys.argv[1])
    write_tiny(tiny)
    write_tiny_paper(tiny.with_name("tiny-paper"), tiny / "base")
