"""Faults for the local cluster, and ways to see what a session's proxy does through them."""

import json
import re
import secrets
import time
from base64 import b64decode
from contextlib import contextmanager

from tests.support.cluster import ROOT, SYSTEM, eventually, facts, get, kubectl, run, wait_for_release

RECOVERY_SECONDS = 60


def system_pods(component):
    pods = get("pods", "--namespace", SYSTEM, f"--selector=app.kubernetes.io/component={component}")
    return [pod for pod in (pods or {"items": []})["items"] if "deletionTimestamp" not in pod["metadata"]]


def container_status(pod, name):
    statuses = pod["status"].get("initContainerStatuses", []) + pod["status"].get("containerStatuses", [])
    return next((status for status in statuses if status["name"] == name), {})


def kill(pod, container):
    """SIGKILL, from the node: a container's first process ignores one that comes from inside."""
    container_id = container_status(pod, container)["containerID"].partition("://")[2]
    on_node(pod["spec"]["nodeName"], "ctr", "--namespace=k8s.io", "tasks", "kill", "--signal=KILL", container_id)


def on_node(node, *command):
    """The lab has one node, and needs no name."""
    if facts()["driver"] == "lab":
        return run("bash", "-c", '. "$0" && in_node "$@"', ROOT / "tests" / "lab" / "env.sh", *command).stdout
    return run("docker", "exec", node, *command).stdout


def is_back(pod, container):
    """Whether a container of `pod`, as it was read before a fault, has since been started again and is ready."""
    now = get("pod", pod["metadata"]["name"], "--namespace", pod["metadata"]["namespace"])
    status = container_status(now, container)
    return status["restartCount"] > container_status(pod, container)["restartCount"] and status["ready"]


@contextmanager
def operator_down():
    try:
        kubectl("scale", "deployment/doublure-operator", "--namespace", SYSTEM, "--replicas=0")
        kubectl("wait", "pods", "-n", SYSTEM, "-l", "app.kubernetes.io/component=operator", "--for=delete")
        yield
    finally:
        kubectl("scale", "deployment/doublure-operator", "--namespace", SYSTEM, "--replicas=1")
        wait_for_release()


@contextmanager
def recovering():
    """The block must end within the time that the manual promises."""
    start = time.monotonic()
    yield
    assert time.monotonic() - start < RECOVERY_SECONDS


def system_secret(name):
    return {key: b64decode(value) for key, value in get("secret", name, "--namespace", SYSTEM)["data"].items()}


def trial_vault(*arguments, token=None, check=True):
    """Vault's own command, in the trial Vault's pod, as root unless a token is given."""
    token = token or system_secret("doublure-vault-keys")["root-token"].decode()
    script = 'read -r VAULT_TOKEN && export VAULT_TOKEN VAULT_FORMAT=json && exec vault "$@"'
    target = ("--stdin", "--namespace", SYSTEM, "doublure-vault-0")
    return run("kubectl", "exec", *target, "--", "sh", "-c", script, "sh", *arguments, input=f"{token}\n", check=check)


def vault_key(session):
    return f"{session.namespace}.{session.pod_name}"


def key_version(session):
    """The latest version of a session's transit key, or None if there is no key."""
    found = trial_vault("read", f"doublure-transit/keys/{vault_key(session)}", check=False)
    assert found.returncode == 0 or "No value found" in found.stderr, found.stderr
    return json.loads(found.stdout)["data"]["latest_version"] if found.returncode == 0 else None


def message_command(text):
    """One request of a new conversation, from the agent's container."""
    body = {
        "model": "m",
        "max_tokens": 64,
        "messages": [{"role": "user", "content": f"{secrets.randbelow(999)} {text}"}],
    }
    headers = ("-H", "content-type: application/json", "-H", f"x-claude-code-session-id: {secrets.token_hex(8)}")
    curl = 'exec curl -sS --fail-with-body "$@" "$ANTHROPIC_BASE_URL/v1/messages"'
    return "sh", "-c", curl, "sh", *headers, "-d", json.dumps(body)


def metrics_port(pod):
    """As a PodMonitor finds it: by its name."""
    containers = pod["spec"].get("initContainers", []) + pod["spec"]["containers"]
    return next(
        port["containerPort"] for each in containers for port in each.get("ports", ()) if port["name"] == "metrics"
    )


def surrogate(session, provider, value):
    """What the provider is sent in place of `value`, or None if the request fails."""
    provider.script = None
    if session.exec(*message_command(f"look at <{value}> now"), check=False).returncode:
        return None
    return re.findall(r"look at <(\S+)> now", provider.record[-1].body)[-1]


def restored(session, provider, text):
    """What the agent gets when the model writes `text`, or None if the request fails."""
    provider.says([{"text": text}])
    done = session.exec(*message_command("go on"), check=False)
    return None if done.returncode else json.loads(done.stdout)["content"][0]["text"]


def wait_until_restores(session, provider, text, value):
    eventually(lambda: restored(session, provider, text) == value, explain=lambda: str(session.status))


def wait_for_reason(session, kind, *reasons):
    """The condition, once it has one of these reasons."""
    return session.wait_for(lambda: (found := session.condition(kind)).get("reason") in reasons and found)


def event_reasons(session):
    selector = f"--field-selector=involvedObject.kind=DoublureSession,involvedObject.name={session.name}"
    return [event["reason"] for event in (get("events", "-n", session.namespace, selector) or {"items": []})["items"]]
