"""`doublure keys`, `backup`, `restore-backup`, `destroy` and `log`, on a folder."""

import json
import os
from functools import partial

import pytest

from doublure.policy import Policy
from doublure.project.project import open_project
from tests.support.commands import doublure
from tests.support.stores import contents, run_sql

TEXT = "pg-main-prod-01.par.norvik.internal at 10.42.7.15, DB_PASSWORD=Tr0ub4dor-horse"


def masked(state, text=TEXT):
    with open_project(state, Policy()) as project:
        return project.engine.masker().mask(text)


@pytest.fixture
def state(tmp_path):
    masked(tmp_path / "state")
    return tmp_path / "state"


@pytest.fixture
def run(state):
    return partial(doublure, state)


def events(state):
    return [json.loads(line)["event"] for line in doublure(state, "log", "show", "--json").stdout.splitlines()]


def test_rotation_changes_no_surrogate_and_is_logged(run, state):
    before = masked(state)
    run("keys", "rotate")
    run("keys", "rotate", "--data-key")
    assert json.loads(run("keys", "status", "--json").stdout)["version"] == 3
    assert masked(state) == before
    assert events(state) == ["key-rotated", "key-rotated", "data-key-replaced"]
    assert len(run("log", "show", "--event", "key-rotated", "--after", 1).stdout.splitlines()) == 1


def test_a_backup_restores_into_another_folder_given_its_key(run, state, tmp_path):
    copy, new = run("backup").stdout_bytes, tmp_path / "new"
    assert "--from-key" in doublure(new, "restore-backup", "-", input=copy, exit_code=2).stderr
    doublure(new, "restore-backup", "-", "--from-key", state / "store.key", input=copy)
    assert masked(new, f"{TEXT} and new.norvik.fr") == masked(state, f"{TEXT} and new.norvik.fr")
    assert events(new) == ["backup", "backup-restored", "log-reanchored"]
    assert "intact" in doublure(new, "log", "verify").stdout


def test_a_backup_replaces_a_store_only_when_told_to(run, state, tmp_path):
    before, file = masked(state), tmp_path / "project.backup"
    for _ in range(2):
        run("backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    run("keys", "rotate")
    (state / "store.sqlite").write_bytes(b"ruined")
    assert "--replace" in run("restore-backup", file, exit_code=2).stderr
    run("restore-backup", file, "--replace")
    assert masked(state) == before
    assert "previous_anchor=3:" in run("log", "show", "--event", "log-reanchored").stdout


def test_a_backup_overwrites_nothing_but_a_backup(run, state, tmp_path):
    key = (state / "store.key").read_bytes()
    assert "left alone" in run("backup", state / "store.key", exit_code=2).stderr
    assert "no folder" in run("backup", tmp_path / "absent" / "copy", exit_code=2).stderr
    assert "not a Doublure backup" in run("restore-backup", state / "store.key", "--replace", exit_code=2).stderr
    assert (state / "store.key").read_bytes() == key


def test_destroy_needs_the_name_and_leaves_no_backup_readable(run, state):
    copy, before = run("backup").stdout_bytes, contents(state)
    for arguments, typed in (([], "yes\n"), ([], ""), (["--confirm", "other"], "")):
        assert "nothing was erased" in run("destroy", *arguments, input=typed, exit_code=2).stderr
    assert contents(state) == before
    run("destroy", input="state\n")
    assert contents(state) == {}
    masked(state)
    assert "wrong key" in run("restore-backup", "-", "--replace", input=copy, exit_code=3).stderr


def test_destroy_erases_nothing_when_it_would_leave_the_stores_own_key(run, state):
    in_vault = {"DOUBLURE_VAULT_ADDR": "https://127.0.0.1:1", "DOUBLURE_VAULT_KEY": "other", "VAULT_TOKEN": "none"}
    assert "in a key file" in run("destroy", "--confirm", "other", env=in_vault, exit_code=2).stderr
    run_sql(state, "UPDATE header SET wrapped_key = 'vault:v1:AAAA'")
    assert "in Vault" in run("destroy", "--confirm", "state", exit_code=2).stderr
    assert {"store.sqlite", "store.key"} <= set(contents(state))


def test_destroy_does_not_claim_to_have_deleted_a_key_that_it_did_not_find(run, state, tmp_path):
    (state / "store.key").rename(tmp_path / "store.key")
    assert "found no key" in run("destroy", "--confirm", "state").stdout
    assert contents(state) == {}


def test_a_backup_does_not_replace_a_pipe(run, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert "left alone" in run("backup", pipe, exit_code=2).stderr
    assert pipe.is_fifo()


def test_verify_exits_1_and_names_the_entry(run, state):
    run("keys", "rotate", "--data-key")
    assert json.loads(run("log", "verify", "--json").stdout)["unanchored"] == 0
    with open_project(state, Policy()) as project:
        first, _ = next(project.store.scan("log", ""))
    run_sql(state, f"DELETE FROM records WHERE sequence = {first}")
    assert "entry 1 was removed" in run("log", "verify", exit_code=1).stdout
    run("log", "reanchor", "--reason", "it mends no break")
    run("log", "verify", exit_code=1)


@pytest.mark.parametrize(
    "command",
    ["keys status", "keys rotate", "backup", "destroy", "log verify", "report", "egress", "answer -i", "show"],
)
def test_a_folder_with_no_project_is_named_and_not_made(tmp_path, command):
    assert "no project in" in doublure(tmp_path / "mistyped", *command.split(), exit_code=2).stderr
    assert not (tmp_path / "mistyped").exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ADDR": "vault.example"}, "must be a URL"),
        ({}, "DOUBLURE_VAULT_KEY"),
        ({"KEY": "k", "TRANSIT_MOUNT": "../sys"}, "only letters"),
        ({"KEY": "k", "ROLE": "doublure-session"}, "--vault-token-file"),
    ],
)
def test_a_mistake_in_the_vault_settings_is_named(run, settings, message):
    env = {f"DOUBLURE_VAULT_{name}": value for name, value in ({"ADDR": "https://127.0.0.1:1"} | settings).items()}
    assert message in run("keys", "status", env=env, exit_code=2).stderr
