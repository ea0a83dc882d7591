import io
import json
import time

import pytest

from doublure.base.errors import InputError
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure.project.served import served_policy
from doublure.store.rekey import key_status
from doublure_proxy.control import Upkeep, parse_interval, upkeep
from tests.support.proxy import wait_until


@pytest.fixture
def project(tmp_path):
    with open_project(tmp_path, Policy()) as project:
        yield project


def test_a_running_proxy_anchors_and_streams_its_log(project, monkeypatch):
    monkeypatch.setattr(upkeep, "ROUND_SECONDS", 0.02)
    collector = io.StringIO()
    with Upkeep(project, stream=collector):
        project.log.record("restore", "agent")
        wait_until(lambda: project.log.verify().anchored and collector.getvalue())
    assert json.loads(collector.getvalue())["event"] == "restore"


def test_the_key_is_rotated_when_it_is_due_however_often_the_proxy_restarts(project, monkeypatch):
    start, versions = time.time(), []
    for days in (29, 31, 32, 62):
        monkeypatch.setattr(time, "time", lambda days=days: start + days * 86400)
        Upkeep(project, parse_interval("30d")).round()
        versions.append(key_status(project.store).version)
    assert versions == [1, 2, 2, 3]
    assert [entry.event for entry in project.log.entries()] == ["key-rotated"] * 2


def test_a_failing_chore_is_logged_once_and_stops_no_other(project, caplog):
    key, chores = project.store.state_dir / "store.key", Upkeep(project, rotate_every=1e-9)
    key.chmod(0o644)
    project.log.record("restore", "agent")
    chores.round()
    chores.round()
    assert [record.args[0] for record in caplog.records] == ["rotate the key"]
    assert project.log.verify().unanchored == 0
    key.chmod(0o600)
    chores.round()
    assert key_status(project.store).version == 2


def test_commands_learn_the_policy_in_force(project):
    policy = Policy(style="labels", classes={"ip": {"locked": True}}, rules=[{"class": "host", "zone": "corp.example"}])
    project.engine.set_policy(policy)
    Upkeep(project).round()
    assert served_policy(project.store) == policy


def test_intervals():
    assert [parse_interval(text) for text in ("90", "45m", "1h30m", "30d")] == [90, 2700, 5400, 2592000]
    for text in ("", "0", "0h", "-1h", "1.5h", "monthly", "9" * 400):
        with pytest.raises(InputError):
            parse_interval(text)
