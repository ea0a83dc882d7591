"""A file that is shown as a dump is masked as the file would be."""

import subprocess

import pytest

from doublure.reading import dumps
from doublure.text.view import View
from doublure.values.references import REFERENCE
from tests.support.engines import HOST

SETTINGS = f"# For the caf\xe9 app\\n\r\nDB_HOST={HOST}\r\n".encode("latin-1")


def od(*flags):
    return lambda data: subprocess.run(["od", *flags], input=data, capture_output=True, check=True).stdout.decode()


def in_rows(width, row):
    def dump(data):
        pieces = ((at, data[at : at + width]) for at in range(0, len(data), width))
        return "".join(row(at, piece, "".join(map(shown, piece))) + "\n" for at, piece in pieces)

    return dump


def shown(byte):
    return chr(byte) if 32 <= byte < 127 else "."


TOOLS = {
    "od -c": od("-c"),
    "od -An -c": od("-An", "-c"),
    "od -bc": od("-bc"),
    "od -tx1 -c": od("-tx1", "-c"),
    "od -x": od("-x"),
    "od -An -tx1": od("-An", "-tx1"),
    "od -Ax -tx1z": od("-Ax", "-tx1z"),
    "xxd": in_rows(16, lambda at, row, text: f"{at:08x}: {row.hex(' ', -2):39}  {text}"),
    "xxd -p": in_rows(30, lambda at, row, text: row.hex()),
    "hexdump -C": in_rows(
        16, lambda at, row, text: f"{at:08x}  {row[:8].hex(' '):23}  {row[8:].hex(' '):23}  |{text}|"
    ),
    "tcpdump -X": in_rows(16, lambda at, row, text: f"\t0x{at:04x}:  {row.hex(' ', -2):39}  {text}"),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_a_dump_shows_the_surrogate_with_every_other_byte_and_restores(masker, tool):
    real = f"$ dump .env\n{TOOLS[tool](SETTINGS)}$ "
    masked = masker.mask(real)
    (dump,) = dumps.find(View(masked))
    assert dump.data.rstrip(b"\0") == SETTINGS.replace(HOST.encode(), masker.mask(HOST).encode())
    assert masker.restore(masked) == real


@pytest.mark.parametrize("tool", TOOLS)
def test_a_dump_with_a_secret_is_withheld_whole(masker, tool):
    masked = masker.mask(TOOLS[tool](b"PORT=5432\nPOOL_SIZE=10\nDB_PASSWORD=Hq72mzLw\n"))
    assert REFERENCE.fullmatch(masked.split()[0])
    assert all(word.isalnum() and len(word) <= 7 for word in masked.split()[1:2]) and len(masked.split()) <= 2


@pytest.mark.parametrize("tool", TOOLS)
def test_a_dump_with_nothing_private_stays(masker, tool):
    real = TOOLS[tool](b"\xef\xbb\xbfimport os\r\n\r\nprint(os.getcwd())\r\n" + b"\xdb\x79" * 3 + bytes(range(256)))
    assert masker.mask(real) == real


def test_a_cards_number_after_a_lines_is_no_dump(masker):
    assert "4532 0151 1283 0366" not in masker.mask("0001: 4532 0151 1283 0366\n0002: 4532 0151 1283 0366\n")


def test_bytes_that_a_program_prints_in_a_line_are_read(masker):
    masked = masker.mask(f"<Buffer {HOST.encode().hex(' ')}>")
    assert bytes.fromhex(masked.removeprefix("<Buffer ").rstrip(">")).decode() == masker.mask(HOST)
