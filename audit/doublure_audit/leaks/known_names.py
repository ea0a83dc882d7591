"""The given names and surnames in the default name model's lexicon. Many a real name is not among them."""

from functools import cache

import numpy as np

from doublure_detector.model.features import Listed, read_lexicon
from doublure_detector.model.files import TRAINED


def is_a_known_name(word: str) -> bool:
    return word.lower() in _names()


@cache
def _names() -> frozenset[str]:
    with np.load(TRAINED) as trained:
        lines = trained["lexicon"].tobytes().decode().splitlines()
    # Most of the lexicon is ordinary words, which would take tens of megabytes.
    of_people = (line for line in lines if int(line.partition(" ")[0]) & (Listed.GIVEN_NAME | Listed.FAMILY_NAME))
    return frozenset(read_lexicon("\n".join(of_people)))
