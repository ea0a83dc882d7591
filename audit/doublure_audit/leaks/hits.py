"""A hit: what is kept of a sighting once its text is gone. It never holds the value."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from doublure_audit.leaks.naming.lists import is_a_given_name, is_like_a_name
from doublure_audit.leaks.naming.usage import without_ordinary_words
from doublure_audit.leaks.sightings import Sighting

_SAMPLE_LENGTH = 24


class Doubt(NamedTuple):
    """What is kept of a name that may be a thing's, for the rest of the file to settle. The words are digests."""

    name: bytes
    next_word: bytes
    is_a_full_name: bool
    has_a_surname: bool


class Hit(NamedTuple):
    category: str
    sample: str
    is_known: bool = False
    """The project's store holds it as a real value."""
    doubt: Doubt | None = None
    score: float = 0


def redacted(value: str) -> str:
    """The value's shape, with at most its first character."""
    shown = 1 if sum(map(str.isalnum, value)) > 4 and value[0].isalnum() else 0
    shape = value[:shown] + re.sub(r"[^ @.:/()+,-]", "*", value[shown:_SAMPLE_LENGTH])
    return shape + "…" * (len(value) > _SAMPLE_LENGTH)


def hit_of(sighting: Sighting, is_known: bool, found: Iterable[Sighting]) -> Hit:
    """A name is in doubt only if nothing sure was found in the same place."""
    hit = Hit(sighting.category, redacted(sighting.value), is_known, score=sighting.score)
    if is_known or not sighting.is_doubtful:
        return hit
    if any(not one.is_doubtful and one.start < sighting.end and sighting.start < one.end for one in found):
        return hit
    name = without_ordinary_words(sighting)
    next_word, is_full = "".join(name.words_after[:1]).removesuffix("s"), " " in name.value
    has_a_surname = is_full or (is_like_a_name(name.value) and not is_a_given_name(name.value))
    return hit._replace(doubt=Doubt(digest(name.value.lower()), digest(next_word), is_full, has_a_surname))


def digest(text: str) -> bytes:
    return hashlib.blake2s(text.encode(errors="surrogatepass")).digest()
