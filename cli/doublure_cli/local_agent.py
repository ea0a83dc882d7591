"""Runs one agent on a workstation, with the proxy, the forward proxy and the hook around it."""

import json
import logging
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

import typer

from doublure.agents.agent_environment import agent_environment
from doublure.agents.claude_settings import broker_config, claude_settings, client_environment
from doublure.base import logs
from doublure.base.errors import InputError
from doublure.project.counters import Counters
from doublure_cli.agent_settings import ways_around
from doublure_cli.hook_wiring import running_hook
from doublure_cli.learning_apart import workspace_candidates
from doublure_cli.local_proxy import local_proxy
from doublure_proxy.server import Running, record_denial
from doublure_proxy.settings import Settings

_LOG_FILE = "proxy.log"
_NO_BOUNDARY = (
    "the agent runs as you, so a program that ignores the proxy can reach the network, and can read the store and "
    "its key. It is shut in only in a cluster."
)
_SUMMARY = {
    "masked": "masked",
    "withheld": "withheld",
    "unread": "passed unread",
    "unrestored": "left unrestored",
    "exposed": "sent before they were recognised",
}


def run_agent(settings: Settings, command: Sequence[str]) -> int:
    """Return the agent's exit code."""
    workspace, is_claude = Path.cwd(), Path(command[0]).name.startswith("claude")
    if faults := ways_around(workspace, os.environ, command[1:] if is_claude else ()):
        raise InputError(
            "\n  ".join(["not starting, since the agent would get around the proxy or the hook:", *faults])
        )
    if not shutil.which(command[0]):
        raise InputError(f"there is no program called {command[0]}")
    _say(_NO_BOUNDARY)
    if not is_claude:
        _say("the hook is added only to `claude`: this command gets the proxy alone.")
    logs.set_up(logging.WARNING)
    with local_proxy(settings) as proxy, _logging_to(settings.state_dir / _LOG_FILE):
        counters = Counters(proxy.project.store)
        before = counters.totals()
        proxy.project.engine.learn(workspace_candidates(workspace))
        code = _run(proxy, workspace, settings.policy, command, is_claude)
        proxy.status.relay().exposure.count()
        _say(_summary(before, counters.totals()))
        return code


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    """The agent has the terminal."""
    with path.open("a") as log:
        size = log.tell()
        logs.set_up(logging.WARNING, log)
        try:
            yield
        finally:
            logs.set_up(logging.WARNING)
        if log.tell() > size:
            _say(f"there were warnings: see {path}")


def _run(proxy: Running, workspace: Path, policy_file: Path | None, command: Sequence[str], is_claude: bool) -> int:
    project = proxy.project
    routes = agent_environment(str(proxy.forward_url), proxy.trust_dir)
    env = {**os.environ, **routes, **client_environment(proxy.url)}
    if not is_claude:
        return _wait(command, env)
    state_dir, on_denial = project.store.state_dir, partial(record_denial, project)
    with (
        running_hook(
            policy=lambda: project.engine.policy,
            policy_file=policy_file,
            state_dir=state_dir,
            workspace=workspace,
            env=env,
            on_denial=on_denial,
        ) as hook_url,
        # In files, since the hook's URL is all that guards it and any user can read a command line.
        NamedTemporaryFile("w", dir=state_dir, suffix=".json") as settings,
        NamedTemporaryFile("w", dir=state_dir, suffix=".json") as servers,
    ):
        for file, content in (
            (settings, claude_settings(proxy.url, hook_url, routes)),
            (servers, broker_config(hook_url)),
        ):
            print(json.dumps(content), file=file, flush=True)
        return _wait([command[0], f"--settings={settings.name}", f"--mcp-config={servers.name}", *command[1:]], env)


def _wait(command: Sequence[str], env: Mapping[str, str]) -> int:
    with subprocess.Popen(command, env=env) as agent:
        # The terminal gives Ctrl-C to the agent too, which decides what it means.
        handlers = {signal.SIGINT: signal.signal(signal.SIGINT, lambda *_: None)}
        for number in (signal.SIGTERM, signal.SIGHUP):
            handlers[number] = signal.signal(number, lambda received, _: agent.send_signal(received))
        code = agent.wait()
    for number, handler in handlers.items():
        signal.signal(number, handler)
    return code if code >= 0 else 128 - code


def _summary(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    def grown(family: str) -> int:
        return sum(count - before.get(name, 0) for name, count in after.items() if name.partition(":")[0] == family)

    figures = [f"{grown(family)} {label}" for family, label in _SUMMARY.items() if grown(family) or family == "masked"]
    requests = "1 request" if grown("requests") == 1 else f"{grown('requests')} requests"
    return f"{requests}; {', '.join(figures)}. `doublure show` displays the last turn."


def _say(message: str) -> None:
    typer.echo(f"doublure: {message}", err=True)
