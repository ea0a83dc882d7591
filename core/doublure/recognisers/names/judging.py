"""Whether what stands in the place of a name is one, rather than a placeholder, a public name or code."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import lru_cache

from doublure.recognisers.names.endings import Likelihood, read
from doublure.text.lexicon import is_code_like, is_common, is_distinctive, is_generic, is_technical, split_words, words
from doublure.text.spans import Span
from doublure.text.view import View, fold
from doublure.values.classes import Kind
from doublure.values.domains import REGION, anatomy, is_top_level
from doublure.values.references import holds_reference


class Evidence(IntEnum):
    """How much the position says, and so how much is left for the value to show."""

    WEAK = 0
    """The value must hold a word that no dictionary has."""
    FAIR = 1
    """Anything but a plain word."""
    GOOD = 2
    """Anything but what a programmer would call a variable."""
    SURE = 3
    """Any word: a host may be called `code`."""


_NAME = re.compile(r"[A-Za-z0-9~_](?:[A-Za-z0-9~_.-]{0,251}[A-Za-z0-9~$])?")
_PATH = re.compile(r"[A-Za-z0-9~_.-]+(?:/[A-Za-z0-9~_.-]+)*")
_PROPER_NOUN = re.compile(r"[A-Za-z~][A-Za-z0-9~'.&,-]*(?: [A-Za-z0-9~'.&,-]+){0,5}")
_NAME_IN_MARKUP = re.compile(r"[\x00-\x20*_]*[A-Z][a-z]+(?:[\x00-\x20*_]+[A-Z][a-z]+){0,4}[\x00-\x20*_]*")
_PORT = re.compile(r":[0-9]{1,5}$|\.$")
_NUMBER = re.compile(r"v?[0-9][0-9._-]*[a-z]{0,2}|[0-9a-f]{7,}|[0-9a-f-]{36}")
_SERVICE = re.compile(r"(?i)(?:^|[-_.])(?:svc|sa|bot|robot|service|ci|automation)(?:[-_.]|$)")
_PARTICLES = frozenset("de du da di del della van von der den la le el al bin ibn ben ter of and".split())
# What Kubernetes adds to a workload's name to name its pods.
POD_SUFFIX = re.compile(
    r"-(?:(?=[a-z]*[0-9])[0-9a-z]{7,10}|[b-df-hj-np-tv-z]{8,10})(?:-[0-9a-z]{5})?$"
    r"|-(?:(?=[a-z]*[0-9])[0-9a-z]{5}|[b-df-hj-np-tv-xz]{5})$"
)


def named(view: View, start: int, end: int, kind: str, evidence: Evidence) -> Iterator[Span]:
    """The name at `view.text[start:end]`, if it is one."""
    if end - start < 300 and (found := judge(kind, view.text[start:end], evidence)) and view.text[end : end + 1] != "=":
        yield Span(start + found.start, start + found.end, found.kind)


@lru_cache(maxsize=16384)
def judge(kind: str, value: str, evidence: Evidence) -> Span | None:
    folded = fold(value)
    lower = folded.lower()
    if lower in words("placeholders") or _NUMBER.fullmatch(lower) or REGION.fullmatch(lower) or holds_reference(value):
        return None
    is_a_constant = value.isupper() and ("_" in value or (value.isalpha() and len(value) < 5))
    if is_a_constant and kind in (Kind.HOST, Kind.USER, Kind.NAMESPACE):
        return None
    return _JUDGES.get(kind, _identifier)(kind, folded, evidence)


def is_public(name: str) -> bool:
    """`redis`, `argocd-server`, `kube-proxy`: a public product's name, with nothing but words of the trade around."""
    parts = split_words(name)
    product = any(part in words("products") for part in parts)
    return product and all(is_generic(part) and part not in words("environments") for part in parts)


def _shows(name: str, evidence: Evidence, *, needs_compound: bool = False) -> bool:
    parts = split_words(name)
    if not parts or all(part in words("placeholders") or part in words("environments") for part in parts):
        return False
    if parts[0] in ("my", "your", "example", "some", "fake", "dummy", "foo") and all(map(is_technical, parts[1:])):
        return False
    if len(parts) > 2 and name.isalnum() and all(map(is_code_like, parts)):
        return False
    indexed = re.search(r"[A-Za-z]-?[0-9]{2,}", name) is not None
    if is_public(name) and not indexed:
        return False
    rare = any(is_distinctive(part) and not is_code_like(part) for part in parts)
    compound = "-" in name or (re.search(r"[0-9]", name) is not None and "_" not in name)
    if evidence is Evidence.WEAK:
        return rare and name.islower() and "_" not in name and ("-" in name or not needs_compound)
    return rare or (False, compound, compound or not all(map(is_code_like, parts)), True)[evidence]


def _identifier(kind: str, value: str, evidence: Evidence) -> Span | None:
    if kind == Kind.RESOURCE:
        value = POD_SUFFIX.sub("", value)
    is_file = value.rpartition(".")[2].lower() in words("file-extensions") and "." in value
    if not (_PATH if kind in (Kind.REPOSITORY, Kind.IMAGE, Kind.BUCKET) else _NAME).fullmatch(value):
        return None
    if "." in value and evidence < Evidence.SURE and (is_file or _is_attribute(value)):
        return None
    if kind == Kind.RESOURCE and evidence is Evidence.GOOD and all(map(is_generic, split_words(value))):
        return None
    needs_compound = kind in (Kind.RESOURCE, Kind.CLUSTER)
    return Span(0, len(value), kind) if _shows(value, evidence, needs_compound=needs_compound) else None


def _is_attribute(value: str) -> bool:
    return "-" not in value and ("_" in value or is_code_like(value.partition(".")[0].lower()) or not value.islower())


def _host(kind: str, value: str, evidence: Evidence) -> Span | None:
    value = _PORT.sub("", value.removeprefix("*."))
    labels = value.lower().split(".")
    if len(labels) > 1 and (labels[-1].isdigit() or not anatomy(value.lower()).private):
        return None
    if len(labels) > 1 and evidence is Evidence.SURE and is_top_level(labels[-1]) and _NAME.fullmatch(value):
        return Span(0, len(value), kind)
    if len(labels) > 1 and (labels[-1] in words("file-extensions") or labels[0] in ("self", "this", "var")):
        return None
    is_sure_by_itself = read(value) == (0, len(value), Kind.HOST, Likelihood.SURE) and _NAME.fullmatch(value)
    return Span(0, len(value), kind) if is_sure_by_itself or judge(Kind.CLUSTER, value, evidence) else None


def _account(kind: str, value: str, evidence: Evidence) -> Span | None:
    start = value.rfind("\\") + 1
    name = value[start:]
    if name.lower() in words("shared-accounts") or name.lower().startswith(("systemd-", "_")):
        return None
    if "." in name and name.rpartition(".")[2].lower() in words("file-extensions"):
        return None
    if " " in name:
        return _proper_noun(Kind.PERSON, value, min(evidence, Evidence.FAIR))
    # `mara.lindqvist` and `m.kerbrat` are no attributes, whatever their first word.
    dotted = name.islower() and name.count(".") == 1 and not is_code_like(name.rpartition(".")[2])
    if not _NAME.fullmatch(name) or not (_shows(name, evidence) if dotted else _identifier(kind, name, evidence)):
        return None
    return Span(start, len(value), Kind.SERVICE_ACCOUNT if _SERVICE.search(name) else kind)


def _proper_noun(kind: str, value: str, evidence: Evidence) -> Span | None:
    value = value.rstrip(" ,.") if not re.search(r"\b[A-Z]\.$", value) else value
    if not _PROPER_NOUN.fullmatch(value):
        # Under `surname`, a stray control character or some markup does not make it less of a name.
        is_a_name = evidence is Evidence.SURE and kind == Kind.PERSON and _NAME_IN_MARKUP.fullmatch(value)
        return Span(0, len(value), kind) if is_a_name else None
    if " " not in value and value.islower() and "~" not in value:
        return _account(Kind.USER, value, evidence) if kind == Kind.PERSON else _identifier(kind, value, evidence)
    terms = [term for term in value.split() if term.lower() not in _PARTICLES and term != "&"]
    if not terms or (any(term[0].islower() for term in terms) and evidence < Evidence.SURE):
        return None
    parts = [part for part in split_words(value) if len(part) > 1]
    if all(is_technical(part) or part in words("placeholders") or part in words("shared-accounts") for part in parts):
        is_name = len(terms) > 1 and any(part in words("name-words") for part in parts) and kind == Kind.PERSON
        return Span(0, len(value), kind) if "~" in value or (is_name and evidence >= Evidence.GOOD) else None
    a_name = any(not is_common(part) or part in words("name-words") for part in parts)
    if evidence is Evidence.WEAK:
        a_name = a_name and 1 < len(terms) <= 3 and all(_could_be_a_name(part) for part in parts)
    return Span(0, len(value), kind) if a_name or evidence >= Evidence.GOOD else None


def _could_be_a_name(word: str) -> bool:
    return word in words("name-words") or word in _PARTICLES or not is_common(word)


_JUDGES: dict[str, Callable[[str, str, Evidence], Span | None]] = {
    Kind.HOST: _host,
    Kind.USER: _account,
    Kind.SERVICE_ACCOUNT: _account,
    Kind.PERSON: _proper_noun,
    Kind.ORGANISATION: _proper_noun,
}
