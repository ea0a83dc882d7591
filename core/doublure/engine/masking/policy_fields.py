"""Fields that the policy classifies by their path, in whatever syntax the reading has found them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from doublure.policy.loading import SHIPPED, parse_policy
from doublure.policy.masking import FieldRule
from doublure.policy.model import Policy
from doublure.reading import relatives
from doublure.reading.fields import Reading
from doublure.reading.keys import normal_key
from doublure.reading.outline import Node
from doublure.reading.values import Field, Form, Value
from doublure.text.allowance import counted
from doublure.values.references import holds_reference


class Found(NamedTuple):
    start: int
    end: int
    rule: FieldRule
    is_quoted: bool


_NO_VALUE = re.compile(r"\s*|null|true|false|None|True|False")
_LABEL = re.compile(r"\[[a-z-]+\d*\]")
_DEEPEST = 12
# No name has these marks. Without them, a capital first and a number last is how most passwords are made.
_LIKE_A_PASSWORD = re.compile(
    r"(?=\S*[^\W\d_])(?!\S*(?:#EXT#|@[\w-]+\.\w))(?:\S*(?:[!#%&*?^+=~@(){}<>|;]|\$.)\S*|[A-Z][a-z]{3,}\w*\d\d\W?)"
)
_SHORTEST_PASSWORD, _LONGEST_PASSWORD = 6, 128


def is_a_password(typed: str) -> bool:
    """People type it into the field for their name, and the failed sign-in is logged."""
    if not _SHORTEST_PASSWORD <= len(typed) <= _LONGEST_PASSWORD or _LABEL.search(typed) or holds_reference(typed):
        return False
    is_mixed = typed.isalnum() and len(re.findall(r"\d[A-Za-z]|[a-z][A-Z\d]", typed)) > 2 and not typed.islower()
    return is_mixed or _LIKE_A_PASSWORD.fullmatch(typed) is not None


@cache
def _preset(name: str) -> tuple[FieldRule, ...]:
    return parse_policy((SHIPPED / "fields" / f"{name}.yaml").read_text(encoding="utf-8")).fields


class Fields:
    def __init__(self, policy: Policy) -> None:
        rules = [*policy.fields, *(rule for name in policy.field_presets for rule in _preset(name))]
        self._rules = [(rule.path.lower().split("."), rule) for rule in rules]
        named = (normal_key(rule.path.rstrip(".*").rpartition(".")[2]) for rule in rules)
        self.keys = frozenset(filter(None, named))
        """The last key that each path names, in its normal spelling."""
        self._endings = tuple(f"_{key}" for key in self.keys)
        self.rule_for = lru_cache(maxsize=4096)(self._match)

    def find(self, reading: Reading) -> Iterator[Found]:
        """A string of parsed JSON that is such a field is one as a whole."""
        text = reading.view.text
        if text and (rule := self.rule_for(reading.path)):
            yield Found(0, len(text), rule, True)
            return
        done = 0
        for (start, end, form), path in sorted(self._values(reading), key=_outer_first) if self._rules else ():
            is_a_value = form is Form.QUOTED or not _NO_VALUE.fullmatch(text, start, end)
            if start >= done and is_a_value and text[start:end].strip() and (rule := self.rule_for(path)):
                done = end
                yield Found(start, end, rule, form is Form.QUOTED)

    def _values(self, reading: Reading) -> Iterator[tuple[Value, tuple[str, ...]]]:
        for field in reading.fields:
            is_concerned = field.key_at >= 0 and field.form not in (Form.PROSE, Form.DIRECTIVE)
            if is_concerned and f"_{field.key}".endswith(self._endings) and (node := reading.node(field)):
                yield from _under(reading, field, node)

    def _match(self, path: Sequence[str]) -> FieldRule | None:
        if rule := self._match_as_written(path):
            return rule
        if relatives.BESIDE_A_PLACE in path and (part := relatives.part_of_a_place(normal_key(path[-1]))):
            return self._match_as_written(("location", part))
        # What was changed is named below `newValue`, which may have a rule of its own.
        return self._match_as_written(path[:-1]) if len(path) > 1 and relatives.is_a_version(path[-2]) else None

    def _match_as_written(self, path: Sequence[str]) -> FieldRule | None:
        # Elastic writes `source.geo.city_name` as one key or as three.
        keys = ".".join(path).lower().split(".")
        # A field covers what lies below it, but not in a schema, and not if one key is all that names it.
        for end in range(len(keys), len(keys) - 1 if "properties" in keys else 0, -1):
            for wanted, rule in self._rules:
                if (end == len(keys) or len(wanted) > 1) and _ends_with(keys[max(0, end - len(wanted)) : end], wanted):
                    return rule
        return None


def _outer_first(found: tuple[Value, tuple[str, ...]]) -> tuple[int, int]:
    (start, end, _), _ = found
    return start, -end


def _under(reading: Reading, field: Field, node: Node) -> Iterator[tuple[Value, tuple[str, ...]]]:
    if field.form is Form.NESTED:
        yield from _below(reading, node, _DEEPEST)
    else:
        yield (field.start, field.end, field.form), reading.path_of(field)


def _below(reading: Reading, node: Node, depth: int) -> Iterator[tuple[Value, tuple[str, ...]]]:
    for member in counted(reading.members(node)) if depth else ():
        if values := list(reading.values(member)):
            yield values[0], member.path
        else:
            yield from _below(reading, member, depth - 1)


def _ends_with(keys: list[str], wanted: list[str]) -> bool:
    return len(keys) == len(wanted) and all(want in ("*", key) for want, key in zip(wanted, keys, strict=True))
