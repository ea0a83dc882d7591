import io

import pytest

from doublure.base.errors import DoublureError, InputError, KeyAccessError, StoreError
from doublure.keys import KeyFile
from doublure.store import Store
from doublure.store.backup import Backup, write_backup
from doublure.store.erase import erase
from doublure.store.rekey import replace_data_key, rotate_wrapping_key
from tests.support.stores import contents, run_sql


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "source") as opened:
        opened.put("atoms", "", "norvik", b"quenby")
        yield opened


def copy_of(store, output=None):
    output = output or io.BytesIO()
    write_backup(store, output)
    return output.getvalue()


def restore(copy, source, folder, replace=False):
    Backup(io.BytesIO(copy)).restore(folder, source.keys, KeyFile(folder / "store.key"), replace=replace)


def test_a_copy_restored_elsewhere_has_the_same_rows_under_keys_of_its_own(store, tmp_path):
    store.put_many("history", "talk", ((str(number), bytes(400_000)) for number in range(7)))
    restore(copy_of(store), store, tmp_path / "new")
    assert sorted(contents(tmp_path / "new")) == ["store.key", "store.sqlite"]
    with Store.open(tmp_path / "new") as new:
        assert new.seed("talk") == store.seed("talk")
        assert new.get("atoms", "", "norvik") == b"quenby"
        assert list(new.scan("history", "talk")) == list(store.scan("history", "talk"))
        assert new.database.cipher.data_key != store.database.cipher.data_key


def test_a_copy_is_of_one_moment_and_holds_up_no_writer(store, tmp_path):
    class Busy(io.BytesIO):
        def write(self, data):
            store.put("atoms", "", f"during {self.tell()}", b"late")
            return super().write(data)

    restore(copy_of(store, Busy()), store, tmp_path / "new")
    with Store.open(tmp_path / "new") as new:
        assert [value for _, value in new.scan("atoms", "")] == [b"quenby"]
    assert store.count("atoms", "") > 1


def test_a_copy_shows_not_even_the_sealed_rows(store):
    copy = copy_of(store)
    assert not any(cell in copy for cell in run_sql(store.state_dir, "SELECT tag, sealed FROM records")[0])


def test_a_copy_outlives_new_keys_but_not_the_project(store, tmp_path):
    copy = copy_of(store)
    rotate_wrapping_key(store)
    replace_data_key(store)
    restore(copy, store, tmp_path / "new")
    erase(store.state_dir, store.keys)
    assert contents(store.state_dir) == {}
    with pytest.raises(KeyAccessError, match="missing"):
        restore(copy, store, tmp_path / "later")


def test_a_spoilt_copy_is_refused_and_the_store_that_is_there_stays(store, tmp_path):
    copy, target = copy_of(store), tmp_path / "target"
    Store.open(target).close()
    before = contents(target)
    cut = [copy[:end] for end in (*range(0, len(copy), 41), len(copy) - 35, len(copy) - 1)]
    flipped = [copy[:at] + bytes([copy[at] ^ 1]) + copy[at + 1 :] for at in range(0, len(copy), 23)]
    for spoilt in (*cut, *flipped):
        with pytest.raises(DoublureError):
            restore(spoilt, store, target, replace=True)
    assert contents(target) == before


@pytest.mark.parametrize(("old", "new"), [(b"backup 1", b"backup 2"), (b'Format":1', b'Format":2')])
def test_a_newer_copy_is_refused(store, old, new):
    with pytest.raises(InputError, match="newer"):
        Backup(io.BytesIO(copy_of(store).replace(old, new)))


def test_a_damaged_store_is_not_copied_and_can_be_replaced(store):
    copy = copy_of(store)
    run_sql(store.state_dir, "UPDATE records SET sealed = zeroblob(40)")
    with pytest.raises(StoreError, match="damaged"):
        copy_of(store)
    with pytest.raises(InputError, match="--replace"):
        restore(copy, store, store.state_dir)
    restore(copy, store, store.state_dir, replace=True)
    with Store.open(store.state_dir) as mended:
        assert mended.get("atoms", "", "norvik") == b"quenby"


def test_a_process_whose_store_was_replaced_refuses_to_go_on_and_harms_nothing(store):
    restore(copy_of(store), store, store.state_dir, replace=True)
    with Store.open(store.state_dir) as restored:
        restored.put("atoms", "", "after", b"kept")
        for _ in range(2):
            with pytest.raises(StoreError, match="restart"):
                store.put("atoms", "", "stale", b"1")
        store.close()
    with Store.open(store.state_dir) as again:
        assert [value for _, value in again.scan("atoms", "")] == [b"quenby", b"kept"]
