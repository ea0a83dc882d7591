"""A project whose tables are packed behaves as one that reads every entry."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from doublure.base.errors import StoreError
from doublure.engine import segments, stored_scope
from doublure.engine.scopes import PROJECT
from doublure.policy import Policy, parse_policy
from doublure.project.project import open_project
from doublure.store import Store
from doublure.surrogates import journal
from tests.support.engines import HOST, streamed

TEXTS = [
    f"{HOST} and 10.42.7.15, via 185.12.64.9",
    "mail odile.marchetti@wexlandy.fr, or odile@wexlandy.com, on +33 6 12 34 56 78",
    "password=tr0ub4dor&3 iban: FR76 3000 6000 0112 3456 7890 189",
    "name,city,address\nИгорь Зайцев,Lyon,12 rue des Lilas\nQuentin Barlowe,Nantes,4 Mill Road",
    "echo ZGIud2V4bGFuZHkuZnIgaXMgZG93bg== | base64 -d; fd00:12::7 at 00:1b:63:84:45:e6",
    "the norvik ledger of Marchetti: wexlandy_backup, tr0ub4dor&3, 0612345678 and Зайцев",
    "ssh deploy@db-02.quorlane.de; curl https://api.quorlane.com/\ud83d",
]


@pytest.fixture
def packing(monkeypatch):
    monkeypatch.setattr(stored_scope, "ENTRIES_A_SEGMENT", 3)


def masked_in(folder, texts, policy=""):
    with open_project(folder, parse_policy(policy)) as project:
        return [project.engine.masker().mask(text) for text in texts]


def behaviour(folder, masked, policy=""):
    with open_project(folder, parse_policy(policy)) as project:
        masker = project.engine.masker()
        looks = [(masker.restore(text), streamed(masker, text)) for text in masked]
        return looks, list(map(masker.known, TEXTS)), set(project.engine.inventory()), list(map(masker.mask, TEXTS))


def pages_read_at_a_start(folder, monkeypatch):
    pages, read = set(), stored_scope.StoredScope._page
    with monkeypatch.context() as patch, open_project(folder, Policy()) as project:
        patch.setattr(stored_scope.StoredScope, "_page", lambda own, at: (pages.add(at), read(own, at))[1])
        type(project.engine.scopes)(project.store).get(PROJECT)
    return len(pages)


@pytest.mark.parametrize("policy", ["", "style: labels"])
def test_packing_and_restarting_after_every_text_changes_nothing(tmp_path, monkeypatch, policy):
    Store.open(tmp_path / "plain").close()
    shutil.copytree(tmp_path / "plain", tmp_path / "packed")
    masked = masked_in(tmp_path / "plain", TEXTS, policy)
    expected = behaviour(tmp_path / "plain", masked, policy)
    monkeypatch.setattr(stored_scope, "ENTRIES_A_SEGMENT", 1)
    assert [masked_in(tmp_path / "packed", [text], policy)[0] for text in TEXTS] == masked
    assert behaviour(tmp_path / "packed", masked, policy) == expected
    assert pages_read_at_a_start(tmp_path / "packed", monkeypatch) == 1


def test_a_store_with_no_packs_gains_them_even_if_that_is_cut_short(tmp_path, monkeypatch):
    masked = masked_in(tmp_path, TEXTS)
    expected, add, added = behaviour(tmp_path, masked), segments.add, []
    assert pages_read_at_a_start(tmp_path, monkeypatch) >= len(TEXTS) - 1

    def die_at_the_second(*arguments):
        add(*arguments)
        added.append(arguments)
        if len(added) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(stored_scope, "ENTRIES_A_SEGMENT", 3)
    monkeypatch.setattr(stored_scope, "_PAGES_A_READ", 1)
    monkeypatch.setattr(segments, "add", die_at_the_second)
    with pytest.raises(KeyboardInterrupt):
        open_project(tmp_path, Policy())
    assert behaviour(tmp_path, masked) == expected
    assert pages_read_at_a_start(tmp_path, monkeypatch) <= 2


def test_packs_that_other_code_made_are_made_again(tmp_path, monkeypatch, packing):
    masked = masked_in(tmp_path, TEXTS)
    expected = behaviour(tmp_path, masked)
    with Store.open(tmp_path) as store:
        store.put("packed mappings", PROJECT, "1000", b"in a layout that this code cannot read")
    monkeypatch.setattr(segments, "_code", lambda: b"a later release")
    assert behaviour(tmp_path, masked) == behaviour(tmp_path, masked) == expected


def test_processes_and_threads_that_pack_side_by_side_lose_nothing(tmp_path, packing):
    hosts = [f"db.wexlandy{one}{other}.fr 185.{ord(one)}.{ord(other)}.9" for one in "bcdfgh" for other in "bcdfgh"]
    with open_project(tmp_path, Policy()) as one, open_project(tmp_path, Policy()) as other:

        def round_trip(number):
            masker = (one, other)[number % 5 == 0].engine.masker()
            masked = masker.mask(hosts[number])
            assert masker.restore(masked) == hosts[number]
            return masked

        with ThreadPoolExecutor(4) as pool:
            masked = list(pool.map(round_trip, range(len(hosts))))
    with open_project(tmp_path, Policy()) as project:
        assert list(map(project.engine.masker().restore, masked)) == hosts
        assert list(map(project.engine.masker().mask, hosts)) == masked


def test_a_forgotten_conversation_leaves_no_pack(tmp_path, packing):
    with open_project(tmp_path, Policy()) as project:
        project.engine.masker("run", isolated=True).mask(HOST)
        assert project.store.scopes("packed mappings") == ["run"]
        project.engine.forget("run")
        with project.store.snapshot():
            assert b"run" not in {scope.name for scope in project.store.database.all_scopes()}


def test_entries_of_a_newer_release_are_refused_by_name(tmp_path):
    with Store.open(tmp_path) as store:
        store.put("mappings", PROJECT, "0", journal.encode([journal.Entry("of the future", "", "", "", "")]))
    with pytest.raises(StoreError, match="upgrade Doublure"):
        open_project(tmp_path, Policy())
