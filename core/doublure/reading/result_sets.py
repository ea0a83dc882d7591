"""Results that keep a value's name apart from it: a list of columns above rows, or an aggregation above its buckets.

An object is a dict, or a list of `(key, value)` pairs where a repeated key must hide nothing.
"""

import json
import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from doublure.reading.columns import Column, Table
from doublure.reading.values import Form, Value, quoted
from doublure.text.allowance import counted, spend
from doublure.text.view import View
from doublure.values.gazetteer import country_code, look_up

HEADER_KEYS = frozenset(
    """columns fields header headers cols columnnames columninfo columnmetadata schema meta resultsetmetadata
    rowtype""".split()
)
ROWS_KEYS = frozenset("data values rows records results datarows dataarray".split())
BUCKET_KEYS = ("key", "key_as_string")
"""Where a bucket has its terms. In the second, `|` stands between them."""

_TERM = re.compile(r"[^|]+")
_NAME_KEYS = ("name", "column", "columnname", "field", "text", "label", "title")
_HEADER = re.compile(
    r'"(?:columns|cols|fields|headers?|schema|meta|rowType|[cC]olumn(?:Info|Metadata))"'
    r' ?: ?(?=\[\s*+["{])'
)
# A warehouse may wrap each row in an object, and each cell in another.
_ROWS = re.compile(
    r'"(?:data|values|[rR]ows|[rR]ecords|results|datarows|data_array)" ?: ?'
    r'\[(?=\s*+(?:\[|(?P<wrapped>\{\s*+"(?:f|Data|row)" ?: ?\[)))'
)
_WRAPS_A_CELL = re.compile(r'"(?:v|value|[A-Za-z]{1,8}Value)" ?: ?\Z')
_LONGEST_WRAPPER = 20
_IN_ROWS = re.compile(r'["\[\]{},]|-?\d[\d.eE+-]*+')
_IN_BUCKETS = re.compile(r'"([^"\n]{1,120})" ?: ?|["\[\]{}]')
_LONGEST_HEADER, _MOST_HEADERS = 100_000, 3
_SAYS_NOTHING = re.compile(r"(?i)(?:[._-](?:keyword|raw|terms?|aggs?|buckets?|counts?|breakdown|stats))+$")
_COUNTS_REGIONS = re.compile(r"(?i)region|subdivision")
_COUNTS_NO_PLACE = re.compile(
    r"(?i)user|host|device|browser|agent|method|status|type|action|categor|outcome|proto|rule"
)


def bare(key: object) -> str:
    return str(key).lower().replace("_", "").replace(" ", "")


def members_of(node: Any) -> list[tuple[str, Any]]:
    """None, unless it is an object."""
    if isinstance(node, dict):
        return list(node.items())
    return node if isinstance(node, list) and node and isinstance(node[0], tuple) else []


def header_of(node: Any) -> list[str] | None:
    """The columns' names, in an object that has them beside its rows."""
    for key, inner in members_of(node):
        if bare(key) in HEADER_KEYS and (names := header_of(inner) if members_of(inner) else _names(inner)):
            return names
    return None


def is_columnar(columns: int, lengths: list[int]) -> bool:
    """Whether lists of these lengths are the columns and not the rows, as ES|QL gives them when asked to."""
    return len(lengths) == columns and len(set(lengths)) == 1 and lengths[0] != columns


def bucket_title(aggregation: str, key: str) -> str:
    """An aggregation is called whatever its author liked, so a key that is a place speaks for itself."""
    if not _COUNTS_NO_PLACE.search(aggregation) and not key.islower():
        if entry := look_up(key):
            return str(entry.kind)
        if key.isupper() and country_code(key):
            return "country"
        if _COUNTS_REGIONS.search(aggregation) and key.istitle():
            return "province"
    return _SAYS_NOTHING.sub("", aggregation)


def tables_in(view: View) -> Iterator[Table]:
    """In a text that holds such JSON, whole or cut short."""
    if '"buckets"' in view.text:
        yield Table("", list(_buckets(view)))
    headers = deque(counted(_HEADER.finditer(view.text)) if _ROWS.search(view.text) else ())
    at, earlier = 0, list[list[str]]()
    while (headers or earlier) and (rows := _ROWS.search(view.text, at)):
        own = _take_headers(headers, rows.start())
        # An object may have two lists of rows, and only its own are under its header.
        earlier = [] if "{" in view.text[at : rows.start()] else earlier
        columns = 0 if rows["wrapped"] else max(map(len, own), default=0)
        cells, at = _cells(view, rows.end(), columns)
        for names in own or (names for names in earlier if len(names) == len(cells)):
            yield _table(view.text, names, cells)
        earlier = own or earlier


def _take_headers(headers: deque[re.Match[str]], rows_at: int) -> list[list[str]]:
    """Those just before a list of rows, any of which may be its own, or else the next one."""
    before = deque[re.Match[str]](maxlen=_MOST_HEADERS)
    while headers and (headers[0].start() < rows_at or not before):
        before.append(headers.popleft())
    parsed = (_parsed(header.string[header.end() : header.end() + _LONGEST_HEADER]) for header in before)
    return list(filter(None, map(_names, parsed)))


def _table(text: str, names: list[str], cells: dict[int, list[Value]]) -> Table:
    """Athena repeats the titles as its first row."""
    below = ([one for one in cells.get(at, ()) if text[one[0] : one[1]] != name] for at, name in enumerate(names))
    return Table("", [Column(name, own[0][0], own) for name, own in zip(names, below, strict=True) if own])


def _names(node: Any) -> list[str] | None:
    names = [_name(item) for item in node] if isinstance(node, list) else []
    return names if names and all(names) else None


def _name(column: Any) -> str:
    members = {bare(key): value for key, value in members_of(column)}
    # With a value, it is a field of a record and not the description of a column.
    names = (members.get(key) for key in _NAME_KEYS if "value" not in members)
    return column if isinstance(column, str) else next((name for name in names if isinstance(name, str)), "")


def _parsed(text: str) -> Any:
    try:
        return json.JSONDecoder().raw_decode(text)[0]
    except (ValueError, RecursionError):
        return None


def _cells(view: View, at: int, columns: int) -> tuple[dict[int, list[Value]], int]:
    """The strings and numbers of each column, and where the rows end. An object has keys of its own.

    The lists may be the `columns` themselves, if a number of those is given.
    """
    cells: dict[int, list[Value]] = {}
    by_list: dict[int, list[Value]] = {}
    lengths: list[int] = []
    lists = objects = position = 0
    while lists >= 0 and (token := _IN_ROWS.search(view.text, at)):
        spend()
        mark, at = token[0], token.end()
        value: Value | None = (*token.span(), Form.LOOSE) if mark[-1].isdigit() else None
        if inside := mark == '"' and quoted(view, token.start(), len(view.text)):
            value, at = (*inside, Form.QUOTED), inside[1] + 1
        is_a_cell = lists and (not objects or (objects == 1 and _is_wrapped(view.text, token.start())))
        if value and is_a_cell and not view.text.startswith("{", value[0]):
            cells.setdefault(position, []).append(value)
            by_list.setdefault(len(lengths), []).append(value)
        if mark == "]" and lists == 1:
            lengths.append(position + 1)
        lists += (mark == "[") - (mark == "]")
        objects += (mark == "{") - (mark == "}") if lists else 0
        position = 0 if not lists else position + (mark == "," and lists == 1 and not objects)
    return by_list if is_columnar(columns, lengths) else cells, at


def _is_wrapped(text: str, at: int) -> bool:
    return _WRAPS_A_CELL.search(text, max(0, at - _LONGEST_WRAPPER), at) is not None


def _buckets(view: View) -> Iterator[Column]:
    above: list[str] = []
    key, at = "", 0
    while token := _IN_BUCKETS.search(view.text, at):
        spend()
        mark, at = token[0], token.end()
        if mark in "[{":
            above.append(key)
        elif mark in "]}":
            del above[-1:]
        elif inside := mark == '"' and quoted(view, token.start(), len(view.text)):
            # A string may itself hold a result.
            at = inside[1] + 1 if view.text.find('"buckets"', *inside) < 0 else at
            # A bucket of several terms has a list of them for its key.
            path = above if not key and above[-1:] == ["key"] else [*above[-3:], key]
            if len(path) > 3 and path[-3:-1] == ["buckets", ""] and path[-1] in BUCKET_KEYS:
                for term in _TERM.finditer(view.text, *inside):
                    yield Column(bucket_title(path[-4], term[0]), term.start(), [(*term.span(), Form.QUOTED)])
        key = token[1] or ""
