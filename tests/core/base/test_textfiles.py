import pytest

from doublure.base.errors import InputError
from doublure.base.textfiles import decode

TEXT = "host: kestrel\r\nowner: Åsa Sjögren\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_reads_the_same_and_is_written_back_as_it_was_saved(encoding):
    source = decode(TEXT.encode(encoding), "notes.txt")
    assert source.text == TEXT
    assert source.encode(TEXT) == TEXT.encode(encoding)


@pytest.mark.parametrize("data", [b"Dear Oakmere,", b"\x1b[31mOakmere\x1b[0m", b""])
def test_what_is_restored_into_plain_ascii_is_written_in_utf_8(data):
    assert decode(data, "reply.txt").encode("Sjögren") == "Sjögren".encode()


def test_a_binary_file_is_refused_by_name():
    with pytest.raises(InputError, match=r"logo\.png is binary"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0" * 4, "logo.png")
