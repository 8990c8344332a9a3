import io
import json
import tarfile
import zipfile

from gemini_training import packages
from gemini_training.labelling import PROJECT, read_records

TEXT = "# Kiln 🔥\n\nKiln fires pots. It is slow."


def test_a_record_gets_its_document_and_its_sources_from_its_package(tmp_path, monkeypatch):
    (tmp_path / "example.org/!ann/kiln/@v").mkdir(parents=True)
    with zipfile.ZipFile(tmp_path / "example.org/!ann/kiln/@v/v1.0.0.zip", "w") as module:
        module.writestr("example.org/Ann/kiln@v1.0.0/docs/use.md", TEXT)
    (tmp_path / "kiln/-").mkdir(parents=True)
    with tarfile.open(tmp_path / "kiln/-/kiln-2.0.0.tgz", "w:gz") as tarball:
        member, data = tarfile.TarInfo("package/README.md"), TEXT.encode("utf-8-sig")
        member.size = len(data)
        tarball.addfile(member, io.BytesIO(data))
    monkeypatch.setattr(packages, "REGISTRIES", dict.fromkeys(["go", "npm"], tmp_path.as_uri()))
    named = [("go", "example.org/Ann/kiln", "v1.0.0", "docs/use.md"), ("npm", "kiln", "2.0.0", "README.md")]
    records = [dict(zip(["registry", "package", "version", "path"], one, strict=True)) for one in named]
    (tmp_path / "named.jsonl").write_text("\n".join(json.dumps({**one, "ranges": [[[10, 26]]]}) for one in records))

    fetched = packages.with_documents(tmp_path / "named.jsonl", tmp_path / "fetched.jsonl")
    assert list(read_records(fetched)) == [
        {**one, "document": TEXT, "sources": [["Kiln fires pots."]]} for one in records
    ]


def test_the_project_holds_no_text_of_a_package_and_sources_for_each_line():
    for record in read_records(PROJECT / "training/data/packages.jsonl"):
        assert record.keys() == {"registry", "package", "version", "path", "licence", "summary", "ranges"}
        assert len(record["ranges"]) == len(record["summary"].split("\n"))
