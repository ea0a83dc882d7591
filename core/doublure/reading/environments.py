"""A setting that has one value for each environment: `password: {dev: …, prod: …}`."""

import re
from collections.abc import Iterator
from functools import cache

from doublure.reading.fields import Reading
from doublure.reading.values import Field
from doublure.text.allowance import counted
from doublure.text.lexicon import words

# The outline is made only if such a key stands this near.
_NEARBY = 200


@cache
def _environment() -> re.Pattern[str]:
    names = "|".join(sorted(words("environments") | {"local"}))
    return re.compile(rf"(?i)(?<![\w-])(?:env[_-]\w{{1,20}}|(?:{names})\d?)(?![\w-])")


def values_under(reading: Reading, field: Field) -> Iterator[Field]:
    """For a field that holds others: the plain values of those that are named after an environment, under its key."""
    if not _environment().search(reading.view.text, field.start, field.start + _NEARBY):
        return
    node = reading.node(field)
    members = reading.members(node) if node and node.key_at <= field.key_at < node.value_at else ()
    for member in counted(members):
        if _environment().fullmatch(member.key):
            values = reading.values(member)
            yield from (Field(field.key, *value, member.key_at) for value in values if value[1] > value[0])
