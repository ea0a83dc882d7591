"""How a word is put to the default model, in training and in use alike.

Its pieces are the same in any case, and its case is a trait. So what the model knows of `Kerbrat` also serves for
`KERBRAT` and `kerbrat`, and it can tell that `Fehler` has a lower-case twin. A change here needs a new training.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum, IntFlag
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doublure_detector.words import UNSPACED, has_kana


class Listed(IntFlag):
    """What the model's lexicon says of a word."""

    GIVEN_NAME = 1
    FAMILY_NAME = 2
    PERSON = 4
    PLACE = 8
    ORGANISATION = 16
    ORDINARY = 32
    TECHNICAL = 64


class _Shape(IntEnum):
    NUMBER, PUNCTUATION, CODE, CAPITALISED, LOWER_CASE, CAPITALS, MIXED_CASE, CASELESS = range(8)


PIECES_OF_A_WORD = 5
TRAITS = 64
LONGEST_UNSPACED_ENTRY = 5

# A word's traits are bits, and these are where each group starts.
# Five sets of `Listed` flags: for the word itself, and for the entries that a character of unspaced text begins, lies
# inside, ends, or is any part of if they are long. A longer word uses two of them for its stem and its last part.
LISTED_AT = _ITSELF, _BEGINS, _INSIDE, _ENDS, _IN_A_LONG_ONE = 0, 7, 14, 21, 28
# One bit of each is set: for its shape, its length, and its number of pieces with a capital and without.
_SHAPE, _LENGTH, _TITLE_PIECES, _LOWER_PIECES = 35, 45, 49, 53
# Single bits.
_SPACE_BEFORE, _SPACE_AFTER, _IS_KANA, _IN_JAPANESE = 43, 44, 57, 58

_UNSPACED_RUN = re.compile(f"[{UNSPACED}]{{2,}}")
_SAME_DIGIT = str.maketrans("023456789", "111111111")
_LONGEST_WORD = 32
_SHORTEST_PART = 4
_LONGEST_ENDING = 3
_NO_PIECE = 0


class Described(NamedTuple):
    pieces: tuple[int, ...]
    traits: int


def read_lexicon(text: str) -> dict[str, int]:
    """Each line has a sum of `Listed` flags, and then the words that it holds for."""
    lexicon: dict[str, int] = {}
    for flags, *words in map(str.split, text.splitlines()):
        lexicon.update(dict.fromkeys(words, int(flags)))
    return lexicon


def describe_word(word: str, pieces_of: Callable[[str], list[int]], lexicon: Mapping[str, int]) -> Described:
    lower = word[:_LONGEST_WORD].lower().translate(_SAME_DIGIT)
    as_lower = pieces_of(lower) or [_NO_PIECE]
    as_title = as_lower if lower.capitalize() == lower else pieces_of(lower.capitalize()) or [_NO_PIECE]
    length = (len(word) > 1) + (len(word) > 3) + (len(word) > 9)
    bits = (
        _SHAPE + _shape(word),
        _LENGTH + length,
        _TITLE_PIECES + min(len(as_title), 4) - 1,
        _LOWER_PIECES + min(len(as_lower), 4) - 1,
    )
    second = as_title[1] if len(as_title) > 1 else _NO_PIECE
    pieces = (as_title[0], second, as_title[-1], as_lower[0], as_lower[-1])
    listed = lexicon.get(lower, 0) << _ITSELF | _listed_parts(lower, lexicon)
    return Described(pieces, listed | bool(has_kana(word)) << _IS_KANA | sum(1 << bit for bit in bits))


def describe_passage(
    passage: str, words: Sequence[re.Match[str]], describe: Callable[[str], Described], lexicon: Mapping[str, int]
) -> tuple[NDArray[np.int64], NDArray[np.uint64]]:
    """For each word, a row of pieces, and its traits as bits."""
    within = _unspaced_entries(passage, lexicon)
    language = bool(has_kana(passage)) << _IN_JAPANESE
    padded = f" {passage} "
    pieces, traits = [], []
    for word in words:
        start, end = word.span()
        alone = describe(word[0])
        spaces = padded[start].isspace() << _SPACE_BEFORE | padded[end + 1].isspace() << _SPACE_AFTER
        pieces.append(alone.pieces)
        traits.append(alone.traits | spaces | language | within[start])
    return np.array(pieces, np.int64), np.array(traits, "<u8")


def unpacked(traits: NDArray[np.uint64]) -> NDArray[np.float32]:
    return np.unpackbits(traits[..., None].view(np.uint8), axis=-1, bitorder="little").astype(np.float32)


def _listed_parts(word: str, lexicon: Mapping[str, int]) -> int:
    """No list has every inflection or compound: `Daniscos` is known by its stem, and `Garantifond` by its end."""
    if len(word) <= _SHORTEST_PART:
        return 0
    stems = (word[:-cut] for cut in range(1, _LONGEST_ENDING + 1) if len(word) - cut >= _SHORTEST_PART)
    ends = (word[cut:] for cut in range(_LONGEST_ENDING, len(word) - _SHORTEST_PART + 1))
    stem, end = (next(filter(None, map(lexicon.get, parts)), 0) for parts in (stems, ends))
    return stem << _BEGINS | end << _ENDS


def _shape(word: str) -> _Shape:
    if word.isdigit():
        return _Shape.NUMBER
    if not word[0].isalnum():
        return _Shape.PUNCTUATION
    if word.isascii() and not word.isalpha():
        return _Shape.CODE
    if word.istitle():
        return _Shape.CAPITALISED
    if word.islower():
        return _Shape.LOWER_CASE
    if word.isupper():
        return _Shape.CAPITALS
    return _Shape.MIXED_CASE if word.lower() != word else _Shape.CASELESS


def _unspaced_entries(passage: str, lexicon: Mapping[str, int]) -> list[int]:
    traits = [0] * len(passage)
    for run in _UNSPACED_RUN.finditer(passage):
        for start in range(run.start(), run.end() - 1):
            for end in range(start + 2, min(start + LONGEST_UNSPACED_ENTRY, run.end()) + 1):
                if listed := lexicon.get(passage[start:end]):
                    long = listed << _IN_A_LONG_ONE if end - start > 2 else 0
                    traits[start] |= listed << _BEGINS | long
                    traits[end - 1] |= listed << _ENDS | long
                    for inside in range(start + 1, end - 1):
                        traits[inside] |= listed << _INSIDE | long
    return traits
