import pytest

from doublure.text.scanning import Scanner, Sieve


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (r"ssh [^\n]{0,120}-L", "ssh -f -N -L"),
        (r"ssh [^\n]{0,120}? -L", "ssh  -L"),
        (r"key=\w{20,40}\b", "key=" + "a" * 20),
        (r"a\{1,20}", "a{1,20}"),
        (r"a[{1,20}]b", "a2b"),
        (r"a[]{1,20}]b", "a0b"),
    ],
)
def test_a_sieve_never_holds_back_a_scanner_that_would_find_something(pattern, text):
    scanner = Scanner(pattern)
    assert scanner.first(text.encode())
    assert Sieve([Scanner("nothing"), scanner]).matching(text.encode()) == [1]


def test_a_sieve_holds_back_a_scanner_whose_repeat_is_too_short():
    assert Sieve([Scanner(r"key=\w{20,40}")]).matching(b"key=" + b"a" * 19) == []
