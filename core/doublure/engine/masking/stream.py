"""Restores a text that arrives in pieces, holding back only what could still become a surrogate."""

import re

from doublure.engine.masking.scope import Scope
from doublure.surrogates.escapes import LOOK_BACK
from doublure.surrogates.wholes import lower_bytes
from doublure.text.edits import apply
from doublure.text.view import View

# Enough of what was already passed on to tell where a surrogate can start, and whether escapes belong there.
_CONTEXT = LOOK_BACK + 8
_UNFINISHED_ESCAPE = re.compile(
    r"(?:\\{1,4}(?:u[0-9a-fA-F]{0,3}|x[0-9a-fA-F]?|03?)?|%(?:25){0,2}[0-9a-fA-F]?|&#?\w{0,6}|\[[.@]?"
    r"|(?:%[c-eC-E][0-9a-fA-F])(?:%[89abAB][0-9a-fA-F])?(?:%[89abAB]?)?"
    r"|(?:\x1b|\\{1,2}(?:u001[bB]|x1[bB]|033|e))(?:\[[0-9;]{0,24})?)\Z"
)
_LONGEST_ESCAPE = 34


class StreamRestorer:
    """However the text is cut, the pieces that come out add up to `restore` of the whole."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._passed = ""
        self._held = ""

    def feed(self, delta: str) -> str:
        return self._release(self._held + delta, final=False)

    def close(self) -> str:
        return self._release(self._held, final=True)

    def _release(self, pending: str, *, final: bool) -> str:
        text, start = self._passed + pending, len(self._passed)
        view = View(text)
        end = len(text) if final else self._unfinished(view, start)
        edits = [edit for edit in self._scope.surrogates(view) if start <= edit.start < end] if end > start else []
        if edits and edits[-1].end > end:
            end = edits.pop().start
        self._passed, self._held = text[max(0, end - _CONTEXT) : end], text[end:]
        return apply(text, edits, start, end)

    def _unfinished(self, view: View, start: int) -> int:
        text, scope = view.raw, self._scope
        lowered = lower_bytes(text)
        holds = [scope.words.unfinished(text, lowered, start), scope.wholes.unfinished(lowered, start)]
        # Half an escape may turn out to be a separator, so what comes before it is not finished either.
        escape = _UNFINISHED_ESCAPE.search(text, max(0, len(text) - _LONGEST_ESCAPE))
        for reading in (view, View(text[: escape.start()])) if escape else (view,):
            first = reading.position(start)
            at = min(scope.addresses.unfinished(reading.lower, first), scope.codes.unfinished(reading.folded, first))
            if at < len(reading.text):
                holds.append(reading.raw_range(at, at + 1)[0])
        return max(start, min(holds))
