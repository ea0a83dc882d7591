"""A uniform sample of rows, taken in one pass, which its seed repeats."""

import hashlib
import random
from collections.abc import Iterable, Iterator

from doublure_audit.leaks.rows import OUTSIDE, Place, Row

CONFIDENCE = 0.95
_MOST_COLUMNS = 5000


class Sample:
    """Iterate over it once; its figures are then complete. A `wanted` of None takes every row.

    A column that the draw leaves out, as that of a small sheet may be, adds the first row in which it has a value.
    """

    def __init__(self, rows: Iterable[Row], wanted: int | None, seed: int) -> None:
        self.seed = seed
        self.size = self.population = 0
        self._rows = rows
        self._wanted = wanted
        self._digest = hashlib.sha256()

    def __iter__(self) -> Iterator[Row]:
        for row in self._chosen():
            self.size += row.number != OUTSIDE
            content = "\0".join([str(row.number), *(cell.value for cell in row.cells)])
            self._digest.update(content.encode("utf-8", "surrogatepass"))
            yield row

    @property
    def id(self) -> str:
        """The same for the same rows with the same content."""
        return self._digest.hexdigest()[:12]

    @property
    def missable_leak_rate(self) -> float:
        """The share of leaking rows that a sample of this size would miss one time in twenty."""
        return 0.0 if self.size == self.population else float(1 - (1 - CONFIDENCE) ** (1 / self.size))

    def _chosen(self) -> Iterator[Row]:
        draw = random.Random(self.seed)
        reservoir: list[Row] = []
        witnesses: dict[tuple[Place, bool], Row] = {}
        for row in self._rows:
            self.population += row.number != OUTSIDE
            if self._wanted is None or row.number == OUTSIDE:
                yield row
                continue
            for place, value in row.cells if len(witnesses) < _MOST_COLUMNS else ():
                witnesses.setdefault((place, bool(value)), row)
            if len(reservoir) < self._wanted:
                reservoir.append(row)
            # `random` alone is promised to give the same numbers in every version of Python.
            elif (slot := int(draw.random() * self.population)) < self._wanted:
                reservoir[slot] = row
        covered = {(place, bool(value)) for row in reservoir for place, value in row.cells}
        added = {id(row): row for key, row in witnesses.items() if not {key, (key[0], True)} & covered}
        yield from sorted((*reservoir, *added.values()), key=lambda row: row.number)
