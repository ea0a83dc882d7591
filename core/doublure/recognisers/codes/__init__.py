"""Numbers and codes that identify: phones, MAC addresses, cards, IBANs, national ids and cloud ids."""

from functools import cache

from doublure.reading.fields import Reading
from doublure.recognisers.codes import banking, cloud, macs, national_ids, opaque, phones
from doublure.recognisers.fields import Classified
from doublure.recognisers.rules import Rules
from doublure.text.spans import Finding


@cache
def _rules() -> Rules:
    # Where two claim the same range, the one with the stronger check comes first.
    return Rules(banking, cloud, opaque, macs, national_ids, phones)


def find(reading: Reading, classified: Classified) -> list[Finding]:
    return _rules().find(reading.view, classified)
