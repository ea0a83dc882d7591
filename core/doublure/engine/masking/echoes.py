"""Finds the values that a tool was given in what it answers, where nothing else shows what they are."""

import re
from collections.abc import Iterable, Iterator

from doublure.text.lexicon import is_everyday
from doublure.text.spans import Candidate, Evidence, Finding
from doublure.text.view import View

_APART = r"(?<![\w.-]){}(?![\w-]|[.:]\w)"
# A label for the `ID` of `Event ID` would say which country it stands for.
_SET_APART = r"""(?:(?<=["'=])|(?<=: )|(?<=for )|\A){}(?=["'\n]|\.?\Z| \w+=)"""
_SHORTEST_NUMBER = 4


def find(view: View, given: Iterable[Candidate]) -> Iterator[Finding]:
    for kind, value in (one for one in given if one.value in view.text):
        is_a_word = is_everyday(value.lower()) or (len(value) < _SHORTEST_NUMBER and not value.isalpha())
        pattern = (_SET_APART if is_a_word else _APART).format(re.escape(value))
        yield from (Finding(*found.span(), kind, Evidence.GUESS) for found in re.finditer(pattern, view.text))
