"""The given names and surnames in the default name model's lexicon. Many a real name is not among them."""

import re
from functools import cache

import numpy as np

from doublure_detector.model.features import Listed, read_lexicon
from doublure_detector.model.files import TRAINED

_PATRONYMIC = re.compile(
    r"(?:mc|[od]['’]).{3,}|.{3,}(?:sk[aiy]|czyk|wicz|[oe]vi[cć]h?|escu|enko|o[gğ]lu|poulos|ss[oe]n|ez|[oe]va?|yan)"
)


def is_a_known_name(word: str) -> bool:
    return word.lower() in _names()


def is_a_given_name(word: str) -> bool:
    return bool(_names().get(word.lower(), 0) & Listed.GIVEN_NAME)


def is_a_surname(word: str) -> bool:
    return bool(_names().get(word.lower(), 0) & Listed.FAMILY_NAME)


def is_like_a_name(word: str) -> bool:
    """Known, or formed as surnames are."""
    return is_a_known_name(word) or _PATRONYMIC.fullmatch(word.lower()) is not None


@cache
def _names() -> dict[str, int]:
    with np.load(TRAINED) as trained:
        lines = trained["lexicon"].tobytes().decode().splitlines()
    # Most of the lexicon is ordinary words, which would take tens of megabytes.
    of_people = (line for line in lines if int(line.partition(" ")[0]) & (Listed.GIVEN_NAME | Listed.FAMILY_NAME))
    return read_lexicon("\n".join(of_people))
