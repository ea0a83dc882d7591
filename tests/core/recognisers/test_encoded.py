import base64
import gzip
import quopri

import pytest

from doublure.values.references import REFERENCE
from tests.support.engines import ADDRESS, HOST

TEXT = f"#cloud-config\nfqdn: {HOST}\n"
ENCODINGS = {
    "hex": (lambda text: text.encode().hex(), lambda run: bytes.fromhex(run).decode()),
    "gzip": (
        lambda text: base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode(),
        lambda run: gzip.decompress(base64.b64decode(run)).decode(),
    ),
    "PowerShell": (
        lambda text: base64.b64encode(text.encode("utf-16-le")).decode(),
        lambda run: base64.b64decode(run).decode("utf-16-le"),
    ),
}


@pytest.mark.parametrize("name", ENCODINGS)
def test_encoded_text_is_masked_and_stays_readable_in_its_encoding(masker, name):
    encode, decode = ENCODINGS[name]
    masked = masker.mask(f"blob {encode(TEXT)}")
    assert decode(masked.removeprefix("blob ")) == masker.mask(TEXT) != TEXT
    assert masker.restore(masked) == f"blob {encode(TEXT)}"


def test_a_release_that_is_packed_and_encoded_twice_is_read(masker):
    packed = ENCODINGS["gzip"][0]('{"config": {"password": "Hq72mzLw"}}')
    assert REFERENCE.fullmatch(masker.mask(base64.b64encode(packed.encode()).decode()))


@pytest.mark.parametrize("content", [b" " * 9_000_000, b"\0\1"], ids=["bomb", "archive"])
def test_packed_data_that_cannot_be_read_is_withheld(masker, content):
    assert REFERENCE.fullmatch(masker.mask(base64.b64encode(gzip.compress(content + HOST.encode())).decode()))


def test_a_hash_is_no_encoded_text(masker):
    text = "sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
    assert masker.mask(text) == text


@pytest.mark.parametrize("value", [ADDRESS, "ingrid.solvang@dravel.se", HOST])
@pytest.mark.parametrize("indent", range(66, 75, 2))
def test_a_value_that_quoted_printable_breaks_is_masked(masker, value, indent):
    body = quopri.encodestring(f"{'x' * indent} {value} ok\n".encode()).decode()
    text = f"Content-Transfer-Encoding: quoted-printable\n\n{body}"
    masked = masker.mask(text)
    assert value not in quopri.decodestring(masked.encode()).decode()
    assert masker.restore(masked) == text


def test_a_name_in_utf_8_that_was_read_as_windows_1252_is_found(masker):
    masker.mask("last_name: Sjöström")
    assert "Sj" not in masker.mask("ask Sjöström".encode().decode("cp1252"))
