"""What follows "password" in a sentence or a caption, in any language, or goes with one, and is not the password."""

import re

from doublure.text.lexicon import is_common, long_list
from doublure.text.view import fold
from doublure.values.classes import Kind
from doublure.values.public import is_public

_OUTCOMES = frozenset("changed expired incorrect invalid missing required successful updated wrong".split())
_ADDRESS = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}|[a-z][a-z._-]{1,40}@(?:[a-z-]{2,40}\.){1,4}(?:com|org|net|[a-z]{2})")


def is_an_address(written: str) -> bool:
    """A machine's or a mailbox's, which is masked as what it is. Withheld, it could not be restored."""
    return _ADDRESS.fullmatch(written) is not None and not ("@" in written and is_public(Kind.EMAIL, written))


def is_a_word(written: str) -> bool:
    return is_common(fold(written).lower()) or (written.isalpha() and is_foreign(written))


def is_foreign(written: str) -> bool:
    """After the English "password", such a word is the password, since it is no part of the sentence."""
    return fold(written).lower().removesuffix("!") in long_list("common/teams-words")


def is_an_exclamation(written: str) -> bool:
    """`wrong!` or `redefinida!`. A password often ends so too, so no other English word counts."""
    return written.endswith("!") and (written[:-1] in _OUTCOMES or (written.islower() and is_foreign(written)))
