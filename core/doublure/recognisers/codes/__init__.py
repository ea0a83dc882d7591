"""Numbers and codes that identify: phones, MAC addresses, cards, IBANs, national ids and cloud ids."""

from functools import cache

from doublure.reading.fields import Reading
from doublure.recognisers.codes import banking, certificates, cloud, macs, national_ids, opaque, phones
from doublure.recognisers.fields import Classified
from doublure.recognisers.rules import Rules, without_overlaps
from doublure.text.edits import Coverage
from doublure.text.spans import Finding


@cache
def _rules() -> Rules:
    # Where two claim the same range, the one with the stronger check comes first.
    return Rules(banking, cloud, opaque, macs, national_ids, phones)


def find(reading: Reading, classified: Classified) -> list[Finding]:
    found = _rules().find(reading.view, classified)
    lines = list(certificates.find(reading.view))
    if not lines:
        return found
    # What only overlaps a line must not displace it.
    taken = Coverage(line[:2] for line in lines)
    return [*without_overlaps(lines), *(one for one in found if not taken.covers(one.start, one.end))]
