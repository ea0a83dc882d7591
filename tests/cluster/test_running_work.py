"""Work in a session stops when it is cancelled, and at no other time."""

import signal
import subprocess
import time

import pytest

from tests.support.cluster import ENVIRONMENT, STATE, eventually, kubectl
from tests.support.faults import wait_for_reason
from tests.support.holes import needs_the_lab
from tests.support.sessions import Team
from tests.support.sites import basic, git_server, running_site
from tests.support.terminal import terminal_running

FIRST_UID = 1000680000


@pytest.fixture(scope="module")
def own_team(release):
    """With a range of UIDs, as OpenShift gives each namespace."""
    team = Team("privileged")
    kubectl("annotate", "namespace", team.namespace, f"openshift.io/sa.scc.uid-range={FIRST_UID}/10000")
    team.policy("busy", {})
    return team


@pytest.fixture(scope="module")
def busy(own_team):
    made = own_team.session("busy", policy="busy")
    yield made
    made.delete()


def runs_a_tool(provider, command):
    provider.says([{"tool": "Bash", "input": {"command": command}}], [{"text": "Done: ${result}"}])


def processes(session):
    return session.sh("ps -eo args")


def test_a_session_takes_its_users_from_the_namespaces_range(busy):
    found = [busy.exec("id", "-u", container=name).stdout for name in ("agent", "proxy", "hook")]
    assert list(map(int, found)) == [FIRST_UID, FIRST_UID + 1, FIRST_UID + 2]
    assert "Inner" in busy.status["fences"]


def test_tmp_has_its_sticky_bit(busy):
    assert busy.exec("test", "-k", "/tmp", check=False).returncode == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_interrupting_run_stops_the_agent_and_all_that_it_started(busy, provider, how):
    runs_a_tool(provider, "setsid nohup sh -c 'trap \"\" TERM; sleep 701' > /dev/null 2>&1 & sleep 702")
    busy.sh("nohup sleep 703 > /dev/null 2>&1 &")
    command = ["kubectl-doublure", "run", "-n", busy.namespace, busy.name, "Go", "--", "--allowedTools", "Bash"]
    # A test run in the background ignores SIGINT, and its children would too.
    with subprocess.Popen(
        ["env", "--default-signal", *command, "--permission-mode", "bypassPermissions"], env=ENVIRONMENT
    ) as job:
        try:
            eventually(lambda: "\nsleep 702" in processes(busy))
        finally:
            job.send_signal(how)
    eventually(lambda: not any(word in processes(busy) for word in ("claude", "sleep 701", "sleep 702")), 30)
    busy.sh("pkill --full --exact 'sleep 703'")


def test_no_value_that_a_person_types_reaches_the_clusters_audit_log(busy, provider):
    needs_the_lab()
    busy.plugin("answer", "mask", "one.ysolde.corp")
    assert "surrogate" in busy.plugin("explain", "two.ysolde.corp").stdout
    echoed = busy.plugin("shell", "--", "sh", "-c", 'cat; echo "$0"', "it's\nthree.ysolde.corp $HOME", input="in ")
    busy.plugin("run", "Is four.ysolde.corp up?", "--", "--append-system-prompt", "five.ysolde.corp")
    busy.exec("true", "plain-exec.tessary.corp")

    log = STATE / "logs" / "audit.log"
    eventually(lambda: "plain-exec.tessary.corp" in log.read_text())
    assert "ysolde" not in log.read_text()
    assert echoed.stdout == "in it's\nthree.ysolde.corp $HOME\n"
    assert busy.sh("ls -A /tmp | grep -c doublure- || true") == "0\n"


def test_a_long_tool_call_is_not_idle_and_an_agent_at_its_prompt_is(busy, provider, tmp_path):
    runs_a_tool(provider, "for step in $(seq 25); do sleep 1; done; touch /workspace/finished")
    attach = ("kubectl", "doublure", "attach", busy.name, "-n", busy.namespace, "--", "--allowedTools", "Bash")
    with terminal_running(tmp_path, *attach) as terminal:
        terminal.wait_for("for shortcuts")
        terminal.enter("Count")
        eventually(lambda: "seq 25" in processes(busy), explain=lambda: terminal.screen)
    busy.patch(idleTimeout="8s")
    try:
        busy.wait_for(lambda: busy.status["phase"] == "Idle" and not busy.pod)
    finally:
        busy.patch(idleTimeout=None)
    assert busy.wait_until_ready().sh("ls /workspace; rm -f /workspace/finished") == "finished\n"


def test_a_new_secret_and_repository_take_effect_or_say_why_not_and_no_work_is_lost(busy, own_team, outside, tmp_path):
    with running_site(git_server(tmp_path, basic("bot:made-up"))) as git:
        url = outside.expose(git.url, "git.test")
        credential = {"type": "basic", "username": "bot", "secret": {"name": "git"}}
        site = {"host": "git.test", "port": int(url.rpartition(":")[2]), "class": "internal", "ca": outside.ca}
        busy.sh("git init -q; git remote add origin https://old.test/app.git")
        busy.sh("nohup sh -c 'until [ -e /tmp/enough ]; do sleep 1; done; touch finished' > /dev/null 2>&1 &")
        pod = busy.pod["metadata"]["uid"]
        busy.patch(repository={"url": f"{url}/team/app.git"})
        own_team.secret("git", {"token": "made-up"})
        own_team.policy("busy", {"egress": {"destinations": [site | {"credential": credential}]}})

        assert "Secret git" in wait_for_reason(busy, "PolicyApplied", "RestartPending")["message"]
        # Longer than the operator waits after a change of the spec.
        time.sleep(36)
        assert busy.pod["metadata"]["uid"] == pod
        busy.sh("touch /tmp/enough")
        wait_for_reason(busy, "PolicyApplied", "PolicyInForce")

        assert "refs/heads/main" in busy.wait_until_ready().sh(f"test -e finished; git ls-remote {url}/team/app.git")
        assert "git remote set-url" in wait_for_reason(busy, "UpToDate", "RepositoryDiffers")["message"]
