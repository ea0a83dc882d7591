"""Names that a key or a column's heading announces: `namespace: billing`, `NODE`, `"userName"`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from doublure.reading.declarations import is_a_type
from doublure.reading.fields import Reading
from doublure.reading.values import Field, Form
from doublure.recognisers.fields import Classified, may_name_a_thing
from doublure.recognisers.keys import Sense, Strength
from doublure.recognisers.names.judging import named
from doublure.text.allowance import counted
from doublure.text.lexicon import is_coined, is_common, is_everyday, split_words, words
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import NAMES, PLACES, Kind

_KINDS = sorted(NAMES - PLACES - {Kind.EMAIL})
_SPACED = frozenset({Kind.PERSON, Kind.ORGANISATION, Kind.USER})
# People give these titles too: `Tidewater Ring`.
_TITLED = frozenset({Kind.CLUSTER, Kind.PROJECT})
_LISTED = frozenset({Kind.HOST, Kind.USER})
_LONGEST_WORD = 30
_ITEM = re.compile(r"[^\s,;\[\]\"']+")
# A name ends where an e-mail address or the next key begins.
_BEFORE_AN_ADDRESS = re.compile(
    r"(?:[^<(, ]| (?![a-z_]{0,20}(?:phone|mail|mobile|address|name|id): )"
    r"|\((?![^()]{0,99}@)|,(?! ?[\w~]{1,30}:))*[^<(,\s]"
)
# One of SQL Server's, less those that its installer names.
_INSTANCE = re.compile(r"[\w.-]+\\(?!(?i:(?:ms)?sql|localdb))(\w+)")
_LOGIN = re.compile(r"[a-z][a-z0-9._-]*+\Z")
_ROW_OF_LOGINS = re.compile(r"[a-z][a-z0-9.]*+(?: [a-z][a-z0-9.]*+)+")
_BEFORE_A_NOTE = re.compile(r"([a-z][\w.-]*+)(?: \([A-Z][a-z ]{1,30}\))?(?:, |\Z)")
_LOGINS_WITH_NOTES = re.compile(rf"(?=.*\()(?:{_BEFORE_A_NOTE.pattern})++")
_MARKUP = r"</?(?:[abiup]|br|em|strong|span|div|font)(?: [^<>]{0,200})?/?>"
_UNTIDY = re.compile(rf"\n|(?:[a-z]{{3}}\.| )\Z|{_MARKUP}")
_PIECE = re.compile(rf"{_MARKUP}|([^\s<](?:[^\n<]{{0,300}}[^\s<.])?)")
_MOST_PIECES = 3
_PLACEHOLDER = r"[$%#]?\{\{?[^{}\n]{1,100}\}\}?"
_TEMPLATE = re.compile(rf"(?:{_PLACEHOLDER}|[a-z0-9_.-])++")
_PIECE_OF_A_TEMPLATE = re.compile(rf"{_PLACEHOLDER}|([a-z]+)")
_OF_A_REQUEST = re.compile(r"(?:request|req|ctx|session|instance|obj|args)\.(?:user|username|owner|author)")
_STATEMENT = re.compile(
    r"[(\[_]|[a-z](?<!\bMc)(?<!\bMac)[A-Z]|s3[A-Z]| (?:or|if|and|[+%/]) |^[A-Za-z]+\.\w+(?:[\s,;)]|$)"
)
_SECTION_SO_FAR = re.compile(
    r"\[[\w .:-]+\] *\r?\n(?:(?:[#;].*|[\w.-]+(?: *= *.*)?)?\r?\n)*+[\w.-]+ += [a-z][a-z\d]*+(?:_[a-z\d]++)++"
)
_LONGEST_SECTION = 2000
_SPELLS_ITS_OWN_NAME = re.compile(r"""((?:[A-Z][a-z]+){3,8}) ?= ?["']\1["']""")
# A constant that holds a key ends as its own name does: `KEY_FIRST_NAME = "staffFirstName"`.
_NAMES_A_KEY = re.compile(
    r"""(?:KEY|PREFS?|COL|COLUMN|EXTRA|FIELD|ARG|PARAM)(?:_[A-Z]+)*_(NAME|USERID) = ["']([A-Za-z_]*)(?i:\1)["']"""
)
# `db:sync-schema`, `console app:user:promote`.
_NAMES_A_TASK = re.compile(r"(?:db|(?:console|artisan|rake|rails) [a-z:-]+):\Z")
_IN_A_CALL = re.compile(r"\w\([^\n)]*\Z")
_A_MEMBER = re.compile(r"[a-z]+(?:[A-Z][a-z]+)+(?:\.[a-z]+)*\.[a-z]+(?:[A-Z][a-z]+)+|(?P<owner>[a-z]+)\.id")


def find(reading: Reading, classified: Classified) -> Iterator[Finding]:
    view = reading.view
    for kind in _KINDS if classified else ():
        names_in_list: Counter[int] = Counter()
        passed_over: list[Field] = []
        for field, sense in classified.get(kind, ()):
            found = list(_names_of(view, field, sense))
            may_be_a_things = found and may_name_a_thing(reading, field)
            yield from (_as_far_as_it_shows(view, one) for one in found) if may_be_a_things else found
            if sense.is_plural and kind in _LISTED and field.form in (Form.QUOTED, Form.SETTING):
                names_in_list[field.key_at] += bool(found)
                passed_over += [] if found else [field]
        yield from _like_their_neighbours(view, passed_over, names_in_list, kind)


def _names_of(view: View, field: Field, sense: Sense) -> Iterator[Finding]:
    if (most := _most_strength(view, field, sense)) is not None:
        for piece in _tidied(view.folded, field) if sense.strength is Strength.SURE else (field,):
            yield from _names_in(view, piece, sense.kind, min(_strength(view, piece, sense), most))


def _as_far_as_it_shows(view: View, found: Finding) -> Finding:
    """A thing's name is in ordinary words that no list has. Without a given name among them, they are not learnt."""
    is_someones = not words("given-names").isdisjoint(split_words(view.folded[found.start : found.end]))
    return found if is_someones else found._replace(evidence=Evidence.GUESS)


def _like_their_neighbours(view: View, items: list[Field], names: Counter[int], kind: str) -> Iterator[Finding]:
    """A list whose key says little is one of names if most of its items are, and then so are the plainer ones."""
    others = Counter(item.key_at for item in items)
    for item in items:
        if names[item.key_at] > max(1, others[item.key_at]) and not is_everyday(view.lower[item.start : item.end]):
            yield from named(view, item.start, item.end, kind, Strength.SURE, Evidence.POSITION)


def _tidied(folded: str, field: Field) -> Iterator[Field]:
    """What people and exports leave in a cell: spaces round it, a full stop, markup, a second line."""
    if not _UNTIDY.search(folded, field.start, field.end) and folded[field.start] != " ":
        yield field
        return
    pieces = (piece for piece in counted(_PIECE.finditer(folded, field.start, field.end)) if piece[1])
    yield from (field._replace(start=piece.start(1), end=piece.end(1)) for piece in islice(pieces, _MOST_PIECES))


def _strength(view: View, field: Field, sense: Sense) -> Strength:
    """An item of a list of hosts is no variable, so all but an everyday word is a host."""
    is_listed = sense.is_plural and sense.strength is Strength.GOOD and sense.kind in _LISTED
    is_a_word = field.end - field.start < _LONGEST_WORD and (word := view.lower[field.start : field.end]).isalpha()
    return Strength.SURE if is_listed and is_a_word and not is_everyday(word) else sense.strength


def _most_strength(view: View, field: Field, sense: Sense) -> Strength | None:
    """How far the syntax lets a key be trusted. An unquoted value may be a variable, or a sentence."""
    (_, start, end, form, _), text, folded = field, view.text, view.folded
    # In a sentence of another script, a word in Latin letters is a value.
    if form is Form.PROSE and sense.kind == Kind.USER and not field.key.isascii() and _LOGIN.match(text, start, end):
        return Strength.FAIR
    if form is Form.PROSE or (form is not Form.QUOTED and _is_a_programs(folded, field)):
        return None
    if _SPELLS_ITS_OWN_NAME.match(folded, field.key_at, end + 1) or _names_a_key(folded, field):
        return None
    if form is not Form.QUOTED and _NAMES_A_TASK.search(folded, max(0, start - _LONGEST_WORD), start):
        return Strength.WEAK
    if form is Form.DIRECTIVE:
        if _is_a_heading(folded, field):
            return None
        return Strength.GOOD if sense.strength is Strength.SURE and sense.kind not in _SPACED else Strength.WEAK
    is_spaced = form is not Form.QUOTED and folded.endswith("= ", 0, start)
    if not is_spaced and form is not Form.LOOSE:
        return Strength.SURE
    if _STATEMENT.search(folded[start : end + 1]) and not _is_under_a_section(folded, field):
        return None
    if is_spaced:
        return Strength.WEAK if form is Form.LOOSE else Strength.GOOD
    is_a_name = sense.kind == Kind.PERSON and folded[start:end].istitle()
    return Strength.GOOD if folded[end : end + 1] in "\r\n" or sense.is_plural or is_a_name else Strength.FAIR


def _is_under_a_section(folded: str, field: Field) -> bool:
    """In an INI file, `svc_backup` is no variable."""
    heading = folded.rfind("\n[", max(0, field.start - _LONGEST_SECTION), field.start) + 1
    is_near = field.start - heading <= _LONGEST_SECTION
    return is_near and _SECTION_SO_FAR.fullmatch(folded, heading, field.end) is not None


def _names_a_key(folded: str, field: Field) -> bool:
    constant = _NAMES_A_KEY.match(folded, field.key_at, field.end + 1)
    return constant is not None and not any(map(is_coined, split_words(constant[2])))


def _is_a_programs(folded: str, field: Field) -> bool:
    """A type, the argument that a member is given, or the member of an object that every framework has."""
    value = folded[field.start : field.end]
    is_passed_on = folded.endswith(f".{value} = ", 0, field.start)
    if member := _A_MEMBER.fullmatch(value):
        # Indonesia's domains end so too.
        return not member["owner"] or (
            is_common(member["owner"]) and _IN_A_CALL.search(folded, max(0, field.start - 80), field.start) is not None
        )
    return is_passed_on or _OF_A_REQUEST.fullmatch(value) is not None or is_a_type(folded, field)


def _is_a_heading(folded: str, field: Field) -> bool:
    """`Computer Science` sets nothing, and nor does `namespace Controllers`."""
    is_titled = folded[field.start if field.key == "namespace" else field.key_at : field.end].istitle()
    return is_titled and is_common(folded[field.start : field.end].lower())


def _around_placeholders(view: View, field: Field, kind: str, strength: Strength) -> Iterator[Finding]:
    """In `quennel-${env}-logs`, a coined word is the name whatever is filled in."""
    if strength < Strength.GOOD or not _TEMPLATE.fullmatch(view.folded, field.start, field.end):
        return
    for piece in counted(_PIECE_OF_A_TEMPLATE.finditer(view.folded, field.start, field.end)):
        if piece[1] and is_coined(piece[1]):
            yield from named(view, *piece.span(1), kind, strength, Evidence.FIELD)


def _logins_in_a_row(view: View, field: Field) -> list[tuple[int, int]]:
    """With only spaces between them, or with a note after some: `mara (Approved), tunde`."""
    text, start, end = view.folded, field.start, field.end
    if _LOGINS_WITH_NOTES.fullmatch(text, start, end):
        return [item.span(1) for item in counted(_BEFORE_A_NOTE.finditer(text, start, end))]
    if not (field.key.endswith("users") and _ROW_OF_LOGINS.fullmatch(text, start, end)):
        return []
    items = list(counted(_ITEM.finditer(text, start, end)))
    return [] if any(is_everyday(item[0]) for item in items) else [item.span() for item in items]


def _names_in(view: View, field: Field, kind: str, strength: Strength) -> Iterator[Finding]:
    value = view.folded[field.start : field.end]
    if field.key.endswith("ssid") and " " in value and field.form is Form.QUOTED:
        kind = Kind.ORGANISATION  # a wireless network's name is free text
    elif kind in _TITLED and " " in value and value.istitle() and field.form is Form.QUOTED:
        kind, strength = Kind.ORGANISATION, min(strength, Strength.GOOD)
    if kind == Kind.USER and (logins := _logins_in_a_row(view, field)):
        yield from (one for login in logins for one in named(view, *login, kind, strength, Evidence.FIELD))
        return
    if kind in _SPACED or (field.key.endswith("name") and " " in value):
        if name := _BEFORE_AN_ADDRESS.match(value):
            spaced_kind = Kind.PERSON if kind == Kind.RESOURCE else kind
            least = Strength.WEAK if kind == Kind.RESOURCE else strength
            yield from named(view, field.start, field.start + name.end(), spaced_kind, least, Evidence.FIELD)
        if "," not in value or " " in value.replace(", ", ""):
            return
    if "{" in value:
        yield from _around_placeholders(view, field, kind, strength)
        return
    if kind == Kind.HOST and (instance := _INSTANCE.fullmatch(view.folded, field.start, field.end)):
        yield from named(view, *instance.span(1), Kind.RESOURCE, min(strength, Strength.GOOD), Evidence.FIELD)
    items = [item.span() for item in counted(_ITEM.finditer(view.folded, field.start, field.end))]
    # Words with only spaces between them are a sentence, not a list.
    if len(items) == 1 or "," in value:
        strength = strength if len(items) == 1 else min(strength, Strength.GOOD)
        for item in items:
            yield from named(view, *item, kind, strength, Evidence.FIELD)
