"""What an audit of a project's traffic leaves in the access log, and how the privacy report reads it."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec

_Type = Annotated[str, msgspec.Meta(pattern=r"^[A-Z][A-Z\d_]*$")]
_PREFIX = "found:"
_PLAIN_NAMES = {
    "DATE_TIME": "date of birth",
    "CREDENTIAL": "password or key",
    "PERSON": "person's name",
    "LOCATION": "place or address",
    "NRP": "religion, ethnicity, politics or sexuality",
    "US_SSN": "social security number",
    "IP_ADDRESS": "IP address",
    "URL": "host or URL",
}


class AuditSummary(msgspec.Struct):
    verdict: Literal["pass", "pass-with-caveats", "block"]
    types: dict[_Type, int]
    whole: bool
    """Every text was read, with the name model and no waiver."""

    def details(self) -> dict[str, str | int]:
        found = {f"{_PREFIX}{name}": count for name, count in self.types.items()}
        return {"verdict": self.verdict, "findings": sum(self.types.values()), "whole": int(self.whole), **found}


def found_in(details: Mapping[str, str | int]) -> dict[str, int]:
    """How many values of each type an entry's audit found, in plain words."""
    types = {name.removeprefix(_PREFIX): int(count) for name, count in details.items() if name.startswith(_PREFIX)}
    named = {_PLAIN_NAMES.get(name, name.lower().replace("_", " ")): count for name, count in types.items()}
    return named or ({"value": int(details["findings"])} if details.get("findings") else {})
