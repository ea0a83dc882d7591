"""The hook, the broker and the learning step, in a session's pod."""

import json

from tests.support.cluster import get


def summary(session, provider, tool, **arguments):
    name = f"mcp__doublure__{tool}"
    provider.says([{"tool": name, "input": arguments}], [{"text": "${result}"}])
    text = session.ask("Sum it up", tools=name).text
    assert text.startswith("{"), text
    return json.JSONDecoder().raw_decode(text)[0]


def test_a_denial_reaches_the_model_and_the_access_log(workplace, provider):
    session = workplace.session
    session.sh("ln -sf /home/agent/.aws/credentials /workspace/innocent.txt")
    provider.says([{"tool": "Read", "input": {"file_path": "/workspace/innocent.txt"}}], [{"text": "${result}"}])

    answer = session.ask("Read it")

    session.sh("rm /workspace/innocent.txt")
    assert "This file holds credentials" in answer.text
    session.wait_for(lambda: "credential-file" in session.plugin("log", "show").stdout, timeout=30)


def test_the_broker_reads_the_workspace_and_asks_the_cluster_through_the_proxy(workplace, provider):
    session = workplace.session
    commits = int(session.sh("git rev-list --count HEAD"))
    pods = get("pods", "--namespace", "kube-system")["items"]

    assert summary(session, provider, "git_activity")["commits"] == commits
    assert summary(session, provider, "workload_states", namespace="kube-system")["workloads"] == len(pods)
    assert "folded" in summary(session, provider, "role_holders")


def test_a_name_in_the_workspace_is_known_before_the_first_request(team, provider):
    session = team.session("learner")
    session.ask("Is vantorel up?")
    assert "vantorel" in provider.sent
    session.sh("echo '10.9.8.7 db.vantorel.internal' > hosts; mkfifo known_hosts")
    session.restart()
    provider.record.clear()

    answer = session.ask("Is vantorel up?")

    session.delete()
    assert "Is vantorel up?" in answer.text
    assert "vantorel" not in provider.sent
