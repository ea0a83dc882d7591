import threading

import pytest

from doublure.base.errors import KeyAccessError, StoreError
from doublure.store import Store
from doublure.store.rekey import key_status, replace_data_key, rotate_wrapping_key
from tests.support.stores import contents, run_sql


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as opened:
        opened.put_many("atoms", "", ((str(number), b"%d" % number) for number in range(50)))
        opened.put("atoms", "talk", "a", b"1")
        yield opened


def everything(store):
    rows = [list(store.scan("atoms", scope)) for scope in store.scopes("atoms")]
    return store.seed(""), store.seed("talk"), rows, store.get("atoms", "", "7"), store.get("atoms", "", "absent")


@pytest.mark.parametrize("change", [rotate_wrapping_key, replace_data_key])
def test_a_new_key_changes_no_seed_and_no_row_for_any_process(store, change):
    with Store.open(store.state_dir) as running:
        before = everything(running)
        change(store)
        with Store.open(store.state_dir) as later:
            assert everything(store) == everything(running) == everything(later) == before


def test_after_rotation_the_old_key_file_opens_nothing(store):
    key = store.state_dir / "store.key"
    old = key.read_bytes()
    rotate_wrapping_key(store)
    assert key_status(store).version == 2
    key.write_bytes(old)
    with pytest.raises(KeyAccessError, match="wrong key"):
        Store.open(store.state_dir)


def test_nothing_made_with_the_old_data_key_stays_on_disk(store):
    query = "SELECT tag, sealed FROM records UNION SELECT tag, sealed FROM scopes"
    old = [cell for row in run_sql(store.state_dir, query) for cell in row]
    old.append(store.database.wrapped_key.encode())
    replace_data_key(store)
    on_disk = b"".join(contents(store.state_dir).values())
    assert [cell for cell in old if cell in on_disk] == []


@pytest.mark.parametrize("damage", ["UPDATE records SET sealed = zeroblob(40)", "DELETE FROM records"])
def test_damage_is_not_sealed_in_under_a_new_data_key(store, damage):
    run_sql(store.state_dir, f"{damage} WHERE sequence = (SELECT max(sequence) FROM records)")
    with pytest.raises(StoreError, match="damaged"):
        replace_data_key(store)
    assert store.get("atoms", "", "7") == b"7"


def test_keys_change_under_load_with_no_write_lost(store):
    stop, written = threading.Event(), []

    def write(handle):
        while not stop.wait(0.001):
            handle.put("load", "", str(len(written)), b"%d" % len(written))
            written.append(b"%d" % len(written))

    with Store.open(store.state_dir) as other:
        writer = threading.Thread(target=write, args=(other,))
        writer.start()
        while len(written) < 60 and writer.is_alive():
            rotate_wrapping_key(store)
            replace_data_key(store)
            stop.wait(0.01)
        stop.set()
        writer.join()
    assert len(written) >= 60
    assert [value for _, value in store.scan("load", "")] == written
