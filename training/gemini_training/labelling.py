"""Has the command line label a data set, so that splitting, features and labels exist only in TypeScript."""

import gzip
import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from .recipe import Data

PROJECT = Path(__file__).parents[2]

Record = dict[str, Any]


def read_records(path: Path) -> Iterator[Record]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            record = None
            with suppress(json.JSONDecodeError):
                record = json.loads(line)
            if isinstance(record, dict):
                yield record
            elif line.strip():
                raise ValueError(f"Line {number} of {path} is no JSON object. Pass what `label --examples` writes.")


def labelled_records(data: Data, path: Path, kept: Path) -> Iterator[Record]:
    """The records that `data` asks for, with `labels` and `example`. Raw ones are labelled once, into `kept`."""

    def chosen() -> Iterator[Record]:
        return islice((one for one in read_records(path) if data.where.items() <= one.items()), data.limit)

    first = next(chosen(), None)
    if first is None:
        raise ValueError(f"{path} has no record that matches the recipe.")
    if "labels" in first and isinstance(first.get("example"), dict):
        return chosen()
    if not kept.exists():
        unlabelled = kept.with_suffix(".records.jsonl")
        with unlabelled.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(record) + "\n" for record in chosen())
        files = [str(unlabelled.resolve()), "-o", str(kept.resolve())]
        options = ["--examples", "--format", data.format, "--threshold", str(data.threshold)]
        start = [shutil.which("npm") or "npm", "start", "--"]
        subprocess.run([*start, "label", *files, *options], cwd=PROJECT, check=True)
        unlabelled.unlink()
    return read_records(kept)
