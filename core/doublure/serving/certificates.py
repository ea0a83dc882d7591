"""A server's TLS context that follows its certificate files, so that a renewal needs no restart."""

import logging
import ssl
from pathlib import Path

from doublure.base.errors import InputError

_log = logging.getLogger(__name__)


def server_context(certificate: Path, key: Path) -> ssl.SSLContext:
    """Each handshake uses the newest sound pair. A half-written or mismatched one leaves the last in force."""
    try:
        stamp = _stamp(certificate, key)
        current = first = _load(certificate, key)
    except OSError as error:
        reason = "they are not a matching PEM pair" if isinstance(error, ssl.SSLError) else error.strerror
        raise InputError(f"cannot use the certificate {certificate} with the key {key}: {reason}") from None

    def choose(connection: ssl.SSLSocket | ssl.SSLObject, _name: str | None, _context: object) -> None:
        nonlocal stamp, current
        try:
            if (newest := _stamp(certificate, key)) != stamp:
                stamp = newest
                current = _load(certificate, key)
                _log.info("loaded a renewed certificate")
        except OSError as error:
            _log.warning("kept the previous certificate: %s", error)
        connection.context = current

    first.sni_callback = choose
    return first


def _load(certificate: Path, key: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.load_cert_chain(certificate, key, password="")
    return context


def _stamp(*files: Path) -> list[tuple[int, int, int]]:
    return [(status.st_ino, status.st_mtime_ns, status.st_size) for status in map(Path.stat, files)]
