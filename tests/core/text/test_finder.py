from doublure.text.finder import Finder


def test_long_patterns_that_open_alike_are_told_apart_across_windows():
    finder, opening = Finder(), b"abcdefghij" * 30
    for ending in (b"", b"1", b"2" * 300_000):
        finder.add(opening + ending, len(ending))
    haystack = b" " * 249_990 + opening + b"2" * 300_000 + b" " + opening[:-1]
    assert sorted(finder.find(haystack)) == [(249_990, 250_290, 0), (249_990, 550_290, 300_000)]
