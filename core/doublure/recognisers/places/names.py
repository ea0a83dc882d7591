"""Countries and cities by name, wherever they stand. Time zones, cloud regions and names in code stay."""

import re
from collections.abc import Iterator

from doublure.recognisers.keys import Strength
from doublure.recognisers.places.street_words import STATES
from doublure.recognisers.rules import ByForm, ByKey, Range, closed, however_written
from doublure.text.finder import Finder
from doublure.text.lexicon import is_common, is_technical, long_list, split_words, words
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.gazetteer import SPACED, Entry, Standing, country_code, gazetteer, look_up

_ZONES = "Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific|Brazil|Canada|Chile|Mexico|US"
_TECHNICAL_BEFORE = re.compile(
    rf"(?:(?:{_ZONES})/(?:\w+/)?|[\w)\]]\.|::|[@$%\\]|\b(?:class|def|import|new|extends|struct|type) "
    r"|(?:EU|Europe|Pacific|East|West|America|Africa|Canada|China|Israel|Mexico) \((?:N\. )?"
    r"|\(UTC[^)]{0,8}\) [\w, ]{0,50}|\b(?:East|West|Central|North|South) (?=India|US)|Times |macOS |OS X )\Z"
)
_TECHNICAL_AFTER = re.compile(
    r"[(\[=@]|\.[a-z_]| = |-\d| (?:Standard|Daylight|Summer) Time"
    r"| (?:Central|North|South|East|West|Southeast|DB|Packet|Sockets?|Software|EE|Servlet|Core|Editor)\b"
    r"| (?:Networks|Systems|Technologies|Instruments|Labs|Inc|Corp|Ltd|LLC|GmbH)\b"
)
_ZONE = re.compile(rf"(?:{_ZONES})/[A-Z]")
_LOCATES = re.compile(r"(?i)\b(?:in|from|near|outside|(?:fly|flew|flight|mov|travel|relocat|trip|went|ship)\w* to) \Z")
_PREPOSITION = re.compile(
    r"(?i)(?:\b(?:in|from|to|near|at|via|of|and|or|then|later|between|around|visit\w*|a|de)|->) \Z"
)
_PREMISES = re.compile(r"[ -](?:office|site|data ?cent(?:er|re)|warehouse|branch|area|based|airport|campus|team)\b")
_ANOTHER_NAME_AFTER = re.compile(r"[ -][A-Z][a-z]|['~]s\b|/\w")
_QUALIFIER = re.compile(r"(?:, ?| \(|/| - )([A-Z][A-Za-z]+)((?: [A-Z][a-z]+){0,2})\b")
_FIELD_BEFORE = re.compile(r"""(?:["'(,;|\t]|[:|] |=|  )\Z""")
_FIELD_AFTER = re.compile(r"""["'),;|\t\r\n]| \||  |$""")
_APART_BEFORE = re.compile(r"""(?:^|[\s"'(,;|=])\Z""")
_APART_AFTER = re.compile(r"""[\s"'),;|!?]|\.(?!\w)|$""")
_RATHER_A_COUNTRY = frozenset(("DE", "NL", "IN", "CO", "AR", "SK", "PE", "SA"))
_OTHER_SENSE = frozenset(("ID", "OK", "IO", "TO", "AS", "AI", "AND", "ARM", "MAC"))
_SHORTEST_IN_ONE_CASE, _LONGEST_ACRONYM = 5, 3
# A list of words takes twenty times the memory of its text. Windows overlap by more than any name is long.
_WINDOW, _OVERLAP = 250_000, 200


def find(view: View) -> Iterator[Finding]:
    spaced = view.data.translate(SPACED)
    present = {name for at in range(0, len(spaced), _WINDOW) for name in _present(spaced[at : at + _WINDOW + _OVERLAP])}
    if not present:
        return
    text, search = view.folded, Finder[Entry](streams=False)
    for name in present:
        search.add(b" %b " % name, gazetteer().names[name])
    for start, after, entry in search.find(b" %b " % spaced.lower()):
        end = after - 2
        if (entry.standing is Standing.SURE or text[start].isupper()) and _is_a_place(text, start, end, entry):
            yield Finding(start, end, entry.kind, Evidence.POSITION)
            if entry.kind is not Kind.COUNTRY and (code := _code_after(text, end)):
                yield code


def _code_after(text: str, end: int) -> Finding | None:
    """The state or country of `Mobile, AL` and `Lagos, NG`."""
    qualifier = _QUALIFIER.match(text, end)
    if not qualifier or not qualifier[1].isupper() or qualifier[1] in _OTHER_SENSE:
        return None
    if qualifier[1] in STATES and qualifier[1] not in _RATHER_A_COUNTRY:
        return Finding(*qualifier.span(1), Kind.PLACE, Evidence.GUESS)
    return Finding(*qualifier.span(1), Kind.COUNTRY, Evidence.GUESS) if country_code(qualifier[1]) else None


def _present(spaced: bytes) -> list[bytes]:
    """The names whose words are in the text. The rest of the work is done for these alone."""
    written = set(spaced.split())
    words = set(b" ".join([word for word in written if word.isalpha()]).lower().split())
    if not words:
        return []
    names, longer_names, _ = gazetteer()
    found = [
        word
        for word in names.keys() & words
        if word.title() in written or word.upper() in written or names[word].standing is Standing.SURE
    ]
    for first in longer_names.keys() & words:
        for last in longer_names[first].keys() & words:
            found += longer_names[first][last]
    return found


def _is_a_place(text: str, start: int, end: int, entry: Entry) -> bool:
    written, before = text[start:end], text[max(0, start - 64) : start]
    if "\n" in written or not re.fullmatch(r"[\w .'~-]+", written):
        return False
    if _TECHNICAL_BEFORE.search(before) or _TECHNICAL_AFTER.match(text, end) or _ZONE.match(text, start):
        return False
    before = before[-20:]
    if written.islower():
        is_apart = _APART_BEFORE.search(before) and _APART_AFTER.match(text, end)
        is_long = len(written) >= _SHORTEST_IN_ONE_CASE and entry.kind is Kind.COUNTRY
        is_located = _LOCATES.search(before) or (_PREPOSITION.search(before) and not is_common(written))
        return bool(is_apart and (is_long or is_located) and len(written) > 3)
    if entry.standing is Standing.SURE:
        # `Usa` is a verb in three languages.
        if entry.kind is Kind.COUNTRY and len(written) <= _LONGEST_ACRONYM and not written.isupper():
            return bool(_LOCATES.search(before))
        return not written.isupper() or bool(_APART_BEFORE.search(before) and _APART_AFTER.match(text, end))
    if _is_qualified(text, end):
        return True
    if entry.standing is Standing.KEYED or written.isupper() or _ANOTHER_NAME_AFTER.match(text, end):
        return bool(
            entry.standing is Standing.TOWN and _LOCATES.search(before) and len(written) > _SHORTEST_IN_ONE_CASE
        )
    is_a_foreign_word = entry.standing is Standing.TOWN and written.lower() in long_list("common/teams-words")
    if entry.standing is Standing.WORD or is_a_foreign_word:
        return bool(_LOCATES.search(before)) and not text.startswith(" import", end)
    in_a_field = entry.standing is Standing.TOWN and _FIELD_BEFORE.search(before) and _FIELD_AFTER.match(text, end)
    return bool(in_a_field or _PREPOSITION.search(before) or _PREMISES.match(text, end))


def _is_qualified(text: str, end: int) -> bool:
    """Whether a country or a state follows, as in `Nice, France` and `Mobile, AL`."""
    qualifier = _QUALIFIER.match(text, end)
    if not qualifier:
        return False
    if qualifier[1].isupper() and len(qualifier[1]) <= 3:
        return not text[end - 1].isupper() and _code_after(text, end) is not None
    larger = look_up(qualifier[1] + qualifier[2]) or look_up(qualifier[1])
    return larger is not None and larger.kind is not Kind.CITY and larger.standing is not Standing.KEYED


def _is_a_country(strength: Strength, written: str) -> bool:
    return country_code(written) is not None


def _known_country(view: View, start: int, end: int) -> Iterator[Range]:
    if country_code(view.folded[start:end]):
        yield start, end


def _filled_in(view: View, start: int, end: int) -> Iterator[Range]:
    """As against OpenSSL's default, or a template's `State`."""
    if not view.lower.endswith("state", start, end):
        yield start, end


def _unlisted_town(view: View, start: int, end: int) -> Iterator[Range]:
    """What stands where only a place could, and is no word, no product and no name that has a class already."""
    name = view.folded[start:end]
    parts = re.findall("[a-z]+", name.lower())
    entry = look_up(name) or look_up(parts[0])
    if _TECHNICAL_AFTER.match(view.folded, end) or any(part in words("products") for part in parts):
        return
    if entry.kind is Kind.CITY if entry else not all(is_common(part) or is_technical(part) for part in parts):
        yield start, end


def _town_in_a_country(view: View, start: int, end: int) -> Iterator[Range]:
    if _is_qualified(view.folded, end):
        yield from _unlisted_town(view, start, end)


def _is_a_known_city(strength: Strength, written: str) -> bool:
    entry = look_up(written)
    return entry is not None and entry.kind is Kind.CITY and (written[0].isupper() or entry.standing is Standing.SURE)


def _closed(kind: Kind) -> ByKey:
    """An English word in capitals is a flag, as in `New City=NEGATIVE`."""
    rule = closed(kind, _A_NAME_OPENS)
    return rule._replace(accepts=lambda _, name: not (name.isupper() and all(map(is_common, split_words(name)))))


# A capital, or a script that has none, perhaps after a short word for its kind. A sentence or a type is no place.
_A_NAME_OPENS = r"(?:[a-z]{1,3}\. ?)?[A-Z~](?!.*(?:[\[<=|]|\w\(|(?: [a-z]+){3}| [a-z]+$))"
_NAME = r"[A-Za-z]{2,}(?:(?:[ '~-]|\. )[A-Za-z]+){0,4}"
_TOWN = r"([A-Z][a-z]{2,}(?:[ -][A-Z][a-z]+){0,2})\b"
_BEING_SOMEWHERE = (
    r"(?:(?:sign|log)(?:g?ed|g?ing|s)?[ -]?[io]ns?|attempts?|sessions?|activity|authenticat\w+) (?:from|in|near)"
    r"|(?:geo)?located (?:in|near)|(?:based|lives?|living|resides?) in|(?:travel\w*|flew|flight) (?:to|from)"
)
BY_FORM = (
    ByForm(Kind.CITY, rf"\b(?i:{_BEING_SOMEWHERE}) {_TOWN}", _unlisted_town),
    ByForm(Kind.CITY, rf"\b(?i:in|from|to|near|then|and) {_TOWN}(?:, | \()[A-Z]", _town_in_a_country),
    ByForm(Kind.COUNTRY, r"(?:\b(?:in|from|to) (?:the )?|\bthe )(US\b|U\.S\.)(?:$|[^\w-])"),
    ByForm(Kind.COUNTRY, r"(?:[/:=] ?|, ?)C ?= ?([A-Z]{2})\b", _known_country),
    ByForm(Kind.PLACE, r"(?:/|, ?)ST? ?= ?([A-Z][A-Za-z .-]*[a-z])(?:/|, ?)(?:L|O|OU|CN|C) ?=", _filled_in),
    ByForm(Kind.CITY, r"(?:/|, ?)L ?= ?([A-Z][A-Za-z .-]*[a-z])(?:/|, ?)(?:O|OU|CN|ST|C) ?="),
)
BY_KEY = (
    ByKey(Kind.COUNTRY, _NAME, _is_a_country, whole=True),
    ByKey(Kind.COUNTRY, r"[A-Z]{2,3}\b(?![(.\[]\w)", _is_a_country, Strength.SURE),
    _closed(Kind.COUNTRY),
    ByKey(Kind.CITY, _NAME, _is_a_known_city, whole=True),
    _closed(Kind.CITY),
    ByKey(Kind.CITY, r"[A-Z][a-z]+(?:[ -][A-Z][a-z]+){0,2}\b", _is_a_known_city, Strength.SURE),
    _closed(Kind.PLACE),
    *map(however_written, (Kind.COUNTRY, Kind.CITY, Kind.PLACE)),
)
