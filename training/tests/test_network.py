import json
from types import SimpleNamespace

import pytest
import torch
from transformers import BartModel

from gemini_training.graft.bart import FrozenBart
from gemini_training.graft.int8 import FrozenLinear
from gemini_training.graft.leaning import Leaning
from gemini_training.graft.leaning_loss import label_key, labels_in, leaning_loss
from gemini_training.graft.network import Gemini, Plan, Source
from gemini_training.graft.rows import Row, membership, stack_rows
from gemini_training.graft.window import Window
from gemini_training.labelling import PROJECT
from gemini_training.tiny import write_tiny

TOKENS = torch.tensor([0, *range(10, 30), 2])


@pytest.fixture
def parts(project):
    torch.manual_seed(0)
    original = BartModel.from_pretrained(project / "base")
    base = FrozenBart(original)
    model = Gemini(base, features=3, rank=2, encoder_layers=1).eval()
    member = membership([-1, *[0] * 10, *[1] * 10, -1], 2)
    source = Source(model.encoder(base, base.encode(TOKENS, 1)), member, torch.zeros(2, 3), torch.zeros(2, 3))
    return original, lambda rows: model(base, [(source, stack_rows(rows, 2, torch.device("cpu")))])[0]


def test_untrained_and_untagged_it_is_bart(parts):
    original, decode = parts
    written = [2, 0, 11, 12]
    expected = original(TOKENS[None], decoder_input_ids=torch.tensor([written])).last_hidden_state[0]
    hidden = decode([Row(token, at, at - 1, Plan()) for at, token in enumerate(written)]).hidden
    assert torch.cosine_similarity(hidden, expected).min() > 0.999


def test_the_tag_draws_attention_to_its_sentence(parts):
    _, decode = parts
    for tagged in (0, 1):
        assert decode([Row(2, 0, -1, Plan(rewrite=1), [tagged])]).mass[0, tagged].mean() > 0.8


def test_a_row_sees_only_its_ancestors(parts):
    _, decode = parts
    first, last = Row(2, 0, -1, Plan()), Row(11, 1, 0, Plan())
    torch.testing.assert_close(decode([first, Row(50, 1, 0, Plan()), last]).hidden[2], decode([first, last]).hidden[1])


def test_the_int8_gradient_is_near_the_exact_one():
    torch.manual_seed(0)
    layer, x, upstream = torch.nn.Linear(64, 48), torch.randn(5, 64, requires_grad=True), torch.randn(5, 48)
    exact, rounded = (torch.autograd.grad(one(x), x, upstream)[0] for one in (layer, FrozenLinear(layer)))
    assert torch.cosine_similarity(exact, rounded).min() > 0.999


def test_the_recording_that_typescript_is_held_to_is_current(tmp_path):
    write_tiny(tmp_path)
    now, kept = (
        json.loads((folder / "recorded.json").read_text()) for folder in (tmp_path, PROJECT / "test/fixtures/tiny")
    )
    for one, other in zip(now["calls"], kept["calls"], strict=True):
        assert one["call"] == other["call"]
        assert one["result"]["logits"] == pytest.approx(other["result"]["logits"], abs=0.05)


def test_a_label_finds_its_sentence_by_title_and_text(tmp_path, monkeypatch):
    (tmp_path / "labels.json").write_text(json.dumps({"leans": [label_key("A", "So is it.")], "stands": []}))
    monkeypatch.setattr("gemini_training.graft.leaning_loss.LABELS", tmp_path / "labels.json")
    texts = ["Left out.", "It is hot.", "So is it."]
    known, other = (Window(SimpleNamespace(title=title, texts=texts), [1, 2], [], []) for title in "AB")
    assert labels_in([known, other]) == {known: {1: True}}


def test_the_leaning_head_learns_its_labels():
    torch.manual_seed(0)
    head, member = Leaning(8, 3), membership([0, 0, 1, 1, 1, 2], 3)
    batch = [(Source(torch.randn(6, 8), member, torch.zeros(3, 3), torch.zeros(3, 3)), {0: False, 2: True})]
    optimizer = torch.optim.Adam(head.parameters(), 0.05)
    for _ in range(40):
        leaning_loss(head, batch).total.backward()
        optimizer.step()
        optimizer.zero_grad()
    stands, _, leans = head.eval()(batch[0][0].states, member, batch[0][0].features)
    assert stands < 0 < leans
