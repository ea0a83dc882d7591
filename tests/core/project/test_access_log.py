import io
import json
import shutil
from datetime import timedelta

import pytest

from doublure.base.errors import StoreError
from doublure.project.accesslog import AccessLog
from doublure.project.accesslog import log as log_module
from doublure.project.accesslog.streaming import stream_new
from doublure.store import Store
from doublure.store.rekey import replace_data_key
from tests.support.stores import run_sql, swap_rows


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "state") as opened:
        yield opened


@pytest.fixture
def log(store):
    log = AccessLog(store)
    for number in range(1, 6):
        log.record("restore", "mara", surrogate=f"tarvel-{number}")
    log.anchor()
    return log


def rows(store):
    return [sequence for sequence, _ in store.scan("log", "")]


def problems(store):
    with Store.open(store.state_dir) as fresh:
        found = AccessLog(fresh).verify()
    assert found.intact == (not found.problems)
    return "; ".join(found.problems)


def test_entries_say_who_when_and_what_and_outlive_a_new_data_key(store, log):
    replace_data_key(store)
    log.record("hook-denial", "cut \ud83d", event="any name is a detail", count=2)
    last_two = list(log.entries(after=4))
    assert [(entry.number, entry.actor) for entry in last_two] == [(5, "mara"), (6, "cut ?")]
    assert last_two[0].details == {"surrogate": "tarvel-5"}
    assert last_two[0].time <= last_two[1].time
    found = log.verify()
    assert (found.intact, found.entries, found.anchored, found.unanchored) == (True, 6, 5, 1)


def test_an_entry_falls_with_its_transaction(store, log):
    with pytest.raises(KeyError), store.transaction():
        log.record("answer", "mara")
        raise KeyError
    assert (log.verify().entries, problems(store)) == (5, "")


def test_an_edited_entry_is_found(store, log):
    run_sql(store.state_dir, f"UPDATE records SET sealed = zeroblob(99) WHERE sequence = {rows(store)[1]}")
    assert problems(store) == "entry 2 was edited or reordered"


def test_an_entry_edited_through_the_store_is_found(store, log):
    store.put("log", "", "2", store.get("log", "", "2").replace(b"mara", b"olaf"))
    assert problems(store).startswith("entry 2 was edited")


@pytest.mark.parametrize("number", [1, 3, 5])
def test_a_removed_entry_is_found(store, log, number):
    run_sql(store.state_dir, f"DELETE FROM records WHERE sequence = {rows(store)[number - 1]}")
    assert f"entry {number} was removed" in problems(store)


def test_reordered_entries_are_found(store, log):
    swap_rows(store.state_dir, *rows(store)[1:3], "tag, sealed")
    assert problems(store) == "entry 2 was edited or reordered; entry 3 was edited or reordered"


def test_entries_reordered_through_the_store_are_found(store, log):
    store.put_many("log", "", [("2", store.get("log", "", "3")), ("3", store.get("log", "", "2"))])
    assert "entry 2 was reordered: entry 3 stands in its place" in problems(store)


@pytest.mark.parametrize(("written_since", "problem"), [(0, "ends at entry 5, and entry 6"), (3, "entry 6 is not")])
def test_a_store_put_back_is_found_and_stays_found_until_a_person_accepts_it(store, log, written_since, problem):
    file = store.state_dir / "store.sqlite"
    store.close()
    earlier = shutil.copy(file, store.state_dir.parent / "earlier")
    with Store.open(store.state_dir) as again:
        later = AccessLog(again)
        later.record("reveal", "olaf")
        later.close()
    shutil.copy(earlier, file)
    with Store.open(store.state_dir) as again:
        later = AccessLog(again)
        for _ in range(written_since):
            later.record("restore", "mara")
        later.close()
        assert problem in problems(store)
        later.reanchor("officer", "a volume snapshot was restored")
        assert problems(store) == ""
        assert list(later.entries())[-1].details["previous_anchor"].startswith("6:")


@pytest.mark.parametrize("spoil", [lambda anchor: anchor.unlink(), lambda anchor: anchor.write_bytes(b"\xff")])
def test_a_lost_anchor_is_found_and_not_written_over(store, log, spoil):
    spoil(store.state_dir / "log.anchor")
    log.record("restore", "mara")
    with pytest.raises(StoreError, match="no longer anchored"):
        log.anchor()
    assert "the anchor was" in problems(store)


@pytest.fixture
def a_year_on(monkeypatch):
    timestamp = log_module._timestamp
    monkeypatch.setattr(log_module, "_timestamp", lambda offset=timedelta(): timestamp(offset + timedelta(days=366)))


def test_old_entries_age_out_and_leave_a_checkpoint(store, log, a_year_on):
    fifth = list(log.entries())[-1]
    log.record("restore", "mara")
    assert (log.expire(400), log.expire(365), log.expire(365)) == (0, 5, 0)
    assert [entry.event for entry in log.entries()] == ["restore", "log-aged-out"]
    assert list(log.entries())[-1].details["checkpoint"] == f"5:{fifth.hash}"
    assert (log.verify().aged_out, store.count("log", ""), problems(store)) == (5, 2, "")
    store.delete("log", "", "6")
    assert problems(store) == "entry 6 was removed"


def test_ageing_does_not_clear_away_a_break(store, log, a_year_on):
    store.delete("log", "", "3")
    assert log.expire(365) == 2
    assert problems(store) == "entry 3 was removed"


def test_each_entry_is_streamed_once_whoever_wrote_it(store, log):
    collector = io.StringIO()
    stream_new(store, collector)
    with Store.open(store.state_dir) as other:
        AccessLog(other).record("backup", "olaf")
    stream_new(store, collector)
    streamed = [json.loads(line) for line in collector.getvalue().splitlines()]
    assert [(line["number"], line["hash"]) for line in streamed] == [(one.number, one.hash) for one in log.entries()]
