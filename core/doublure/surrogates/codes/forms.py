"""Laying characters over a spelling, and drawing characters of the same classes."""

import re
from collections.abc import Iterable
from string import ascii_uppercase, digits

from doublure.surrogates.draws import Draw
from doublure.text.compact import compact
from doublure.text.view import fold

_HEX = re.compile(r"[A-F]*[0-9][0-9A-F]*")


def code_of(written: str) -> str:
    """The letters and digits, as upper-case ASCII."""
    if written.isascii():
        return compact(written).upper()
    return "".join(_plain(character) for character in written if character.isalnum())


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    plain = fold(character).upper()
    return plain if plain.isalpha() else "X"


def laid_over(written: str, code: Iterable[str]) -> str:
    """`written` with the letters and digits of `code` in place of its own, and in their case."""
    source = iter(code)
    return "".join(
        (next(source).lower() if character.islower() else next(source)) if character.isalnum() else character
        for character in written
    )


def redrawn(code: str, draw: Draw, opening: str = "") -> str:
    """A digit for each digit and a letter for each letter; hexadecimal stays so. `opening` is used where it fits."""
    if code.isdigit() and (opening.isdigit() or not opening):
        return opening[: len(code)] + draw.digits(len(code))[len(opening) :]
    letters = "ABCDEF" if len(code) >= 6 and _HEX.fullmatch(code) else ascii_uppercase
    drawn = list(draw.one_of_each(digits if character.isdigit() else letters for character in code))
    for at, (wanted, character) in enumerate(zip(opening, code, strict=False)):
        if wanted.isalnum() and wanted.isdigit() == character.isdigit():
            drawn[at] = wanted
    return "".join(drawn)


def leading(code: str, draw: Draw) -> str:
    """A first digit that is zero only if that of `code` is, so that a JSON number stays one."""
    return "0" if code.startswith("0") else draw.choice("123456789")
