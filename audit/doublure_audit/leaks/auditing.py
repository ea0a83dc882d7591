"""One audit: the sampled rows are scanned a chunk at a time, and each hit is entered in the ledger."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from doublure.text import lexicon
from doublure_audit.leaks import harmless
from doublure_audit.leaks.analysis import Analysis
from doublure_audit.leaks.categories import Regime, categories
from doublure_audit.leaks.columns import ANY_KEY, Claims, Column, traffic_column
from doublure_audit.leaks.digests import Digests
from doublure_audit.leaks.judging import Ledger
from doublure_audit.leaks.rows import OUTSIDE, Place, Row
from doublure_audit.leaks.scanner import Hit, Scanner, Vocabulary
from doublure_audit.leaks.spec import Spec, column_key
from doublure_detector.embedded import NameDetector

# Large enough to fill the model's batches, and small enough to keep the progress bar moving.
_CHUNK_CHARACTERS = 10_000
_PLACES_REMEMBERED = 4096
_KEY = Column("", ("key name",), frozenset(), "")
_DATA_AS_A_KEY = re.compile(r"\w{0,8}?[_-]?\d{5,}|\d[\d./:T-]*|.{101,}", re.DOTALL)
# The date of an export, or its source, is about the file and not about a person.
_ABOUT_THE_FILE = ("DATE_TIME", "URL", "LOCATION", "INFRASTRUCTURE")


@dataclass(frozen=True)
class Settings:
    threshold: float = 0.4
    regimes: Collection[Regime] = tuple(Regime)
    detector: NameDetector | None = None
    vocabulary: Callable[[str | None], Vocabulary] | None = None
    """The project's masker for a conversation, where there is a project."""
    today: date = field(default_factory=date.today)


class Audit:
    def __init__(self, spec: Spec, settings: Settings, is_traffic: bool = False) -> None:
        self.spec = spec
        self.settings = settings
        table = categories(spec.recognisers)
        self.claims = Claims(spec)
        self.ledger = Ledger(spec, table, settings.regimes, settings.today)
        self._scanner = Scanner(Analysis(settings.threshold, spec.recognisers), table, settings.detector)
        self._digests = Digests(spec.recognisers)
        self._declared = {step for key in spec.column_keys for step in (key, *key.split("."))}
        self._resolved = lru_cache(_PLACES_REMEMBERED)(self._resolve)
        self._column = lru_cache(_PLACES_REMEMBERED)(traffic_column if is_traffic else self.claims.column)

    def run(self, rows: Iterable[Row]) -> None:
        for chunk in _chunks(rows):
            cells = [(row.number, *self._resolved(cell.place), cell.value) for row in chunk for cell in row.cells]
            vocabulary = self._vocabulary(chunk[0].conversation)
            found = self._scanner.scan([(column, value) for _, column, _, value in cells], vocabulary)
            for (_, column, _, value), hits in zip(cells, found, strict=True):
                if not hits:
                    self._digests.note(column, value)
            for (number, column, in_keys, value), hits in zip(cells, found, strict=True):
                for hit in (*in_keys, *(hit for hit in hits if not self._digests.explain(column, value, hit))):
                    if number != OUTSIDE or column.hint or column.is_classified or _stands_in_a_heading(hit):
                        self.ledger.add(number, column, hit)

    def _vocabulary(self, conversation: str | None) -> Vocabulary | None:
        return self.settings.vocabulary(conversation) if self.settings.vocabulary else None

    def _resolve(self, place: Place) -> tuple[Column, list[Hit]]:
        """The column, and the hits in its own name: data keyed by e-mail address leaks through its keys."""
        hits = {key: self._in_key(key) for key in (*place.container, *place.path)}
        path, container = (tuple(ANY_KEY if hits[key] or self._is_data(key) else key for key in keys) for keys in place)
        return self._column(Place(path, container)), [hit for found in hits.values() for hit in found]

    def _in_key(self, key: str) -> list[Hit]:
        is_plain = key.replace("_", "").isalpha() and (
            key.islower() or all(map(lexicon.is_common, lexicon.split_words(key)))
        )
        if is_plain or column_key(key) in self._declared:
            return []
        hits = self._scanner.scan([(_KEY, key)], self._vocabulary(None))[0]
        is_a_heading = any(map(lexicon.is_technical, lexicon.split_words(key)))
        return [hit for hit in hits if _stands_in_a_heading(hit) and not (is_a_heading and hit.category == "PERSON")]

    def _is_data(self, key: str) -> bool:
        is_data = _DATA_AS_A_KEY.fullmatch(key) or not harmless.without_random(harmless.without_opaque(key)).strip()
        return bool(is_data) and column_key(key) not in self._declared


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
