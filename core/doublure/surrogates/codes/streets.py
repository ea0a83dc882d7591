"""Street addresses: the words that make it an address stay, and every name and number is invented."""

import re

from doublure.recognisers.places.street_words import COMPOUND_ENDINGS, STATES, STRUCTURE
from doublure.surrogates.codes.forms import code_of, laid_over, redrawn
from doublure.surrogates.draws import Draw
from doublure.text.view import fold

_PIECE = re.compile(r"[^\W_]+")
_ORDINAL = re.compile(r"(?i)(\d+)(st|nd|rd|th|er|e|eme)")
_COMPOUND = re.compile(f"(?i).{{2,}}?({COMPOUND_ENDINGS})")
_OPENINGS = ("Bel", "Cor", "Dar", "Fen", "Gal", "Hal", "Jor", "Kel", "Lor", "Mar", "Nor", "Pel", "Ros", "Tar", "Vel")
_MIDDLES = ("v", "d", "m", "k", "br", "th", "n", "z")
_ENDINGS = ("orin", "avel", "esk", "umar", "ivor", "anth", "elen", "osk", "uvin", "arel")


def invent(written: str, draw: Draw, attempt: int) -> str:
    def piece(match: re.Match[str]) -> str:
        word, plain = match[0], fold(match[0])
        if ordinal := _ORDINAL.fullmatch(plain):
            return _number(ordinal[1][:-1] or "1", draw) + draw.choice("456789") + laid_over(ordinal[2][:2], "TH")
        if not plain.isalpha():
            return laid_over(word, _number(code_of(word), draw))
        if word in STATES and re.match(r",? [A-Z]?\d", written[match.end() : match.end() + 4]):
            return draw.choice(STATES[:50])
        if len(word) == 2 and word.isupper() and plain.lower() not in STRUCTURE:
            return redrawn(plain, draw)
        if plain.lower() in STRUCTURE or len(word) == 1:
            return word
        name = draw.choice(_OPENINGS) + draw.choice(_MIDDLES) + draw.choice(_ENDINGS)
        name = name.upper() if word.isupper() else name.lower() if word.islower() else name
        compound = _COMPOUND.fullmatch(plain)
        return name + word[compound.start(1) :] if compound else name

    invented = _PIECE.sub(piece, written)
    # With nothing to invent, or after many collisions, a number sets it apart.
    return f"{draw.below(10 ** (2 + attempt // 4)) + 1} {invented}" if invented == written or attempt > 8 else invented


def _number(code: str, draw: Draw) -> str:
    return redrawn(code, draw, draw.choice("123456789"))
