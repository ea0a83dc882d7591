"""A guard around a workspace, a home and a store that a test has made."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import yaml

from doublure.policy import Policy
from doublure_hooks.guard.guard import Guard
from doublure_hooks.guard.surroundings import Surroundings

DOUBLURE = Path(sys.executable).parent / "doublure"
_LISTS = Path(__file__).parent.parent / "hooks"
ORDINARY = [line.replace("⏎", "\n") for line in (_LISTS / "ordinary-commands.txt").read_text("utf-8").splitlines()[1:]]
FORBIDDEN = yaml.safe_load((_LISTS / "forbidden-commands.yml").read_bytes())


def event(tool, cwd="", **given):
    return json.dumps({"hook_event_name": "PreToolUse", "cwd": str(cwd), "tool_name": tool, "tool_input": given})


def reason(answer):
    """The reason of a denial, or None for no opinion."""
    if answer == {}:
        return None
    output = answer["hookSpecificOutput"]
    assert (output["hookEventName"], output["permissionDecision"]) == ("PreToolUse", "deny")
    return output["permissionDecisionReason"]


class Site:
    def __init__(self, root, policy=None, **options):
        self.workspace, self.home, self.state = (root / name for name in ("workspace", "home", "data/state"))
        for folder in (self.workspace, self.home, self.state):
            folder.mkdir(parents=True, exist_ok=True)
        self.policy = Policy.model_validate(policy or {})
        self.env = {"HOME": str(self.home), "PATH": "/usr/local/bin:/usr/bin:/bin"}
        self.denials = []
        surroundings = Surroundings(self.workspace, self.env, self.state, self.workspace / "doublure.yaml")
        self.guard = Guard(lambda: self.policy, surroundings, self.denials.append, **{"seconds": 60, **options})

    def answer(self, tool, **given):
        return self.guard.decide(event(tool, self.workspace, **given).encode())

    def call(self, tool, **given):
        return reason(self.answer(tool, **given))

    def bash(self, command):
        return self.call("Bash", command=command)


@contextmanager
def running_sidecar(workspace, *flags):
    """The real command. Gives its URL and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    env = {"HOME": str(workspace), "PATH": "/usr/local/bin:/usr/bin:/bin"}
    command = [DOUBLURE, "hook", "--listen", address, *flags]
    with subprocess.Popen(command, cwd=workspace, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            while not _is_ready(f"http://{address}"):
                assert process.poll() is None, "the sidecar stopped"
                time.sleep(0.1)
            yield f"http://{address}", process
        finally:
            process.terminate()


def _is_ready(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/readyz", trust_env=False, verify=False).status_code == 200
