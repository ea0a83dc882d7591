"""A text's runs of letters, so that a long list of words costs one look-up for each different word of the text."""

from collections.abc import Iterable, Iterator

from doublure.text.allowance import check_time
from doublure.text.finder import Finder
from doublure.text.view import View

_LETTERS_ONLY = bytes(byte if chr(byte).isalpha() and byte < 128 else 32 for byte in range(256)).lower()
# A list of words takes twenty times the memory of its text. Windows overlap by more than any name is long.
_WINDOW, _OVERLAP = 250_000, 40


class Letters:
    """All in lower case."""

    def __init__(self, view: View) -> None:
        self._letters = view.data.translate(_LETTERS_ONLY)

    def vocabularies(self) -> Iterator[set[str]]:
        """The different words of each window."""
        for at in range(0, len(self._letters), _WINDOW):
            check_time()
            yield set(self._letters[at : at + _WINDOW + _OVERLAP].decode().split())

    def places_of(self, words: Iterable[str]) -> list[tuple[int, int]]:
        """In order."""
        search = Finder[None](streams=False)
        for word in words:
            search.add(f" {word} ".encode(), None)
        found = search.find(b" %b " % self._letters) if search.payloads else ()
        return sorted((start, after - 2) for start, after, _ in found)
