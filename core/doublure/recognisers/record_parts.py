"""Keys that name a class only in their record: `first` under `name`, and `line1` beside a `city`."""

import re
from collections.abc import Iterable, Iterator

from doublure.reading import lists
from doublure.reading.fields import Reading
from doublure.reading.outline import Node
from doublure.reading.values import Field, Form
from doublure.recognisers.keys import Sense, Strength
from doublure.text.allowance import counted
from doublure.values.classes import Kind

LINES_OF_AN_ADDRESS = ("line_1", "line_2")

_PARTS_OF_A_NAME = ("first", "middle", "last", "given", "family")
# The outline is made only if such a key stands near.
_PARTS_FOLLOW = re.compile(rf"""\{{[^{{}}]{{0,80}}?\b(?:{"|".join(_PARTS_OF_A_NAME)})["']?: ?["']""")
_HAS_LINES = re.compile(r"""["' {]line_?1["']?: ?["']""")
_NEAR = 200


def parts_of_records(reading: Reading) -> Iterator[tuple[Field, Sense]]:
    text = reading.view.lower
    for field in reading.fields:
        if field.key == "name" and field.form is Form.NESTED and _PARTS_FOLLOW.match(text, field.start):
            parts = (member for member in counted(reading.held_by(field)) if member.key in _PARTS_OF_A_NAME)
            yield from _as(Kind.PERSON, reading, parts)
        elif _is_a_town(text, field) and _HAS_LINES.search(text, max(0, field.start - _NEAR), field.end + _NEAR):
            beside = reading.beside(node) if (node := reading.node(field)) else {}
            yield from _as(Kind.STREET_ADDRESS, reading, (beside[key] for key in LINES_OF_AN_ADDRESS if key in beside))


def listed_lines(reading: Reading, address: Field) -> Iterator[Field]:
    """`address: {lines: […]}`, or a list of such, as FHIR has it."""
    members = reading.held_by(address)
    inner = (member for item in counted(members) if not item.key for member in reading.members(item))
    for lines in (member for member in (*members, *inner) if member.key in ("line", "lines")):
        yield from (Field(address.key, *item, lines.key_at) for item in lists.items_at(reading.view, lines.value_at))


def _is_a_town(text: str, field: Field) -> bool:
    """As against the caption of a form's field."""
    return field.key in ("city", "town") and not text.startswith(field.key, field.start)


def _as(kind: Kind, reading: Reading, members: Iterable[Node]) -> Iterator[tuple[Field, Sense]]:
    values = ((member, value) for member in members for value in reading.values(member))
    return ((Field(member.key, *value, member.key_at), Sense(kind, Strength.SURE)) for member, value in values)
