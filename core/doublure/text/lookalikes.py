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
    "a": "аɑαæ",
    "b": "Ьь",
    "c": "сϲᴄ",
    "d": "ԁđ",
    "e": "еҽ",
    "g": "ɡց",
    "h": "һհ",
    "i": "іıιɩ",
    "j": "јϳ",
    "k": "кκ",
    "l": "ӏǀł",
    "m": "м",
    "n": "ոпη",
    "o": "оοօᴏøœ",
    "p": "рρ",
    "q": "ԛ",
    "r": "г",
    "s": "ѕꜱß",
    "t": "тτ",
    "u": "υս",
    "v": "νѵᴠ",
    "w": "ԝѡᴡ",
    "x": "хχ×",
    "y": "уүγ",
    "z": "ᴢ",
    "A": "АΑÆ",
    "B": "ВΒ",
    "C": "СϹ",
    "D": "Đ",
    "E": "ЕΕ",
    "H": "НΗ",
    "I": "ІΙӀ",
    "J": "Ј",
    "K": "КΚ",
    "L": "Ł",
    "M": "МΜ",
    "N": "Ν",
    "O": "ОΟØŒ",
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
ASCII_OF = {character: plain for plain, alike in _ALIKE.items() for character in alike}


def readings(text: str) -> set[str]:
    """The text itself, and with its look-alikes made plain if it has any."""
    return {text, _NOT_ASCII.sub(lambda found: _plain(found[0]), text)}


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if character in ASCII_OF:
        return ASCII_OF[character]
    if character in _FILLERS or unicodedata.category(character) in _UNSEEN:
        return ""
    if (digit := unicodedata.digit(character, None)) is not None:
        return str(digit)
    parts = unicodedata.normalize("NFKD", character)
    return character if parts == character else "".join(map(_plain, parts))
