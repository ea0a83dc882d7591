"""Names that a key or a column header announces: `namespace: billing`, `NODE`, `"userName"`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doublure.recognisers.names.judging import Evidence, named
from doublure.recognisers.reading.fields import Keys
from doublure.recognisers.reading.keys import normal_key
from doublure.recognisers.reading.values import Form
from doublure.spans import Kind, Span
from doublure.view import View

_SURE, _GOOD, _FAIR, _WEAK = Evidence.SURE, Evidence.GOOD, Evidence.FAIR, Evidence.WEAK
# The first ending that fits a key decides.
_ENDINGS = [
    (re.compile(rf"(?:^|_)(?:{ending})$"), kind, evidence)
    for ending, kind, evidence in (
        ("service_?accounts?(?:_name|_id)?|service_principal(?:_name)?", Kind.SERVICE_ACCOUNT, _GOOD),
        (
            "(?:pg|db|r|v)?hosts?(?:_?names?)?|fqdn|node_?name|server_?name|computer(?:_?name)?|dns_names?",
            Kind.HOST,
            _SURE,
        ),
        ("nodes?|servers?|machine_name|workstation(?:_name)?|device(?:_name)?|domain(?:_name)?", Kind.HOST, _GOOD),
        (
            "proxy_?jump|bastion|delegate_to|instance_name|vm(?:_name)?|realm|data_source|leader|brokers?",
            Kind.HOST,
            _GOOD,
        ),
        (
            "machine|instance|peer|upstream|backend|endpoints?|targets?|address|addr|primary|replica|master|relay",
            Kind.HOST,
            _WEAK,
        ),
        ("namespace(?:_name)?", Kind.NAMESPACE, _SURE),
        ("namespaces|ns", Kind.NAMESPACE, _GOOD),
        ("cluster(?:_?name|_id|_identifier)?|current_context|kube_?context", Kind.CLUSTER, _GOOD),
        ("bucket(?:_?name)?|buckets|storage_account(?:_name)?", Kind.BUCKET, _SURE),
        ("project(?:_?id|_?name)?|resource_group(?:_name)?|tenant(?:_name)?", Kind.PROJECT, _GOOD),
        ("repo(?:sitory)?(?:_name)?|name_with_owner", Kind.REPOSITORY, _FAIR),
        (
            "(?:pg|r|a)?user_?name|(?:pg|r)?user|usename|logname|login(?:_name)?|account_name|acct|rolname",
            Kind.USER,
            _SURE,
        ),
        (
            "users|user_?id|uid|actor|principal|members?|approvers?|reviewers?|operator|(?:github|slack|twitter)_handle|authinfo",
            Kind.USER,
            _GOOD,
        ),
        ("(?:first|last|given|family|middle|full|sur|nick|real|maiden)_?name|surname", Kind.PERSON, _SURE),
        ("(?:customer|contact|employee|author|patient|owner|person|member|holder|manager)_name", Kind.PERSON, _SURE),
        ("authors?|committer|assignee|reporter|requester|maintainers?|owners?|manager|cardholder", Kind.PERSON, _GOOD),
        (
            "(?:creat|updat|modifi|approv|review|request|report|start|trigger|deploy|own)ed_by|on_?call",
            Kind.PERSON,
            _GOOD,
        ),
        ("display_?name|contact|customer|employee|patient|recipient|sender|attendees?", Kind.PERSON, _FAIR),
        ("company(?:_name)?|organi[sz]ation(?:_name)?|org(?:_name)?|employer", Kind.ORGANISATION, _GOOD),
        ("db_?name|(?:pg)?database(?:_name)?|datname|postgres_db", Kind.RESOURCE, _GOOD),
        (
            "identifier|profile|(?:role|group|key|function|queue)_name",
            Kind.RESOURCE,
            _FAIR,
        ),
        ("name|app|context|service|pod|release|db", Kind.RESOURCE, _WEAK),
    )
]
_LIMIT_BY_FORM = {Form.QUOTED: _SURE, Form.ENVIRONMENT: _SURE, Form.SETTING: _SURE, Form.LOOSE: _FAIR}
_ITEM = re.compile(r"[^\s,;\[\]\"']+")
_BEFORE_AN_ADDRESS = re.compile(r"[^<(]*[^<(\s]")
_STATEMENT = re.compile(r"[(\[_]|[a-z][A-Z]| (?:or|if|and|[+%/]) |^[A-Za-z]+\.\w+(?:[\s,;)]|$)")
_MOST_ITEMS = 50


@lru_cache(maxsize=4096)
def _meaning(key: str) -> tuple[Kind, Evidence] | None:
    return next(((kind, evidence) for ending, kind, evidence in _ENDINGS if ending.search(key)), None)


_KEYS = Keys(
    "account|principal|host|fqdn|node|server|computer|name|machine|workstation|device|domain|jump|bastion|delegate|vm"
    "|realm|source|leader|broker|instance|peer|upstream|backend|endpoint|target|addr|primary|replica|master|relay|ns\\b"
    "|cluster|context|bucket|project|group|tenant|repo|user|login|acct|uid|actor|member|approver|reviewer|operator"
    "|handle|authinfo|author|committer|assignee|requester|maintainer|owner|manager|holder|by\\b|call\\b|contact|customer"
    "|employe|patient|recipient|sender|attendee|company|org|database|identifier|profile|app\\b|service|pod\\b|release|db\\b",
    _meaning,
    in_prose=False,
)


def find(view: View) -> Iterator[Span]:
    for key, start, end, form in _KEYS.fields(view):
        if form is not Form.PROSE:
            limit = _GOOD if form is Form.LOOSE and view.text[end : end + 1] in "\r\n" else _LIMIT_BY_FORM[form]
            spaced = form is not Form.QUOTED and view.text[max(0, start - 2) : start] == "= "
            if not ((spaced or form is Form.LOOSE) and _STATEMENT.search(view.folded[start : end + 1])):
                if spaced:
                    limit = _WEAK if form is Form.LOOSE else _GOOD
                yield from _value(view, key, start, end, limit)


def find_in_field(view: View, path: tuple[str, ...]) -> Iterator[Span]:
    """The view is the whole of a string in parsed JSON."""
    if path:
        yield from _value(view, normal_key("_".join(path[-2:])), 0, len(view.text), _SURE)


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
    items = list(_ITEM.finditer(view.folded, start, end))
    # Words with only spaces between them are a sentence, not a list.
    if len(items) == 1 or "," in value:
        for item in items[:_MOST_ITEMS]:
            yield from named(view, *item.span(), kind, evidence if len(items) == 1 else min(evidence, _FAIR))
