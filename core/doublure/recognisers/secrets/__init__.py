"""Secrets: tokens by their form, private keys, and passwords by the key or the syntax around them."""

from collections.abc import Iterable, Iterator

from doublure.recognisers.reading.fields import Keys
from doublure.recognisers.reading.keys import normal_key
from doublure.recognisers.reading.values import Form
from doublure.recognisers.secrets import kubernetes, private_keys, syntaxes, tokens
from doublure.recognisers.secrets.grades import Grade, is_secret, need
from doublure.recognisers.secrets.tokens import public_prefix
from doublure.spans import Kind, Span
from doublure.view import View

__all__ = ["find", "is_secret_field", "public_prefix"]

_KEYS = Keys(
    r"pass|pwd|pw\b|psk|mdp|secret|token|cred|auth|bearer|key|salt|pepper|otp|cv[vc]|sig|jwt|hmac|cookie|sess|seed"
    r"|(?:\b|_)(?:pat|pin|sid)\b|(?:recovery|backup|access).?code|contrasena|kennwort|wachtwoord|senha",
    lambda key: need(key) is not Grade.NEVER,
)
# These keys hold the value of the key above them.
_HOLDERS = frozenset(("value", "default"))


def find(view: View) -> Iterable[Span]:
    """Each secret once, in order. Where two rules overlap, the span covers both."""
    found = [*tokens.find(view), *syntaxes.find(view), *kubernetes.find(view), *_by_key(view)]
    spans: list[Span] = []
    for start, end in sorted([*found, *private_keys.find(view)]):
        if spans and start < spans[-1].end:
            spans[-1] = spans[-1]._replace(end=max(end, spans[-1].end))
        else:
            spans.append(Span(start, end, Kind.SECRET))
    return spans


def is_secret_field(path: tuple[str, ...], value: str) -> bool:
    """Whether the string at `path` in parsed JSON is a secret as a whole."""
    if path[-2:-1] == ("stringData",):
        return is_secret("password", value, Form.QUOTED)
    keys = path[-2:-1] if path[-1:] and path[-1].lower() in _HOLDERS else path[-1:]
    return any(is_secret(normal_key(key), value, Form.QUOTED) for key in keys)


def _by_key(view: View) -> Iterator[tuple[int, int]]:
    for key, start, end, form in _KEYS.fields(view):
        if form is Form.PROSE and view.text[end - 1] == ".":
            end -= 1
        if is_secret(key, view.text[start:end], form):
            yield start, end
