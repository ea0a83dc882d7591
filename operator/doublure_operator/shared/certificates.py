"""The internal CA, and the certificates that sessions check on the gateway and the detector. Pure."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

CA_LIFETIME = timedelta(days=3650)
SERVER_LIFETIME = timedelta(days=90)
_CLOCK_SKEW = timedelta(hours=1)
_CA_NAME = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Doublure internal CA")])


class KeyPair(NamedTuple):
    """A certificate and its key, in PEM."""

    cert: bytes
    key: bytes

    @property
    def expiry(self) -> datetime:
        return x509.load_pem_x509_certificate(self.cert).not_valid_after_utc


def current_authority(held: KeyPair | None, now: datetime) -> KeyPair:
    """`held`, or its renewal. A renewal keeps the key, so the old and the new certificate trust the same servers."""
    key = _key(held)
    if held and key and _is_fresh(held, held, now):
        return held
    key = key or ec.generate_private_key(ec.SECP256R1())
    usage = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    builder = _builder(_CA_NAME, key, now, CA_LIFETIME).add_extension(x509.BasicConstraints(True, 0), critical=True)
    return _signed(builder.add_extension(usage, critical=True), key, key)


def current_server(
    held: KeyPair | None, authority: KeyPair, hosts: Sequence[str], now: datetime, lifetime: timedelta = SERVER_LIFETIME
) -> KeyPair:
    """`held`, unless it is unreadable, another CA's, or in the last third of its life."""
    if held and _is_fresh(held, authority, now):
        return held
    key, signer = ec.generate_private_key(ec.SECP256R1()), _key(authority)
    assert signer
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, hosts[0].partition(".")[0])])
    builder = (
        _builder(subject, key, now, lifetime)
        .add_extension(x509.SubjectAlternativeName(map(x509.DNSName, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False)
    )
    return _signed(builder, key, signer)


def _key(pair: KeyPair | None) -> ec.EllipticCurvePrivateKey | None:
    try:
        key = serialization.load_pem_private_key(pair.key, None) if pair else None
    except (ValueError, TypeError):
        return None
    return key if isinstance(key, ec.EllipticCurvePrivateKey) else None


def _is_fresh(pair: KeyPair, authority: KeyPair, now: datetime) -> bool:
    try:
        cert = x509.load_pem_x509_certificate(pair.cert)
        cert.verify_directly_issued_by(x509.load_pem_x509_certificate(authority.cert))
    except (ValueError, TypeError, InvalidSignature):
        return False
    key, start, end = _key(pair), cert.not_valid_before_utc, cert.not_valid_after_utc
    return key is not None and key.public_key() == cert.public_key() and now < end - (end - start) / 3


def _builder(
    subject: x509.Name, key: ec.EllipticCurvePrivateKey, now: datetime, lifetime: timedelta
) -> x509.CertificateBuilder:
    serial = x509.random_serial_number()
    builder = x509.CertificateBuilder(_CA_NAME, subject, key.public_key(), serial, now - _CLOCK_SKEW, now + lifetime)
    return builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)


def _signed(
    builder: x509.CertificateBuilder, key: ec.EllipticCurvePrivateKey, signer: ec.EllipticCurvePrivateKey
) -> KeyPair:
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return KeyPair(builder.sign(signer, hashes.SHA256()).public_bytes(pem), private)
