import json
import random

import pytest

from gemini_training.tiny import write_base

SUBJECTS = ["The harbour office", "The night crew", "The school board", "The museum", "The choir"]
OBJECTS = ["lanterns", "benches", "bicycles", "ladders", "windows", "barrels", "curtains"]


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A tiny base, a small data set whose summaries shorten the first sentence, and a recipe for them."""
    folder, chance = tmp_path_factory.mktemp("project"), random.Random(0)
    write_base(folder / "base")
    with (folder / "notes.jsonl").open("w") as file:
        for _ in range(24):
            claims = [f"{who} painted the {chance.choice(OBJECTS)}" for who in chance.sample(SUBJECTS, 4)]
            document = " ".join(f"{claim}, which took {chance.randint(2, 9)} days." for claim in claims)
            summary = f"{claims[0]}.\n{claims[1]}, and {claims[3].lower()}."
            file.write(json.dumps({"document": document, "summary": summary}) + "\n")
    (folder / "recipe.toml").write_text(f"""
base = {json.dumps(str(folder / "base"))}
revision = "{"0" * 40}"
seed = 0
window = 256
rank = 4
encoder_layers = 1
batch = 2
learning_rate = 3e-3
kappa = 1.1

[[data]]
file = "notes.jsonl"
profile = "docs"
format = "text"
reader_passes = 5
passes = 10
""")
    return folder
