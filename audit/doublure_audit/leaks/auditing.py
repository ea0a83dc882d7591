"""One audit: the sampled rows are scanned a chunk at a time, and each hit is entered in the ledger."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import chain, islice

from doublure.text import lexicon
from doublure_audit.leaks.analysis import Analysis
from doublure_audit.leaks.categories import Regime, categories
from doublure_audit.leaks.columns import Claims, Column, traffic_column
from doublure_audit.leaks.conformity import Conformity
from doublure_audit.leaks.digests import Digests
from doublure_audit.leaks.draws import Draws
from doublure_audit.leaks.hits import Hit
from doublure_audit.leaks.judging import Ledger
from doublure_audit.leaks.keys import Declared, may_be_printed
from doublure_audit.leaks.naming.recurrence import Recurrence, keys_of
from doublure_audit.leaks.naming.terms import Held, Terms
from doublure_audit.leaks.oddities import Oddities
from doublure_audit.leaks.rows import ANY_KEY, OUTSIDE, Place, Row
from doublure_audit.leaks.scanner import Scanner
from doublure_audit.leaks.spec import Spec
from doublure_audit.leaks.vocabulary import Imported, Vocabulary, as_read
from doublure_detector.embedded import NameDetector

# Large enough to fill the model's batches, and small enough to keep the progress bar moving.
_CHUNK_CHARACTERS = 10_000
# These show what the tokens of each column are like.
_CHUNKS_READ_AHEAD = 30
_PLACES_REMEMBERED = 4096
_DOUBTS_LISTED = 5
_KEY = Column("", ("key name",), frozenset(), "")
# The date of an export, or its source, is about the file and not about a person.
_ABOUT_THE_FILE = ("DATE_TIME", "URL", "LOCATION", "INFRASTRUCTURE", "HEALTH")
_GIVES_A_BIRTH_DATE = re.compile(
    r"(?i)\b(?:dob|born(?: on)?|date of birth|birth[ _]?date)\W{1,4}(?:\d|[a-z]{3,9}\.? \d)"
)


@dataclass(frozen=True)
class Settings:
    threshold: float = 0.4
    regimes: Collection[Regime] = tuple(Regime)
    detector: NameDetector | None = None
    vocabulary: Callable[[str | None], Vocabulary | Imported] | None = None
    """The project's masker for a conversation, where there is a project."""
    today: date = field(default_factory=date.today)


class Audit:
    def __init__(
        self, spec: Spec, settings: Settings, is_traffic: bool = False, text_is_the_file: bool = False
    ) -> None:
        self.spec = spec
        self.settings = settings
        table = categories(spec.recognisers)
        self.claims = Claims(spec, text_is_the_file)
        self.is_traffic = is_traffic
        self._doubts: dict[str, None] = {}
        self.ledger = Ledger(spec, table, settings.regimes, settings.today)
        self._scanner = Scanner(Analysis(settings.threshold, spec.recognisers), table, settings.detector)
        self._digests = Digests(spec.recognisers)
        self._draws = Draws()
        self._terms = Terms()
        self._recurrence = Recurrence()
        self._keyed: tuple[Row, frozenset[bytes]] | None = None
        self.taken_for_things: Counter[str] = Counter()
        """By column, the names that were let pass because of how other rows use them."""
        self._conformity = Conformity({waiver.row for waiver in spec.waivers})
        self._oddities = Oddities()
        self._rows_read = 0
        self._declared = Declared([*spec.column_keys, *(waiver.column for waiver in spec.waivers)])
        self._resolved = lru_cache(_PLACES_REMEMBERED)(self._resolve)
        self._columns: dict[tuple[Place, str], Column] = {}

    @property
    def not_understood(self) -> list[str]:
        """Why the file cannot pass, even with no finding."""
        missing = [] if self.is_traffic else self.claims.missing
        reasons = [f"no row has these columns of the spec: {', '.join(missing)}"] if missing else []
        return [*reasons, *self._doubts]

    def run(self, rows: Iterable[Row]) -> None:
        chunks = _chunks(rows)
        first = list(islice(chunks, 0 if self.is_traffic else _CHUNKS_READ_AHEAD))
        for cell in (cell for chunk in first for row in chunk for cell in row.cells):
            self._draws.note(self._resolved(cell.place)[0], cell.value)
        for chunk in chain(first, chunks):
            self._run_chunk(chunk)
        for term, is_excused in self._terms.settled():
            if is_excused:
                self.taken_for_things[term.column.name] += len(term.rows) + term.not_listed
                continue
            for held in term.rows:
                self._enter(term.column, held)
            self.ledger.add_unlisted(term.column, term.rows[0].hit.category, term.not_listed)
        for phrase, is_a_thing in self._recurrence.settled():
            if is_a_thing:
                self.taken_for_things[phrase.column.name] += len(phrase.rows) + phrase.not_listed
            else:
                self._enter_all(phrase.column, phrase.rows, phrase.not_listed)
        for failure in (*self._conformity.failures(), *self._oddities.failures(self._rows_read)):
            self._enter_all(*failure)

    def _enter_all(self, column: Column, rows: list[tuple[int, Hit]], not_listed: int) -> None:
        for number, hit in rows:
            self.ledger.add(number, column, hit)
        self.ledger.add_unlisted(column, rows[0][1].category, not_listed)

    def _run_chunk(self, chunk: list[Row]) -> None:
        self._doubts.update((row.doubt, None) for row in chunk if row.doubt and len(self._doubts) < _DOUBTS_LISTED)
        self._rows_read += sum(row.number != OUTSIDE for row in chunk)
        cells = [(row, *self._resolved(cell.place), cell.value) for row in chunk for cell in row.cells]
        conversation = chunk[0].conversation
        vocabulary = self._vocabulary(conversation)
        found = self._scanner.scan([(column, value) for _, column, _, value in cells], vocabulary, conversation)
        for (_, column, _, value), hits in zip(cells, found, strict=True):
            self._terms.note(column, value)
            if not hits:
                self._digests.note(column, value)
        for (row, column, in_keys, value), hits in zip(cells, found, strict=True):
            if is_drawn := self._draws.explain(column, value):
                hits = [hit for hit in hits if not self._digests.may_be_chance(hit)]
            hits = [hit for hit in hits if not self._is_like_its_column(row, column, value, hit)]
            is_of_someone = row.number != OUTSIDE or _is_explained(column, value)
            for hit in (*in_keys, *hits):
                if is_of_someone or _stands_in_a_heading(hit):
                    self._enter(column, self._held(row, hit))
            if is_drawn:
                self._conformity.note_drawn(column, value)
            elif all(hit.doubt for hit in hits):
                self._hold_against_its_column(row, column, value, vocabulary)

    def _hold_against_its_column(self, row: Row, column: Column, value: str, vocabulary: Vocabulary | None) -> None:
        if self.is_traffic or (vocabulary and vocabulary.surrogates(value)):
            return
        if column.is_checked:
            self._conformity.note(row.number, column, as_read(value), self._draws.are_as_long(column, value))
        if row.number != OUTSIDE:
            self._oddities.note(row.number, column, value.strip())

    def _enter(self, column: Column, held: Held) -> None:
        if not self._recurrence.takes(held.row, column, held.hit, held.keys):
            self.ledger.add(held.row, column, held.hit)

    def _held(self, row: Row, hit: Hit) -> Held:
        return Held(row.number, hit, self._keys(row) if hit.doubt else frozenset())

    def _keys(self, row: Row) -> frozenset[bytes]:
        if self._keyed is None or self._keyed[0] is not row:
            self._keyed = row, keys_of((self._resolved(cell.place)[0], cell.value) for cell in row.cells)
        return self._keyed[1]

    def _is_like_its_column(self, row: Row, column: Column, value: str, hit: Hit) -> bool:
        if self._digests.explain(column, value, hit):
            return True
        return row.number != OUTSIDE and self._terms.takes(column, value, self._held(row, hit))

    def _vocabulary(self, conversation: str | None) -> Vocabulary | None:
        vocabulary = self.settings.vocabulary(conversation) if self.settings.vocabulary else None
        return vocabulary.of(conversation) if isinstance(vocabulary, Imported) else vocabulary

    def _resolve(self, place: Place) -> tuple[Column, list[Hit]]:
        """The column, and the hits in its own name: data keyed by e-mail address leaks through its keys."""
        if self.is_traffic:
            return traffic_column(place), []
        data = [key for key in (*place.container, *place.path) if not self._is_a_name(key, place)]
        path, container = (tuple(ANY_KEY if key in data else key for key in keys) for keys in place[:2])
        shown = Place(path, container)
        column = self.claims.column(place, shown)
        # Data that is keyed by name has as many places as records, and must not have as many columns.
        column = self._columns.setdefault((shown, f"{column.hint} {column.operator}"), column)
        return column, [hit for key in data for hit in self._in_key(key)]

    def _is_a_name(self, key: str, place: Place) -> bool:
        if place.meaning or key == ANY_KEY or self._declared.has_step(key):
            return True
        return may_be_printed(key, is_a_records_own=place.path == (key,))

    def _in_key(self, key: str) -> list[Hit]:
        hits = self._scanner.scan([(_KEY, key)], self._vocabulary(None))[0]
        is_a_heading = any(map(lexicon.is_technical, lexicon.split_words(key)))
        hits = [hit for hit in hits if _stands_in_a_heading(hit) and not (is_a_heading and hit.category == "PERSON")]
        # A key comes back in every row, whoever's name it holds.
        return [hit._replace(doubt=None) for hit in hits]


def _is_explained(column: Column, value: str) -> bool:
    return bool(column.hint or column.is_classified or _GIVES_A_BIRTH_DATE.search(value))


def _stands_in_a_heading(hit: Hit) -> bool:
    """In a title or a key, a lone capitalised word is a label far more often than a name."""
    is_one_word = hit.category == "PERSON" and " " not in hit.sample
    return hit.is_known or not (is_one_word or hit.category in _ABOUT_THE_FILE)


def _chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    size = 0
    for row in rows:
        if chunk and (size > _CHUNK_CHARACTERS or row.conversation != chunk[0].conversation):
            yield chunk
            chunk, size = [], 0
        chunk.append(row)
        size += sum(len(cell.value) + 1 for cell in row.cells) + 1
    if chunk:
        yield chunk
