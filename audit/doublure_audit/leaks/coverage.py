"""What a verdict covers: each of Safe Harbor's 18 identifiers, and how it was looked for."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from doublure_audit.leaks.categories import SAFE_HARBOR
from doublure_audit.leaks.judging import Group

_BY_FORM = "by its form, in any column"
_BY_NAME = "by a column's name, or a label in text"
_HOW = {
    1: "by a column's name, a title, or the name model; in text, best effort",
    2: "by a column's name, an address's form, or a gazetteer",
    3: "by its form, or as a number in a column of dates; a year with its month is not reported",
    4: _BY_FORM,
    5: "as a telephone number",
    6: _BY_FORM,
    7: _BY_FORM,
    12: _BY_NAME,
    13: f"{_BY_NAME}; a MAC address by its form",
    14: _BY_FORM,
    15: _BY_FORM,
    16: "the content cannot be read; a column that is named for one is reported",
    17: "the content cannot be read; a column that is named for one, and an image in base64, are reported",
    18: f"{_BY_NAME}, by the spec's recognisers, and where it is not like its operator's output",
}
_NOT_CHECKABLE = (16, 17)


def safe_harbor(counts: Mapping[Group, int], has_model: bool) -> list[dict[str, Any]]:
    found: Counter[int | None] = Counter()
    for group, count in counts.items():
        found[group.category.safe_harbor] += count
    how = _HOW if has_model else _HOW | {1: "by a column's name or a title alone, since the name model was off"}
    return [
        {
            "number": number,
            "identifier": name,
            "status": "not checkable" if number in _NOT_CHECKABLE else "checked",
            "how": how.get(number, _BY_NAME),
            "findings": found[number],
        }
        for number, name in enumerate(SAFE_HARBOR, 1)
    ]
