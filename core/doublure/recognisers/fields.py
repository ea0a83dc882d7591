"""Gives each field of a reading its senses: those of its key, or of what the key stands under and beside."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from doublure.reading import qualifiers
from doublure.reading.columns import FIRST_TEXT, OTHER_TEXT
from doublure.reading.fields import Reading
from doublure.reading.keys import Vocabulary, normal_key
from doublure.reading.outline import Node
from doublure.reading.values import Field, Form
from doublure.recognisers import catalogues
from doublure.recognisers.keys import Sense, Strength, built_in, of_its_name
from doublure.recognisers.record_parts import LINES_OF_AN_ADDRESS, listed_lines, parts_of_records
from doublure.text.allowance import counted
from doublure.text.lexicon import is_everyday
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.gazetteer import country_code, look_up

Classified = dict[str, list[tuple[Field, Sense]]]

# These hold a value of the key above them.
_HOLDERS = frozenset("value default".split())
# These say nothing themselves. What they hold is a `kind` or `type` that stands beside them.
_WRAPPERS = frozenset("metadata attributes instances values properties fields tags spec".split())
_TYPE_KEYS = ("kind", "type", "model")
_CLOUD_RESOURCE = re.compile(r"(?:aws|google|azurerm|azuread|kubernetes|cloudflare|digitalocean|openstack|hcloud)_")
_A_PERSONS = frozenset({Kind.EMAIL, Kind.PHONE, Kind.STREET_ADDRESS, Kind.USER, Kind.NATIONAL_ID, Kind.IBAN})
_DATA_OF_A_RECORD = frozenset("rdata rrdatas data value values content records ttl".split())
_A_MACHINES = frozenset({Kind.IP, Kind.MAC})
# What they hold is a secret or not by the object that they are in.
_CONTAINERS = frozenset({"data", "result"})
_NAME_KEYS = ("name", "names")
_NAME_IN_OTHER_LANGUAGES = frozenset("nom nombre nome naam navn namn isim".split())
_NEED_CONTEXT = _NAME_IN_OTHER_LANGUAGES.union(_NAME_KEYS)
_FIRST_TEXT, _OTHER_TEXT = normal_key(FIRST_TEXT), normal_key(OTHER_TEXT)
# In a record of someone, a column with no name may hold any of these, and each value's form tells which.
_IN_A_RECORD = (
    Sense(Kind.STREET_ADDRESS, Strength.GOOD),
    Sense(Kind.POSTAL_CODE, Strength.GOOD),
    Sense(Kind.PHONE, Strength.GOOD),
    Sense(Kind.CITY, Strength.WEAK),
    Sense(Kind.PERSON, Strength.FAIR),
)
_SHOWS_A_RECORD = re.compile(
    r"[\w.+-]{1,64}@[\w-]+\.|[(+]\d{1,4}[) ] ?\d{3}|\d{1,4},? (?:[A-Z]|rue )|\w[\w .]{0,40}[a-z.],? +\d{1,3}$"
)
_A_TOKEN = re.compile(r"[0-9a-f]{32,128}")
_HAS_A_NUMBER = re.compile(r"\d")
_LOGINS = frozenset({Kind.USER, Kind.SERVICE_ACCOUNT, Kind.PERSON})
# Where each key of a mapping is itself a name: `users: {mara: …}`.
_KEYED_BY_NAME = _LOGINS | {Kind.HOST, Kind.BUCKET, Kind.CLUSTER}
_PATH_TO_A_SETTING = re.compile(r"(?:(?:users|groups)\.([\w-]+)[\w.-]*|([\w-]+)\.[a-z]+[A-Z][\w.]*) = ")
_DESCRIBES = re.compile(r"(?i)name|file|path|key$|type|ref|id$|host|url|version|source|target|env")
# What a login maps to is a role, an address or a number, unless it looks like this.
_A_PASSWORD = re.compile(r"(?=[A-Za-z]++[\d!#$%^&*])[A-Za-z][A-Za-z\d!#$%^&*]{5,39}")
_A_COUNT = re.compile(r" ?\d")
_A_MOCK = re.compile(r"(?:jest|vi)\.fn\(|sinon\.(?:stub|spy)\(")
_SOMEONE = frozenset({Kind.PERSON, Kind.ORGANISATION, Kind.USER})
# What a validator says under a field's key, and what a notebook calls its kernel.
_NO_ONES = re.compile(
    r"(?:(?i:can't be|cannot be|must (?:be|not be)|is (?:too|not)|too|has already been|this field is|field|is) "
    r"(?:blank|empty|null|short|long|taken|required|invalid|valid|present|missing)(?: \([a-z \d]{1,40}\))?\.?"
    r"|Python \d[\d.]*(?: \([\w -]{1,40}\))?)\Z"
)
_CELLS_A_SIGN = 16
_LISTS_WORKLOADS = frozenset("ready restarts cluster_ip completions schedule chart up_to_date storageclass".split())
_MOST_SIBLINGS = 60


def wants(key: str) -> bool:
    """An address and an e-mail address are found by their shape, whatever their key."""
    is_named = any(sense.kind not in (Kind.IP, Kind.EMAIL) for sense in built_in().senses(key))
    return is_named or built_in().names_a_thing(key) or key in (*_NAME_KEYS, _FIRST_TEXT, _OTHER_TEXT)


@cache
def vocabulary(more_keys: frozenset[str] = frozenset()) -> Vocabulary:
    """The keys that the recognisers ask about, and `more_keys`, which are in their normal spelling."""
    known, more_keys = built_in().vocabulary, more_keys | _CONTAINERS
    stems = {key.rpartition("_")[2] for key in more_keys}
    endings = tuple(f"_{key}" for key in more_keys)
    return Vocabulary(
        "|".join([known.stems, *sorted(filter(str.isascii, stems))]),
        known.spoken_stems,
        "|".join([known.other_scripts, *sorted(stem for stem in stems if not stem.isascii())]),
        lru_cache(maxsize=16384)(lambda key: wants(key) or f"_{key}".endswith(endings)),
        known.is_a_phrase,
    )


def read(text: str, path: tuple[str, ...] = ()) -> Reading:
    return Reading(View(text), vocabulary(), path)


def classified(reading: Reading) -> Classified:
    """The fields that may hold each class."""
    found: Classified = defaultdict(list)
    senses_of, in_context = built_in().senses, dict[int, tuple[Sense, ...]]()
    for field, sense in (*_unnamed(reading), *parts_of_records(reading)):
        found[sense.kind].append((field, sense))
    for field in reading.fields:
        if field.form is Form.QUOTED and _NO_ONES.match(reading.view.text, field.start, field.end):
            continue
        senses = senses_of(field.key)
        if field.key in _NEED_CONTEXT or (field.key in _HOLDERS and field.key_at < 0):
            if field.key_at not in in_context:
                in_context[field.key_at] = _in_context(reading, field, senses)
            senses = in_context[field.key_at]
        for sense in senses:
            if field.form is not Form.NESTED:
                found[sense.kind].append((field, sense))
                continue
            if sense.strength >= Strength.GOOD:
                found[sense.kind] += ((value, sense) for value in qualifiers.values_under(reading, field))
            if sense.is_plural or sense.kind in (Kind.SECRET, Kind.STREET_ADDRESS):
                for member, its_sense in _of_members(reading, field, sense):
                    found[its_sense.kind].append((member, its_sense))
    return found


def things(reading: Reading) -> Iterator[tuple[int, int]]:
    """The values that a key, their table or their list shows to be no one's name, whatever the name model says."""
    yield from catalogues.ranges(reading.view)
    for field in reading.fields:
        key = field.key
        if key in (*_NAME_KEYS, _FIRST_TEXT) and (node := reading.node(field)):
            key = next((normal_key(above.key) for above in node.ancestors() if above.key), key)
        if field.form in (Form.QUOTED, Form.SETTING) and built_in().names_a_thing(key):
            yield field.start, field.end


def _unnamed(reading: Reading) -> Iterator[tuple[Field, Sense]]:
    """The cells of rows whose columns have no names. The table's name, or one telling cell, shows what they are of."""
    tables: dict[Node | None, list[Field]] = defaultdict(list)
    for field in reading.fields:
        if field.key in (_FIRST_TEXT, _OTHER_TEXT) and field.form is Form.QUOTED and (node := reading.node(field)):
            tables[node.parent].append(field)
    text = reading.view.text
    for table, cells in tables.items():
        of_the_table = built_in().senses(normal_key(table.key if table else ""))
        named = list(of_its_name(of_the_table))
        telling = sum(bool(_SHOWS_A_RECORD.match(text, cell.start, cell.end)) for cell in cells)
        is_a_record = any(sense.kind in _SOMEONE for sense in named) or telling * _CELLS_A_SIGN >= len(cells)
        first = [sense._replace(strength=Strength.GOOD) for sense in named or _IN_A_RECORD[-1:] * is_a_record]
        holds_secrets = any(sense.kind == Kind.SECRET for sense in of_the_table)
        for cell in cells:
            # It may be a digest, so it gets a surrogate, which restores.
            if (is_a_record or holds_secrets) and _A_TOKEN.fullmatch(text, cell.start, cell.end):
                yield cell, Sense(Kind.CLOUD_ID, Strength.SURE)
                continue
            senses = first if cell.key == _FIRST_TEXT else _IN_A_RECORD * is_a_record
            # With nothing to name it, only a number tells a street from any other words.
            is_numbered = _HAS_A_NUMBER.search(text, cell.start, cell.end)
            yield from ((cell, sense) for sense in senses if is_numbered or sense.kind != Kind.STREET_ADDRESS)


def _in_context(reading: Reading, field: Field, alone: tuple[Sense, ...]) -> tuple[Sense, ...]:
    """`alone` is what the key says with nothing around it."""
    if not (node := reading.node(field)):
        return alone
    if field.key in _NAME_IN_OTHER_LANGUAGES:
        return _in_its_table(reading, node, field.key, alone)
    if field.key in _HOLDERS:
        return built_in().senses(normal_key(node.parent.key)) if node.parent else ()
    if _is_an_address_record(reading, node):
        return (Sense(Kind.HOST, Strength.GOOD),)
    owner, is_declared = _owner(reading, node)
    if (senses := tuple(of_its_name(built_in().senses(owner)))) or built_in().names_a_thing(owner):
        return senses
    # The name of a secret is a pointer to it.
    if is_declared or (_CLOUD_RESOURCE.match(owner) and "secret" not in owner):
        return (Sense(Kind.RESOURCE, Strength.GOOD),)
    siblings = list(reading.beside(node))[:_MOST_SIBLINGS]
    senses_beside = (sense for key in siblings if key != field.key for sense in built_in().senses(key)[:1])
    # A list of addresses belongs to a network or a rule.
    beside = {sense.kind for sense in senses_beside if not (sense.is_plural and sense.kind == Kind.IP)}
    # A listing of workloads has their state, and perhaps the machine that each is on.
    if _LISTS_WORKLOADS.intersection(siblings) or (Kind.HOST in beside and beside & _A_MACHINES):
        return (Sense(Kind.RESOURCE, Strength.GOOD),)
    # A package's record has its author's address too.
    if {"version", "summary"} <= set(siblings):
        return alone
    if beside & _A_MACHINES:
        return (Sense(Kind.HOST, Strength.GOOD),)
    if beside & _A_PERSONS:
        return (Sense(Kind.PERSON, Strength.GOOD),)
    return (*alone, Sense(Kind.USER, Strength.WEAK)) if "password" in siblings else alone


def _is_an_address_record(reading: Reading, node: Node) -> bool:
    beside = reading.beside(node)
    return not _DATA_OF_A_RECORD.isdisjoint(beside) and reading.text_of(beside.get("type")) in ("A", "AAAA")


def _in_its_table(reading: Reading, node: Node, own_key: str, alone: tuple[Sense, ...]) -> tuple[Sense, ...]:
    """`nombre` is as often a thing's. It says little in a table whose name and other columns show no one."""
    if not (node.value_at < 0 and node.parent and node.parent.key):
        return alone
    return alone if _shows_someone(reading, node, own_key) else (Sense(Kind.PERSON, Strength.WEAK),)


def may_name_a_thing(reading: Reading, field: Field) -> bool:
    """Whether the key is `nombre` or its like, with nothing around it that shows a person."""
    if field.key not in _NAME_IN_OTHER_LANGUAGES:
        return False
    return not ((node := reading.node(field)) and _shows_someone(reading, node, field.key))


def _shows_someone(reading: Reading, node: Node, own_key: str) -> bool:
    siblings = (key for key in islice(reading.beside(node), _MOST_SIBLINGS) if key != own_key)
    keys = (normal_key(node.parent.key) if node.parent else "", *siblings)
    shown = {sense.kind for key in keys for sense in built_in().senses(key)}
    return bool(shown & (_A_PERSONS | _SOMEONE | {Kind.SECRET}))


def _owner(reading: Reading, node: Node) -> tuple[str, bool]:
    """The normal key of what a `name` is the name of, and whether that is an object of Kubernetes or its like."""
    is_declared = node.parent is not None and node.parent.key == "metadata"
    for above in (node, *(one for one in node.ancestors() if one.key)):
        if above is not node and normal_key(above.key) not in _WRAPPERS:
            return normal_key(above.key), False
        beside = reading.beside(above)
        if typed := next((beside[key] for key in _TYPE_KEYS[: 1 if above is node else None] if key in beside), None):
            return normal_key(reading.text_of(typed)), is_declared or above is node
    return "", is_declared


def _of_members(reading: Reading, field: Field, sense: Sense) -> Iterator[tuple[Field, Sense]]:
    """Under `users` the keys are logins, under `passwords` the values are passwords, and `address` has lines."""
    members = [member for member in counted(reading.held_by(field)) if member.key]
    if sense.kind in (Kind.SECRET, Kind.CLOUD_ID):
        # A lock file has packages such as `js-tokens`.
        is_a_package = any(member.key in ("resolved", "integrity") for member in members)
        for member in members if sense.is_plural and not is_a_package else ():
            if not _DESCRIBES.search(member.key):
                yield from ((value, sense) for value in _values_of(reading, member, field.key, Form.LOOSE))
    elif sense.kind in (Kind.COUNTRY, Kind.CITY):
        for member in members:
            if _A_COUNT.match(reading.view.text, max(0, member.value_at)) and _is_a_place(member.key):
                yield Field(field.key, *_name_in_key(reading.view.text, member), Form.QUOTED, member.key_at), sense
    elif sense.kind == Kind.STREET_ADDRESS:
        yield from ((line, sense._replace(strength=Strength.SURE)) for line in listed_lines(reading, field))
        lines = (member for member in members if normal_key(member.key) in LINES_OF_AN_ADDRESS)
        yield from ((value, sense) for line in lines for value in _values_of(reading, line, field.key, Form.QUOTED))
    elif sense.kind in _KEYED_BY_NAME and sense.strength > Strength.WEAK:
        # A mapping that has a key such as `name` or `host` is one record, and its keys are its fields.
        names = [member for member in members if not _is_a_fields_key(member.key) and not _is_called(reading, member)]
        uncommon = sum(not is_everyday(member.key.lower()) for member in names)
        strength = Strength.WEAK if len(names) < len(members) * 0.8 else Strength.GOOD
        strength = Strength.SURE if strength is Strength.GOOD and uncommon > max(2, len(names) * 0.7) else strength
        for member in names:
            start, end = _name_in_key(reading.view.text, member)
            yield Field(field.key, start, end, Form.QUOTED, start), Sense(sense.kind, strength)
            for value in _values_of(reading, member, field.key, Form.QUOTED) if sense.kind == Kind.USER else ():
                if _A_PASSWORD.fullmatch(reading.view.text, value.start, value.end):
                    yield value, Sense(Kind.SECRET, Strength.FAIR)


def _is_a_place(key: str) -> bool:
    return key[:1].isupper() and bool(country_code(key) or look_up(key))


def _is_called(reading: Reading, member: Node) -> bool:
    """A test's stand-in for a table of users has its methods for keys."""
    return member.value_at >= 0 and _A_MOCK.match(reading.view.text, member.value_at) is not None


def _name_in_key(text: str, member: Node) -> tuple[int, int]:
    """Before `=`, a key with dots and no quotes is a path: `mara.isNormalUser`, `groups.mara`."""
    start = text.find(member.key, member.key_at)
    path = _PATH_TO_A_SETTING.match(text, start)
    return path.span(path.lastindex or 0) if path else (start, start + len(member.key))


def _values_of(reading: Reading, member: Node, key: str, form: Form) -> Iterator[Field]:
    return (Field(key, start, end, form, member.key_at) for start, end, _ in reading.values(member))


def _is_a_fields_key(key: str) -> bool:
    """`db` is one, and `ledger-db01` is not."""
    return bool(built_in().senses(normal_key(key))) and not ("-" in key and key[-1].isdigit())
