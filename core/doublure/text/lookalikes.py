"""Reads text as a person would see it, so that a look-alike character hides nothing from a check."""

import re
import unicodedata
from functools import lru_cache

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Marks, format characters and the fillers that draw nothing.
_UNSEEN = {"Mn", "Me", "Cf", "Cs"}
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
# By the ASCII that each looks like. Compatibility forms, accents and other scripts' digits need no entry.
_ALIKE = {
    "a": "аɑα",
    "b": "Ьь",
    "c": "сϲᴄ",
    "d": "ԁ",
    "e": "еҽ",
    "g": "ɡց",
    "h": "һհ",
    "i": "іıιɩ",
    "j": "јϳ",
    "k": "кκ",
    "l": "ӏǀł",
    "m": "м",
    "n": "ոпη",
    "o": "оοօᴏø",
    "p": "рρ",
    "q": "ԛ",
    "r": "г",
    "s": "ѕꜱ",
    "t": "тτ",
    "u": "υս",
    "v": "νѵᴠ",
    "w": "ԝѡᴡ",
    "x": "хχ×",
    "y": "уүγ",
    "z": "ᴢ",
    "A": "АΑ",
    "B": "ВΒ",
    "C": "СϹ",
    "E": "ЕΕ",
    "H": "НΗ",
    "I": "ІΙӀ",
    "J": "Ј",
    "K": "КΚ",
    "M": "МΜ",
    "N": "Ν",
    "O": "ОΟ",
    "P": "РΡ",
    "S": "Ѕ",
    "T": "ТΤ",
    "X": "ХΧ",
    "Y": "УΥҮ",
    "Z": "Ζ",
    ".": "。｡·․‧∙⋅・۔܁܂ꓸ",
    "-": "‐‑‒–—―−⁃˗",
    "/": "⁄∕╱",
    ":": "∶꞉։",
}
_ASCII_OF = {character: plain for plain, alike in _ALIKE.items() for character in alike}


def readings(text: str) -> set[str]:
    """The text itself, and with its look-alikes made plain if it has any."""
    return {text, _NOT_ASCII.sub(lambda found: _plain(found[0]), text)}


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if character in _ASCII_OF:
        return _ASCII_OF[character]
    if character in _FILLERS or unicodedata.category(character) in _UNSEEN:
        return ""
    if (digit := unicodedata.digit(character, None)) is not None:
        return str(digit)
    parts = unicodedata.normalize("NFKD", character)
    return character if parts == character else "".join(map(_plain, parts))
