"""Fetches the documents of records that only name a file in a published package."""

import io
import json
import re
import tarfile
import zipfile
from collections import defaultdict
from pathlib import Path
from urllib.request import urlopen

from tqdm import tqdm

from .labelling import Record, read_records

REGISTRIES = {"go": "https://proxy.golang.org", "npm": "https://registry.npmjs.org"}


def download(address: str) -> io.BytesIO:
    with urlopen(address, timeout=120) as response:
        return io.BytesIO(response.read())


def markdown_files(registry: str, package: str, version: str) -> dict[str, bytes]:
    if registry == "go":
        # The module proxy writes a capital as "!" and its small letter.
        escaped = re.sub("[A-Z]", lambda capital: "!" + capital[0].lower(), package)
        with zipfile.ZipFile(download(f"{REGISTRIES['go']}/{escaped}/@v/{version}.zip")) as module:
            names = (name for name in module.namelist() if name.lower().endswith(".md"))
            return {name.removeprefix(f"{package}@{version}/"): module.read(name) for name in names}
    with tarfile.open(fileobj=download(f"{REGISTRIES['npm']}/{package}/-/{package}-{version}.tgz")) as tarball:
        files = ((member.name, tarball.extractfile(member)) for member in tarball if member.isfile())
        return {name.split("/", 1)[1]: file.read() for name, file in files if file and name.lower().endswith(".md")}


def with_documents(path: Path, fetched: Path) -> Path:
    """Writes the records once into `fetched`, each with its `document`, and its `ranges` as the texts of `sources`."""
    if fetched.exists():
        return fetched
    records, by_release = list(read_records(path)), defaultdict[tuple[str, str, str], list[Record]](list)
    for record in records:
        by_release[record["registry"], record["package"], record["version"]].append(record)
    for release, own in tqdm(by_release.items(), "packages"):
        files = markdown_files(*release)
        for record in own:
            document = record["document"] = files[record["path"]].decode("utf-8-sig")
            record["sources"] = [[document[start:end] for start, end in line] for line in record.pop("ranges")]
    unfinished = fetched.with_suffix(".part")
    unfinished.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return unfinished.replace(fetched)
