"""What a scope has learnt lately, so that text which was checked before is searched only for that."""

from collections.abc import Sequence

from doublure.engine.masking.scope import Scope
from doublure.surrogates.journal import Entry
from doublure.surrogates.known.terms import levelled
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.notation import locate

_VALUES = frozenset({"known", "secret"})
# These change what older values mean.
_VERDICTS = frozenset({"workspace", "overruled"})


class News:
    def __init__(self, seed: bytes, entries: Sequence[Entry]) -> None:
        values = [entry for entry in entries if entry.table in _VALUES]
        self._bears_on_everything = any(entry.table in _VERDICTS for entry in entries)
        self._has_addresses = any(entry.kind == Kind.IP for entry in values)
        self.is_empty = not (values or self._bears_on_everything)
        self._learnt = Scope(seed)
        self._learnt.journal.read(values)
        self._companions = self._learnt.known.companions()

    def may_bear_on(self, text: str) -> bool:
        """If not, `Masker.known` finds nothing in this text that it did not find before."""
        if self._bears_on_everything:
            return True
        view, known = View(text), self._learnt.known
        return (
            any(known.find(view))
            or bool(self._companions.find(levelled(view.data)))
            or any(self._learnt.secrets.find(view))
            or (self._has_addresses and any(known.has_address(written.net) for _, _, written in locate(view)))
        )
