"""Plain BART on CTranslate2 in int8, the peer that speed and quality are held against.

Reads JSON Lines of {"id", "prose"}, each with "beams" if not four, and at once answers each with
{"id", "prediction", "ms"}. `npm run bench` talks to it that way, and `evaluate --predictions` reads its output.

usage: uv run --group peers peers/ctranslate2_peer.py < prose.jsonl > bart.jsonl
"""

import argparse
import json
import sys
import time
from pathlib import Path

import ctranslate2
from huggingface_hub import cached_assets_path, hf_hub_download
from tokenizers import Tokenizer

MANIFEST = Path(__file__).parents[2] / "models" / "gemini" / "manifest.json"
POSITIONS = 1024


class Peer:
    """Searches with the settings in bart-large-cnn's generation_config.json."""

    def __init__(self, converted: Path | None, threads: int) -> None:
        base = json.loads(MANIFEST.read_text())["base"]
        repository, revision = base["repository"], base["revision"]
        self.tokenizer = Tokenizer.from_file(hf_hub_download(repository, "tokenizer.json", revision=revision))
        self.tokenizer.enable_truncation(POSITIONS)
        self.ids = self.tokenizer.get_vocab()
        folder = converted or cached_assets_path("ctranslate2", repository, revision)
        if not (folder / "model.bin").exists():
            converter = ctranslate2.converters.TransformersConverter(repository, revision=revision)
            converter.convert(str(folder / "partial"), quantization="int8", force=True)
            # The weights come last, so that an interrupted conversion is done again.
            for file in sorted((folder / "partial").iterdir(), key=lambda file: file.name == "model.bin"):
                file.replace(folder / file.name)
        self.translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=threads)

    def summarize(self, prose: str, beams: int) -> str:
        [result] = self.translator.translate_batch(
            [self.tokenizer.encode(prose).tokens],
            target_prefix=[["<s>"]],
            beam_size=beams,
            length_penalty=2.0,
            no_repeat_ngram_size=3,
            min_decoding_length=56,
            max_decoding_length=142,
        )
        text: str = self.tokenizer.decode([self.ids[token] for token in result.hypotheses[0]])
        return text.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--converted", type=Path, help="folder of the converted model (default: in the Hub's cache)")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    peer = Peer(arguments.converted, arguments.threads)
    for line in sys.stdin.buffer:
        record = json.loads(line)
        start = time.perf_counter()
        prediction = peer.summarize(record["prose"], record.get("beams", 4))
        milliseconds = round(1000 * (time.perf_counter() - start), 1)
        print(json.dumps({"id": record.get("id"), "prediction": prediction, "ms": milliseconds}), flush=True)


if __name__ == "__main__":
    main()
