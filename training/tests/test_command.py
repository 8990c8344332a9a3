import json
import subprocess

import pytest
from running import command, kill_when, product

from gemini_training.command import read_recipe
from gemini_training.labelling import PROJECT


@pytest.fixture(scope="module")
def trained(project):
    subprocess.run(command(project, "whole"), check=True)
    return project / "whole"


def test_the_losses_fall(project, trained):
    curve = [json.loads(line) for line in (project / "run-whole" / "losses.jsonl").read_text().splitlines()]
    for term in ("sentences", "uses", "words", "pointer"):
        first, *_, last = (point[term] for point in curve if term in point)
        assert last < first


def test_the_command_line_runs_the_trained_model(project, trained, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(project / "home"))
    document = json.loads((project / "notes.jsonl").read_text().splitlines()[0])["document"]
    summary = json.loads(product("-", "--json", "--model", trained, "--style", "rewrite", input=document))
    assert summary["model"] == "whole"
    assert summary["sentences"][0]["source"]["number"] == 1


def test_a_killed_run_resumes_to_the_same_weights(project, trained):
    kill_when(command(project, "killed"), (project / "run-killed" / "checkpoint.pt").exists)
    assert not (project / "killed").exists()
    subprocess.run(command(project, "killed"), check=True)
    assert (project / "killed" / "weights.safetensors").read_bytes() == (trained / "weights.safetensors").read_bytes()


def test_a_run_folder_of_another_recipe_or_other_data_is_refused(project, trained):
    (project / "fewer.jsonl").write_text((project / "notes.jsonl").read_text().split("\n", 1)[1])
    changed = {
        "another recipe": command(project, "whole", "recipe.toml", "--set", "seed=1"),
        "other data": command(project, "whole", data=project / "fewer.jsonl"),
    }
    for cause, arguments in changed.items():
        result = subprocess.run(arguments, text=True, capture_output=True, check=False)
        assert result.returncode == 1
        assert cause in result.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [("batch=none", "batch is wrong"), ("bacth=2", "bacth is wrong"), ("data.3.limit=1", "names nothing")],
)
def test_a_wrong_key_is_named(project, change, message):
    with pytest.raises(ValueError, match=message):
        read_recipe(project / "recipe.toml", [change])


@pytest.mark.parametrize("path", sorted((PROJECT / "training" / "recipes").glob("*.toml")), ids=lambda path: path.name)
def test_each_shipped_recipe_reads_and_can_be_changed(path):
    assert read_recipe(path, ["data.0.limit=7"]).data[0].limit == 7
