"""Colleagues in one session. test_team.py has them at work at once."""

import json

import pytest

from tests.support.cluster import run


@pytest.fixture(scope="module")
def session(workplace):
    """Its first person is the administrator."""
    workplace.session.kubectl("create", "rolebinding", "colleague", "--clusterrole=doublure-user", "--user=wiebke")
    assert workplace.session.wait_until_ready().plugin("shell", "--", "pwd").stdout
    return workplace.session


def test_a_colleague_copies_into_their_own_worktree_and_commits_under_their_own_name(session, tmp_path):
    (config := tmp_path / "gitconfig").write_text("[user]\nname = Wiebke Aalto\nemail = wiebke@tessary.fr\n")
    env = {"GIT_CONFIG_GLOBAL": str(config), "GIT_DIR": str(tmp_path)}

    def plugin(*arguments):
        return run("kubectl", "doublure", "-n", session.namespace, "--as=wiebke", *arguments, env=env).stdout

    plugin("cp", config, f"{session.name}:")
    commit = "git add gitconfig && git commit -qm Mine && git log -1 --format='%an <%ae>'"
    assert plugin("shell", session.name, "--", "sh", "-c", commit) == "Wiebke Aalto <wiebke@tessary.fr>\n"
    plugin("cp", f"{session.name}:gitconfig", tmp_path / "back")
    assert (tmp_path / "back").read_text() == config.read_text()
    assert session.exec("test", "-e", "/workspace/gitconfig", check=False).returncode == 1


def test_nobody_can_take_a_seat_under_another_name(session):
    forged = ("doublure", "control", "--caller", "someone-else", "agent")
    entering = ("kubectl", "exec", "-n", session.namespace, "--as=wiebke", session.pod_name, "-c", "proxy", "--")
    writes = "touch seats/0123456789abcdef || rm seats/questions || touch orders/x.seat || touch scripts/x"

    assert "must be your own name" in run(*entering, *forged, check=False).stderr
    assert session.exec("sh", "-c", f"cd /run/doublure; {writes}", check=False).stderr.count("Read-only") == 4


def test_run_streams_json_and_exits_4_when_a_call_is_denied(session, provider):
    provider.says([{"tool": "Bash", "input": {"command": "touch made"}}], [{"text": "I could not."}])
    done = session.plugin("run", "-o", "stream-json", "Make it", check=False)
    kinds = [json.loads(line)["type"] for line in done.stdout.splitlines()]
    assert (kinds[0], kinds[-1], "assistant" in kinds) == ("system", "result", True)
    assert (done.returncode, "denied: Bash" in done.stderr) == (4, True)
