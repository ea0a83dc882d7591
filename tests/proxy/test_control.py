"""Commands that reach a running proxy through its control socket."""

import json
import os
import pty
import socket

import pytest

from doublure.values.references import REFERENCE
from doublure_cli.control import VERBS
from tests.support.commands import doublure
from tests.support.control import controlled_proxy
from tests.support.proxy import Chat
from tests.support.standin import running_standin

HOST = "pg-main-prod-01.par.norvik.internal"


@pytest.fixture(scope="module")
def provider():
    with running_standin() as provider:
        yield provider


@pytest.fixture(scope="module")
def proxy(provider, tmp_path_factory):
    with controlled_proxy(tmp_path_factory.mktemp("control") / "state", provider.url) as proxy:
        Chat(proxy.url).say(f"Look at {HOST}")
        yield proxy
        assert "norvik" not in proxy.log


def sent(proxy, provider, text):
    Chat(proxy.url).say(text)
    return json.dumps(provider.requests[-1]["messages"])


def test_an_answer_is_logged_under_the_callers_name_and_applies_at_once(proxy, provider):
    assert "status.norvik.fr" not in sent(proxy, provider, "Is status.norvik.fr up?")
    assert b"status.norvik.fr" in proxy.control("questions")
    proxy.control("answer", "open", "status.norvik.fr", caller="oidc:olaf")
    assert "status.norvik.fr" in sent(proxy, provider, "And status.norvik.fr now?")
    assert json.loads(proxy.control("log", "show", "--event", "answer", "--json"))["actor"] == "oidc:olaf"


def test_a_false_secret_is_overruled_with_its_value_on_the_callers_input(proxy, provider):
    reference = REFERENCE.search(sent(proxy, provider, "DB_PASSWORD=Tr0ub4dor-horse"))[0]
    proxy.control("overrule", reference, input=b"Tr0ub4dor-horse\n", caller="oidc:olaf")
    assert "Tr0ub4dor-horse" in sent(proxy, provider, "Again: DB_PASSWORD=Tr0ub4dor-horse")
    assert json.loads(proxy.control("log", "show", "--event", "overrule", "--json"))["actor"] == "oidc:olaf"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["explain", HOST], b"class host"),
        (["show"], b"provider"),
        (["egress"], b"no destination"),
        (["learn", "--class", "organisation", "-"], b"1 new"),
        (["log", "verify"], b"intact"),
        (["report", "--format", "html"], b"<svg"),
        (["keys", "rotate", "--data-key"], b"VERSION"),
        (["destroy", "--help"], b"Usage: kubectl doublure destroy"),
    ],
)
def test_each_command_runs_on_the_callers_streams(proxy, command, expected):
    assert expected in proxy.control(*command, input=b"Halvorsen Maritime\n")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["mask"], ", ".join(VERBS)),
        (["questions", "--caller", "someone-else"], "No such option"),
        (["--caller", "someone-else", "questions"], "--caller once"),
        (["learn", "--dry-run", "-", "{state}/store.key"], "takes no path"),
        (["backup", "{state}/copy"], "takes no path"),
        (["report", "-o{state}/copy"], "takes no path"),
        (["keys", "status", "--state-dir={state}/copy"], "takes no path"),
        (["answer", "open", "--class", "secret"], "never be opened"),
    ],
)
def test_other_commands_paths_and_a_second_caller_are_refused(proxy, command, message):
    arguments = [argument.format(state=proxy.state_dir) for argument in command]
    assert message in proxy.control(*arguments, exit_code=2).decode()
    assert not (proxy.state_dir / "copy").exists()


def test_a_review_waiting_at_a_terminal_holds_up_no_one_and_gets_no_other_output(proxy):
    terminal, side = pty.openpty()
    review = proxy.begin("answer", "--interactive", stdin=side, stdout=side, stderr=side)
    os.close(side)
    shown = b""
    while b"(Enter skips)" not in shown:
        shown += os.read(terminal, 4096)
    assert b"VERSION" in proxy.control("keys", "status")
    os.write(terminal, b"q\n")
    while b"Answers given" not in shown:
        shown += os.read(terminal, 4096)
    os.close(terminal)
    assert review.wait(60) == 0 and HOST.encode() in shown and b"VERSION" not in shown


def test_a_caller_that_goes_away_or_talks_nonsense_leaves_nothing_behind(proxy):
    following = proxy.begin("log", "show", "--follow")
    assert following.stdout.readline()
    following.kill()
    # The pipes end only when the proxy has let go of them too.
    following.communicate(timeout=60)
    for nonsense in (b"", b"\0not json\n", b'\0["a caller with no streams", "questions"]\n'):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(proxy.socket))
            connection.sendall(nonsense)
            connection.shutdown(socket.SHUT_WR)
            assert connection.recv(1) == b""
    assert b"VERSION" in proxy.control("keys", "status")


def test_only_the_proxys_own_user_can_connect(proxy):
    assert proxy.socket.stat().st_mode & 0o777 == 0o600


def test_a_proxy_that_is_not_there_is_named(tmp_path):
    env = {"DOUBLURE_CONTROL_SOCKET": "absent.sock"}
    assert "does not answer" in doublure(tmp_path, "control", "--caller", "a", "questions", env=env, exit_code=3).stderr


def test_a_live_project_is_backed_up_restored_and_destroyed(provider, tmp_path):
    with controlled_proxy(tmp_path / "state", provider.url) as proxy:
        before = sent(proxy, provider, HOST)
        copy = proxy.control("backup")
        sent(proxy, provider, "later.norvik.fr")

        proxy.control("restore-backup", "-", "--replace", input=copy)
        proxy.start_again()
        assert sent(proxy, provider, HOST) == before
        assert b"later" not in proxy.control("questions")

        proxy.control("destroy", "--confirm", "state")
        proxy.start_again()
        assert sent(proxy, provider, HOST) != before
