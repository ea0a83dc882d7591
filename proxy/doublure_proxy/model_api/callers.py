"""Who may use the proxy. It restores for whoever asks, so beyond loopback a caller must show its token."""

from hashlib import sha256
from hmac import compare_digest
from pathlib import Path

from starlette.requests import Request

from doublure.base.errors import InputError, UnavailableError
from doublure.base.textfiles import read_text
from doublure_proxy.model_api.credentials import CREDENTIAL_HEADERS
from doublure_proxy.model_api.errors import NoTokenError

TOKEN_HEADER = "x-doublure-token"
_SHORTEST_TOKEN = 16


class Token:
    def __init__(self, path: Path, *, as_api_key: bool) -> None:
        """With `as_api_key`, the client's own credential is never forwarded, so the token may stand in its place."""
        self._path = path
        self._headers = (TOKEN_HEADER, *CREDENTIAL_HEADERS) if as_api_key else (TOKEN_HEADER,)
        self._read()

    def admit(self, request: Request) -> None:
        try:
            expected = self._read()
        except InputError as error:
            raise UnavailableError(str(error)) from None
        shown = (request.headers.get(name, "").removeprefix("Bearer ") for name in self._headers)
        if not any(compare_digest(_digest(token), expected) for token in shown):
            also = ", or as the API key" if len(self._headers) > 1 else ""
            raise NoTokenError(f"give this proxy's token in the header {TOKEN_HEADER}{also}")

    def _read(self) -> bytes:
        """For each request, so that it can rotate."""
        token = read_text(self._path).text.strip()
        if len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
            raise InputError(f"{self._path} must hold a token of {_SHORTEST_TOKEN} or more characters, on one line")
        return _digest(token)


def _digest(token: str) -> bytes:
    return sha256(token.encode()).digest()
