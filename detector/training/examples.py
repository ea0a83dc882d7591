"""A labelled text, and a cache for the sources that are slow to make."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

PERSON, ORGANISATION, PLACE = "PER", "ORG", "LOC"
# Nothing is learnt from a word under this label.
UNSURE = "?"
# An ordinary word of Chinese or Japanese. The network learns where such words end, so that it ends names there too.
ORDINARY_WORD = "word"

Mention = tuple[int, int, str]

_CLOSES = re.compile(r"[.,;:!?)\]»%]+|'s|n't")
_OPENS = ("(", "[", "«", "@", "#")


class Example(NamedTuple):
    text: str
    mentions: Sequence[Mention] = ()


def plain(text: str) -> str:
    """As the engine hands a text to the detector."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("。", ".").split())


def joined(tokens: Iterable[tuple[str, str]]) -> Example:
    """From words and their tags, such as `B-PER`, a sentence as it would be typed."""
    text = ""
    mentions: list[Mention] = []
    before = "O"
    for word, tag in tokens:
        if text and not text.endswith(_OPENS) and not _CLOSES.fullmatch(word):
            text += " "
        start, text = len(text), text + word
        if tag != "O":
            goes_on = tag.startswith("I-") and before[2:] == tag[2:]
            mentions.append((mentions.pop()[0] if goes_on else start, len(text), tag[2:]))
        before = tag
    return Example(text, mentions)


def replaced(example: Example, replacement: Callable[[str, str], str]) -> Example:
    """Each mention's text becomes `replacement(text, label)`."""
    text, done = "", 0
    mentions = []
    for start, end, label in sorted(example.mentions):
        if start >= done:
            text += example.text[done:start]
            name = replacement(example.text[start:end], label)
            mentions.append((len(text), len(text) + len(name), label))
            text, done = text + name, end
    return Example(text + example.text[done:], mentions)


def cached(file: Path, make: Callable[[], Iterable[Example]]) -> list[Example]:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(list(make())))
    return [Example(text, list(map(tuple, mentions))) for text, mentions in json.loads(file.read_text())]
