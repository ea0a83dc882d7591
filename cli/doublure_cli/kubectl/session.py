"""One DoublureSession, as the plugin finds, wakes and enters it."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import IO, Annotated

import typer

from doublure.base.errors import InputError, UnavailableError
from doublure_cli.kubectl.client import Kubectl, KubectlError, Resource
from doublure_operator import names

SESSIONS = f"doubluresessions.{names.GROUP}"
Name = Annotated[str, typer.Argument(metavar="NAME", help="The DoublureSession.", show_default=False)]

# Long enough to pull the images and clone a repository.
_START_SECONDS = 300
# By then the session's status says why the proxy is not back.
_RESTART_SECONDS = 30
_WAKE_EVERY_SECONDS = 20
_WOKEN = (
    "Waking {name}, whose pod was freed when it had no work. Its files and conversations are kept, and /tmp and "
    "any open program are gone. `attach {name} -- --resume` goes on with a conversation."
)
UNSEEN = "The operator has not seen it yet. If this lasts, run `kubectl doublure doctor`."


def condition(resource: Resource, kind: str) -> Resource:
    return next((found for found in resource.get("status", {}).get("conditions", []) if found["type"] == kind), {})


def control_command(caller: str, verb: str, *arguments: str) -> list[str]:
    """For the proxy's container. The admission policy lets in exactly this form, with the caller's own name."""
    return ["doublure", "control", "--caller", caller, verb, *arguments]


def is_running(pod: Resource | None, container: str) -> bool:
    return "running" in _container_status(pod, container).get("state", {})


def _is_stopped_by_guard(pod: Resource | None) -> bool:
    """The session's status shows this only while the operator runs."""
    status = _container_status(pod, "guard")
    return any(
        "IsolationLost" in status.get(state, {}).get("terminated", {}).get("message", "")
        for state in ("state", "lastState")
    )


def _container_status(pod: Resource | None, container: str) -> Resource:
    if not pod or "deletionTimestamp" in pod["metadata"]:
        return {}
    statuses = pod["status"].get("initContainerStatuses", []) + pod["status"].get("containerStatuses", [])
    return next((status for status in statuses if status["name"] == container), {})


class Session:
    def __init__(self, kubectl: Kubectl, name: str) -> None:
        if "/" in name:
            raise InputError("NAME is only the session's name, with no kind or namespace before it")
        self.kubectl = kubectl
        self.name = name
        self.pod_name = names.object_name(name)

    def read(self) -> Resource:
        if found := self.kubectl.get(SESSIONS, self.name):
            return found
        raise InputError(
            f"there is no DoublureSession {self.name} in the namespace {self.kubectl.namespace()}: "
            "`kubectl doublure status` lists them, and -n chooses another namespace"
        )

    def pod(self) -> Resource | None:
        return self.kubectl.get("pod", self.pod_name)

    def is_ready(self, resource: Resource) -> bool:
        return condition(resource, "Ready").get("status") == "True" and is_running(self.pod(), "agent")

    def has_proxy(self, resource: Resource) -> bool:
        """The proxy serves before the clone, and knows why that failed. Its commands need no detector."""
        if condition(resource, "Ready").get("reason") in ("CloneFailed", "DetectorUnavailable"):
            return is_running(self.pod(), "proxy")
        return self.is_ready(resource)

    @contextmanager
    def awake(self, until: Callable[[Resource], bool] | None = None, attended: bool = False) -> Iterator[None]:
        """Wake it, wait until it is ready, and keep the operator from taking it for unused meanwhile."""
        resource, finished = self.read(), threading.Event()

        def keep_awake() -> None:
            while not finished.wait(_WAKE_EVERY_SECONDS):
                self._wake_if_allowed()

        if resource.get("status", {}).get("phase") == "Idle":
            self._wake()
            print(_WOKEN.format(name=self.name), file=sys.stderr)
        elif attended or resource.get("spec", {}).get("idleTimeout"):
            self._wake_if_allowed()
        threading.Thread(target=keep_awake).start()
        try:
            self._wait(resource, until or self.is_ready)
            yield
        finally:
            finished.set()

    @contextmanager
    def restarting_proxy(self) -> Iterator[None]:
        """For a command that ends the proxy. The session still looks ready for a moment, so the next would fail."""
        old = _container_status(self.pod(), "proxy").get("containerID")
        yield
        deadline = time.monotonic() + _RESTART_SECONDS
        while time.monotonic() < deadline:
            new = _container_status(self.pod(), "proxy")
            if new.get("ready") and new.get("containerID") != old:
                return
            time.sleep(1)

    def exec(
        self,
        command: Sequence[str],
        container: str = "agent",
        terminal: bool = False,
        input: bytes | None = None,
        stdout: IO[bytes] | None = None,
    ) -> int:
        return self.kubectl.call(*self.exec_arguments(command, container, terminal), input=input, stdout=stdout)

    def exec_arguments(self, command: Sequence[str], container: str = "agent", terminal: bool = False) -> list[str]:
        flags = ["--stdin", "--quiet", *(["--tty"] if terminal else []), f"--container={container}"]
        return ["exec", *flags, self.pod_name, "--", *command]

    def _wake(self) -> None:
        wake = f"{names.WAKE_ANNOTATION}={datetime.now(UTC).isoformat()}"
        self.kubectl.output("annotate", "--overwrite", SESSIONS, self.name, wake)

    def _wake_if_allowed(self) -> None:
        """Someone who may not wake a session can still use one that is running."""
        with suppress(KubectlError):
            self._wake()

    def _wait(self, resource: Resource, until: Callable[[Resource], bool]) -> None:
        deadline, told = time.monotonic() + _START_SECONDS, None
        while True:
            if resource.get("spec", {}).get("suspend"):
                target = f"dbs {self.name} -n {resource['metadata']['namespace']}"
                resume = f"""kubectl patch {target} --type merge -p '{{"spec": {{"suspend": false}}}}'"""
                raise UnavailableError(f"{self.name} is suspended. Resume it with: {resume}")
            if until(resource):
                return
            if condition(resource, "Ready").get("status") == "True" and _is_stopped_by_guard(self.pod()):
                raise UnavailableError(
                    f"{self.name} was stopped, as its fence has a hole. Run `kubectl doublure doctor`."
                )
            reason = condition(resource, "Ready").get("message") or UNSEEN
            if resource.get("status", {}).get("phase") == "Stopped" or time.monotonic() > deadline:
                raise UnavailableError(f"{self.name} is not ready: {reason}")
            ready = condition(resource, "Ready")
            if reason != told and ready.get("status") != "True" and ready.get("reason") != "Idle":
                print(f"Waiting for {self.name}: {(told := reason)}", file=sys.stderr)
            time.sleep(1)
            resource = self.read()
