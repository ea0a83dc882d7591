import base64
import gzip
import pickle
import quopri
import zlib
from random import Random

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
    "zlib": (
        lambda text: base64.b64encode(zlib.compress(text.encode())).decode(),
        lambda run: zlib.decompress(base64.b64decode(run)).decode(),
    ),
    "for URLs": (
        lambda text: base64.urlsafe_b64encode(f"here are words:   при{text}".encode()).decode(),
        lambda run: base64.urlsafe_b64decode(run).decode().removeprefix("here are words:   при"),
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


@pytest.mark.parametrize(
    "data",
    [pickle.dumps({"host": HOST}, 4), b"\n#%b\x10\x01" % HOST.encode(), f"Réponse de {HOST}".encode("latin-1")],
    ids=["pickle", "protobuf", "Latin-1"],
)
def test_a_string_among_other_bytes_is_masked(masker, data):
    text = f"body: {base64.b64encode(data).decode()}"
    masked = masker.mask(text)
    assert base64.b64decode(masked.removeprefix("body: ")) == data.replace(HOST.encode(), masker.mask(HOST).encode())
    assert masker.restore(masked) == text


@pytest.mark.parametrize("sign", "/-_")
def test_two_encoded_texts_with_a_sign_between_them_are_each_read(masker, sign):
    first, second = (base64.b64encode(text).decode() for text in (b"nothing to see here. " * 3, b"mara@norvik.fr"))
    masked = masker.mask(f"GET /v1?{first}{sign}{second}")
    assert base64.b64decode(masked.rpartition(first + sign)[2]).decode() == masker.mask("mara@norvik.fr")


def test_random_bytes_and_an_image_with_a_comment_stay(masker):
    blobs = [Random(size).randbytes(size) for size in range(12, 400)] + [b"Made with GIMP" + Random(0).randbytes(900)]
    text = "\n".join(f"integrity sha512-{base64.b64encode(blob).decode()}" for blob in blobs)
    assert masker.mask(text) == text


@pytest.mark.parametrize("before", ["> AUTH PLAIN ", "a1 AUTHENTICATE PLAIN ", "< 334 UGFzc3dvcmQ6\n> "])
def test_the_login_of_a_mail_client_is_withheld(masker, before):
    masked = masker.mask(before + base64.b64encode(b"\0mk\0Xk39vq2LpZ").decode())
    assert REFERENCE.fullmatch(masked.removeprefix(before))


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
