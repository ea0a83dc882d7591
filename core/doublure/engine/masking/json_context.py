"""What a parsed JSON value shows of its strings, which are masked one by one and so do not see their neighbours.

The value is read once more as a text. So `["--password", "…"]` is understood whether it comes parsed or in a string.
"""

import json
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from typing import Any, NamedTuple

from doublure.engine.masking import json_values
from doublure.reading.fields import Reading
from doublure.reading.keys import Vocabulary, normal_key
from doublure.recognisers.everything import recognise_each
from doublure.text.compact import SHORTEST_CODE
from doublure.text.edits import Coverage
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View

_LEAF = re.compile(r'"(?:[^"\\]++|\\.)*+"|-?\d[\d.eE+-]*+')
# A longer string is a document, which has its own context.
_LONGEST_STRING = 1000
# A longer one is read where it first stands, so that copies of it cost nothing.
_LONGEST_REPEATED = 200

_Keys = tuple[json_values.Path, ...]


class _Shown(NamedTuple):
    value: str | None
    """`None` for all of the string."""
    kind: str
    evidence: Evidence
    under: _Keys
    """If there are any, it must stand under one of these: a password may be `postgres`, and so may an image."""


class Context:
    def __init__(self, values: Sequence[Any], texts: Set[str], vocabulary: Vocabulary) -> None:
        """`texts` are being masked. Any other string was left out for its cost, and counts only if it is a key."""

        seen: set[str] = set()

        def counts(text: str) -> bool:
            if text in seen:
                return False
            if len(text) > _LONGEST_REPEATED:
                seen.add(text)
            return len(text) <= _LONGEST_STRING and (text in texts or bool(vocabulary.wants(normal_key(text))))

        self._shown: dict[str, set[_Shown]] = defaultdict(set)
        nested = [_pruned(value, counts) for value in values if value and isinstance(value, dict | list)]
        readings = [Reading(View(json.dumps(value, ensure_ascii=False)), vocabulary) for value in nested]
        for value, reading, findings in zip(nested, readings, recognise_each(readings) if nested else (), strict=True):
            if findings:
                self._note(value, reading.view, findings)

    def more_in(self, view: View, path: json_values.Path, found: Sequence[Finding]) -> Iterator[Finding]:
        """What the value showed in this key, string or number, and it did not show by itself."""
        for value, kind, evidence, under in self._shown.get(view.raw, ()):
            if under and path[-1:] not in under:
                continue
            start = view.text.find(value or "")
            end = start + len(value or view.text)
            if end > start >= 0 and not Coverage(one[:2] for one in found if one.kind == kind).covers(start, end):
                yield Finding(start, end, kind, evidence)

    def _note(self, value: Any, view: View, findings: Sequence[Finding]) -> None:
        leaves = [leaf.span() for leaf in _LEAF.finditer(view.raw)]
        keys = _keys_of_words(value, view.raw, leaves)
        numbers = Counter(view.raw[left:right] for left, right in leaves if view.raw[left] != '"')
        for start, end, kind, evidence in findings:
            first, last = view.raw_range(start, end)
            left, right = leaves[bisect_right(leaves, (first, len(view.raw))) - 1] if leaves else (0, 0)
            # A short number that stands elsewhere too is more likely a count or a size there.
            written = view.raw[left:right]
            if left <= first and last <= right and (numbers[written] < 2 or len(written) >= SHORTEST_CODE):
                is_whole = (first, last) == (left + 1, right - 1)
                leaf = json.loads(written) if written[0] == '"' else written
                shown = None if is_whole else view.text[start:end]
                self._shown[leaf].add(_Shown(shown, kind, evidence, keys.get(left, ())))


def _keys_of_words(value: Any, written: str, leaves: list[tuple[int, int]]) -> dict[int, _Keys]:
    """By where it starts, the key above each plain word that stands under more than one.

    A piece's path ends in the key as it is written, or in the name that stands for it, such as its column's.
    """
    starts, meant, keys = defaultdict(list), defaultdict(list), defaultdict(list)
    for left, right in leaves:
        starts[written[left + 1 : right - 1]].append(left)
    for text, path in json_values.texts(value):
        meant[text].append(path[-1:])
    for text, path in _under_their_keys(value):
        keys[text].append(path)
    words = (word for word in meant if word.isalpha() and len(set(meant[word])) > 1)
    aligned = (word for word in words if len(starts[word]) == len(meant[word]) == len(keys[word]))
    places = (place for word in aligned for place in zip(starts[word], meant[word], keys[word], strict=True))
    # With no key of its own, it may have any that stands above the whole value.
    return {start: (name, key) for start, name, key in places if key}


def _under_their_keys(value: Any, key: json_values.Path = ()) -> Iterator[tuple[str, json_values.Path]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield name, ()
            yield from _under_their_keys(inner, (name,))
    elif isinstance(value, list):
        for item in value:
            yield from _under_their_keys(item, key)
    elif isinstance(value, str):
        yield value, key


def _pruned(value: Any, counts: Callable[[str], bool]) -> Any:
    if isinstance(value, dict):
        return {str(key): _pruned(inner, counts) for key, inner in value.items()}
    if isinstance(value, list):
        return [_pruned(item, counts) for item in value]
    if isinstance(value, str):
        return value if counts(value) else ""
    return value if isinstance(value, int | float) else None
