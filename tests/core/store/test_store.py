import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from doublure.base.errors import StoreError
from doublure.project.counters import Counters
from doublure.store import Store


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "state") as opened:
        yield opened


def values(store, collection="atoms", scope="", after=0):
    return [value for _, value in store.scan(collection, scope, after)]


def test_rows_and_seeds_survive_reopening(store):
    store.put("atoms", "", "cut emoji \ud83d", b"one")
    store.put("atoms", "talk", "cut emoji \ud83d", b"")
    seeds = store.seed(""), store.seed("talk"), store.subkey("talk")
    store.close()
    with Store.open(store.state_dir) as again:
        assert again.get("atoms", "", "cut emoji \ud83d") == b"one"
        assert again.get("atoms", "talk", "cut emoji \ud83d") == b""
        assert again.get("atoms", "", "other") is None
        assert again.get("history", "", "cut emoji \ud83d") is None
        assert (again.seed(""), again.seed("talk"), again.subkey("talk")) == seeds
    assert len(set(seeds)) == 3


def test_two_projects_share_no_seed(store, tmp_path):
    with Store.open(tmp_path / "other") as other:
        assert other.seed("") != store.seed("")


def test_files_are_private_and_hold_nothing_in_clear(store):
    store.put("a-collection", "a-conversation", "pg-main-prod-01", b"tarvel-osmund")
    assert store.state_dir.stat().st_mode & 0o777 == 0o700
    for file in store.state_dir.iterdir():
        assert file.stat().st_mode & 0o777 == 0o600
        for clear in (b"a-collection", b"a-conversation", b"pg-main", b"tarvel", store.seed("a-conversation")):
            assert clear not in file.read_bytes()


def test_a_scan_is_in_write_order_and_resumes(store):
    store.put_many("atoms", "", ((str(number), b"%d" % number) for number in range(4500)))
    rows = list(store.scan("atoms", ""))
    assert [value for _, value in rows] == [b"%d" % number for number in range(4500)]
    store.put("atoms", "", "7", b"again")
    assert values(store, after=rows[-1][0]) == [b"again"]
    assert store.count("atoms", "") == 4500


def test_a_sequence_is_not_reused_after_its_scope_is_deleted(store):
    store.put("atoms", "talk", "a", b"1")
    ((last, _),) = store.scan("atoms", "talk")
    store.delete("atoms", "talk")
    assert store.scopes("atoms") == []
    store.put("atoms", "talk", "b", b"2")
    assert values(store, scope="talk", after=last) == [b"2"]


def test_deleting_one_row_leaves_the_rest(store):
    store.put_many("atoms", "", [("a", b"1"), ("b", b"2")])
    store.delete("atoms", "", "a")
    store.delete("atoms", "", "never written")
    store.delete("atoms", "no such scope")
    assert values(store) == [b"2"]


def test_only_idle_scopes_of_the_collection_expire(store):
    for collection, scope in (("history", "old"), ("history", "busy"), ("atoms", "old")):
        store.put(collection, scope, "k", b"v")
    moment = time.time()
    store.put("history", "busy", "later", b"v")
    assert store.expire("history", moment) == 1
    assert (store.scopes("history"), store.scopes("atoms")) == (["busy"], ["old"])


def test_the_outermost_transaction_decides(store):
    with pytest.raises(KeyError), store.transaction():
        with store.transaction():
            store.put("atoms", "", "a", b"1")
        assert values(store) == [b"1"]
        raise KeyError
    assert (store.get("atoms", "", "a"), store.scopes("atoms")) == (None, [])
    store.put("atoms", "", "b", b"2")
    assert values(store) == [b"2"]


def test_another_handle_sees_a_change_once_it_is_committed(store):
    with Store.open(store.state_dir) as other:
        before = other.revision("answers", "")
        with store.transaction():
            store.put("answers", "", "1", b"open")
            assert other.get("answers", "", "1") is None
        assert other.get("answers", "", "1") == b"open"
        assert other.revision("answers", "") != before


def test_threads_lose_no_count(store):
    counters = Counters(store)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(counters.add, [{"requests": 1, "masked:ip": 2, "exposed": 0}] * 200))
    assert counters.totals() == {"requests": 200, "masked:ip": 400}
    assert sum(counters.requests_by_hour()) == 200


COUNT = """
import pathlib, sys
from doublure.store import Store
store = Store.open(pathlib.Path(sys.argv[1]))
print(store.seed("").hex(), flush=True)
for _ in range(int(sys.argv[2])):
    with store.transaction():
        total = int(store.get("count", "", "total") or 0) + 1
        store.put_many("count", "", [("total", b"%d" % total), (str(total), b"row")])
    print(total, flush=True)
"""


def counting(folder, times):
    return subprocess.Popen([sys.executable, "-c", COUNT, folder, str(times)], stdout=subprocess.PIPE, text=True)


def test_processes_that_start_together_make_one_store_and_lose_no_write(tmp_path):
    workers = [counting(tmp_path / "state", 30) for _ in range(3)]
    outputs = [worker.communicate()[0].split() for worker in workers]
    assert len({output[0] for output in outputs}) == 1
    assert sorted(int(total) for output in outputs for total in output[1:]) == list(range(1, 91))


def test_a_killed_process_loses_nothing_that_it_committed(tmp_path):
    for lines in (3, 11, 24):
        worker = counting(tmp_path, 10**6)
        for _ in range(lines):
            worker.stdout.readline()
        reported = int(worker.stdout.readline())
        worker.kill()
        worker.communicate()
        with Store.open(tmp_path) as store:
            total = int(store.get("count", "", "total"))
            assert total >= reported
            assert len(values(store, "count")) == total + 1


def test_a_closed_store_says_so(store):
    store.close()
    with pytest.raises(StoreError, match="closed"):
        store.get("atoms", "", "a")
