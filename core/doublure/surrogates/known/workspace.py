"""What `learn` has shown of names apart from their class: which are the team's own, and which are anyone's."""

from doublure.surrogates.journal import Entry, Journal
from doublure.surrogates.packing.tables import Table
from doublure.values.classes import OWN, PROGRAM, PUBLIC, STANDINGS, TERM


class Workspace:
    """A name that is shown to be both is the team's own."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._standing: Table[str, str] = journal.table("workspace", dict[str, str])
        journal.packing_readers["workspace"] = self._read

    def __bool__(self) -> bool:
        return bool(self._standing)

    def note(self, standing: str, name: str) -> bool:
        """Whether that was news."""
        is_news = self._standing_of(name) not in STANDINGS[: STANDINGS.index(standing) + 1]
        if is_news:
            self._journal.write("workspace", name.lower(), kind=standing)
        return is_news

    def forget(self, name: str) -> None:
        self._journal.write("workspace", name.lower(), kind="")

    def owns(self, name: str) -> bool:
        return self._standing_of(name) == OWN

    def shows_as_public(self, name: str) -> bool:
        return self._standing_of(name) in (PROGRAM, PUBLIC)

    def has_as_a_term(self, name: str) -> bool:
        return self._standing_of(name) == TERM

    def runs(self, name: str) -> bool:
        return self._standing_of(name) == PROGRAM

    def _standing_of(self, name: str) -> str:
        return str(self._standing.get(name.lower()) or "")

    def _read(self, entry: Entry) -> None:
        self._standing[entry.real] = entry.kind
