import json
import os
import socket
import subprocess

import pytest
import torch
from running import command, kill_when, product
from safetensors.torch import load_file
from transformers import BartModel

from gemini_training.base import load_tokenizer
from gemini_training.labelling import PROJECT
from gemini_training.paper.loss import batch_loss
from gemini_training.paper.network import PaperGemini
from gemini_training.paper.sequences import CLOSE, FIRST_WORD, GENERATE, STOP, write_pair

RECIPE = PROJECT / "training" / "recipes" / "paper.toml"
SMALL = {"window": 128, "batch": 2, "pre_passes": 1, "passes": 9, "warm_up": 5, "decoding.longest": 100}
RATES = {"learning_rate": 3e-3, "new_learning_rate": 3e-3}


def record(sentences, *lines):
    labels = [{"text": text, "source": source} for text, source in lines]
    return {"example": {"sentences": [{"text": text} for text in sentences]}, "labels": labels}


@pytest.fixture(scope="module")
def train(project):
    labelled = project / "labelled.jsonl"
    product("label", project / "notes.jsonl", "-o", labelled, "--examples", "--threshold", "0.3")

    def arguments(name, **changes):
        settings = {"base": project / "base", **SMALL, **RATES, **changes}
        return command(project, name, RECIPE, *(f"--set={key}={x}" for key, x in settings.items()), data=labelled)

    return arguments


@pytest.fixture(scope="module")
def trained(project, train):
    subprocess.run(train("paper"), check=True)
    return project / "paper"


def weights(folder):
    return load_file(folder / "weights.safetensors") | load_file(folder / "base" / "model.safetensors")


def test_identifiers_and_tags_are_those_of_the_paper():
    lines = ("x", 1), ("y", None), ("z", 2)
    pair = write_pair(record(["a", "b", "c"], *lines), lambda text: [ord(text[1])], 10, 50, identifiers=True)
    begin, end, a, b, x, y, z = (FIRST_WORD + word for word in (0, 2, *b"abxyz"))
    assert list(pair.source.tokens) == [begin, GENERATE, GENERATE + 1, a, CLOSE, GENERATE + 2, b, CLOSE, end]
    assert list(pair.source.tags) == [0, 0, 1, 1, 1, 2, 2, 2, 0]
    assert list(pair.target.tokens) == [
        end,
        begin,
        GENERATE + 2,
        x,
        CLOSE,
        GENERATE,
        y,
        CLOSE,
        GENERATE,
        z,
        CLOSE,
        STOP,
    ]
    assert list(pair.target.tags) == [0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0]


def test_kappa_weighs_the_pointer_and_padding_changes_nothing(project):
    model, encode = PaperGemini(BartModel.from_pretrained(project / "base")).eval(), load_tokenizer(project / "base")
    records = record(["One.", "Two."], ("Two.", 1)), record(["A longer one."] * 3, ("All.", None), ("One.", 0))
    pairs = [write_pair(one, encode, 128, 50, identifiers=True) for one in records]
    total, terms = batch_loss(model, pairs, kappa=3, smoothing=0.1)
    assert [count for _, count in terms.values()] == [18, 5]
    torch.testing.assert_close(total, (terms["words"][0] + 3 * terms["pointer"][0]) / 2)
    torch.testing.assert_close(total, sum(batch_loss(model, [pair], 3, 0.1).total for pair in pairs) / 2)
    total.backward()
    assert model.additions.alpha.grad != 0
    assert model.additions.tags.grad[:5].any(1).tolist() == [False, True, True, True, False]


def test_label_train_and_summarize(project, trained, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(project / "home"))
    document = json.loads((project / "notes.jsonl").read_text().splitlines()[0])["document"]
    summary = json.loads(product("-", "--json", "--model", trained, "--device", "cpu", input=document))
    assert summary["sentences"][0]["source"]["number"] == 1
    assert summary["sentences"][0]["text"].startswith("The ")


def test_pre_finetuning_leaves_bart_as_it_was(project, train):
    # A start that failed does not lock its run folder.
    assert subprocess.run(train("frozen", window=2000), check=False).returncode == 1
    subprocess.run(train("frozen", passes=0), check=True)
    after = weights(project / "frozen")
    assert all(after[name].equal(value) for name, value in load_file(project / "base" / "model.safetensors").items())
    assert after["alpha"] != 0


def test_a_run_killed_in_its_second_stage_resumes_to_the_same_weights(project, train, trained):
    curve = project / "run-paper-killed" / "losses.jsonl"
    kill_when(train("paper-killed"), lambda: curve.exists() and "joint" in curve.read_text())
    assert not (project / "paper-killed").exists()
    subprocess.run(train("paper-killed"), check=True)
    torch.testing.assert_close(weights(project / "paper-killed"), weights(trained), rtol=0, atol=0)
    assert curve.read_text() == (project / "run-paper" / "losses.jsonl").read_text()


def test_two_processes_train_as_one_does(project, train):
    """Each also cuts its share in two. Without dropout, since each process draws its own."""
    subprocess.run(train("one", passes=1, dropout=0, batch=4), check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    python, _, *rest = train("two", passes=1, dropout=0, batch=4)
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    settings = {"ACCELERATE_USE_CPU": "1", "ACCELERATE_GRADIENT_ACCUMULATION_STEPS": "2"}
    subprocess.run([python, *launch, "-m", "--", *rest], check=True, env=os.environ | settings)
    one, two = (weights(project / name) for name in ("one", "two"))
    # A key's bias cancels in the softmax, so its gradient is rounding noise, which Adam scales up.
    learned = [name for name in one if not name.endswith("k_proj.bias")]
    torch.testing.assert_close([two[name] for name in learned], [one[name] for name in learned], rtol=0, atol=1e-3)
    assert (one["shared.weight"] - load_file(project / "base" / "model.safetensors")["shared.weight"]).max() > 5e-3
