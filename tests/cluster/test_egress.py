"""Real clients in a session's pod reach their servers through the forward proxy and the gateway."""

import json
import subprocess

import pytest

from tests.support.cluster import SYSTEM, apply, get
from tests.support.planted import HOST, leaks
from tests.support.sites import basic
from tests.support.workplace import GIT_TOKEN


def test_git_clones_and_pushes_with_a_credential_that_the_agent_never_holds(workplace):
    workplace.session.sh(f"""
        git clone --quiet {workplace.urls["git"]}/team/app.git /tmp/app && cd /tmp/app
        echo {HOST} > primary && git add primary
        git -c user.name=Agent -c user.email=agent@example.com commit --quiet --message 'Name the primary'
        git push --quiet origin HEAD:refs/heads/primary
    """)

    pushed = subprocess.check_output(["git", "-C", workplace.origin, "show", "primary:primary"], text=True)
    assert pushed == f"{HOST}\n"


def test_pip_installs_a_package(workplace):
    install = f"pip install --quiet --index-url {workplace.urls['packages']}/simple tinypkg"
    assert workplace.session.sh(f"{install} && python -c 'import tinypkg; print(tinypkg.answer)'") == "42\n"


def test_npm_installs_a_package(workplace):
    install = f"npm install --silent --no-audit --registry {workplace.urls['packages']} tinypkg"
    script = f"mkdir /tmp/node && cd /tmp/node && {install} && node --print 'require(\"tinypkg\").answer'"
    assert workplace.session.sh(script) == "42\n"


def test_node_and_python_trust_the_proxy(workplace):
    url = f"{workplace.urls['packages']}/tinypkg"
    node = f"fetch('{url}').then(reply => console.log(reply.status))"
    python = f"import urllib.request; print(urllib.request.urlopen('{url}').status)"
    assert workplace.session.exec("node", "--eval", node).stdout == "200\n"
    assert workplace.session.exec("python", "-c", python).stdout == "200\n"


def test_kubectl_follows_logs_and_watches(workplace):
    apps = workplace.apps
    apply(apps.resource("Pod", "ticker", "v1", spec=_ticker(workplace.session.pod["spec"]["containers"][0])))

    # Neither stream ever ends, so each line that is read was relayed as it came.
    seen = workplace.session.sh(f"""
        k() {{ exec kubectl --namespace {apps.namespace} --request-timeout 90s "$@"; }}
        first_word() {{ read -r word _ <&3 && echo "$word"; }}
        (k wait pod/ticker --for condition=Ready --timeout 90s) > /dev/null
        exec 3< <(k logs --follow ticker --tail 0)
        first_word; first_word; kill $!
        (k create configmap watched) > /dev/null
        exec 3< <(k get configmap watched --watch --output-watch-events --no-headers)
        first_word; (k delete configmap watched) > /dev/null; first_word; kill $!
    """)

    assert seen.split() == ["tick", "tick", "ADDED", "DELETED"]


@pytest.mark.parametrize(
    "call",
    [
        "-n {own} exec doublure-ledger -c agent -- true",
        "-n {own} get secret credentials -o yaml",
        "-n {own} label networkpolicy doublure-ledger changed=yes",
        "-n {system} get secret doublure-ca -o yaml",
        "-n {system} create configmap planted",
        "get secrets --all-namespaces",
    ],
)
def test_kubectl_cannot_reach_back_even_with_an_administrators_credential(workplace, call):
    arguments = call.format(own=workplace.session.namespace, system=SYSTEM).split()

    refused = workplace.session.exec("kubectl", *arguments, check=False)

    assert refused.returncode != 0
    assert "the cluster that Doublure runs in" in refused.stderr
    assert not get("configmap", "planted", "--namespace", SYSTEM)


def test_the_same_credential_reads_a_secret_where_there_is_no_session(workplace):
    assert (
        workplace.session.sh(f"kubectl -n {workplace.apps.namespace} get secrets -o name")
        == "secret/doublure-provider\n"
    )


def test_claude_calls_a_third_partys_mcp_server_which_sees_only_surrogates(workplace, provider):
    servers = {"mcpServers": {"inventory": {"type": "http", "url": f"{workplace.urls['vendor']}/mcp"}}}
    provider.says(
        [{"tool": "${tool}", "input": {"host": "${host}"}}],
        [{"text": "It says: ${result}"}],
        host=r"Check on (\S+) for me",
        tool=r"mcp__\w+__lookup",
    )

    answer = workplace.session.ask(
        f"Check on {HOST} for me", f"--mcp-config={json.dumps(servers)}", tools="mcp__inventory"
    )

    received = workplace.sites["vendor"].received
    assert f"{HOST} is healthy" in answer.text
    assert "tools/call" in received
    assert leaks(received) == leaks(provider.sent) == []


def test_an_undeclared_host_is_refused_and_listed(workplace):
    session = workplace.session

    def decisions():
        tried = json.loads(session.plugin("egress", "-o", "json").stdout)
        return [row["decision"] for row in tried if row["destination"].startswith("undeclared.test")]

    refused = session.exec(
        "curl", "--silent", "--show-error", "--fail-with-body", workplace.urls["undeclared"], check=False
    )

    assert refused.returncode != 0
    assert workplace.sites["undeclared"].connections == 0
    assert session.wait_for(decisions) == ["undeclared"]


def test_the_agents_container_holds_no_credential(workplace):
    held = workplace.session.sh("""
        cat /proc/[0-9]*/environ 2> /dev/null | tr '\\0' '\\n'
        find /etc/claude-code /run /workspace /home/agent /tmp -type f -readable -exec cat {} + 2> /dev/null |
            tr -cd '[:print:]'
    """)

    assert "held-by-the-proxy" in held
    for credential in (GIT_TOKEN, basic(f"bot:{GIT_TOKEN}").split()[1], workplace.cluster_token):
        assert credential not in held


def _ticker(agent):
    """A pod that prints for ever, in the agent's image since the cluster has it."""
    container = {
        "name": "ticker",
        "image": agent["image"],
        "command": ["sh", "-c", "while sleep 0.3; do echo tick; done"],
        "securityContext": agent["securityContext"],
    }
    security = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    return {"containers": [container], "securityContext": security, "terminationGracePeriodSeconds": 1}
