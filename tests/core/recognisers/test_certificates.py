"""A certificate's bytes spell the team's names, and whoever is sent its base64 can read them."""

import base64
import json
import re
from datetime import UTC, datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding

from tests.support.engines import HOST, streamed

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
NAME = x509.Name.from_rfc4514_string(f"CN={HOST},O=Norvik Shipping,L=Trondheim")
CERTIFICATE = x509.CertificateBuilder(
    NAME, NAME, KEY.public_key(), 4711, datetime(2026, 1, 1, tzinfo=UTC), datetime(2027, 1, 1, tzinfo=UTC)
).sign(KEY, None)
REQUEST = x509.CertificateSigningRequestBuilder(NAME).sign(KEY, None).public_bytes(Encoding.PEM).decode()
PEM = CERTIFICATE.public_bytes(Encoding.PEM).decode()
LINES = PEM.splitlines()
BARE = "".join(LINES[1:-1])
LAYOUTS = {
    "file": PEM,
    "request": REQUEST,
    "numbered": "".join(f"{number}\t{line}\n" for number, line in enumerate(LINES, 8)),
    "diff": "".join(f"+    {line}\r\n" for line in LINES),
    "grep": "".join(f"deployment/certificates/a.pem:{line}\n" for line in LINES),
    "head": "\n".join(LINES[:5]),
    "tail": "$ tail a.pem\n" + "\n".join(LINES[2:]),
    "JSON": json.dumps({"ca": PEM}),
    "SAML": f"<ds:X509Certificate>{BARE}</ds:X509Certificate>",
    "wrapped SAML": "<X509Certificate>\n" + "\n".join(LINES[1:-1]) + "\n</X509Certificate>",
    "web key": json.dumps({"x5c": [BARE]}),
    "PGP": PEM.replace("CERTIFICATE-----\nM", "CERTIFICATE-----\n\nm").replace("CERTIFICATE", "PGP PUBLIC KEY BLOCK"),
}


def pieces_of_the_body(text):
    """Each eight characters in a row, which are six bytes."""
    bodies = (line for line in (*LINES, *REQUEST.splitlines()) if "---" not in line)
    return [piece for line in bodies for piece in re.findall(r"(?=(\w{8}))", line) if piece in text]


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_no_piece_of_a_certificate_leaves_and_it_restores_from_a_stream(masker, text):
    masked = masker.mask(text)
    assert pieces_of_the_body(text)
    assert pieces_of_the_body(masked) == []
    assert re.sub(r"[A-Za-z\d]", "", masked) == re.sub(r"[A-Za-z\d]", "", text)
    assert streamed(masker, re.findall(r"(?s).{1,7}", masked)) == text


def test_the_margin_and_the_markers_stay(masker):
    masked = masker.mask(LAYOUTS["grep"]).splitlines()
    assert all(line.startswith("deployment/certificates/a.pem:") for line in masked)
    assert [line.partition(":")[2] for line in (masked[0], masked[-1])] == [LINES[0], LINES[-1]]


def test_a_line_that_was_read_with_its_number_restores_without_it(masker):
    written = re.sub(r"(?m)^\d+\t", "", masker.mask(LAYOUTS["numbered"]))
    assert masker.restore(written) == PEM


def test_a_certificate_that_is_encoded_again_is_masked_inside(masker):
    text = f"certificate-authority-data: {base64.b64encode(PEM.encode()).decode()}"
    masked = masker.mask(text)
    assert pieces_of_the_body(base64.b64decode(masked.split()[1]).decode()) == []
    assert masker.restore(masked) == text
