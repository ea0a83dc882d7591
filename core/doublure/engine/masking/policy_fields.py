"""Fields that the policy classifies by their path: in parsed JSON, and in text that holds JSON or its kin."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from doublure.policy.loading import SHIPPED, parse_policy
from doublure.policy.masking import FieldRule
from doublure.policy.model import Policy
from doublure.text.view import View

# JSON, the way Python prints a dict, and a SIEM's `source.geo.city_name=Lyon`.
_TOKEN = re.compile(
    r"""(?:(?<!\\)"(?P<double>(?:[^"\\\n]|\\.)*+)(?:"|\Z)
    |(?<![\w\\])'(?P<single>(?:[^'\\\n]|\\.)*+)'(?![^\s:,\]})]))(?P<colon>\s*+:)?
    |(?<![\w.])(?P<dotted>[A-Za-z_]\w*+(?:\.[A-Za-z_]\w*+)++)=(?P<bare>[^\s"',;&=]++)?
    |(?P<number>-?[0-9][0-9.eE+-]*+)
    |(?P<opens>[{\[])|(?P<closes>[}\]])""",
    re.VERBOSE,
)
_ESCAPED = re.compile(r"""\\(?=["\\])(.)""")
_DEEPEST = 200
_LONGEST_PATH = 12
# JSON in a string of JSON in a string of JSON.
_DEEPEST_QUOTING = 3

Path = tuple[str, ...]
Found = tuple[int, int, FieldRule]


@cache
def _preset(name: str) -> tuple[FieldRule, ...]:
    return parse_policy((SHIPPED / "fields" / f"{name}.yaml").read_text(encoding="utf-8")).fields


class Fields:
    def __init__(self, policy: Policy) -> None:
        rules = [*policy.fields, *(rule for name in policy.field_presets for rule in _preset(name))]
        self._rules = [(rule.path.lower().split("."), rule) for rule in rules]
        self.rule_for = lru_cache(maxsize=4096)(self._match)

    def find(self, view: View) -> Iterator[Found]:
        """Works on JSON that is cut short or stands among other text, which a parser would refuse."""
        for start, end, rule in self._scan(view.raw, ()) if self._rules else ():
            start, end = view.position(start), view.position(end)
            if view.text[start:end].strip():
                yield start, end, rule

    def _match(self, path: Sequence[str]) -> FieldRule | None:
        # Elastic writes `source.geo.city_name` as one key or as three.
        keys = ".".join(path).lower().split(".")
        # A field covers what lies below it, but not in a schema, and not if one key is all that names it.
        for end in range(len(keys), len(keys) - 1 if "properties" in keys else 0, -1):
            for wanted, rule in self._rules:
                if (end == len(keys) or len(wanted) > 1) and _ends_with(keys[max(0, end - len(wanted)) : end], wanted):
                    return rule
        return None

    def _scan(self, text: str, root: Path, quoting: int = 0) -> Iterator[Found]:
        for start, end, path in _values(text, root):
            if rule := self.rule_for(path):
                yield start, end, rule
            elif quoting < _DEEPEST_QUOTING and _may_hold_fields(quoted := text[start:end]):
                inner, offsets = _unescaped(quoted)
                for first, last, rule in self._scan(inner, path, quoting + 1):
                    yield start + offsets[first], start + offsets[last], rule


def _ends_with(keys: list[str], wanted: list[str]) -> bool:
    return len(keys) == len(wanted) and all(want in ("*", key) for want, key in zip(wanted, keys, strict=True))


def _values(text: str, root: Path) -> Iterator[tuple[int, int, Path]]:
    """Each string and number, with the keys above it. A key lasts for one value, so prose after it has none."""
    above: list[str | None] = [*root]
    key: str | None = None
    for token in _TOKEN.finditer(text) if '"' in text or "'" in text or "=" in text else ():
        part = token.lastgroup or ""
        if part in ("colon", "dotted"):
            key = token["dotted"] or token["double"] or token["single"]
            continue
        if part == "opens":
            above = [*above[-_DEEPEST:], key]
        elif part == "closes":
            above = above[:-1]
        else:
            steps = (*above[-_LONGEST_PATH:], token["dotted"] or key)
            yield *token.span(part), tuple(step for step in steps if step is not None)
        key = None


def _may_hold_fields(quoted: str) -> bool:
    return "{" in quoted or "=" in quoted


def _unescaped(quoted: str) -> tuple[str, list[int]]:
    """The text with one level of quoting undone, and where each of its characters began."""
    dropped = {escape.start(1) for escape in _ESCAPED.finditer(quoted)}
    return _ESCAPED.sub(r"\1", quoted), [at for at in range(len(quoted) + 1) if at not in dropped]
