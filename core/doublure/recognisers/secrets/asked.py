"""A secret that is printed by itself, so that only the command which asked for it says what it is."""

import re
from collections.abc import Iterator

from doublure.reading.generated import is_a_long_one
from doublure.reading.values import Form
from doublure.recognisers.secrets.code import is_code
from doublure.recognisers.secrets.grades import SHORTEST, Grade, grade
from doublure.text.allowance import counted
from doublure.text.lexicon import is_everyday, is_technical
from doublure.text.scanning import Scanner
from doublure.text.view import View

_PRINTS = r"\b(?:cat|head|tail|type|printenv|get|get-content|show|read|output|jq|yq) [^\n|;&]*?"
# Any other `echo` that has the word is a heading.
_A_VARIABLE = r"""(?:\b(?:echo|printf)(?: -n| ["']%s\\?n?["'])? ["']?(?:\\?\$\{?|%)|\$env:|process\.env\.)\w*"""
_AN_EXPRESSION = r"""\bprint\(\w+[.(\[][\w.(\['"]*"""
# `secret` by itself is a kind of object, as in `kubectl get secret`.
_A_SECRET = (
    r"passw(?:or)?d|passphrase|[\w.]pwd|[_.-]pass|smtppass|token|secrets/[\w-]+"
    r"|(?:[_./=-]|client|jwt|app|api)secret|(?:api|secret|access|master|encryption|signing)[_.-]?key|secret_key_base"
)
_ASKS = (
    rf"(?:{_PRINTS}|{_A_VARIABLE}|{_AN_EXPRESSION})(?:{_A_SECRET})(?:\.txt)?(?:[^\w./\n-]|$)"
    r"|\bpass show |\bprint-\w+-token\b|\bauth token\b"
)
_ASKING = Scanner(f"(?im){_ASKS}")
_AFTER_A_PROMPT = re.compile(r"[^\n]{0,80}?[$>] ")
# Clients number a file's lines, or label a command's output.
_ALONE = re.compile(r"""(?m)^(?: *\d{1,6}(?:[\t→]|[:|] )|Output: )?(["']?)(\S{4,4096}?)\1[ \t]*\r?$""")
_SOMETHING_ELSE = re.compile(
    r"(?:[~.]{0,2}/(?:Users|[a-z_.-]{2,})(?:/|\Z)|#!/|--[a-z-]{2}|\w+://|\d{4}-\d\d-\d\d).*"
    r"|<.*>|\{.*\},?|\[.*\]|\(.*\)|`.*`|(?:[A-Z_]{3,}|[a-z_.]{3,})[=:](?:[^=].*)?"
    r"|[a-z_.-]+/[a-z_.-]{3}[\w./:@-]*|[\w-]+\.(?:txt|key|pem|json|ya?ml|env)|v?\d+\.\d+\.\d+\S*"
)
# More such lines than this are a listing.
_MOST_VALUES = 3
_LONGEST_ANSWER, _LONGEST_COMMAND = 8192, 400


def asks_for_one(command: str) -> bool:
    return _ASKING.first(command.encode(errors="replace"), 0) is not None


def in_an_answer(text: str) -> list[tuple[int, int]]:
    """`text` is all that such a command printed."""
    alone = [line.span(2) for line in _ALONE.finditer(text)] if len(text) <= _LONGEST_ANSWER else []
    values = [span for span in alone if _could_be_one(text, *span)]
    return values if len(values) <= _MOST_VALUES else []


def find(view: View) -> Iterator[tuple[int, int]]:
    """In a terminal's transcript, the line under such a command."""
    text, done = view.text, 0
    for start, _ in counted(_ASKING.ranges(view.data)):
        line = text.rfind("\n", max(0, start - _LONGEST_COMMAND), start) + 1
        below = text.find("\n", start, start + _LONGEST_COMMAND) + 1
        if below > done and start - line < _LONGEST_COMMAND and _AFTER_A_PROMPT.match(text, line, start):
            done, answer = below, _ALONE.match(text, below)
            yield from [answer.span(2)] if answer and _could_be_one(text, *answer.span(2)) else ()


def _could_be_one(text: str, start: int, end: int) -> bool:
    value = text[start:end]
    if is_a_long_one(value):
        return True
    if _SOMETHING_ELSE.fullmatch(value) or len(value) < SHORTEST[Grade.MIXED]:
        return False
    found = grade(text, start, end, quoted=True)
    if found is Grade.WORDS and value.isalpha():
        return not (is_everyday(value.lower()) or is_technical(value.lower()))
    return found >= Grade.MIXED and not is_code(value, Form.PROSE)
