"""A team's namespace and its DoublureSessions, used as a developer would use them."""

import json
import secrets
from contextlib import contextmanager
from dataclasses import dataclass

from tests.support.claude import Answer, print_arguments
from tests.support.cluster import apply, eventually, get, install_chart, kubectl, run, troubles
from tests.support.standin import running_standin

PROVIDER_KEY = "-".join(["made", "up", "provider", "key", "4f1d9c"])
PROVIDER_PORT = 8090
TEST_LABEL = "lab.test/made-by-tests"


@contextmanager
def provider_outside(outside):
    """The stand-in provider, on the outside host. `.values` point the chart at it."""
    with running_standin(api_key=PROVIDER_KEY) as provider:
        url = outside.expose(provider.url, "provider.test", PROVIDER_PORT)
        provider.values = {"upstream": {"url": url, "caCert": outside.ca}}
        yield provider


@dataclass
class Release:
    values: dict

    def upgrade(self, values=None):
        """Install with these values on top of the tests' own. With none, it puts the release back."""
        install_chart(self.values, values or {})


def delete_teams(wait=False):
    kubectl("delete", "namespaces", "--selector", TEST_LABEL, f"--wait={wait}")


class Team:
    """A new namespace with the provider's key in it. Only under Pod Security `privileged` has it an inner fence."""

    def __init__(self, pod_security="restricted"):
        self.namespace = f"team-{secrets.token_hex(3)}"
        labels = {TEST_LABEL: "true", "pod-security.kubernetes.io/enforce": pod_security}
        apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace, "labels": labels}})
        self.secret("doublure-provider", {"api-key": PROVIDER_KEY})

    def resource(self, kind, name, api_version="doublure.dev/v1alpha1", **fields):
        metadata = {"name": name, "namespace": self.namespace}
        return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}

    def secret(self, name, data):
        apply(self.resource("Secret", name, "v1", stringData=data))

    def policy(self, name, spec):
        """For the session of that name. Every other one gets a policy that is the same as the default."""
        plain, own = self.resource("DoublurePolicy", "any", spec={}), self.resource("DoublurePolicy", name, spec=spec)
        for policy, sessions in ((plain, "*"), (own, name)):
            policy["metadata"]["annotations"] = {"doublure.dev/sessions": sessions}
        apply(plain, own)

    def session(self, name, wait=True, **spec):
        apply(self.resource("DoublureSession", name, spec=spec))
        session = Session(self.namespace, name)
        if wait:
            session.wait_for(lambda: _has_started_or_failed(session.condition("Ready")))
            assert session.condition("Ready")["status"] == "True", session.troubles()
        return session


def _has_started_or_failed(ready):
    return ready.get("status") == "True" or ready.get("reason") in ("ContainerFailed", "CloneFailed")


@dataclass
class Session:
    namespace: str
    name: str
    conversation: str | None = None

    @property
    def pod_name(self):
        return f"doublure-{self.name}"

    @property
    def pod(self):
        return get("pod", self.pod_name, "--namespace", self.namespace)

    @property
    def status(self):
        return get("doubluresession", self.name, "--namespace", self.namespace).get("status", {})

    def condition(self, kind):
        return next((found for found in self.status.get("conditions", []) if found["type"] == kind), {})

    def wait_for(self, condition, timeout=150):
        return eventually(condition, timeout, self.troubles)

    def troubles(self):
        return f"{self.status}\n{troubles(self.namespace, f'--selector=doublure.dev/session={self.name}')}"

    def wait_until_ready(self):
        def is_ready():
            pod = self.pod
            if not pod or "deletionTimestamp" in pod["metadata"]:
                return False
            conditions = {found["type"]: found["status"] for found in pod["status"].get("conditions", [])}
            return conditions.get("Ready") == "True" and self.condition("Ready").get("status") == "True"

        self.wait_for(is_ready)
        return self

    def kubectl(self, *arguments, **options):
        return kubectl("--namespace", self.namespace, *arguments, **options)

    def plugin(self, verb, *arguments, **options):
        """`kubectl doublure VERB NAME ...`"""
        return run("kubectl", "doublure", verb, "--namespace", self.namespace, self.name, *arguments, **options)

    def task(self, name, *flags, **spec):
        """Creates a DoublureTask in this session. `flags` are kubectl's."""
        metadata, spec = {"name": name, "namespace": self.namespace}, {"session": self.name, **spec}
        task = {"apiVersion": "doublure.dev/v1alpha1", "kind": "DoublureTask", "metadata": metadata, "spec": spec}
        kubectl("create", "--filename=-", *flags, input=json.dumps(task))
        return Task(self, name)

    def patch(self, **spec):
        self.kubectl("patch", "doubluresession", self.name, "--type=merge", "--patch", json.dumps({"spec": spec}))

    def restart(self):
        self.kubectl("delete", "pod", self.pod_name, "--ignore-not-found")
        return self.wait_until_ready()

    def delete(self):
        self.kubectl("delete", "doubluresession", self.name, "--ignore-not-found", "--wait=false")

    def exec(self, *command, container="agent", **options):
        """Gives the finished process. Takes `input`, `check` and `timeout`."""
        target = ("--namespace", self.namespace, self.pod_name, "--container", container)
        return run(
            "kubectl", "exec", *(["--stdin"] if options.get("input") else []), *target, "--", *command, **options
        )

    def sh(self, script, **options):
        return self.exec("bash", "-ec", script, **options).stdout

    def write(self, path, text):
        self.exec("sh", "-c", 'mkdir -p "$(dirname "$0")" && cat > "$0"', path, input=text)

    def read(self, path):
        return self.exec("cat", path).stdout

    def ask(self, prompt, *arguments, resume=False, **tools):
        """One run of the pod's own Claude Code. `resume` goes on with the last conversation."""
        resuming = ["--resume", self.conversation] if resume else []
        answer = Answer.read(self.exec("claude", *print_arguments(prompt, **tools), *resuming, *arguments, check=False))
        self.conversation = answer.session_id
        return answer


@dataclass
class Task:
    session: Session
    name: str

    @property
    def status(self):
        return get("doubluretask", self.name, "--namespace", self.session.namespace).get("status", {})

    def wait_for(self, reason):
        def has_got_there():
            status = self.status
            return (status.get("reason") == reason or "completionTime" in status) and status

        status = eventually(has_got_there, 90, lambda: f"{self.status}\n{self.session.troubles()}")
        assert status["reason"] == reason, f"{status}\n{self.result(check=False)}"
        return status

    def result(self, *arguments, **options):
        return run("kubectl", "doublure", "task", "-n", self.session.namespace, self.name, *arguments, **options)

    def delete(self):
        self.session.kubectl("delete", "doubluretask", self.name)
