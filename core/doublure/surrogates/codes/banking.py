"""Cards from the issuers' test ranges, and IBANs of banks that do not exist. Both pass their checksums."""

import re

from doublure.recognisers.codes.banking import passes_luhn
from doublure.surrogates.codes.forms import code_of, redrawn
from doublure.surrogates.draws import Draw

# By how a real number starts: the opening of that brand's published test numbers.
_TEST_RANGES = {
    "4": "411111", "5[1-5]": "555555", "2131": "213100", "2": "222300", "34": "343434", "37": "378282", "35": "353011",
    "3": "305693", "62": "620000", "6[045]": "601111", "[56]": "675964", "1800": "180000", "8": "817199",
}  # fmt: skip
_NARROW_ATTEMPTS = 12
_DRAWS = 3000
# How the French key reads a letter.
_RIB_DIGITS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "12345678912345678923456789")


def card(written: str, draw: Draw, attempt: int) -> str:
    code = code_of(written)
    if not code.isdigit() or len(code) < 12:
        return redrawn(code, draw)
    opening = next((test for brand, test in _TEST_RANGES.items() if re.match(brand, code)), "999999")
    body = redrawn(code[:-1], draw, opening if attempt < _NARROW_ATTEMPTS else opening[:2])
    return next(body + check for check in "0123456789" if passes_luhn(body + check))


def iban(written: str, draw: Draw, attempt: int) -> str:
    """Keeps the country. The bank is `999` or `ZZZ`, but for Belgium, whose rule admits only real banks."""
    from stdnum import iban as standard

    code = code_of(written)
    if not re.fullmatch(r"[A-Z]{2}\d\d\w{8,30}", code):
        return redrawn(code, draw)
    country, account = code[:2], code[4:]
    unassigned = "000" if country == "BE" else "".join("9" if sign.isdigit() else "Z" for sign in account[:3])
    # Some countries have check digits of their own, which a few draws meet.
    for _ in range(_DRAWS if standard.is_valid(code, check_country=False) else 1):
        drawn = redrawn(account, draw, unassigned)
        if country in ("FR", "MC") and account[-2:].isdigit():
            drawn = f"{drawn[:-2]}{97 - int(drawn[:-2].translate(_RIB_DIGITS)) * 100 % 97:02}"
        invented = f"{country}{standard.calc_check_digits(f'{country}00{drawn}')}{drawn}"
        if standard.is_valid(invented):
            break
    return invented
