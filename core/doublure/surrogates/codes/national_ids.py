"""National ids that pass each checksum that the real one passes, since its digits do not say which scheme is its own."""

import re

from doublure.draws import Draw
from doublure.recognisers.codes.national_ids import SCHEMES, Scheme
from doublure.surrogates.codes.forms import code_of, leading, redrawn

_DRAWS = 4000
_NARROW_ATTEMPTS = 8
_DATE_PARTS = {"yy": (55, 99), "mm": (1, 12), "dd": (1, 28)}
# These have no checksum, and their surrogates come from numbers that are never issued, which validation refuses.
_UNCHECKED = frozenset(("us.ssn", "us.ein"))


def invent(written: str, draw: Draw, attempt: int) -> str:
    code = code_of(written)
    passed = [scheme for scheme in SCHEMES if scheme.passes(code)]
    if re.fullmatch(r"\d{9}", code) and not any(scheme.module == "us.itin" for scheme in passed):
        passed = list(dict.fromkeys((SCHEMES[0], *passed)))
    # Where the schemes cannot all be met, the least likely gives way.
    passed.sort(key=lambda scheme: re.fullmatch(scheme.spelling, written) is None)
    while passed:
        checks = [scheme for scheme in passed if scheme.module not in _UNCHECKED]
        for turn in range(_DRAWS):
            opening = _opening(passed, code, draw, turn if attempt < _NARROW_ATTEMPTS else _DRAWS - 1)
            invented = redrawn(code, draw, opening)
            if not invented.endswith("0000") and all(scheme.passes(invented) for scheme in checks):
                return invented
        passed.pop()
    return redrawn(code, draw, leading(code, draw))


def _opening(schemes: list[Scheme], code: str, draw: Draw, turn: int) -> str:
    """The schemes' openings laid over each other, the first on top; after many draws, the last on top."""
    merged = dict(enumerate(leading(code, draw)))
    for scheme in reversed(schemes) if turn < _DRAWS // 2 else schemes:
        dated = re.sub("yy|mm|dd", lambda part: _date_part(part[0], draw), scheme.opening)
        if scheme.module == "us.ssn":
            dated += draw.choice("123456789")
        elif turn == _DRAWS - 1 and scheme.opening.isdigit() and scheme.opening[0] == "9":
            dated = "9"
        merged |= {at: code[at] if sign == "=" else sign for at, sign in enumerate(dated[: len(code)]) if sign != "."}
    return "".join(merged.get(at, ".") for at in range(len(code)))


def _date_part(part: str, draw: Draw) -> str:
    least, most = _DATE_PARTS[part]
    return f"{least + draw.below(most - least + 1):02}"
