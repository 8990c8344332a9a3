"""A recipe is a TOML file that says what to train, and on what."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveInt


class Table(BaseModel):
    """A misspelt key is an error, never a setting that is silently left at its default."""

    model_config = ConfigDict(extra="forbid")


class Data(Table):
    file: str
    origin: Literal["given", "project", "packages"] = "given"
    """Whether the file lies under --data or in training/data, where it may leave its documents in their packages."""
    format: Literal["markdown", "text"]
    where: dict[str, str] = {}
    limit: PositiveInt | None = None
    threshold: float = 0.7
    """The paper's gamma, for records that are not labelled yet."""


class Recipe(Table):
    """What every kind of recipe has."""

    kind: str = "graft"
    seed: int
    batch: PositiveInt


def read_table(path: Path, changes: Sequence[str]) -> dict[str, Any]:
    """Each change is KEY=VALUE, where a dotted key reaches into tables, as in `data.0.limit=500`."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path} is not a recipe ({error}). Compare it with recipes/gemini.toml.") from None
    for change in changes:
        try:
            key, value = change.split("=", 1)
            *outer, last = key.split(".")
            inner: Any = table
            for name in outer:
                inner = inner[int(name) if isinstance(inner, list) else name]
            inner[last] = value
        except (LookupError, TypeError, ValueError):
            raise ValueError(f"--set {change} names nothing in the recipe. Write it as in --set batch=8.") from None
    return table
