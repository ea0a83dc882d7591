"""Fields that the policy classifies by their path, in parsed JSON and in JSON that is part of a text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from doublure.policy.loading import SHIPPED, parse_policy
from doublure.policy.masking import FieldRule
from doublure.policy.model import Policy
from doublure.view import View

_TOKEN = re.compile(r'"((?:[^"\\\n]|\\.)*+)"(\s*+:)?|(-?[0-9][0-9.eE+-]*+)|([{}\[\]])')
_DEEPEST = 200


@cache
def _preset(name: str) -> tuple[FieldRule, ...]:
    return parse_policy((SHIPPED / "fields" / f"{name}.yaml").read_text(encoding="utf-8")).fields


class Fields:
    def __init__(self, policy: Policy) -> None:
        rules = [*policy.fields, *(rule for name in policy.field_presets for rule in _preset(name))]
        self._rules = [(rule.path.lower().split("."), rule) for rule in rules]
        self.rule_for = lru_cache(maxsize=4096)(self._match)

    def _match(self, path: Sequence[str]) -> FieldRule | None:
        # Elastic writes `source.geo.city_name` as one key or as three.
        keys = ".".join(path).lower().split(".")
        for wanted, rule in self._rules:
            if len(wanted) <= len(keys) and all(
                w in ("*", key) for w, key in zip(wanted[::-1], keys[::-1], strict=False)
            ):
                return rule
        return None

    def find(self, view: View) -> Iterator[tuple[int, int, FieldRule]]:
        """Works on JSON that is cut short or stands among other text, which a parser would refuse."""
        above: list[str | None] = []
        key: str | None = None
        for token in _TOKEN.finditer(view.raw) if self._rules and '"' in view.raw else ():
            if token[2]:
                key = token[1]
            elif token[4] in ("{", "["):
                above, key = [*above[-_DEEPEST:], key], None
            elif token[4]:
                above, key = above[:-1], None
            else:
                rule = self.rule_for(tuple(step for step in (*above[-12:], key) if step is not None))
                start, end = (view.position(at) for at in token.span(1 if token[3] is None else 3))
                if rule and end > start:
                    yield start, end, rule
