"""The words that follow "password" in a sentence or a caption, in any language, and are not the password."""

from doublure.text.lexicon import is_common, long_list
from doublure.text.view import fold

_OUTCOMES = frozenset("changed expired incorrect invalid missing required successful updated wrong".split())


def is_a_word(written: str) -> bool:
    word = fold(written).lower()
    return is_common(word) or word in long_list("common/teams-words")


def is_an_exclamation(written: str) -> bool:
    """`wrong!` or `redefinida!`. A password often ends so too, so no other English word counts."""
    word = fold(written).removesuffix("!")
    return written.endswith("!") and (word in _OUTCOMES or word in long_list("common/teams-words"))
