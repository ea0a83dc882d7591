"""Places: street addresses, postal codes, coordinates, and countries and cities from a gazetteer, with no model."""

from collections.abc import Iterable
from functools import cache

from doublure.reading.rules import Rules, without_overlaps
from doublure.recognisers.places import names, positions, streets
from doublure.recognisers.places.gazetteer import country_code, look_up, spelling
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind


@cache
def _rules() -> Rules:
    return Rules(streets, positions, names)


def find(view: View) -> Iterable[Span]:
    """Spans that do not overlap. A street address takes in its postal code and town, but not its country."""
    return without_overlaps([*_rules().find(view), *names.find(view)])


def kind_of_field(path: tuple[str, ...], value: str) -> str | None:
    """The class of the whole string at `path` in parsed JSON, where its key tells: `("geo", "country_code")`."""
    return _rules().kind_of_field(path, value)


def kind_of(name: str) -> Kind:
    """Whether a name that is known to be a place is a country, a city or some other place."""
    if entry := look_up(name):
        return entry.kind
    return Kind.COUNTRY if name.isupper() and country_code(name) else Kind.PLACE


def canonical(kind: str, name: str) -> str:
    """One spelling for all the names of a place, such as `FR`, `France` and `FRANCE`."""
    if kind == Kind.COUNTRY and (code := country_code(name)):
        return code
    entry = look_up(name)
    if entry is None:
        return " ".join(name.casefold().split())
    return spelling(entry.same_as if entry.same_as and entry.kind == kind else name).decode()
