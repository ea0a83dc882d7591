"""A generated password. The brackets and separators in it mean nothing, so no syntax says where it ends."""

import re

from doublure.reading.keys import words
from doublure.reading.values import bare_end, trimmed_end
from doublure.text.lexicon import is_everyday
from doublure.text.view import View

_AFTER_ITS_SIGN = re.compile(
    r"""(?: ?:(?:\*\*)? | =>? |:-|=)(?=[\w.:/=+-]*+[^\s"'`])([^\s"'`\\]{7,128}+)(?=[\s"'`]|\Z)"""
)
_ENDS_A_PARAMETER = re.compile(r"&|#[a-z_/-]*+\Z")
# In a query or a connection string, by the sign before the key.
_SEPARATORS = {"?": _ENDS_A_PARAMETER, "&": _ENDS_A_PARAMETER, ";": re.compile(";")}
# A short one that happens to open like a list or a comparison, and goes on like neither.
_OPENS_LIKE_SYNTAX = re.compile(
    r"""(?:=|: )(?=\S{0,64}[a-z])(?=\S{0,64}[A-Z])(?=\S{0,64}[\d!#%^~@*+])(?!\{[{%#]|[=>][\w.$:]++\(?(?!\S))"""
    r"""([\[{=>][^\s"';]{6,64}+(?<![\]}),]))(?=;?(?:\r?\n|\Z)|;[A-Z])"""
)
_CASE = re.compile(r"[a-z]+|[A-Z]+|\d+")
_SELDOM_IN_CODE = re.compile(r"[\d~^#%@;]|[a-z][A-Z]{2}|[A-Z]{2}[a-z]")
# Names and calls, a string, a pattern's ranges, a template's hole, and the next parameter of a query.
_IS_SYNTAX = re.compile(r"""\A[\w.()]+\Z|"|a-z|A-Z|0-9|\A\$\{\w+\}|\{\{\w+\}\}|(?:&[a-z]+=[\w.-]*)+\Z""")
_SIGN = re.compile(r"[^\w\s]")
# A pattern, a string, what SOPS or Jasypt has encrypted, and a public key.
_HAS_A_FORM = re.compile(r"""\\|a-z|A-Z|0-9|["'\n]|\AENC[\[(]| AAAA""")
_FEWEST_RUNS, _SHORTEST_WORD = 5, 4
_LONG, _FEWEST_SIGNS = 32, 5


def case_runs(value: str) -> list[str]:
    """Its stretches of one case, or of digits. A random value has many short ones."""
    return _CASE.findall(value)


def is_generated(value: str) -> bool:
    """It mixes cases, digits and signs, with no word among them."""
    if " " in value or len(case_runs(value)) < _FEWEST_RUNS:
        return False
    if value in (value.lower(), value.upper()):
        return is_a_long_one(value)
    return bool(_SELDOM_IN_CODE.search(value)) and not (has_a_word(value) or _IS_SYNTAX.search(value))


def is_a_long_one(value: str) -> bool:
    """So long and so mixed that no template or sentence is like it, though a piece may be. It may hold spaces."""
    if len(value) < _LONG or len(set(_SIGN.findall(value))) < _FEWEST_SIGNS or _HAS_A_FORM.search(value):
        return False
    runs = case_runs(value)
    if value.islower():  # as Django makes them
        return len(runs) * 4 > len(value) and sum(map(str.isdigit, runs)) > 2 and not has_a_word(value)
    return len(runs) * 3 > len(value) and sum(map(str.isupper, runs)) * 5 > len(runs)


def has_a_word(value: str) -> bool:
    return any(len(word) >= _SHORTEST_WORD and is_everyday(word.lower()) for word in words(value))


def after_a_key(view: View, key: re.Match[str], limit: int) -> tuple[int, int] | None:
    text = view.text
    before = text[max(0, key.start() - 1) : key.start()]
    if before not in ("?", "&") and (short := _OPENS_LIKE_SYNTAX.match(text, key.end(), limit)):
        return short.span(1)
    if not (token := _AFTER_ITS_SIGN.match(text, key.end(), limit)):
        return None
    start, end = token.span(1)
    is_a_whole_line = not before.strip() and text[end : end + 1] in "\r\n" and text[end - 1] not in ";,"
    # It is the last member of a mapping.
    is_a_whole_line &= not (text[end - 1] == "}" and text.endswith(", ", 0, key.start()))
    if before in _SEPARATORS:
        end = bare_end(view, start, _SEPARATORS[before], end)
    elif not is_a_whole_line:
        end = trimmed_end(text, start, end)
    is_called = text.startswith(("'", '"'), end) and text[end - 1] in "([,="
    return (start, end) if is_generated(text[start:end]) and not is_called else None
