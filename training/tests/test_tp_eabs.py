import json
import math
import subprocess

import pytest
import torch
from running import command, kill_when, product
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from gemini_training.base import BEGIN, END
from gemini_training.labelling import PROJECT
from gemini_training.tp_eabs.examples import Example, Part
from gemini_training.tp_eabs.extractor import BiGru
from gemini_training.tp_eabs.loss import batch_loss, consistency
from gemini_training.tp_eabs.network import Decoded, Memory, Shape, TpEabs, Window, span_bonus
from gemini_training.tp_eabs.tiny import SIZES, VARIANTS
from gemini_training.tp_eabs.vocabulary import SPECIAL, prune_tokenizer

RECIPE = PROJECT / "training" / "recipes" / "tp-eabs-paper.toml"
EPSILONS = {"extractor": 5, "abstractor": 1, "inconsistency": 1}


def test_the_bigru_is_pytorchs_on_each_run():
    ours, theirs, lengths, rows = BiGru(6), torch.nn.GRU(6, 3, bidirectional=True), [2, 5, 1, 5], torch.randn(13, 6)
    ours.bias.data.normal_()
    for side, suffix in enumerate(["", "_reverse"]):
        parts = ours.input[side], ours.recurrent[side], *ours.bias[side].chunk(2)
        for name, value in zip(["weight_ih", "weight_hh", "bias_ih", "bias_hh"], parts, strict=True):
            update, reset, candidate = value.data.chunk(3)
            getattr(theirs, f"{name}_l0{suffix}").data = torch.cat([reset, update, candidate])
    torch.testing.assert_close(ours(rows, lengths), torch.cat([theirs(run)[0] for run in rows.split(lengths)]))


def test_the_span_bonus_grows_with_the_copied_run():
    bonus = span_bonus(torch.tensor([[BEGIN, 5, 6, 7, 8]]), torch.tensor([[BEGIN, 5, 6, 7, 8, BEGIN, 6]]))
    runs = bonus[0].square().round()
    assert runs[0].tolist() == [1, 0, 0, 0, 0, 1, 0]
    assert runs[2].tolist() == [0, 0, 3, 0, 0, 0, 1]
    assert runs[4].tolist() == [0, 0, 0, 0, 4, 0, 0]


def test_consistency_weighs_the_three_most_attended_words():
    memory = Memory(None, None, None, torch.tensor([[1.0, 1.0, 0.5, 0.0]]))
    decoded = Decoded(None, torch.tensor([[[0.1, 0.2, 0.4, 0.3]]]), None)
    assert consistency(memory, decoded).item() == pytest.approx((0.2 + 0.4 * 0.5) / 3)


@pytest.mark.parametrize("variant", VARIANTS)
def test_padding_changes_no_loss(variant):
    shape = Shape(**SIZES, **VARIANTS[variant], generated=128, dropout=0)
    model = TpEabs(shape, torch.randn(260, shape.width), features=2)
    documents = [[40, 200, 60], [70]], [[80, 90], [210, 50, 60, 70], [40, 41]]
    parts = [Part(Window(one, torch.rand(len(one), 2)), torch.eye(len(one))[0]) for one in documents]
    summaries = [[BEGIN, 40, 200, 60, 250, END], [BEGIN, 210, END]]
    apart = [batch_loss(model, [part], [summary], EPSILONS) for part, summary in zip(parts, summaries, strict=True)]
    together = batch_loss(model, parts, summaries, EPSILONS)
    assert together.total.item() == pytest.approx((apart[0].total + apart[1].total).item() / 2, rel=1e-5)
    assert list(together.terms) == (list(EPSILONS) if shape.extractor else ["abstractor"])


def test_a_target_has_only_the_lines_whose_sources_are_in_the_first_window():
    example = Example(["aaa", "bb", "cccc"], torch.zeros(3, 2), torch.ones(3), [("b", 1), ("c", 2), ("a", 0)])
    first, second = example.parts(8, lambda text: list(text.encode()))
    assert (len(first.labels), len(second.labels)) == (2, 1)
    assert example.target(first.window, 9, lambda text: list(text.encode())) == [BEGIN, *b"b", BEGIN, *b"a", END]


def test_a_pruned_tokenizer_still_spells_any_text(tmp_path):
    tokens = [*SPECIAL, "abc", "ab", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    whole = Tokenizer(models.BPE({token: at for at, token in enumerate(tokens)}, [("a", "b"), ("ab", "c")]))
    whole.pre_tokenizer, whole.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    whole.save(str(tmp_path / "tokenizer.json"))
    pruned, rows = prune_tokenizer(tmp_path, 261)
    assert [tokens[rows[token]] for token in pruned.encode("abc").ids] == ["ab", "c"]
    assert pruned.decode(pruned.encode("abc </s> naïve").ids) == "abc </s> naïve"


@pytest.fixture(scope="module")
def train(project):
    small = {"base": project / "base", "batch": 2, "window": 128, "network.width": 32, "network.inner": 32}
    labelled = project / "tp-eabs.jsonl"
    product("label", project / "notes.jsonl", "-o", labelled, "--examples")
    changes = [f"--set={key}={value}" for key, value in {**small, "data.0.passes": 14}.items()]
    return lambda name: command(project, name, RECIPE, *changes, data=labelled)


@pytest.fixture(scope="module")
def trained(project, train):
    subprocess.run(train("tp-eabs"), check=True)
    return project / "tp-eabs"


def test_the_stages_learn_apart_and_then_together(project, trained):
    curve = [json.loads(line) for line in (project / "run-tp-eabs" / "losses.jsonl").read_text().splitlines()]
    terms = {point["stage"]: [name for name in EPSILONS if name in point] for point in curve}
    assert terms == {"extractor": ["extractor"], "abstractor": ["abstractor"], "joint": list(EPSILONS)}
    assert curve[-1]["extractor"] < min(curve[0]["extractor"], math.log(2))
    assert curve[-1]["abstractor"] < curve[1]["abstractor"]


def test_the_command_line_runs_the_trained_model(project, trained):
    document = json.loads((project / "notes.jsonl").read_text().splitlines()[0])["document"]
    summary = json.loads(product("-", "--json", "--model", trained, input=document))
    weights = [sentence["weight"] for sentence in summary["weights"]]
    assert summary["sentences"][0]["text"].startswith("The ")
    assert weights[0] > weights[2]


def test_a_killed_run_resumes_to_the_same_weights(project, train, trained):
    kill_when(train("tp-killed"), (project / "run-tp-killed" / "checkpoint.pt").exists)
    assert not (project / "tp-killed").exists()
    subprocess.run(train("tp-killed"), check=True)
    assert (project / "tp-killed" / "weights.safetensors").read_bytes() == (
        trained / "weights.safetensors"
    ).read_bytes()
