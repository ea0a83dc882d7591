"""Numbers and codes that identify: phones, MAC addresses, cards, IBANs, national ids and cloud ids."""

from collections.abc import Iterable
from functools import cache

from doublure.reading.rules import Rules
from doublure.recognisers.codes import banking, cloud, macs, national_ids, phones
from doublure.text.spans import Span
from doublure.text.view import View

_SHORTEST = 9


@cache
def _rules() -> Rules:
    # Where two claim the same range, the one with the stronger check comes first.
    return Rules(banking, cloud, macs, national_ids, phones)


def find(view: View) -> Iterable[Span]:
    return _rules().find(view) if len(view.text) >= _SHORTEST else ()


def kind_of_field(path: tuple[str, ...], value: str) -> str | None:
    """The class of the whole string at `path` in parsed JSON, where its key tells: `("user", "phone")`."""
    return _rules().kind_of_field(path, value)
