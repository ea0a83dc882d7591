"""Keys that only qualify the key above them: `password: {prod: …}`, `login: {$eq: …}`, `phone: {home: …}`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from doublure.reading import lists
from doublure.reading.fields import Reading
from doublure.reading.outline import Node
from doublure.reading.values import Field
from doublure.text.allowance import counted
from doublure.text.lexicon import words

# A query's operators, DynamoDB's and Avro's types, the kinds of a phone or a password, and a row's number in pandas.
_ALONE = (
    r"\d{1,7}|eq|equals|in|query|(?-i:S|N)|string|number|home|work|mobile|plain|local|env[_-]\w{1,20}"
    # The types of Firestore, OpenTelemetry and MongoDB, and the forms in which an API gives one value.
    r"|(?:string|integer|int|display)_?value|number(?:long|int)|(?:national|freeform)_?number|e164|formatted|value|default"
)
# By itself, `new` is as often the caption of a button.
_PAIRS = ({"old", "new"}, {"from", "to"}, {"before", "after"})
# The outline is made only if such a key stands this near.
_NEARBY = 200


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a key that qualifies by itself, and for any qualifier in a text."""
    alone = rf"\$?(?:{_ALONE}|(?:{'|'.join(sorted(words('environments')))})\d?)"
    paired = "|".join(sorted(set().union(*_PAIRS)))
    return re.compile(rf"(?i){alone}"), re.compile(rf"""(?i)(?<![\w-])(?:{alone}|{paired})["']? *[:=]""")


def values_under(reading: Reading, field: Field) -> Iterator[Field]:
    """For a field that holds others: the plain values of its qualifiers, under its own key."""
    if not _patterns()[1].search(reading.view.text, field.start, field.start + _NEARBY):
        return
    members = reading.held_by(field)
    # Each item of a list may be such a mapping.
    items = (reading.members(member) for member in counted(members) if not member.key)
    for member in (one for siblings in (members, *items) for one in _qualifiers(siblings)):
        values = (*reading.values(member), *lists.items_at(reading.view, member.value_at))
        yield from (Field(field.key, *value, member.key_at) for value in values if value[1] > value[0])


def _qualifiers(members: Sequence[Node]) -> Iterator[Node]:
    keys = {member.key for member in members}
    paired = set().union(*(pair for pair in _PAIRS if pair <= keys))
    return (member for member in counted(members) if member.key in paired or _patterns()[0].fullmatch(member.key))
