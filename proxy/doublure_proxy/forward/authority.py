"""The project's own CA. Its key stays in the encrypted store and in memory; the agent gets only the certificate."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path

import certifi
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from doublure.agents.agent_environment import BUNDLE_FILE, CA_FILE
from doublure.base.files import written_whole
from doublure.policy.destinations import is_address
from doublure.store import Store

_COLLECTION = "egress-ca"
_CA_LIFE = timedelta(days=3650)
# The CA is replaced only at a start, so no running agent meets one that it does not know.
_CA_RENEWAL = timedelta(days=365)
_LEAF_LIFE = timedelta(days=30)
_CLOCK_SKEW = timedelta(days=1)
_SIGNS_CERTIFICATES = x509.KeyUsage(False, False, False, False, False, True, True, False, False)


class Authority:
    def __init__(self, store: Store) -> None:
        with store.transaction():
            pem = store.get(_COLLECTION, "", "ca")
            if not pem or x509.load_pem_x509_certificate(pem).not_valid_after_utc < datetime.now(UTC) + _CA_RENEWAL:
                store.put(_COLLECTION, "", "ca", pem := _new_authority())
        key = load_pem_private_key(pem, None)
        assert isinstance(key, ec.EllipticCurvePrivateKey)
        self._key, self._certificate = key, x509.load_pem_x509_certificate(pem)
        self._cached_context = lru_cache(maxsize=256)(self._new_context)

    def publish(self, folder: Path) -> None:
        """Write what the agent's tools need in order to trust it."""
        own = self._certificate.public_bytes(Encoding.PEM)
        roots = {Path(certifi.where()), *map(Path, filter(None, [ssl.get_default_verify_paths().cafile]))}
        bundle = [own, *(path.read_bytes() for path in sorted(roots - {folder / BUNDLE_FILE}))]
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in ((CA_FILE, own), (BUNDLE_FILE, b"\n".join(bundle))):
            with written_whole(folder / name) as file:
                os.fchmod(file.fileno(), 0o644)
                file.write(content)

    def context_for(self, host: str) -> ssl.SSLContext:
        return self._cached_context(host, date.today())

    def _new_context(self, host: str, _day: date) -> ssl.SSLContext:
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.IPAddress(ip_address(host)) if is_address(host) else x509.DNSName(host)
        certificate = (
            _draft(_name("Doublure destination"), self._certificate.subject, key, _LEAF_LIFE)
            .add_extension(x509.SubjectAlternativeName([name]), critical=False)
            .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
            .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()), critical=False)
            .sign(self._key, hashes.SHA256())
        )
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.set_alpn_protocols(["http/1.1"])
        with _piped(certificate.public_bytes(Encoding.PEM)) as certificate_file, _piped(_pem(key)) as key_file:
            context.load_cert_chain(certificate_file, key_file)
        return context


def _new_authority() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = _name(f"Doublure project CA {os.urandom(4).hex()}")
    certificate = (
        _draft(name, name, key, _CA_LIFE)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(_SIGNS_CERTIFICATES, critical=True)
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(Encoding.PEM) + _pem(key)


def _draft(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey, life: timedelta
) -> x509.CertificateBuilder:
    now = datetime.now(UTC)
    draft = x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number()).not_valid_before(
        now - _CLOCK_SKEW
    )
    identifier = x509.SubjectKeyIdentifier.from_public_key(key.public_key())
    return draft.not_valid_after(now + life).add_extension(identifier, critical=False)


def _name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _pem(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


@contextmanager
def _piped(content: bytes) -> Iterator[str]:
    """`ssl` loads keys only from a path, and this one is on no disk."""
    reading, writing = os.pipe()
    try:
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(content)
        yield f"/dev/fd/{reading}"
    finally:
        os.close(reading)
