"""The TLS of a service that is sent real values, which may go without it only on loopback."""

import ssl
from ipaddress import ip_address
from pathlib import Path

from doublure.base.errors import InputError
from doublure.serving.certificates import server_context
from doublure_proxy.listening import parse_address


def optional_tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if bool(certificate) != bool(key):
        raise InputError("--tls-cert and --tls-key go together")
    return server_context(certificate, key) if certificate and key else None


def is_loopback(listen: str) -> bool:
    host, _ = parse_address(listen)
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
