"""Writes a model folder's trained weights, and the manifest that pins them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from safetensors.torch import save_file
from torch import Tensor


def describe_file(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return {"size": path.stat().st_size, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def export_model(folder: Path, architecture: str, tensors: dict[str, Tensor], **fields: Any) -> None:
    """Call it last, since a folder with a manifest counts as a model. Floats are stored in float16."""
    folder.mkdir(parents=True, exist_ok=True)
    weights = folder / "weights.safetensors"
    save_file({name: (x.half() if x.is_floating_point() else x).contiguous() for name, x in tensors.items()}, weights)
    weights.chmod(0o644)
    named = {"format": 1, "architecture": architecture, "name": folder.resolve().name}
    manifest = {**named, "weights": describe_file(weights), **fields}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
