"""The classes of value, each declared once with all its traits.

A new class is a line here, its key names in `recognisers/keys.tsv`, and a recogniser if it has a shape of its own.
It is masked word by word unless `surrogates/codes/` gives it a form.
"""

from enum import Enum, StrEnum, auto
from typing import Self


class Nature(Enum):
    """What sort of thing a value is, which says how it is compared, split and replaced."""

    SECRET = auto()
    ADDRESS = auto()
    CODE = auto()
    """Letters and digits that mean the same in any grouping."""
    LOCATION = auto()
    """Invented as a whole, since its parts mean nothing apart."""
    ACCOUNT = auto()
    INFRASTRUCTURE = auto()
    """A name in which indexes, regions and words for roles are not private."""
    PROPER_NOUN = auto()
    PLACE = auto()
    """A proper noun that a gazetteer may know."""


class Kind(StrEnum):
    """The built-in classes. These names are public: policies, labels and stores use them."""

    nature: Nature
    least_recall: float
    """Below this, `doublure eval` fails."""

    def __new__(cls, name: str, nature: Nature = Nature.INFRASTRUCTURE, least_recall: float = 0.8) -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.nature, kind.least_recall = name, nature, least_recall
        return kind

    SECRET = "secret", Nature.SECRET, 0.95
    IP = "ip", Nature.ADDRESS, 1.0
    HOST = "host", Nature.INFRASTRUCTURE, 0.95
    EMAIL = "email", Nature.ACCOUNT, 1.0
    USER = "user", Nature.ACCOUNT, 0.95
    SERVICE_ACCOUNT = "service-account", Nature.INFRASTRUCTURE
    REPOSITORY = "repository", Nature.INFRASTRUCTURE
    IMAGE = "image", Nature.INFRASTRUCTURE
    PROJECT = "project", Nature.INFRASTRUCTURE
    BUCKET = "bucket", Nature.INFRASTRUCTURE
    CLUSTER = "cluster", Nature.INFRASTRUCTURE
    NAMESPACE = "namespace", Nature.INFRASTRUCTURE
    RESOURCE = "resource", Nature.INFRASTRUCTURE
    PERSON = "person", Nature.PROPER_NOUN, 0.9
    ORGANISATION = "organisation", Nature.PROPER_NOUN
    PLACE = "place", Nature.PLACE
    CITY = "city", Nature.PLACE
    COUNTRY = "country", Nature.PLACE
    STREET_ADDRESS = "street-address", Nature.LOCATION
    POSTAL_CODE = "postal-code", Nature.LOCATION
    COORDINATE = "coordinate", Nature.LOCATION
    PHONE = "phone", Nature.CODE, 0.9
    MAC = "mac", Nature.CODE
    IBAN = "iban", Nature.CODE, 1.0
    CARD = "card", Nature.CODE, 1.0
    NATIONAL_ID = "national-id", Nature.CODE
    CLOUD_ID = "cloud-id", Nature.CODE


def _of(*natures: Nature) -> frozenset[Kind]:
    return frozenset(kind for kind in Kind if kind.nature in natures)


OWN, PROGRAM, PUBLIC, TERM = STANDINGS = "own", "program", "public", "term"
"""What `learn` says of a name beside its class: that it is the team's own, a public program that the team runs,
anyone's package, or a word that the team's code is written in. Each outranks those after it."""
BUILT_IN = frozenset(Kind)
CODES = _of(Nature.CODE)
LOCATIONS = _of(Nature.LOCATION)
INFRASTRUCTURE = _of(Nature.INFRASTRUCTURE)
PLACES = _of(Nature.PLACE)
PROPER_NOUNS = _of(Nature.PROPER_NOUN, Nature.PLACE)
NAMES = _of(Nature.ACCOUNT, Nature.INFRASTRUCTURE, Nature.PROPER_NOUN, Nature.PLACE)
"""Masked word by word."""
