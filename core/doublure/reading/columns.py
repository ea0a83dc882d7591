"""A table as every reader of one gives it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from doublure.reading.keys import normal_key
from doublure.reading.values import Value

FIRST_TEXT, OTHER_TEXT = "first text", "other text"
"""The titles of the columns of text in rows that are inserted with no names."""

# A note on the title, Salesforce's mark of a custom field, or the title again in another language.
_AFTER_A_TITLE = re.compile(r" ?[(,]| / |__c\Z")


class Column(NamedTuple):
    title: str
    at: int
    cells: list[Value]


class Table(NamedTuple):
    name: str
    columns: list[Column]


def key_of(title: str, wants: Callable[[str], object]) -> str | None:
    """The normal key of a column, if it is wanted."""
    spellings = title, _AFTER_A_TITLE.split(title, maxsplit=1)[0]
    return next(filter(wants, map(normal_key, spellings)), None)
