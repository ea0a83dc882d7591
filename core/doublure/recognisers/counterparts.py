"""What a failed test sets against a private value is of the same class: `assert 'found' == 'expected'`."""

import re
from collections.abc import Iterator, Sequence

from doublure.recognisers.secrets.grades import Grade, grade
from doublure.text.allowance import counted
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

_SIDE = r"""["'<]([^\n"'<>]{1,200}+)["'>]"""
_BETWEEN = (
    r" (?:==|!=|===|!==) ",  # pytest, unittest and Node
    r",? (?:want|expected|got|but got|but was|to equal|to be):? ",  # Go, JUnit and Chai
    r"\r?\n[\s\d+-]{0,24}+(?i:received|actual|got|but was|right) *:? +",  # Jest, RSpec, NUnit and Rust
)
_PAIR = re.compile(rf"{_SIDE}(?:{'|'.join(_BETWEEN)}){_SIDE}")
_A_CLASS = re.compile(r"(?:[a-z]+\.){2,}[A-Z]\w+\b")
_SHOWS_A_TEST = ("assert", "expected", " want ")


def find(view: View, found: Sequence[Finding]) -> Iterator[Finding]:
    text = view.text
    if not found or not any(sign in view.lower for sign in _SHOWS_A_TEST):
        return
    kinds = {text[start:end]: kind for start, end, kind, evidence in found if evidence > Evidence.GUESS}
    for pair in counted(_PAIR.finditer(text)):
        if kind := kinds.get(pair[1]) or kinds.get(pair[2]):
            yield from (one for side in (1, 2) for one in _as(kind, text, *pair.span(side)))


def _as(kind: str, text: str, start: int, end: int) -> Iterator[Finding]:
    """An address is found by its shape. Any other class may be set against a blank or a message."""
    looks = grade(text, start, end, quoted=True)
    if kind not in (Kind.IP, Kind.EMAIL) and looks > Grade.NOTHING and not _A_CLASS.match(text, start, end):
        # Plain words that are set against a secret may be a variable's name too, so they are not looked for again.
        is_a_guess = kind == Kind.SECRET and looks is Grade.WORDS
        yield Finding(start, end, kind, Evidence.GUESS if is_a_guess else Evidence.POSITION)
