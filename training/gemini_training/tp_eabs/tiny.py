"""Writes three tiny seeded variants and records their outputs, which the TypeScript tests hold their graphs against.

usage: python -m gemini_training.tp_eabs.tiny ../test/fixtures/tiny-tp-eabs
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from ..base import BEGIN
from ..tiny import FEATURES, scramble, write_base
from .network import Shape, TpEabs, Window
from .train import export_tp_eabs
from .vocabulary import prune_tokenizer, reduce_embeddings

SIZES = {"width": 8, "inner": 12, "heads": 2, "encoder_layers": 2, "decoder_layers": 2, "vocabulary": 260}
# Between them, these take every switch both ways.
VARIANTS = {
    "add": {"pointer": True, "extractor": True, "mixing": "add"},
    "mlp": {"pointer": True, "extractor": True, "mixing": "mlp"},
    "transformer": {"pointer": False, "extractor": False, "mixing": "add"},
}
SENTENCES = [[40, 50, 200, 60, 70, 210, 80], [40, 90], [100, 50, 200, 220]]
# They share two tokens, and go on with spans of the source. The generator lacks those from 128 on.
BRANCHES = [[BEGIN, 40, 50, 200, 60, 70, 210], [BEGIN, 40, 90, BEGIN, 100, 30]]
SHORTLIST = [BEGIN, 2, 30, 40, 50, 80, 200, 220, 250]


@torch.no_grad()
def record(model: TpEabs) -> dict[str, Any]:
    windows = [Window(SENTENCES, torch.randint(10, (len(SENTENCES), FEATURES)) / 10)]
    extracted = model.extract(windows) if model.extractor else None
    memory, branches = model.encode(windows, extracted), []
    for tokens in BRANCHES:
        inputs = torch.tensor([tokens])
        decoded = model.decode(memory, inputs)
        chances = torch.cat([model.probabilities(memory, decoded, torch.full_like(inputs, one)) for one in SHORTLIST])
        branches.append({"tokens": tokens, "logits": chances.T.double().log().round(decimals=4).tolist()})
    window = {"sentences": SENTENCES, "features": windows[0].features.double().round(decimals=1).tolist()}
    weights = extracted[1].sigmoid().tolist() if extracted else None
    return {**window, "weights": weights, "shortlist": SHORTLIST, "branches": branches}


def write_tiny(folder: Path) -> None:
    torch.manual_seed(0)
    with TemporaryDirectory() as base:
        write_base(Path(base))
        tokenizer, rows = prune_tokenizer(Path(base), SIZES["vocabulary"])
        embeddings = reduce_embeddings(Path(base), rows, SIZES["width"])
    for name, switches in VARIANTS.items():
        shape = Shape.model_validate({**SIZES, **switches, "generated": 128, "dropout": 0})
        model = TpEabs(shape, embeddings, FEATURES).eval()
        scramble(model)
        decoding = {"constrained": name != "transformer", "shortest": 10, "longest": 30}
        export_tp_eabs(folder / name, model, tokenizer, shape, window=320, decoding=decoding)
        (folder / name / "recorded.json").write_text(json.dumps(record(model)) + "\n")


if __name__ == "__main__":
    write_tiny(Path(sys.argv[1]))
