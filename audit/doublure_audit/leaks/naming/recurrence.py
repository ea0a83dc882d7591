"""Settles a doubtful name by the rest of the file.

`Okafor jacket` belongs to one person's rows, whereas `Barbour jacket` comes back in the rows of people who have nothing
to do with each other. With no such evidence, the name is a hit.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from doublure_audit.leaks import harmless
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hits import Doubt, Hit, digest

# Past these a doubtful name is a hit at once, so that memory stays flat.
_MOST_PHRASES, _MOST_ROWS_KEPT = 5000, 10
_UNRELATED_ROWS, _UNRELATED_ROWS_OF_A_FULL_NAME = 2, 3
# With no key, two rows may well be about one person.
_WORTH_OF_A_ROW_WITH_NO_KEY = 0.5
# A join repeats one note down the rows that follow it.
_WORTH_OF_THE_NEXT_ROW = 0.25
# A noun that follows this many surnames is a place for people's names, however often each comes back.
_SURNAMES_OF_ONE_NOUN = 3


@dataclass
class Phrase:
    """A name and the word after it, wherever one column has them."""

    column: Column
    rows: list[tuple[int, Hit]] = field(default_factory=list)
    not_listed: int = 0
    keys: set[bytes] = field(default_factory=set)
    unrelated_rows: float = 0


class Recurrence:
    def __init__(self) -> None:
        self._phrases: dict[tuple[str, Doubt], Phrase] = {}

    def takes(self, row: int, column: Column, hit: Hit, keys: frozenset[bytes]) -> bool:
        """Whether the hit is left to be settled at the end. `keys` say whose row it is."""
        if hit.doubt is None:
            return False
        if (column.name, hit.doubt) not in self._phrases and len(self._phrases) >= _MOST_PHRASES:
            return False
        phrase = self._phrases.setdefault((column.name, hit.doubt), Phrase(column))
        if len(phrase.rows) >= _MOST_ROWS_KEPT:
            is_a_thing = _comes_back(hit.doubt, phrase)
            phrase.not_listed += is_a_thing
            return is_a_thing
        phrase.unrelated_rows += _worth(row, keys, phrase)
        phrase.keys |= keys
        phrase.rows.append((row, hit))
        return True

    def settled(self) -> Iterator[tuple[Phrase, bool]]:
        """Each phrase, and whether it is a thing's name."""
        surnames = Counter(doubt.next_word for _, doubt in self._phrases if doubt.has_a_surname)
        for (_, doubt), phrase in self._phrases.items():
            is_one_of_many = doubt.has_a_surname and surnames[doubt.next_word] >= _SURNAMES_OF_ONE_NOUN
            yield phrase, _comes_back(doubt, phrase) and not is_one_of_many


def keys_of(cells: Iterable[tuple[Column, str]]) -> frozenset[bytes]:
    """Digests of the values that tie a row to a person. Two rows that share one are related."""
    values = (value for column, value in cells if column.holds_keys and not harmless.is_empty(value))
    return frozenset(map(digest, values))


def _worth(row: int, keys: frozenset[bytes], phrase: Phrase) -> float:
    """How far a row shows that the phrase is not one person's."""
    distance = min((abs(row - earlier) for earlier, _ in phrase.rows), default=None)
    if distance == 0 or not phrase.keys.isdisjoint(keys):
        return 0
    return (1 if keys else _WORTH_OF_A_ROW_WITH_NO_KEY) * (_WORTH_OF_THE_NEXT_ROW if distance == 1 else 1)


def _comes_back(doubt: Doubt, phrase: Phrase) -> bool:
    needed = _UNRELATED_ROWS_OF_A_FULL_NAME if doubt.is_a_full_name else _UNRELATED_ROWS
    return phrase.unrelated_rows >= needed
