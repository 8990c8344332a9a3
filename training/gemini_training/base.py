"""The BART checkpoint that a GEMINI starts from."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from transformers import AutoConfig

from .export import describe_file
from .recipe import Recipe

BASE_FILES = ("config.json", "tokenizer.json", "model.safetensors")
BEGIN, PAD, END = 0, 1, 2
POSITION_OFFSET = 2  # BART's position table begins with two unused rows.
NO_REVISION = "0" * 40

Encode = Callable[[str], list[int]]


class BartRecipe(Recipe):
    base: str
    revision: str = "main"


def fetch_base(recipe: BartRecipe, files: tuple[str, ...] = BASE_FILES) -> Path:
    folder = Path(recipe.base)
    if not folder.is_dir():
        folder = Path(snapshot_download(recipe.base, revision=recipe.revision, allow_patterns=list(files)))
    if missing := [file for file in files if not (folder / file).exists()]:
        raise ValueError(
            f"{recipe.base} has no {missing[0]}. Load it with Transformers, save it, and name that folder."
        )
    config = AutoConfig.from_pretrained(folder)
    if config.model_type != "bart" or config.scale_embedding or config.activation_function != "gelu":
        raise ValueError("The base must be a BART with GELU and unscaled embeddings, such as facebook/bart-base.")
    return folder


def load_tokenizer(folder: Path) -> Encode:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # A document's "</s>" is text.
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return lru_cache(100_000)(lambda text: tokenizer.encode(text, add_special_tokens=False).ids)


def describe_base(repository: str, revision: str, folder: Path) -> dict[str, Any]:
    files = {name: describe_file(folder / name) for name in BASE_FILES}
    return {"repository": repository, "revision": revision, "files": files}


def describe_own_base(model: Path) -> dict[str, Any]:
    """A base that lies in the model's folder, and on no hub."""
    return describe_base("local/base", NO_REVISION, model / "base")
