"""Columns whose name says what they hold, so that a value with no telling shape is still found."""

import re
from functools import cache, lru_cache

import yaml

from doublure.reading.keys import normal_key
from doublure_audit.leaks.categories import DATA

NUMBERS = (
    *("MEDICAL_RECORD_NUMBER", "HEALTH_PLAN_NUMBER", "ACCOUNT_NUMBER", "LICENCE_NUMBER", "VEHICLE_ID", "DEVICE_ID"),
    "PERSONAL_NUMBER",
)
"""Identifiers that can have any form, so that only a name or a label tells them."""
SPECIAL = ("HEALTH", "GENETIC", "NRP")

_NUMBER = "(?:id|number|no|num|nbr|nr|identifier)"


@lru_cache(maxsize=4096)
def hint_for(*path: str) -> str | None:
    """The category that a column of this name holds."""
    words = normal_key("_".join(path))
    return next((category for category, names in _hints() if names.search(words)), None)


@cache
def _hints() -> list[tuple[str, re.Pattern[str]]]:
    table = yaml.safe_load((DATA / "hints.yaml").read_text("utf-8"))
    return [
        (name, re.compile(f"(?:^|_)(?:{keys.replace('NO', _NUMBER)})$", re.VERBOSE)) for name, keys in table.items()
    ]
