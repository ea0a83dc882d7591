"""Phone numbers from the ranges that regulators keep for fiction, or else from those that are not assigned.

A surrogate keeps the country code, the trunk prefix and the length. While a range for it lasts, a mobile stays one.
"""

import re
from functools import cache, lru_cache
from itertools import count, filterfalse
from typing import NamedTuple

from doublure.surrogates.codes.forms import code_of, redrawn
from doublure.surrogates.draws import Draw

# Less those of the cities that examples are set in, since a model writes such numbers by itself.
_AREAS = """201 203 205 207 208 209 210 214 215 216 217 218 219 301 302 304 307 308 309 313 314 315 316 317 318 319 401
402 404 405 406 407 408 409 410 412 413 414 417 419 501 502 504 505 507 508 509 510 513 515 516 517 518 601 602 603 605
606 607 608 609 610 612 614 615 616 618 619 701 702 703 704 706 707 708 712 713 714 715 716 717 718 719 801 802 803 804
805 806 808 810 812 813 814 815 816 817 818 901 903 904 906 907 908""".split()


class Fiction(NamedTuple):
    """How a country's mobiles start, and the openings that are kept for fiction: of mobiles, and of other numbers."""

    mobile: str
    mobiles: tuple[str, ...]
    others: tuple[str, ...]


_FICTION = {
    "1": Fiction("-", (), tuple(f"{area}55501" for area in _AREAS)),
    "33": Fiction("[67]", ("63998",), ("19900", "26191", "35301", "46571", "53649")),
    "44": Fiction(
        "7",
        ("7700900",),
        (
            *(f"{area}4960" for area in (113, 114, 115, 116, 117, 118, 121, 131, 141, 151, 161)),
            *("2079460", "1914980", "2896496", "2920180", "1632960"),
        ),
    ),
    "46": Fiction("7", ("7017406",), ("8465004", "3139006", "4062804")),
    "47": Fiction("-", (), ("6805",)),
    "49": Fiction("1[5-7]", ("17139200", "176040690"), ("3023125", "6990009", "4066969", "2214710", "8999998")),
    "61": Fiction("4", ("491570",), tuple(f"{area}{block}" for area in "2378" for block in ("5550", "7010"))),
    "353": Fiction("-", (), ("2091",)),
}
# A number with a trunk prefix does not say where it is from. Its length picks the plan that its surrogate follows.
_PLAN_BY_LENGTH = {9: "33", 10: "44"}
_NATIONAL_LENGTHS = {"33": (9,), "44": (10,), "46": (9,), "47": (8,), "49": (9, 10, 11), "61": (9,), "353": (9,)}
_NO_TRUNK = ("1", "47")
_NORTH_AMERICAN = re.compile(r"1?[2-9]\d{9}")
# Attempts after which the ranges widen: to every range for fiction, to what is not assigned, and to any number.
_ALL_RANGES, _UNASSIGNED, _ANY = 3, 8, 24
_DRAWS = 40
# How the numbers end that a model makes up for a test. One that was issued would come back as someone's.
_MADE_UP_BY_MODELS = re.compile(r"(?:0{2}\d|\d00|123|234|456|789|958|(\d)\1\1|010[12]|0199|0142)\Z")


class Parts(NamedTuple):
    """`kept + national` are a number's digits, and `country` is the code of its plan, if known."""

    kept: str
    country: str
    national: str


# Each attempt and each respelling of one number asks again.
@lru_cache(maxsize=16)
def _parts(written: str) -> Parts:
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

    digits = code_of(written)
    exit_code = "00" if digits.startswith("00") else ""
    rest = digits.removeprefix(exit_code)
    if "+" not in written and not exit_code:
        if digits.startswith("0"):
            return Parts("0", _PLAN_BY_LENGTH.get(len(digits) - 1, "49"), digits[1:])
        if _NORTH_AMERICAN.fullmatch(digits):
            return Parts(digits[:-10], "1", digits[-10:])
        if len(digits) < 11:
            return Parts("", "", digits)
    country = next(
        (rest[:size] for size in (1, 2, 3) if int(rest[:size] or 0) in COUNTRY_CODE_TO_REGION_CODE), rest[:3]
    )
    national = rest.removeprefix(country)
    trunk = "0" if national.startswith("0") else ""
    return Parts(exit_code + country + trunk, country, national.removeprefix(trunk))


def is_fictional(written: str) -> bool:
    """Whether a number is in a range that is kept for fiction, and so is no one's."""
    digits = code_of(written)
    if not digits.isdigit():
        return False
    kept, country, national = _parts(written)
    if country in ("", "1"):
        return re.fullmatch(r"(?:\d{3})?55501\d\d", national) is not None
    # A number with only a trunk prefix may follow any plan.
    codes = [code for code in _FICTION if code == country or (kept == "0" and code not in _NO_TRUNK)]
    plans = [_FICTION[code] for code in codes if len(national) in _NATIONAL_LENGTHS[code]]
    openings = (opening for plan in plans for opening in (*plan.mobiles, *plan.others))
    return any(national.startswith(opening) and 2 <= len(national) - len(opening) <= 4 for opening in openings)


def invent(written: str, draw: Draw, attempt: int) -> str:
    digits = code_of(written)
    if not digits.isdigit() or len(digits) < 7:
        return redrawn(digits, draw)
    kept, country, national = _parts(written)
    if len(digits) == 7 and not kept and attempt < _UNASSIGNED:
        return redrawn(digits, draw, "55501")
    if (fiction := _FICTION.get(country)) and attempt < _UNASSIGNED:
        is_mobile = attempt < _ALL_RANGES and re.match(fiction.mobile, national) is not None
        if fitting := _openings(country, len(national), is_mobile):
            drawn = (redrawn(national, draw, draw.choice(fitting)) for _ in count())
            return kept + next(filterfalse(_MADE_UP_BY_MODELS.search, drawn))
    return kept + _unassigned(country, national, draw, attempt)


@lru_cache(maxsize=256)
def _openings(country: str, length: int, is_mobile: bool) -> list[str]:
    """Those that leave at least two digits to draw."""
    fiction = _FICTION[country]
    return [opening for opening in (fiction.mobiles if is_mobile else fiction.others) if len(opening) + 2 <= length]


def _unassigned(country: str, national: str, draw: Draw, attempt: int) -> str:
    import phonenumbers

    if country == "1" and attempt < _ANY:
        return redrawn(national, draw, draw.choice(_AREAS) + "555")
    if not country:
        return redrawn(national, draw, national[:1])
    for _ in range(_DRAWS):
        drawn = redrawn(national, draw, draw.choice("23456789" if country == "1" else "123456789"))
        number = phonenumbers.PhoneNumber(int(country), int(drawn or 0))
        if attempt >= _ANY or not phonenumbers.is_valid_number(number):
            break
    return drawn


def national_part(written: str) -> str:
    """The digits without a country code or a trunk prefix, as a database often keeps them."""
    return _parts(written).national if code_of(written).isdigit() else ""


def respellings(real: str, surrogate: str) -> list[tuple[str, str]]:
    digits = code_of(real)
    if not digits.isdigit() or len(digits) != len(code_of(surrogate)) or len(digits) < 8:
        return []
    _, country, national = _parts(real)
    if not country or len(national) < 7:
        return []
    invented = code_of(surrogate)[-len(national) :]
    at_home = (f"+{country}(0)", "0") if _trunk_prefix(country) == "0" else ("",)
    openings = (f"+{country}", f"00{country}", *at_home)
    pairs = [(opening + national, opening + invented) for opening in openings]
    return [pair for pair in pairs if code_of(pair[0]) != digits]


@cache
def _trunk_prefix(country: str) -> str | None:
    import phonenumbers

    return phonenumbers.ndd_prefix_for_region(phonenumbers.region_code_for_country_code(int(country)), True)
