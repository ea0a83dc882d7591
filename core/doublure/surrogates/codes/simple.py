"""The shapes that need no checksum: MAC addresses, cloud ids, coordinates, postal codes and a team's own codes."""

import re

from doublure.surrogates.codes.forms import code_of, leading, redrawn
from doublure.surrogates.draws import Draw

_GUID = re.compile(r"[0-9A-F]{12}[1-8][0-9A-F]{3}[89AB][0-9A-F]{15}")
_PREFIX = re.compile(r"[^\W\d_]{1,8}(?=[\W_]|\d+$)")
_NARROW_ATTEMPTS = 8
# Attempts after which a short code has no room left in its own form.
_KEEP_NOTHING = 32


def _hexadecimal(code: str, draw: Draw) -> str:
    return "".join(draw.choice("0123456789" if sign.isdigit() else "ABCDEF") for sign in code)


def mac(written: str, draw: Draw, attempt: int) -> str:
    """A locally administered address, which no maker is assigned."""
    code = code_of(written)
    drawn = _hexadecimal(code, draw)
    at = 0 if re.match(r"\w\W", written) else 1
    return (
        drawn[:at]
        + "".join(draw.choice("26" if sign.isdigit() else "AE") for sign in code[at : at + 1])
        + drawn[at + 1 :]
    )


def cloud_id(written: str, draw: Draw, attempt: int) -> str:
    """Keeps a leading zero, and a GUID's version and variant."""
    code = code_of(written)
    if _GUID.fullmatch(code):
        return redrawn(code, draw, f"{'.' * 12}{code[12]}...{code[16]}")
    return redrawn(code, draw, code[:2] if len(code) == 18 and code[0] == "0" else leading(code, draw))


def coordinate(written: str, draw: Draw, attempt: int) -> str:
    """Degrees, minutes and seconds stay in range. The signs and the letters of the hemispheres are kept."""

    def number(match: re.Match[str]) -> str:
        whole = code_of(match[1])
        opening = {2: draw.choice("12345"), 3: "1" + draw.choice("0123456")}.get(len(whole), "")
        # A number that ends in a zero comes back from a JSON parser without it.
        fraction = draw.digits(len(match[2]) - 1) + draw.choice("123456789") if match[2] else ""
        return redrawn(whole, draw, opening) + fraction

    if not re.search(r"\d", written):
        return own(written, draw, attempt)
    return code_of(re.sub(r"(\d+)(?:\.(\d+))?", number, written))


def postal_code(written: str, draw: Draw, attempt: int) -> str:
    code = code_of(written)
    return redrawn(code, draw, leading(code, draw) if attempt < _NARROW_ATTEMPTS else "")


def own(written: str, draw: Draw, attempt: int) -> str:
    """Any other code keeps its form, and a prefix of letters such as `CUST-` where digits follow it."""
    code = code_of(written)
    prefix = _PREFIX.match(written)
    if prefix and attempt < _KEEP_NOTHING and re.search(r"\d", written[prefix.end() :]):
        kept = code_of(prefix[0])
        return kept + redrawn(code[len(kept) :], draw)
    return redrawn(code, draw, leading(code, draw) if attempt < _NARROW_ATTEMPTS else "")
