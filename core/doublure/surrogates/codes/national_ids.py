"""National ids that pass each checksum that the real one passes, since bare digits do not tell their scheme."""

import re

from doublure.recognisers.codes.national_ids import SCHEMES, SOCIAL_SECURITY, Scheme
from doublure.surrogates.codes.forms import code_of, leading, redrawn
from doublure.surrogates.draws import Draw

_OPENINGS, _DRAWS = 200, 100
_NARROW_ATTEMPTS = 8
_DATE_PARTS = {"yy": (55, 99), "mm": (1, 12), "dd": (1, 28)}
# These have no checksum, and their surrogates come from numbers that are never issued, which validation refuses.
_UNCHECKED = frozenset(("us.ssn", "us.ein"))


def invent(written: str, draw: Draw, attempt: int) -> str:
    code = code_of(written)
    schemes = _schemes(written, code)
    while schemes:
        checks = [scheme for scheme in schemes if scheme.module not in _UNCHECKED]
        for turn in range(_OPENINGS):
            # The openings may conflict with each other, or with a checksum: later turns take one at a time.
            layers = schemes if turn < _OPENINGS // 4 else [schemes[turn % len(schemes)]]
            opening = _opening(layers, code, draw, attempt)
            for _ in range(_DRAWS):
                invented = redrawn(code, draw, opening)
                if not invented.endswith("0000") and all(scheme.passes(invented) for scheme in checks):
                    return invented
        schemes.pop()  # they cannot all be met, so the least likely gives way
    return redrawn(code, draw, leading(code, draw))


def _schemes(written: str, code: str) -> list[Scheme]:
    """The schemes that `code` may belong to, the likeliest first."""
    passed = [scheme for scheme in SCHEMES if scheme.passes(code) or (scheme.module == "us.ssn" and scheme.fits(code))]
    if re.fullmatch(SOCIAL_SECURITY, written):
        return [scheme for scheme in passed if scheme.module in ("us.ssn", "us.itin")][-1:]
    spelled = [scheme for scheme in passed if re.fullmatch(scheme.spelling, written)]
    return spelled or sorted(passed, key=lambda scheme: scheme.module in _UNCHECKED)


def _opening(schemes: list[Scheme], code: str, draw: Draw, attempt: int) -> str:
    """The schemes' openings laid over each other, the first on top."""
    merged = dict(enumerate(leading(code, draw)))
    for scheme in reversed(schemes):
        dated = re.sub("yy|mm|dd", lambda part: _date_part(part[0], draw), scheme.opening)
        if attempt >= _NARROW_ATTEMPTS and scheme.opening.startswith("9"):
            dated = "9"
        merged |= {at: code[at] if sign == "=" else sign for at, sign in enumerate(dated[: len(code)]) if sign != "."}
    return "".join(merged.get(at, ".") for at in range(len(code)))


def _date_part(part: str, draw: Draw) -> str:
    least, most = _DATE_PARTS[part]
    return f"{least + draw.below(most - least + 1):02}"
