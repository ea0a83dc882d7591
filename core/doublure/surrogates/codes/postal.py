"""Short postal codes. A number that a model writes for another reason must hardly ever be one of their surrogates."""

from doublure.surrogates.codes.forms import code_of, laid_over, redrawn
from doublure.surrogates.draws import Draw

SHORT_ATTEMPTS = 12

_PLAIN_ATTEMPTS = 4
# Of the numbers in the top third, which is above every port when they have five digits, one in this many is used.
_SPACING = 130


def short_code(seed: bytes, written: str, attempt: int) -> str:
    """When the few plain numbers are taken, a code starts with a zero, which no computed number does."""
    draw, code = Draw(seed, "postal-code", str(attempt), written), code_of(written)
    if not written.isdigit():
        return laid_over(written, redrawn(code, draw))
    if attempt < _PLAIN_ATTEMPTS and not written.startswith("0"):
        lowest = 10 ** len(code) * 2 // 3 + 7
        return str(lowest + _SPACING * draw.below((10 ** len(code) - lowest) // _SPACING))
    # With an 8 or a 9 for its tens, it is no file mode, time of day or date.
    return "0" + draw.choice("123456789") + draw.digits(len(code) - 4) + draw.choice("89") + draw.digits(1)
