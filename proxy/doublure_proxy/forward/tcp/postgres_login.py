"""The opening of PostgreSQL's protocol, with no I/O: the client's first packet, and answers to challenges."""

from collections.abc import Mapping
from hashlib import md5

from scramp import ScramClient, ScramException

from doublure_proxy.net.refusals import Refusal, Why

# What a client's first packet starts with, where it is not a version of the protocol.
CANCEL, WANTS_TLS, WANTS_GSS = (code.to_bytes(4) for code in (80877102, 80877103, 80877104))
CHALLENGE, ERROR = b"R", b"E"
LOGGED_IN = bytes(4)

_VERSION_3 = b"\0\x03"
_CLEARTEXT, _MD5, _SASL, _SASL_CONTINUE, _SASL_FINAL = 3, 5, 10, 11, 12
_SCRAM = "SCRAM-SHA-256"
_CONNECTION_REJECTED = b"08004"


def framed(kind: bytes, body: bytes) -> bytes:
    """A first packet has no kind."""
    return kind + (len(body) + 4).to_bytes(4) + body


def error(reason: str) -> bytes:
    return framed(ERROR, b"SFATAL\0VFATAL\0C%b\0M%b\0\0" % (_CONNECTION_REJECTED, reason.encode()))


def parameters(startup: bytes) -> dict[bytes, bytes]:
    words = startup[4:].split(b"\0")
    names, values = words[:-2:2], words[1:-2:2]
    if not (startup.startswith(_VERSION_3) and words[-2:] == [b"", b""] and len(names) == len(values) and all(names)):
        raise Refusal(Why.MALFORMED, "that is not how version 3 of PostgreSQL's protocol starts")
    return dict(zip(names, values, strict=True))


def with_parameters(startup: bytes, given: Mapping[bytes, bytes]) -> bytes:
    return startup[:4] + b"".join(b"%b\0%b\0" % pair for pair in given.items()) + b"\0"


class PasswordLogin:
    """Use it only under verified TLS, since a server may ask for the password itself."""

    def __init__(self, username: str, password: str) -> None:
        self._username, self._password = username, password
        self._scram: ScramClient | None = None

    def answer(self, challenge: bytes) -> bytes | None:
        """The message to send, if the challenge wants one."""
        try:
            body = self._body(int.from_bytes(challenge[:4]), challenge[4:])
        except (ScramException, UnicodeError):
            raise Refusal(Why.LOGIN_FAILED, "the SCRAM exchange with the server failed") from None
        return None if body is None else framed(b"p", body)

    def reason_in(self, error: bytes) -> str:
        """The server's words, which only the client is told."""
        said = next((field[1:] for field in error.split(b"\0") if field.startswith(b"M")), b"")
        return said.decode(errors="replace").replace(self._password, "***")

    def _body(self, method: int, data: bytes) -> bytes | None:
        if method == _CLEARTEXT:
            return self._password.encode() + b"\0"
        if method == _MD5:
            stored = md5((self._password + self._username).encode()).hexdigest()
            return b"md5%b\0" % md5(stored.encode() + data).hexdigest().encode()
        if method == _SASL and _SCRAM.encode() in data.split(b"\0"):
            # The server takes the user from the first packet, and ignores this one.
            self._scram = ScramClient([_SCRAM], "user", self._password)
            first: bytes = self._scram.get_client_first().encode()
            return b"%b\0%b%b" % (_SCRAM.encode(), len(first).to_bytes(4), first)
        if method == _SASL_CONTINUE and self._scram:
            self._scram.set_server_first(data.decode())
            final: bytes = self._scram.get_client_final().encode()
            return final
        if method == _SASL_FINAL and self._scram:
            self._scram.set_server_final(data.decode())
            return None
        raise Refusal(Why.LOGIN_FAILED, "the server wants a kind of login other than a password")
