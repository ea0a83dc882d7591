"""Whether what stands in the place of a name is one, rather than a placeholder, a caption or code."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from doublure.recognisers.keys import Strength
from doublure.recognisers.names.endings import Likelihood, could_be_a_domain, read
from doublure.recognisers.names.non_names import Placed, is_no_name
from doublure.text.lexicon import (
    PARTICLES,
    Rarity,
    any_of,
    as_its_siblings,
    is_code_like,
    is_coined,
    is_generic,
    is_ordinary,
    is_rare,
    is_software,
    is_technical,
    rarity,
    split_words,
    words,
)
from doublure.text.spans import Evidence, Finding, Span
from doublure.text.view import View, fold
from doublure.values.classes import Kind
from doublure.values.domains import anatomy, is_top_level

_NAME = re.compile(r"[A-Za-z0-9~_](?:[A-Za-z0-9~_.-]{0,251}[A-Za-z0-9~$])?")
_PATH = re.compile(r"[A-Za-z0-9~_.-]+(?:/[A-Za-z0-9~_.-]+)*")
_PROPER_NOUN = re.compile(r"[A-Za-z~][A-Za-z0-9~'.&,-]*(?: [A-Za-z0-9~'.&,()-]+| \x22+[A-Za-z~]+\x22+){0,7}")
_CODE_OR_TEMPLATE = re.compile(r"[$%{}<>=\[\]|\\@#;]|\w\(|^[:.]|[:?!]$|^[a-z]+(?:[._][a-z]+){2,}$|^[a-z]+_[a-z_]+$")
_AROUND_A_HOST = re.compile(r"(?i)(?:\*\.|tcp:|np:)?(.*?)(?::[0-9]{1,5}|\.|\\\w+)?")
# A phone number, a citizen's number or an id that a sign-in service gave. A system's own numbers are shorter.
_LOGIN_BY_NUMBER = re.compile(r"[0-9]{7,15}|[0-9a-f]{32}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_REFERENCE = re.compile(
    r"(?:var|local|data|module|each|self|this|config\.(?:users|services)|(?:aws|google|azurerm|cloudflare|digitalocean)_\w+)\."
)
_IN_A_REALM = re.compile(r"([\w.-]+\$?)@[\w-]+(?:[:!]|$)")
_LOGIN_WITH_A_SIGN = re.compile(r"[A-Za-z][A-Za-z.]{0,30}(?:''?|\+)[A-Za-z][A-Za-z0-9.]{0,30}")
# As a hosted service makes up a login or a database. Its runs of letters are too short to be judged as words.
_DRAWN_BY_LOT = re.compile(r"(?=.{8})(?:[a-z]{1,4}[0-9]{1,3}){3,}[a-z]{0,4}")
# psql's prompt has that sign too.
_MAKES_IT_A_KEY = re.compile(r"=(?!\*?[>#] )")
_SERVICE = re.compile(r"(?i)(?:^|[-_.])(?:svc|sa|bot|robot|service|ci|automation)(?:[-_.]|$)")
_PARTICLES = PARTICLES - {"do"} | {"ben", "of", "and", "&"}
# In these languages a title has no capital.
_TITLES = frozenset("pan pani dr mgr ing prof dott sig dhr mevr mr mrs ms".split())
_OPENS_A_TASK = frozenset(
    "add check configure create delete deploy disable enable ensure install remove restart run set setup update".split()
)
_JOBS = frozenset("administrator analyst developer engineer manager technician".split())
_MADE_UP = ("my", "your", "example", "some", "fake", "dummy", "foo")
_LONGEST, _MOST_WORDS_OF_A_NAME = 300, 3
# What Kubernetes adds to a workload's name to name its pods.
POD_SUFFIX = re.compile(
    r"-(?:(?=[a-z]*[0-9])[0-9a-z]{7,10}|[b-df-hj-np-tv-z]{8,10})(?:-[0-9a-z]{5})?$"
    r"|-(?:(?=[a-z]*[0-9])[0-9a-z]{5}|[b-df-hj-np-tv-xz]{5})$"
)


def named(view: View, start: int, end: int, kind: str, strength: Strength, evidence: Evidence) -> Iterator[Finding]:
    """The name at `view.text[start:end]`, if it is one."""
    found = judge(kind, view.text[start:end], strength) if end - start < _LONGEST else None
    is_a_login = kind == Kind.HOST and view.text.startswith("@", end)
    if found and not (is_a_login or _MAKES_IT_A_KEY.match(view.text, end)):
        if evidence is Evidence.POSITION and strength is Strength.WEAK and found.kind == Kind.PERSON:
            # Two words alone on a line are as often a heading, in a language that we have no list for.
            evidence = Evidence.GUESS
        elif strength < Strength.GOOD:
            # A key that says little is no better witness than a place in a line.
            evidence = min(evidence, Evidence.POSITION)
        yield Finding(start + found.start, start + found.end, found.kind, evidence)


@lru_cache(maxsize=16384)
def judge(kind: str, value: str, strength: Strength) -> Span | None:
    return _judge(kind, as_its_siblings(value), strength)


@lru_cache(maxsize=4096)
def _judge(kind: str, value: str, strength: Strength) -> Span | None:
    folded = fold(value)
    if kind == Kind.USER and strength is Strength.SURE and _LOGIN_BY_NUMBER.fullmatch(value):
        return Span(0, len(value), kind)
    if is_no_name(Placed(value, folded.lower(), kind, strength)):
        return None
    return _JUDGES.get(kind, _identifier)(kind, folded, strength)


def _shows(name: str, strength: Strength, *, may_run_a_program: bool = False) -> bool:
    """Whether a name looks enough like one, for how little its place says."""
    parts = split_words(name)
    if "~" in name:
        return strength >= Strength.GOOD
    if not parts or all(part in any_of("placeholders", "environments") for part in parts):
        return False
    if _is_made_up(parts):
        return False
    if _DRAWN_BY_LOT.fullmatch(name):
        return strength >= Strength.GOOD
    if len(parts) > 2 and name.isalnum() and all(map(is_code_like, parts)):
        return False
    has_a_rare_word = any(is_rare(part) and not (may_run_a_program and is_software(part)) for part in parts)
    is_compound = "-" in name or (any(map(str.isdigit, name)) and "_" not in name)
    match strength:
        case Strength.WEAK:
            return has_a_rare_word and name.islower() and "_" not in name and ("-" in name or not may_run_a_program)
        case Strength.FAIR:
            return has_a_rare_word or is_compound or (len(name) == 3 and rarity(name) is Rarity.RARE and name.islower())
        case Strength.GOOD:
            return has_a_rare_word or is_compound or not all(map(is_code_like, parts))
        case Strength.SURE:
            return True


def _is_made_up(parts: list[str]) -> bool:
    """`my-cluster`, `bucket-name`, `preferred_username`."""
    is_mine = parts[0] in _MADE_UP and all(map(is_technical, parts[1:]))
    return is_mine or (parts[-1] in ("name", "username", "example") and all(map(is_technical, parts[:-1])))


def _identifier(kind: str, value: str, strength: Strength) -> Span | None:
    if kind == Kind.RESOURCE:
        value = POD_SUFFIX.sub("", value)
    if not (_PATH if kind in (Kind.REPOSITORY, Kind.IMAGE, Kind.BUCKET) else _NAME).fullmatch(value):
        return None
    if _REFERENCE.match(value) or (kind == Kind.RESOURCE and _is_a_providers(value.lower())):
        return None
    if "." in value and strength < Strength.SURE and (_is_a_file(value) or _is_attribute(value)):
        return None
    if kind == Kind.RESOURCE and strength < Strength.SURE and all(map(is_generic, split_words(value))):
        return None
    may_run_a_program = strength is Strength.WEAK and kind in (Kind.RESOURCE, Kind.CLUSTER)
    return Span(0, len(value), kind) if _shows(value, strength, may_run_a_program=may_run_a_program) else None


def _is_a_providers(name: str) -> bool:
    """`ecs-tasks.amazonaws.com`, which a policy names as a principal."""
    return name.endswith(".amazonaws.com") and not anatomy(name).private


def _is_a_file(value: str) -> bool:
    return "." in value and value.rpartition(".")[2].lower() in words("file-extensions")


def _is_attribute(value: str) -> bool:
    return "-" not in value and ("_" in value or is_code_like(value.partition(".")[0].lower()) or not value.islower())


def _host(kind: str, value: str, strength: Strength) -> Span | None:
    if not (around := _AROUND_A_HOST.fullmatch(value)) or not _NAME.fullmatch(name := around[1]):
        return None
    host, labels = Span(*around.span(1), kind), name.lower().split(".")
    if len(labels) > 1:
        if labels[-1].isdigit():
            return None
        if strength is Strength.SURE and is_top_level(labels[-1]):
            return host
        if strength is Strength.GOOD and could_be_a_domain(name):
            return host
        if _is_a_file(name) or labels[0] in ("self", "this", "var"):
            return None
        if read(name) == (0, len(name), Kind.HOST, Likelihood.SURE):
            return host
    return host if _identifier(Kind.CLUSTER, name, strength) else None


def _account(kind: str, value: str, strength: Strength) -> Span | None:
    start = value.rfind("\\") + 1
    # In `mara@ldap:1:0` the realm follows the login.
    name = login[1] if (login := _IN_A_REALM.match(value, start)) else value[start:]
    is_someones = strength is Strength.SURE and name.partition(".")[0].lower() in words("given-names")
    if (_is_a_file(name) and not is_someones) or _REFERENCE.match(name):
        return None
    if read(name) == (0, len(name), Kind.HOST, Likelihood.SURE) and name.count(".") > 1:
        return _host(Kind.HOST, value, strength)
    if " " in name:
        return _proper_noun(Kind.PERSON, value, min(strength, Strength.FAIR))
    # `mara.lindqvist` and `m.kerbrat` are no attributes, whatever their first word.
    dotted = name.islower() and name.count(".") == 1 and not is_code_like(name.rpartition(".")[2])
    if strength is Strength.SURE and _LOGIN_WITH_A_SIGN.fullmatch(name) and _shows(name, Strength.FAIR):
        return Span(start, start + len(name), kind)
    if not _NAME.fullmatch(name) or not (_shows(name, strength) if dotted else _identifier(kind, name, strength)):
        return None
    return Span(start, start + len(name), Kind.SERVICE_ACCOUNT if _SERVICE.search(name) else kind)


def _proper_noun(kind: str, value: str, strength: Strength) -> Span | None:
    value = value.rstrip(" ,.") if not re.search(r"\b[A-Z]\.$", value) else value
    terms = [term for term in value.split() if term.lower() not in _PARTICLES and term.rstrip(".") not in _TITLES]
    if " " not in value and value.islower() and "~" not in value:
        return _account(Kind.USER, value, strength) if kind == Kind.PERSON else _identifier(kind, value, strength)
    if strength is Strength.SURE:
        is_a_name = _is_data(value)
    else:
        is_a_name = bool(terms and _PROPER_NOUN.fullmatch(value)) and _reads_as_a_name(kind, value, terms, strength)
    return Span(0, len(value), kind) if is_a_name else None


def _is_data(value: str) -> bool:
    """Under `surname`, all but code, a placeholder and a sentence is one: `Page`, `O'Neill-Smith (Jr)`, `王`."""
    parts, lower_case = split_words(value), [term for term in value.split() if term.islower()]
    is_a_sentence = sum(term in words("common/everyday-words") and term not in PARTICLES for term in lower_case) > 1
    is_a_short_name = len(parts) <= _MOST_WORDS_OF_A_NAME and any(map(is_coined, parts))
    if _CODE_OR_TEMPLATE.search(value) or (is_a_sentence and not is_a_short_name):
        return False
    if len(parts) > 1 and " " not in value and value.isalnum() and all(map(is_technical, parts)):
        return False
    return "~" in value or not all(part in words("placeholders") for part in parts)


def _reads_as_a_name(kind: str, value: str, terms: list[str], strength: Strength) -> bool:
    parts = [part for part in split_words(value) if len(part) > 1]
    if "~" in value and not parts:
        return strength >= Strength.FAIR
    if any(term[0].islower() for term in terms):
        # A capital on the first word alone opens a phrase.
        if strength is Strength.WEAK and value[0].isupper() and parts[0] not in words("name-words"):
            return False
        has_names = kind == Kind.PERSON and strength >= Strength.GOOD and len(terms) > 1
        plain = [part for part in parts if not is_rare(part) and part not in _PARTICLES]
        return len(terms) <= 3 and (not plain or (has_names and set(plain) <= words("name-words")))
    if all(is_technical(part) or part in any_of("placeholders", "shared-accounts") for part in parts):
        is_a_full_name = kind == Kind.PERSON and len(terms) > 1 and any(part in words("name-words") for part in parts)
        return is_a_full_name and strength >= Strength.GOOD
    has_a_name = not all(map(is_ordinary, parts))
    if strength is Strength.WEAK:
        return has_a_name and 1 < len(terms) <= 3 and all(map(_could_be_a_name, parts))
    is_a_phrase = kind == Kind.PERSON and len(parts) > 1 and (parts[0] in _OPENS_A_TASK or parts[-1] in _JOBS)
    return has_a_name or (strength >= Strength.GOOD and not is_a_phrase)


def _could_be_a_name(word: str) -> bool:
    return word in _PARTICLES or not is_ordinary(word)


_JUDGES: dict[str, Callable[[str, str, Strength], Span | None]] = {
    Kind.HOST: _host,
    Kind.USER: _account,
    Kind.SERVICE_ACCOUNT: _account,
    Kind.PERSON: _proper_noun,
    Kind.ORGANISATION: _proper_noun,
}
