"""A record as the paper's token sequences: identifiers around each sentence, and a group tag for each token (Eq. 5).

Tokens are numbered as in src/model/identifiers.ts, and the source is cut as in src/summarizer/paper/source.ts.
"""

from array import array
from dataclasses import dataclass, field

from ..base import BEGIN, END, Encode
from ..labelling import Record

MOST_SENTENCES = 120
CLOSE, GENERATE = 0, 1  # </S> and <S>. <Sk> is GENERATE + k.
STOP = GENERATE + MOST_SENTENCES + 1
FIRST_WORD = STOP + 1


@dataclass
class Tagged:
    """Arrays, as lists of a whole data set's tokens would take six times the memory."""

    tokens: "array[int]" = field(default_factory=lambda: array("i"))
    tags: "array[int]" = field(default_factory=lambda: array("B"))

    def add_words(self, *words: int, tag: int = 0) -> None:
        self.tokens.extend(FIRST_WORD + word for word in words)
        self.tags.extend([tag] * len(words))

    def add_identifier(self, identifier: int, tag: int = 0) -> None:
        self.tokens.append(identifier)
        self.tags.append(tag)

    def add_sentence(self, words: list[int], tag: int, identifiers: bool) -> None:
        if not identifiers:
            return self.add_words(*words)
        self.add_identifier(GENERATE + tag, tag)
        self.add_words(*words, tag=tag)
        self.add_identifier(CLOSE, tag)


@dataclass
class Pair:
    source: Tagged
    target: Tagged


def write_source(texts: list[str], encode: Encode, window: int, identifiers: bool) -> tuple[Tagged, int]:
    """The opening sentences, of which the last may be cut short, and their number."""
    source, count = Tagged(), 0
    source.add_words(BEGIN)
    if identifiers:
        source.add_identifier(GENERATE)
    for text in texts[:MOST_SENTENCES]:
        room = window - len(source.tokens) - 1 - 2 * identifiers
        if room <= 0:
            break
        count += 1
        source.add_sentence(encode(" " + text)[:room], count, identifiers)
    source.add_words(END)
    return source, count


def write_pair(record: Record, encode: Encode, window: int, longest: int, identifiers: bool) -> Pair:
    """A line whose oracle sentence lies outside the window has nothing to point at, and counts as generated."""
    texts = [sentence["text"] for sentence in record["example"]["sentences"]]
    source, count = write_source(texts, encode, window, identifiers)
    target = Tagged()
    target.add_words(END, BEGIN)
    for index, label in enumerate(record["labels"]):
        words = encode(" " + label["text"])
        if index and len(target.tokens) + len(words) > longest:
            break
        tag = 0 if label["source"] is None or label["source"] >= count else label["source"] + 1
        target.add_sentence(words[: longest - 2], tag, identifiers)
    if identifiers:
        target.add_identifier(STOP)
    else:
        target.add_words(END)
    return Pair(source, target)
