"""Secrets: tokens by their form, private keys, and passwords by the key or the syntax around them."""

from collections.abc import Iterable

from doublure.reading.keys import normal_key
from doublure.reading.values import Form
from doublure.recognisers.secrets import keyed, kubernetes, private_keys, syntaxes, tokens
from doublure.recognisers.secrets.tokens import public_prefix
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind

__all__ = ["find", "is_secret_field", "public_prefix"]

_FINDERS = (tokens.find, private_keys.find, keyed.find, syntaxes.find, kubernetes.find)
# These keys hold the value of the key above them.
_HOLDERS = frozenset(("value", "default"))


def find(view: View) -> Iterable[Span]:
    """Each secret once, in order. Where two rules overlap, the span covers both."""
    spans: list[Span] = []
    for start, end in sorted(found for finder in _FINDERS for found in finder(view)):
        if spans and start < spans[-1].end:
            spans[-1] = spans[-1]._replace(end=max(end, spans[-1].end))
        else:
            spans.append(Span(start, end, Kind.SECRET))
    return spans


def is_secret_field(path: tuple[str, ...], value: str) -> bool:
    """Whether the string at `path` in parsed JSON is a secret as a whole."""
    if path[-2:-1] == ("stringData",):
        return keyed.is_secret("password", value, Form.QUOTED)
    keys = path[-2:-1] if path and path[-1].lower() in _HOLDERS else path[-1:]
    return any(keyed.is_secret(normal_key(key), value, Form.QUOTED) for key in keys)
