import random
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from doublure.base.errors import KeyAccessError, StoreError
from doublure.store import Store, sqlite
from tests.support.stores import contents, run_sql, swap_rows

ROWS = {
    ("atoms", "", "pg-main"): b"tarvel",
    ("atoms", "", "norvik"): b"quenby",
    ("atoms", "talk", "norvik"): b"belkar",
    ("history", "", "norvik"): b"a block",
}


@pytest.fixture
def state(tmp_path):
    with Store.open(tmp_path / "state") as store:
        for place, value in ROWS.items():
            store.put(*place, value)
    return tmp_path / "state"


def read_whole(state):
    with Store.open(state) as store:
        scanned = [[value for _, value in store.scan(*place[:2])] for place in ROWS]
        return store.seed(""), {place: store.get(*place) for place in ROWS}, scanned


def sequences(state):
    return [sequence for (sequence,) in run_sql(state, "SELECT sequence FROM records ORDER BY 1")]


@pytest.mark.parametrize("other", [1, 2, 3], ids=["key", "scope", "collection"])
@pytest.mark.parametrize("columns", ["sealed", "tag", "tag, sealed", "scope, tag, sealed"])
def test_swapped_rows_are_damage(state, columns, other):
    swap_rows(state, sequences(state)[0], sequences(state)[other], columns)
    with pytest.raises(StoreError, match="damaged"):
        read_whole(state)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM records WHERE sequence = (SELECT min(sequence) FROM records)",
        "DELETE FROM scopes WHERE id = (SELECT min(id) FROM scopes)",
        "DELETE FROM header",
        "UPDATE records SET sealed = 'text'",
        "UPDATE records SET tag = sequence",
        "UPDATE scopes SET tag = id",
        "DROP TABLE records",
    ],
)
def test_a_removed_row_is_damage_and_not_a_value_never_seen(state, statement):
    run_sql(state, statement)
    with pytest.raises(StoreError, match="damaged"), Store.open(state) as store:
        store.get("atoms", "", "pg-main")


def test_a_flipped_byte_never_gives_a_wrong_value(state):
    expected, file = read_whole(state), state / "store.sqlite"
    sound = file.read_bytes()
    draw, refused = random.Random(1), 0
    for offset in draw.sample([offset for offset, byte in enumerate(sound) if byte], 300):
        file.write_bytes(sound[:offset] + bytes([sound[offset] ^ 1 << draw.randrange(8)]) + sound[offset + 1 :])
        try:
            assert read_whole(state) == expected
        except (StoreError, KeyAccessError):
            refused += 1
    assert refused > 150


@pytest.mark.parametrize("content", [b"", b"not a database, " * 100])
def test_an_emptied_or_foreign_file_is_not_taken_for_a_new_project(state, content):
    (state / "store.sqlite").write_bytes(content)
    before = contents(state)
    with pytest.raises(StoreError, match="damaged"):
        Store.open(state)
    assert contents(state) == before


def test_a_newer_format_is_refused_unchanged(state):
    run_sql(state, "PRAGMA user_version = 2")
    before = contents(state)
    with pytest.raises(StoreError, match=r"format 2, newer .* upgrade"):
        Store.open(state)
    assert contents(state) == before


def test_a_newer_format_is_refused_unchanged_after_its_writer_crashed(state, tmp_path):
    with closing(sqlite3.connect(state / "store.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 2")
        crashed = shutil.copytree(state, tmp_path / "crashed")
    before = contents(crashed)
    with pytest.raises(StoreError, match="newer"):
        Store.open(crashed)
    assert all(contents(crashed)[name] == before[name] for name in ("store.sqlite", "store.sqlite-wal"))


def test_a_store_upgraded_under_a_running_process_is_refused(state):
    with Store.open(state) as store:
        run_sql(state, "PRAGMA user_version = 2")
        with pytest.raises(StoreError, match="newer"):
            store.put("atoms", "", "a", b"1")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda key: key.write_text("0" * 64), "wrong key"),
        (lambda key: key.write_bytes(b"\xff" * 32), "damaged"),
        (lambda key: key.write_text(""), "damaged"),
        (lambda key: key.unlink(), "missing"),
        (lambda key: key.chmod(0o640), "chmod 600"),
    ],
)
def test_a_bad_key_is_named_and_never_replaced(state, spoil, message):
    expected, key = read_whole(state), state / "store.key"
    sound = key.read_bytes()
    spoil(key)
    before = contents(state)
    with pytest.raises(KeyAccessError, match=message):
        Store.open(state)
    assert contents(state) == before
    key.write_bytes(sound)
    key.chmod(0o600)
    assert read_whole(state) == expected


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", tmp_path / "file" / "state"):
        with pytest.raises(StoreError, match=r"is a file|Not a directory"):
            Store.open(folder)


@contextmanager
def no_more_pages(store):
    store.database.sql.execute("PRAGMA max_page_count = 1")
    yield
    store.database.sql.execute("PRAGMA max_page_count = 1000000")


@contextmanager
def no_larger_files(_store):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("full_disk", [no_more_pages, no_larger_files])
def test_a_full_disk_is_named_and_the_store_recovers(state, full_disk):
    with Store.open(state) as store:
        with full_disk(store), pytest.raises(StoreError, match="disk is full"):
            store.put_many("atoms", "", [("small", b"1"), ("large", bytes(2 << 20))])
        assert store.get("atoms", "", "small") is None
        store.put("atoms", "", "large", bytes(2 << 20))
        assert len(list(store.scan("atoms", ""))) == 3


def test_a_transaction_that_met_a_failure_cannot_commit_its_other_half(state):
    with Store.open(state) as store:
        with no_more_pages(store), pytest.raises(StoreError, match="disk is full"), store.transaction():
            store.put("atoms", "", "first half", b"1")
            with pytest.raises(StoreError):
                store.put("atoms", "", "second half", bytes(1 << 20))
        assert store.get("atoms", "", "first half") is None


def test_a_writer_that_never_finishes_is_named_and_the_store_recovers(state, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    with Store.open(state) as stuck, Store.open(state) as store:
        with stuck.transaction(), pytest.raises(StoreError, match="locked by another process"):
            store.put("atoms", "", "a", b"1")
        store.put("atoms", "", "a", b"1")
        assert stuck.get("atoms", "", "a") == b"1"


def test_nothing_is_called_durable_while_the_folder_is_gone(state, tmp_path):
    with Store.open(state) as store:
        state.rename(tmp_path / "away")
        with pytest.raises(StoreError, match="cannot be reached"):
            store.put("atoms", "", "a", b"1")
        (tmp_path / "away").rename(state)
        store.put("atoms", "", "a", b"1")
        assert store.get("atoms", "", "a") == b"1"
