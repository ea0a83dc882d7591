"""Names that a key or a column header announces: `namespace: billing`, `NODE`, `"userName"`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doublure.reading.fields import Keys
from doublure.reading.keys import normal_key
from doublure.reading.values import Form
from doublure.recognisers.names.judging import Evidence, named
from doublure.text.allowance import counted
from doublure.text.scanning import data_rows
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind

_ENDINGS = [
    (re.compile(rf"(?:^|_)(?:{ending})$"), Kind(kind), Evidence[evidence.upper()])
    for kind, evidence, ending in data_rows(__package__, "keys.tsv")
]
# A key with none of these in it is passed over at no cost.
_WORDS = (
    "account|principal|host|fqdn|node|server|computer|name|machine|workstation|device|domain|jump|bastion|delegate|vm"
    "|realm|source|leader|broker|instance|peer|upstream|backend|endpoint|target|addr|primary|replica|master|relay"
    "|cluster|context|bucket|project|group|tenant|repo|user|login|acct|uid|actor|member|approver|reviewer|operator"
    "|handle|authinfo|author|committer|assignee|requester|maintainer|owner|manager|holder|contact|customer|employe"
    r"|patient|recipient|sender|attendee|company|org|database|identifier|profile|service|release"
    r"|(?:ns|by|call|app|pod|db)\b"
)
_ITEM = re.compile(r"[^\s,;\[\]\"']+")
_BEFORE_AN_ADDRESS = re.compile(r"[^<(]*[^<(\s]")
_STATEMENT = re.compile(r"[(\[_]|[a-z][A-Z]| (?:or|if|and|[+%/]) |^[A-Za-z]+\.\w+(?:[\s,;)]|$)")


@lru_cache(maxsize=4096)
def _meaning(key: str) -> tuple[Kind, Evidence] | None:
    return next(((kind, evidence) for ending, kind, evidence in _ENDINGS if ending.search(key)), None)


_KEYS = Keys(_WORDS, _meaning, in_prose=False)


def find(view: View) -> Iterator[Span]:
    for key, start, end, form in _KEYS.fields(view):
        if (limit := _most_evidence(view.folded, start, end, form)) is not None:
            yield from _value(view, key, start, end, limit)


def _most_evidence(folded: str, start: int, end: int, form: Form) -> Evidence | None:
    """How far the syntax lets a key be trusted. An unquoted value may be a variable, or a sentence."""
    if form is Form.PROSE:
        return None
    is_spaced = form is not Form.QUOTED and folded.endswith("= ", 0, start)
    if not is_spaced and form is not Form.LOOSE:
        return Evidence.SURE
    if _STATEMENT.search(folded[start : end + 1]):
        return None
    if is_spaced:
        return Evidence.WEAK if form is Form.LOOSE else Evidence.GOOD
    return Evidence.GOOD if folded[end : end + 1] in "\r\n" else Evidence.FAIR


def find_in_field(view: View, path: tuple[str, ...]) -> Iterator[Span]:
    """The view is the whole of a string in parsed JSON."""
    if path:
        yield from _value(view, normal_key("_".join(path[-2:])), 0, len(view.text), Evidence.SURE)


def _value(view: View, key: str, start: int, end: int, limit: Evidence) -> Iterator[Span]:
    if not (meaning := _meaning(key)):
        return
    kind, evidence = meaning[0], min(meaning[1], limit)
    value = view.folded[start:end]
    if kind in (Kind.PERSON, Kind.ORGANISATION, Kind.USER) or (key.endswith("name") and " " in value):
        if name := _BEFORE_AN_ADDRESS.match(value):
            kind = Kind.PERSON if kind == Kind.RESOURCE else kind
            yield from named(view, start, start + name.end(), kind, evidence)
        if "," not in value or " " in value.replace(", ", ""):
            return
    if "{" in value:
        return
    items = [item.span() for item in counted(_ITEM.finditer(view.folded, start, end))]
    # Words with only spaces between them are a sentence, not a list.
    if len(items) == 1 or "," in value:
        for item in items:
            yield from named(view, *item, kind, evidence if len(items) == 1 else min(evidence, Evidence.FAIR))
