"""A generated password. The brackets and separators in it mean nothing, so no syntax says where it ends."""

import re

from doublure.reading.keys import words
from doublure.reading.values import trimmed_end
from doublure.text.lexicon import is_everyday

_AFTER_ITS_SIGN = re.compile(r"""(?:=|: | = )(?=[\w.:/=+-]*+[^\s"'`])([^\s"'`\\]{7,128}+)(?!\S)""")
# A short one that happens to open like a list or a comparison, and goes on like neither.
_OPENS_LIKE_SYNTAX = re.compile(
    r"""(?:=|: )(?=\S{0,64}[a-z])(?=\S{0,64}[A-Z])(?=\S{0,64}[\d!#%^~@*+])(?!\{[{%#]|[=>][\w.$:]++\(?(?!\S))"""
    r"""([\[{=>][^\s"';]{6,64}+(?<![\]}),]))(?=;?(?:\r?\n|\Z)|;[A-Z])"""
)
_RUN = re.compile(r"[a-z]+|[A-Z]+|\d+")
_SELDOM_IN_CODE = re.compile(r"[\d~^#%@;]|[a-z][A-Z]{2}|[A-Z]{2}[a-z]")
# Names and calls, a string, a pattern's ranges, a template's hole, and the next parameter of a query.
_IS_SYNTAX = re.compile(r"""\A[\w.()]+\Z|"|a-z|A-Z|0-9|\A\$\{\w+\}|\{\{\w+\}\}|(?:&[a-z]+=[\w.-]*)+\Z""")
_FEWEST_RUNS, _SHORTEST_WORD = 5, 4


def is_generated(value: str) -> bool:
    """It mixes cases, digits and signs, with no word among them."""
    if value in (value.lower(), value.upper()) or " " in value or len(_RUN.findall(value)) < _FEWEST_RUNS:
        return False
    has_a_word = any(len(word) >= _SHORTEST_WORD and is_everyday(word.lower()) for word in words(value))
    return bool(_SELDOM_IN_CODE.search(value)) and not (has_a_word or _IS_SYNTAX.search(value))


def after_a_key(text: str, key: re.Match[str], limit: int) -> tuple[int, int] | None:
    if short := _OPENS_LIKE_SYNTAX.match(text, key.end(), limit):
        return short.span(1)
    token = _AFTER_ITS_SIGN.match(text, key.end(), limit)
    # In a query or a connection string, the separators do mean something.
    if not token or text.endswith(("?", "&", ";"), 0, key.start()) or not is_generated(token[1]):
        return None
    opens_its_line = (
        not text[max(0, key.start() - 1) : key.start()].strip() and text[token.end() : token.end() + 1] in "\r\n"
    )
    is_a_statement = token[1].endswith((";", ",")) or not opens_its_line
    return token.start(1), trimmed_end(text, *token.span(1)) if is_a_statement else token.end()
