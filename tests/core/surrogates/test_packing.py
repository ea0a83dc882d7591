"""A packed table or finder answers as a plain one does."""

from random import Random

import pytest

from doublure.surrogates.journal import Entry
from doublure.surrogates.packing.tables import Table, TableFinder
from doublure.text.finder import Finder


def pack(table):
    packed = table.pack()
    table.take([packed])
    return packed


@pytest.mark.parametrize("seed", range(5))
def test_a_finder_finds_the_same_and_never_lets_a_stream_go_too_soon(seed):
    draw = Random(seed)

    def text(length):
        return bytes(draw.choices(b"ab\0\xff"[: 2 + seed % 3], k=length))

    plain, packed, packs = Finder(), TableFinder(int, streams=True), []
    for number in range(400):
        pattern = text(draw.choice([1 + seed, 5, 7, 8, 9, 15, 16, 17, 40]))
        plain.add(pattern, number)
        packed.add(pattern, number)
        if number % 90 == 89:
            packs.append(pack(packed))
    loaded = TableFinder(int, streams=True)
    loaded.take([*packs, packed.pack()])
    patterns = list(plain.payloads)
    for size in (0, 1, 2, 900):
        haystack = b"".join(draw.choice(patterns) + text(draw.randrange(3)) for _ in range(size))[: 20 * size]
        assert sorted(packed.find(haystack)) == sorted(loaded.find(haystack)) == sorted(plain.find(haystack))
    assert all(loaded.continues(pattern[:end]) for pattern in patterns for end in range(len(pattern)))
    assert not any(loaded.continues(pattern[:cut] + b"z" * cut) for pattern in patterns for cut in (3, 8))


def test_a_table_gives_the_last_value_with_its_type():
    table, expected = Table(tuple[str, str], Entry), {}
    for turn in range(3):
        for number in range(turn * 100, 400):
            key = ("host", f"\ud83d{number}" if number % 97 == 0 else f"é\0{number}")
            table[key] = expected[key] = Entry("word", str(turn), "", "\ud83d" * (number == 5), key[1])
        pack(table)
    assert not table.recent and dict(table) == expected
    assert table["host", "é\0" + "399"].kind == "2"
    assert ("host", "absent") not in table and table.get(("hosté", "1")) is None


def test_keys_with_one_hash_are_told_apart():
    table = Table(bytes, int)
    for number, key in enumerate([b"plumless", b"buckeroo"]):
        assert key not in table
        table[key] = number
        pack(table)
    assert dict(table) == {b"plumless": 0, b"buckeroo": 1}


def test_a_key_that_was_read_and_then_set_again_has_its_last_value_after_packing():
    table = Table(str, int)
    for value in range(3):
        table["again"] = table[f"once {value}"] = value
        pack(table)
        assert (table["again"], table["once 0"]) == (value, 0)
