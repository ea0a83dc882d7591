"""Values that are secret whatever their key, because of what holds them: a Kubernetes Secret, a generated password."""

import re
from collections.abc import Iterator

from doublure.reading.fields import Reading
from doublure.reading.outline import Node
from doublure.reading.values import Field, Form
from doublure.recognisers.secrets.code import is_code
from doublure.recognisers.secrets.grades import Grade, grade
from doublure.text.allowance import counted
from doublure.text.lexicon import is_everyday, is_familiar, is_software, split_words
from doublure.values.domains import REGION
from doublure.values.notation import parse
from doublure.values.references import holds_reference

_SECRET_TYPE = re.compile(r"Secret(?:List)?$|Opaque$|kubernetes\.io/|helm\.sh/release|kubernetes_secret")
_GENERATOR = re.compile(r"random_(?:password|string)$")
_PLAIN_URL = re.compile(r"[a-z]+://[a-z0-9.-]+(?::\d+)?/?|(?:git@[a-z0-9.-]+:|https://[a-z0-9.-]+/)[\w./-]+\.git")
_IN_A_CLUSTER = re.compile(r"[a-z0-9.-]{1,200}\.(?:svc|svc\.cluster\.local|internal|amazonaws\.com)(?::\d+)?")
_OF_WORDS = re.compile(r"[A-Za-z][A-Za-z_.:/-]{0,80}\d{0,3}")
_TIME_ZONE = re.compile(r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific)(?:/[A-Z][A-Za-z_-]+)+")
_POINTERS = ("op://", "ref+")
_SIGNS = ("ecret", "Opaque", "kubernetes.io/", "helm.sh/", "stringData", "random_")


def find(reading: Reading) -> Iterator[tuple[int, int]]:
    text = reading.view.text
    if not (reading.path or any(sign in text for sign in _SIGNS)):
        return
    for field in reading.fields:
        for start, end in _held(reading, field):
            value = text[start:end]
            is_plain = value.isalnum() or "\n" in value or ("://" in value and not value.startswith(_POINTERS))
            if value and not holds_reference(value) and (is_plain or grade(text, start, end) > Grade.NOTHING):
                yield start, end


def is_a_setting(value: str) -> bool:
    """A Secret also holds what goes with its secrets: an address, a region, or a word such as `ClusterIP`."""
    if parse(value) or REGION.fullmatch(value) or _PLAIN_URL.fullmatch(value) or _IN_A_CLUSTER.fullmatch(value):
        return True
    if _TIME_ZONE.fullmatch(value):
        return True
    parts = split_words(value) if _OF_WORDS.fullmatch(value) else []
    return bool(parts) and all(is_everyday(part) or is_familiar(part) or is_software(part) for part in parts)


def _held(reading: Reading, field: Field) -> Iterator[tuple[int, int]]:
    if field.key_at < 0:
        yield from [(field.start, field.end)] if reading.path[-2:-1] == ("stringData",) else ()
    elif field.key == "result" and field.form is Form.QUOTED:
        if (node := reading.node(field)) and _GENERATOR.match(_type_above(reading, node)):
            yield field.start, field.end
    elif field.key in ("data", "string_data") and field.form is Form.NESTED and (node := reading.node(field)):
        is_secret = field.key == "string_data" or _SECRET_TYPE.match(_type_above(reading, node))
        for member in counted(reading.members(node)) if is_secret else ():
            yield from _entry(reading, member)


def _entry(reading: Reading, member: Node) -> Iterator[tuple[int, int]]:
    """A value may go on over the lines below its key."""
    values = [value for node in (member, *member.children[:1], *member.children[-1:]) for value in reading.values(node)]
    literal = [value for value in values if _is_literal(reading.view.text, member, *value)]
    if member.key and literal:
        yield min(value[0] for value in literal), max(value[1] for value in literal)


def _is_literal(text: str, member: Node, start: int, end: int, form: Form) -> bool:
    """YAML needs no quotes. After `=`, what has none is an expression."""
    if form is Form.QUOTED or ":" in text[member.key_at : start]:
        return True
    return form is not Form.LOOSE and not is_code(text[start:end], Form.LOOSE)


def _type_above(reading: Reading, node: Node) -> str:
    """What the nearest object around a node says that it is."""
    for above in (node, *node.ancestors()):
        beside = reading.beside(above)
        if typed := beside.get("kind") or beside.get("type"):
            return reading.text_of(typed)
        if _SECRET_TYPE.match(above.key) or _GENERATOR.match(above.key):
            return above.key
    return ""
