"""Places: street addresses, postal codes, coordinates, and countries and cities from a gazetteer, with no model."""

from functools import cache

from doublure.reading.fields import Reading
from doublure.recognisers.fields import Classified
from doublure.recognisers.places import names, other_scripts, positions, streets
from doublure.recognisers.rules import Rules, without_overlaps
from doublure.text.spans import Finding
from doublure.values.classes import Kind
from doublure.values.gazetteer import country_code, look_up


@cache
def _rules() -> Rules:
    return Rules(streets, positions, names)


def find(reading: Reading, classified: Classified) -> list[Finding]:
    """Findings that do not overlap. A street address takes in its postal code and town, but not its country."""
    view = reading.view
    return without_overlaps([*_rules().find(view, classified), *other_scripts.find(view), *names.find(view)])


def kind_of(name: str) -> Kind:
    """Whether a name that is known to be a place is a country, a city or some other place."""
    if entry := look_up(name):
        return entry.kind
    return Kind.COUNTRY if name.isupper() and country_code(name) else Kind.PLACE
