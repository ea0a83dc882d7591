"""Requests that run side by side: one's failure, or its slowness, is its own."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from doublure.base.errors import StoreError
from doublure.engine.scopes import PROJECT
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure.text.allowance import TooMuchWorkError
from doublure.text.finder import Finder
from tests.support.engines import HOST, left_in


@pytest.fixture
def project(tmp_path):
    with open_project(tmp_path, Policy()) as project:
        yield project


def elsewhere(work):
    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(work).result(20)
    finally:
        pool.shutdown(wait=False)


def issue_while(project, meanwhile, suffix="fr"):
    """Issue a domain, and run `meanwhile` before it is committed. Gives each plan's surrogate."""
    planned = []

    def plan(scopes, writing):
        with writing():
            planned.append(".".join(scopes[0].words.mask_domain("norvik", suffix)))
        if len(planned) == 1:
            elsewhere(meanwhile)

    project.engine.scopes.change([PROJECT], plan)
    return planned


def restored_afresh(project, text):
    with open_project(project.store.state_dir, Policy()) as again:
        return again.engine.masker().restore(text)


def test_a_request_that_passes_a_limit_while_it_writes_fails_alone(project):
    def excessive(scopes, writing):
        with writing():
            scopes[0].words.mask("wexlandy")
            raise TooMuchWorkError("is too much")

    def fail():
        with pytest.raises(TooMuchWorkError):
            project.engine.scopes.change([PROJECT], excessive)

    (surrogate,) = issue_while(project, fail)
    assert restored_afresh(project, surrogate) == "norvik.fr"


def test_a_request_is_planned_again_if_another_could_not_commit(project, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    def fail():
        with monkeypatch.context() as patch, pytest.raises(StoreError):
            patch.setattr(project.store, "put_many", full)
            project.engine.masker().mask(HOST)

    assert restored_afresh(project, issue_while(project, fail)[-1]) == "norvik.fr"


def test_a_plan_that_another_process_has_overtaken_is_made_again(project):
    theirs = []
    with open_project(project.store.state_dir, Policy()) as other:
        first, second = issue_while(project, lambda: theirs.append(other.engine.masker().mask("norvik.com")))
    assert theirs == [first]
    assert restored_afresh(project, f"{first} {second}") == "norvik.com norvik.fr"


def test_processes_that_write_at_once_never_share_a_surrogate(project):
    def mask_many(suffix):
        with open_project(project.store.state_dir, Policy()) as own:
            return [own.engine.masker().mask(f"db.wexlandy{letter}.{suffix}") for letter in "bcdfghjklm"]

    suffixes = ("fr", "com", "de")
    with ThreadPoolExecutor(3) as pool:
        masked = " ".join(text for texts in pool.map(mask_many, suffixes) for text in texts)
    real = " ".join(f"db.wexlandy{letter}.{suffix}" for suffix in suffixes for letter in "bcdfghjklm")
    assert restored_afresh(project, masked) == real


def test_no_text_is_searched_while_the_store_is_locked(project, monkeypatch):
    project.engine.masker().mask(HOST)
    find, searches = Finder.find, []

    def find_with_the_store_free(finder, haystack):
        searches.append(elsewhere(lambda: project.store.count("anything", "")))
        return find(finder, haystack)

    monkeypatch.setattr(Finder, "find", find_with_the_store_free)
    assert not left_in(project.engine.masker().mask("the norvik ledger is on db.wexlandy.fr"), "norvik", "wexlandy")
    assert searches


def test_what_a_table_took_in_only_in_part_is_never_used(project, monkeypatch):
    def out_of_memory(*_):
        raise MemoryError

    def plan(scopes, writing):
        with writing():
            return scopes[0].words.mask("norvik")

    with monkeypatch.context() as patch, suppress(MemoryError):
        patch.setattr(Finder, "add", out_of_memory)
        project.engine.scopes.change([PROJECT], plan)
    assert restored_afresh(project, project.engine.scopes.change([PROJECT], plan)) == "norvik"
