"""Runs every recogniser."""

from collections.abc import Iterable, Sequence

from doublure.reading.fields import Reading
from doublure.recognisers import addresses, codes, fields, names, places, secrets
from doublure.recognisers.fields import read
from doublure.text.allowance import check_time, counted_values
from doublure.text.spans import Finding
from doublure.values.public import is_public

_BY_FORM = (addresses.find, *names.BY_FORM)
_BY_FORM_AND_KEY = (secrets.find, codes.find, names.keyed.find, places.find)


def recognise(reading: Reading) -> list[Finding]:
    """What every recogniser finds, in the view's offsets. Findings may overlap, and may be public."""
    return recognise_each([reading])[0]


def unlisted(reading: Reading) -> list[Finding]:
    """What is found and is on no list of public names, for a caller that has no policy to ask."""
    text = reading.view.text
    return [one for one in recognise(reading) if not is_public(one.kind, text[one.start : one.end], one.evidence)]


def kind_under(path: tuple[str, ...], value: str) -> str | None:
    """Whether a whole value is a secret, a code or a place, as the keys above it and its form show."""
    reading = read(value, path)
    classified = fields.classified(reading)
    found = (one for find in (secrets.find, codes.find, places.find) for one in find(reading, classified))
    whole = (one for one in found if one[:2] == (0, len(reading.view.text)))
    return next((one.kind for one in whole), None)


def recognise_each(readings: Sequence[Reading]) -> list[list[Finding]]:
    found: list[list[Finding]] = [[] for _ in readings]

    def add(findings: Iterable[Iterable[Finding]]) -> None:
        for own, reading, new in zip(found, readings, findings, strict=True):
            check_time()
            own += counted_values(reading.view.text, new)

    # One recogniser reads every text before the next starts, so that its automata stay in the processor's cache.
    for by_form in _BY_FORM:
        add(by_form(reading.view) for reading in readings)
    classified = list(map(fields.classified, readings))
    for by_both in _BY_FORM_AND_KEY:
        add(map(by_both, readings, classified))
    return found
