"""What a column's name says that it holds, from the core's table of keys and the audit's own rows."""

import re
from functools import cache, lru_cache

from doublure.reading.keys import normal_key
from doublure.recognisers import keys
from doublure.recognisers.fields import vocabulary
from doublure.recognisers.keys import KeyTable, Strength
from doublure.text.scanning import data_rows
from doublure.values.classes import Kind

NUMBERS = (
    *("MEDICAL_RECORD_NUMBER", "HEALTH_PLAN_NUMBER", "ACCOUNT_NUMBER", "LICENCE_NUMBER", "VEHICLE_ID", "DEVICE_ID"),
    *("PERSONAL_NUMBER", "NATIONAL_ID"),
)
"""Identifiers that can have any form, so that only a name or a label tells them."""
SPECIAL = ("HEALTH", "GENETIC", "NRP")

# The core's classes, each with how much a key must say. The others are found by their form alone.
_SHARED: dict[str, tuple[str, Strength]] = {
    Kind.PERSON: ("PERSON", Strength.FAIR),
    Kind.USER: ("USER", Strength.SURE),
    Kind.CITY: ("LOCATION", Strength.SURE),
    Kind.STREET_ADDRESS: ("STREET_ADDRESS", Strength.GOOD),
    Kind.POSTAL_CODE: ("POSTAL_CODE", Strength.GOOD),
    Kind.PHONE: ("PHONE_NUMBER", Strength.GOOD),
    Kind.EMAIL: ("EMAIL_ADDRESS", Strength.WEAK),
    Kind.IP: ("IP_ADDRESS", Strength.WEAK),
    Kind.NATIONAL_ID: ("NATIONAL_ID", Strength.SURE),
}
# In source code these say little, and in an export of people much. With a word before them they say something else.
_ALONE = {"name": "PERSON", "registration": "VEHICLE_ID", "reg": "VEHICLE_ID", "union": "NRP"}
_ALONE |= dict.fromkeys(("policy", "policy_id"), "HEALTH_PLAN_NUMBER")
_ALONE |= dict.fromkeys(("yrs", "how_old"), "AGE")
_ALONE |= dict.fromkeys(("first", "middle", "last", "maiden"), "PERSON")
_AGE_AT = re.compile(r"(?:^|_)age_(?:(?:at|on|when|last|next)_|(?:now|today)$)")
_NUMBER = re.compile(r"(?<=_)(?:no|num|nbr|nr|identifier|ref|reference)$")
# As databases cut words short.
_IN_FULL = {"pt": "patient", "cust": "customer", "emp": "employee", "cd": "code", "ln": "line", "nm": "name"}
_IN_FULL |= {"mbr": "member"}
# What a pipeline calls the column that it has not yet masked, and pandas each of two that it has merged.
_A_COPY = re.compile(r"(\w{3,})_(?:raw|orig(?:inal)?|src|clear|plain(?:text)?|unmasked|real|backup|bak|copy|[xy])")
_HAVE_A_POSITION = (None, "PHOTOGRAPH", "BIOMETRIC", "VEHICLE_ID")
_CALLED_A_NUMBER = re.compile(r"(.+)_(?:number|no|num|nbr|nr)")
_THINGS_NUMBER = "THINGS_NUMBER"
_SAYS_NO_OWNER = frozenset("a an the this that and or but with is was has had".split())
_TITLE = re.compile(r"_(?:name|title|description|desc)$")
_MEASURES = re.compile(r"(?:^|_)(?:count|total|cost|price|rate|version|race_(?:time|distance|id|number|name|result))$")
_OF_A_CALENDAR = re.compile(r"(?:jewish|christian|hindu|muslim)_(?:holiday|calendar)")


@lru_cache(maxsize=4096)
def hint_for(*path: str) -> str | None:
    """The category that a column of this name holds."""
    name = _NUMBER.sub("number", "_".join(_IN_FULL.get(word, word) for word in normal_key("_".join(path)).split("_")))
    category = _ALONE.get(name) or _own().kind_of(name)
    if _AGE_AT.search(name) and category in (None, "DATE_TIME", _THINGS_NUMBER):
        return "AGE"
    if category and category != _THINGS_NUMBER:
        return category
    for sense in sorted(keys.built_in().senses(name), key=lambda sense: -sense.strength):
        if sense.kind in _SHARED and sense.strength >= _SHARED[sense.kind][1]:
            return _SHARED[sense.kind][0]
    if (copied := _A_COPY.fullmatch(name)) and (category := hint_for(copied[1])) not in _HAVE_A_POSITION:
        return category
    words = [] if _MEASURES.search(name) or _OF_A_CALENDAR.search(name) else normal_key(path[-1]).split("_")
    inside = (_own().kind_of("_".join(words[:end])) for end in range(1, len(words)))
    return next((category for category in inside if category in SPECIAL), None)


def is_a_part_of_a_name(key: str) -> bool:
    """As `last_name` and `Vorname` are. `key` is in its normal spelling."""
    return is_of_the_kind(key, Kind.PERSON, least=Strength.SURE)


def is_a_biometric(key: str) -> bool:
    """`key` is in its normal spelling. Some of the table's words name a part of the body too."""
    return _own().kind_of(key) == "BIOMETRIC" and key.rpartition("_")[2] not in ("gait", "vein", "retina", "retinal")


def is_of_the_kind(key: str, *kinds: Kind, least: Strength = Strength.WEAK) -> bool:
    """By the core's table. `key` is in its normal spelling."""
    return any(sense.kind in kinds and sense.strength >= least for sense in keys.built_in().senses(key))


def numbers_a_thing(word: str) -> bool:
    return _own().kind_of(word) == _THINGS_NUMBER


def is_a_things_number(key: str) -> bool:
    """As `part_no` and `sku` are. `key` is in its normal spelling."""
    return numbers_a_thing(re.sub(r"_(?:number|no|num|nbr|nr|id)$", "", key)) and not key.endswith(("ref", "reference"))


def is_someones_number(*path: str) -> bool:
    """Safe Harbor ends with "any other unique identifying number", so a number that no table knows counts."""
    owner = _CALLED_A_NUMBER.fullmatch(normal_key("_".join(path)))
    if not owner or keys.built_in().senses(f"{owner[1]}_number"):
        return False
    return not numbers_a_thing(owner[1]) and owner[1].rpartition("_")[2] not in _SAYS_NO_OWNER


@lru_cache(maxsize=4096)
def names_a_thing(key: str) -> bool:
    """Whether a column holds goods, medicines and the like. `key` is in its normal spelling."""
    key = _TITLE.sub("", key)
    return keys.built_in().names_a_thing(key) or _own().names_a_thing(key) or _own().kind_of(key) == "HEALTH"


@lru_cache(maxsize=4096)
def has_a_telling_key(path: tuple[str, ...]) -> bool:
    return any(map(vocabulary().wants, map(normal_key, path)))


def is_a_known_key(key: str) -> bool:
    return bool(keys.built_in().senses(normal_key(key)) or hint_for(key))


@cache
def _own() -> KeyTable:
    return KeyTable(data_rows(__package__, "data/keys.tsv"))
