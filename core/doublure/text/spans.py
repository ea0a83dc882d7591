"""What a recogniser reports, and the classes of value."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The built-in classes. These names are public: policies, labels and stores use them."""

    SECRET = "secret"
    IP = "ip"
    HOST = "host"
    EMAIL = "email"
    USER = "user"
    SERVICE_ACCOUNT = "service-account"
    REPOSITORY = "repository"
    IMAGE = "image"
    PROJECT = "project"
    BUCKET = "bucket"
    CLUSTER = "cluster"
    NAMESPACE = "namespace"
    RESOURCE = "resource"
    PERSON = "person"
    ORGANISATION = "organisation"
    PLACE = "place"
    CITY = "city"
    COUNTRY = "country"
    STREET_ADDRESS = "street-address"
    POSTAL_CODE = "postal-code"
    COORDINATE = "coordinate"
    PHONE = "phone"
    MAC = "mac"
    IBAN = "iban"
    CARD = "card"
    NATIONAL_ID = "national-id"
    CLOUD_ID = "cloud-id"


class Span(NamedTuple):
    """`text[start:end]` is a value of class `kind`: a `Kind`, or one that the policy adds."""

    start: int
    end: int
    kind: str


class Candidate(NamedTuple):
    """A value for the inventory."""

    kind: str
    value: str
