"""The access log names the person whose process made a connection, and the agent cannot put a word of its own there."""

import json
import os
import signal

import pytest

from doublure.serving.seats import Seat
from doublure_cli.kubectl.seats import asking_if_new
from doublure_proxy.seats import attribution
from tests.support.control import controlled_proxy
from tests.support.planted import HOST, leaks
from tests.support.proxy import wait_until
from tests.support.seats import INES, OLAF, Pod, logged
from tests.support.standin import running_standin

REFUSED = "curl -s http://undeclared.test/"


@pytest.fixture
def pod(tmp_path):
    pod = Pod(tmp_path)
    with running_standin() as pod.provider, pod.proxy(pod.provider.url) as pod.running, pod.container() as pod.first:
        for seat in (INES, OLAF):
            pod.roster.add(seat)
        yield pod


def asking(text):
    body = {
        "model": "claude-stand-in",
        "max_tokens": 9,
        "stream": True,
        "messages": [{"role": "user", "content": text}],
    }
    return f"curl -sf $ANTHROPIC_BASE_URL/v1/messages -d '{json.dumps(body)}'"


def whose_egress(pod, count):
    wait_until(lambda: sum(entry.details["count"] for entry in logged(pod.running, "egress")) == count)
    return {entry.details.get("person"): entry.details["count"] for entry in logged(pod.running, "egress")}


def test_each_persons_requests_and_connections_are_logged_under_their_name(pod):
    pod.sh(asking(f"Is {HOST} up?"), INES)
    pod.sh(f"env -i http_proxy=$http_proxy /usr/bin/{REFUSED}; true", INES)
    pod.sh(f"{asking(f'And {HOST}?')}; exec {REFUSED}", OLAF)

    assert [entry.actor for entry in logged(pod.running, "enter")] == [INES.person, OLAF.person]
    assert [entry.details["person"] for entry in logged(pod.running, "restore")] == [INES.person, OLAF.person]
    assert whose_egress(pod, 2) == {INES.person: 1, OLAF.person: 1}


def test_the_names_that_go_into_commits_are_masked_wherever_they_stand(pod):
    pod.sh(asking("did iduarte or duarte or brekke do it"), OLAF)
    assert leaks(pod.provider.sent, ["duarte", "brekke"]) == []


def test_a_mark_of_the_agents_own_making_names_nobody(pod):
    for mark in (HOST, "../../state/store.key", Seat("never.entered").mark):
        pod.sh(f"DOUBLURE_SEAT={mark} {REFUSED}")
    assert whose_egress(pod, 3).keys() == {None}


def test_a_connection_is_served_when_the_container_does_not_answer(pod, monkeypatch):
    monkeypatch.setattr(attribution, "_PATIENCE_SECONDS", 0.2)
    os.killpg(pod.first.pid, signal.SIGSTOP)
    assert "Doublure" in pod.sh(REFUSED, INES)
    monkeypatch.undo()
    os.killpg(pod.first.pid, signal.SIGCONT)
    pod.sh(REFUSED, OLAF)
    assert whose_egress(pod, 2) == {None: 1, OLAF.person: 1}


def test_the_control_command_seats_its_caller_once(tmp_path):
    pod, names = Pod(tmp_path), [f"--git-name={INES.git_name}", f"--git-email={INES.git_email}"]
    with controlled_proxy(tmp_path / "state", "http://127.0.0.1:9", "--pod-dir", pod.run) as proxy:
        assert pod.sh(asking_if_new(INES)) == "new\n"
        for _ in range(2):
            proxy.control("agent", *names, caller=INES.person)
        entries = proxy.control("log", "show", "--event=enter").decode()
    assert (pod.sh(asking_if_new(INES)), entries.count(INES.person)) == ("", 1)
