"""Finds the identifiers in cells, with every recogniser. A value is scanned once, and no hit keeps it."""

import re
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from doublure.base.errors import DetectorError, DoublureError
from doublure.recognisers import encoded, prose
from doublure.recognisers.everything import kind_under, unlisted
from doublure.recognisers.fields import read
from doublure.text.edits import Coverage
from doublure.text.lexicon import is_common
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure_audit.leaks import harmless, in_text
from doublure_audit.leaks.analysis import Analysis, failing_loudly, is_context
from doublure_audit.leaks.by_column import by_column_name, is_an_answer
from doublure_audit.leaks.categories import Category
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hints import has_a_telling_key
from doublure_audit.leaks.hits import Hit, digest, hit_of, redacted
from doublure_audit.leaks.looks import is_a_digest, is_a_serial_token, may_be_output
from doublure_audit.leaks.naming.names import NAMED, overlooked
from doublure_audit.leaks.sightings import Sighting
from doublure_audit.leaks.spec import Operator
from doublure_audit.leaks.special import statements
from doublure_audit.leaks.vocabulary import Vocabulary, as_read
from doublure_audit.leaks.weighing import weighed
from doublure_detector.embedded import NameDetector
from doublure_detector.passages import Name, Passages

# Enough for the values that repeat, and a bound on the memory that those which do not can take.
_REMEMBERED = 50_000
_CATEGORIES: Mapping[str, str] = {
    Kind.SECRET: "SECRET",
    Kind.IP: "IP_ADDRESS",
    Kind.HOST: "URL",
    Kind.EMAIL: "EMAIL_ADDRESS",
    Kind.USER: "USER",
    Kind.PERSON: "PERSON",
    Kind.ORGANISATION: "ORGANIZATION",
    Kind.STREET_ADDRESS: "STREET_ADDRESS",
    Kind.POSTAL_CODE: "POSTAL_CODE",
    Kind.COORDINATE: "COORDINATE",
    Kind.PHONE: "PHONE_NUMBER",
    Kind.MAC: "MAC_ADDRESS",
    Kind.IBAN: "IBAN_CODE",
    Kind.CARD: "CREDIT_CARD",
    Kind.NATIONAL_ID: "NATIONAL_ID",
    **dict.fromkeys((Kind.PLACE, Kind.CITY, Kind.COUNTRY), "LOCATION"),
}
_NEVER_HIDDEN = ("EMAIL_ADDRESS", "US_SSN", "CREDIT_CARD", "IBAN_CODE")
# No pattern makes an identifier of a decimal or a short number, unless the column's name supports it.
_PLAIN_NUMBER = re.compile(r"-?(?:\d{1,7}|\d{1,12}\.\d+)")
_NUMBERED_TOKEN = re.compile(r"[A-Za-z]+[_-]\d{1,8}")
_URL = re.compile(r"""[^\s"'<>()]*[^\s"'<>().,;:!?]""")
_SCHEME = re.compile(r"(?i)\w+://|www\.|[^/]+/\S")


class _Scanned(NamedTuple):
    recognised: list[Sighting]
    """What the recognisers found, without the text. It holds in any conversation."""
    hits: list[Hit]
    conversation: str | None
    """The one that `hits` hold for: what is a surrogate there may be a real value in another."""


class Scanner:
    def __init__(self, analysis: Analysis, categories: Mapping[str, Category], detector: NameDetector | None) -> None:
        self._analysis = analysis
        self._categories = categories
        self._detector = detector
        self._seen: OrderedDict[tuple[Column, bytes], _Scanned] = OrderedDict()

    def scan(
        self, cells: Sequence[tuple[Column, str]], vocabulary: Vocabulary | None, conversation: str | None = None
    ) -> list[list[Hit]]:
        """Raises `DetectorError` if any recogniser fails: what it would have found is not known."""
        keys = [(column, digest(value)) for column, value in cells]
        due = {
            key: as_read(value)
            for key, (_, value) in zip(keys, cells, strict=True)
            if key not in self._seen or self._seen[key].conversation != conversation
        }
        new = {key: text for key, text in due.items() if key not in self._seen}
        with _failing_closed():
            names = dict(zip(new, self._names(new.values()), strict=True))
            for key, text in due.items():
                recognised = self._recognised(text, key[0], names[key]) if key in new else self._seen[key].recognised
                self._seen[key] = _Scanned(recognised, self._hits(text, key[0], recognised, vocabulary), conversation)
        for key in keys:
            self._seen.move_to_end(key)
        hits = [self._seen[key].hits for key in keys]
        while len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return hits

    def _names(self, texts: Iterable[str]) -> list[list[Name]]:
        if not self._detector:
            return [[] for _ in texts]
        passages = Passages(harmless.without_random(harmless.without_opaque(text)) for text in texts)
        return passages.place(self._detector.tag(passages.distinct))

    def _recognised(self, text: str, column: Column, names: Sequence[Name]) -> list[Sighting]:
        if _stands_for_nothing(text, column):
            return []
        found = [sighting for seen in self._sightings(text, column, names) if (sighting := weighed(seen))]
        found += in_text.sightings(text, column)
        found = _with_statements(found, list(statements.sightings(text, column)))
        found += (
            Sighting(result.entity_type, result.start, result.end, text, column)
            for result in self._analysis.custom(text, column.words)
        )
        return [sighting._replace(text="") for sighting in found]

    def _hits(
        self, text: str, column: Column, recognised: Iterable[Sighting], vocabulary: Vocabulary | None
    ) -> list[Hit]:
        if _stands_for_nothing(text, column):
            return []
        found = [sighting._replace(text=text) for sighting in recognised]
        known = [_sighting(span, text, column) for span in vocabulary.known(text)] if vocabulary else []
        # A namespace called `billing` does not make a leak of the word.
        known = [one for one in known if one.category != "INFRASTRUCTURE" or not is_common(one.value.lower())]
        if vocabulary and found:
            surrogates = sorted(vocabulary.surrogates(text))
            found = [sighting for sighting in found if not harmless.is_surrogate(text, sighting[1:3], surrogates)]
        known_at = {index for one in known for index in range(one.start, one.end)}
        hits = [
            hit_of(one, not known_at.isdisjoint(range(one.start, one.end)), found)
            for one in self._outermost([*found, *known])
        ]
        for hidden in encoded.find(View(text)) if len(text) >= 12 else ():
            if inner := (hidden.text or "").strip():
                inside = self._recognised(inner, column, self._names([inner])[0])
                hits += self._hits(inner, column, inside, vocabulary)
        if not hits and column.operator in (Operator.DROP, Operator.NULLIFY):
            return [Hit("UNREMOVED", redacted(text))]
        return hits

    def _sightings(self, text: str, column: Column, names: Sequence[Name]) -> Iterator[Sighting]:
        clear = harmless.without_opaque(text)
        may_draw = column.is_transformed and not (column.operator is Operator.GENERALISE and column.hint == "DEVICE_ID")
        if may_draw and (not clear.strip() or is_a_digest(text, column)):
            return
        if by_name := by_column_name(text, column):
            yield by_name
        if kind := _kind_by_key(text, column):
            yield _sighting(Span(0, len(text), kind), text, column)
        context = "" if column.holds_quantities else column.words
        if column.is_traffic:
            names = _credible(text, names)
        if clear.strip() and (is_context(context) or not _PLAIN_NUMBER.fullmatch(clear)):
            found = list(self._by_form(text, clear, column, self._analysis.built_in(clear, names, context)))
            yield from (*found, *(overlooked(text, column, found) if self._detector else ()))

    def _by_form(self, text: str, clear: str, column: Column, results: Iterable[Any]) -> Iterator[Sighting]:
        """What Presidio found in `clear`, the text without its hashes, and what our own recognisers find."""
        for result in results:
            # Presidio takes `os.path` for a URL. Bare host names are left to our own recogniser.
            if result.entity_type != "URL" or _SCHEME.match(clear[result.start : result.end].strip("\"'")):
                start, end = result.start, result.end
                # It also ends a URL at the first label that it knows, such as `.hospital`.
                if result.entity_type == "URL" and (whole := _URL.search(clear, start)):
                    start, end = whole.span()
                category = result.entity_type if result.entity_type in self._categories else "OTHER"
                yield Sighting(category, start, end, text, column, score=result.score)
        reading = read(text)
        for start, end, kind, _ in unlisted(reading):
            start, end = reading.view.raw_range(start, end)
            # Masking takes a random word for some service's id. In an export it is what a masker leaves.
            is_a_token = kind == Kind.CLOUD_ID and not column.is_traffic and harmless.is_random(text[start:end])
            is_opaque = is_a_token or len(clear[start:end].strip()) < (end - start) / 2
            if not is_opaque or (kind == Kind.SECRET and not harmless.is_reference(text[start:end])):
                yield _sighting(Span(start, end, kind), text, column)

    def _outermost(self, sightings: Sequence[Sighting]) -> list[Sighting]:
        """A hit inside a larger one is not reported twice, but a URL that holds a direct identifier is one itself."""
        kept: list[Sighting] = []
        # What a whole column is about, such as health, hides no identifier in it.
        whole = [one for one in sightings if self._categories[one.category].may_be_kept]
        parts = [one for one in sightings if one not in whole]
        for one in sorted(parts, key=lambda one: (one.start, -one.end, self._categories[one.category].rank)):
            if kept and one.category == kept[-1].category and one.start < kept[-1].end:
                kept[-1] = kept[-1]._replace(end=max(one.end, kept[-1].end))
            elif not kept or one.end > kept[-1].end:
                kept.append(one)
            elif kept[-1].category == "URL" and self._categories[one.category].is_direct:
                kept[-1] = kept[-1]._replace(category="PERSONAL_URL")
        # A waiver or a caveat for a URL, or for what a team's recogniser finds, must not cover these.
        outer = ("PERSONAL_URL", *self._analysis.custom_types)
        around = Coverage((one.start, one.end) for one in kept if one.category in outer)
        inside = (one for one in parts if one.category in _NEVER_HIDDEN and around.touches(one.start, one.start + 1))
        hidden = {one[:3]: one for one in inside if one not in kept}
        return [*kept, *hidden.values(), *whole[:1]]


@contextmanager
def _failing_closed() -> Iterator[None]:
    try:
        with failing_loudly():
            yield
    except DoublureError:
        raise
    except Exception as error:
        raise DetectorError(f"a recogniser failed ({type(error).__name__})") from None


def _stands_for_nothing(text: str, column: Column) -> bool:
    return harmless.is_empty(text) and not is_an_answer(text, column)


def _with_statements(found: list[Sighting], stated: list[Sighting]) -> list[Sighting]:
    """The model takes `Kurdish` for a name. Either blocks, so it is reported as what it is."""
    creeds = {one[1:3] for one in stated if one.category == "NRP"}
    return [one for one in found if one.category not in NAMED or one.is_expected or one[1:3] not in creeds] + stated


def _credible(text: str, names: Sequence[Name]) -> list[Name]:
    """Traffic is full of code, in which masking knows best what is no name."""
    found = prose.credible(View(text), (Span(*name[:3]) for name in names), typed=False)
    kept = Coverage(span[:2] for span, _ in found)
    return [name for name in names if kept.touches(name.start, name.end)]


def _kind_by_key(text: str, column: Column) -> str | None:
    if not has_a_telling_key(column.path):
        return None
    if harmless.looks_transformed(text) and (column.is_transformed or harmless.is_reference(text)):
        return None
    if (kind := kind_under(column.path, text)) == Kind.SECRET:
        is_named_for_its_operator = column.words.endswith(("token", "key")) and is_a_serial_token(text, column)
        return None if is_named_for_its_operator else Kind.SECRET
    if (column.is_transformed and _NUMBERED_TOKEN.fullmatch(text)) or may_be_output(text, column):
        return None
    # Masking has one class for every number that is a person's. A record's key is judged by the audit's own rows.
    if kind == Kind.NATIONAL_ID and column.hint == "RECORD_KEY":
        return None
    return None if kind == Kind.CLOUD_ID or harmless.looks_transformed(text) else kind


def _sighting(span: Span, text: str, column: Column) -> Sighting:
    other = "INFRASTRUCTURE" if span.kind in tuple(Kind) else "OTHER"
    return Sighting(_CATEGORIES.get(span.kind, other), span.start, span.end, text, column)
