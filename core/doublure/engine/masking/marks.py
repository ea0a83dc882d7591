"""What is added around labels: quotes where one stands for a JSON number, and a mark before what an outsider typed.

Restoring takes both away again.
"""

import re

from doublure.engine.masking.bare_numbers import BareNumbers
from doublure.engine.masking.documents import UNTRUSTED, Document
from doublure.engine.masking.shapes import Change
from doublure.surrogates.wholes import Wholes
from doublure.text.edits import Coverage

_QUOTE = re.compile(r'\\*"')


def marked(document: Document, changes: list[Change], wholes: Wholes) -> list[Change]:
    view = document.view
    numbers = BareNumbers(view.raw)
    quoted = [_as_a_string(view.raw, numbers, change, wholes) for change in changes]
    changes = [_with_its_quotes(view.raw, change, wholes) for change in quoted]
    if not document.untrusted:
        return changes
    mark = f"{UNTRUSTED} "
    wholes.alias(mark, "")
    inside = Coverage((change.start + 1, change.end) for change in changes)
    starts = {view.raw_range(offset, offset + 1)[0] for offset in document.untrusted}
    return sorted([*changes, *(Change(at, at, mark) for at in starts if not inside.touches(at, at + 1))])


def _as_a_string(raw: str, numbers: BareNumbers, change: Change, wholes: Wholes) -> Change:
    """`"lat": [coordinate-1]` is no longer JSON."""
    start, end, new, _ = change
    if not (new.startswith("[") and (quote := numbers.quote_for(start, end))):
        return change
    quoted = quote + new + quote
    return Change(start, end, quoted, wholes.alias(quoted, raw[start:end]))


def _with_its_quotes(raw: str, change: Change, wholes: Wholes) -> Change:
    """A string whose value has also stood as a number restores to that spelling."""
    start, end, new, _ = change
    if new.startswith("[") and (quote := _QUOTE.match(raw, end)) and raw.endswith(quote[0], 0, start):
        new = quote[0] + new + quote[0]
        if (number := wholes.real(new)) is not None:
            return Change(start - len(quote[0]), quote.end(), new, number)
    return change
