"""Runs one agent on a workstation, with the proxy, the forward proxy and the hook around it."""

import logging
import os
import shutil
import signal
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typer

from doublure.agents.agent_environment import agent_environment
from doublure.agents.claude_settings import client_environment
from doublure.agents.profile import Profile, Wiring
from doublure.agents.profiles import CLAUDE, PROFILES, profile_of
from doublure.agents.providers import PROVIDERS
from doublure.agents.workstation import Workstation
from doublure.base import logs
from doublure.base.errors import InputError
from doublure.project.counters import Counters
from doublure_cli.home_overlay import overlaid
from doublure_cli.hook_wiring import running_hook
from doublure_cli.preparing import preparing
from doublure_detector.embedded import load
from doublure_proxy.listening import in_background
from doublure_proxy.server import Running, record_denial, running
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


class Agent(NamedTuple):
    program: str
    profile: Profile | None
    """None for any other command, which gets the proxies alone."""
    provider: str
    station: Workstation


def checked_agent(command: Sequence[str], provider: str | None) -> Agent:
    """Raises `InputError`, with each cause, if the agent would not stay behind the proxy and the hook."""
    profile = profile_of(command[0])
    station = Workstation(Path.cwd(), os.environ, command[1:])
    provider = provider or (profile or CLAUDE).provider(station)
    if provider not in (served := profile.providers if profile else tuple(PROVIDERS)):
        raise InputError(f"{Path(command[0]).name} cannot use the provider {provider!r} here: try {', '.join(served)}")
    if profile:
        _refuse(profile.ways_around(station, provider))
    elif provider in CLAUDE.providers:
        # It may well start Claude Code, as a program built on its SDK does.
        _refuse(CLAUDE.ways_around(replace(station, arguments=()), provider))
    for program in (command[0], *(profile.needs if profile else ())):
        if not shutil.which(program):
            raise InputError(f"there is no program called {program}")
    return Agent(command[0], profile, provider, station)


def run_agent(settings: Settings, agent: Agent) -> int:
    """Return the agent's exit code."""
    _say(_NO_BOUNDARY)
    if not agent.profile:
        _say(f"the hook is added only to {', '.join(PROFILES)}: this command gets the proxy alone.")
    logs.set_up(logging.WARNING)
    prepared = Future[None]()
    with (
        in_background(running(settings, load(), prepared=prepared)) as proxy,
        _logging_to(settings.state_dir / _LOG_FILE),
        preparing(proxy.project, agent.station.workspace, prepared, _say),
    ):
        routes = agent_environment(str(proxy.forward_url), proxy.trust_dir)
        wiring = Wiring(proxy.url, "", routes, agent.provider)
        if agent.profile:
            code = _run_guarded(agent, agent.profile, wiring, proxy, settings.policy)
        else:
            code = _wait([agent.program, *agent.station.arguments], {**agent.station.env, **_plain_environment(wiring)})
        proxy.status.relay().exposure.count()
        _say(_summary(Counters(proxy.project.store).own_totals()))
        return code


def _refuse(faults: Iterable[str]) -> None:
    if lines := list(faults):
        raise InputError("\n  ".join(["not starting, since the agent would get around the proxy or the hook:", *lines]))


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


def _plain_environment(wiring: Wiring) -> dict[str, str]:
    return {**wiring.routes, **client_environment(wiring.proxy_url, wiring.provider)}


def _run_guarded(agent: Agent, profile: Profile, wiring: Wiring, proxy: Running, policy_file: Path | None) -> int:
    project, station = proxy.project, agent.station
    with ExitStack() as stack:
        hook = running_hook(
            policy=lambda: project.engine.policy,
            policy_file=policy_file,
            state_dir=project.store.state_dir,
            workspace=station.workspace,
            env={**station.env, **wiring.routes},
            on_denial=partial(record_denial, project),
        )
        wiring = replace(wiring, hook_url=stack.enter_context(hook))
        # In the state directory, where the hook lets no tool change them.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=project.store.state_dir)))
        launch = profile.on_workstation(wiring, station, folder)
        for name, text in launch.files.items():
            (folder / name).write_text(text, encoding="utf-8")
        _refuse(profile.confirm(agent.program, wiring, launch, station))
        env = {**station.env, **launch.env}
        if launch.overlay:
            env[launch.overlay.variable] = str(stack.enter_context(overlaid(launch.overlay)))
        return _wait([agent.program, *launch.arguments], env)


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


def _summary(totals: Mapping[str, int]) -> str:
    families = Counter[str]()
    for name, count in totals.items():
        families[name.partition(":")[0]] += count
    figures = [f"{families[name]} {label}" for name, label in _SUMMARY.items() if families[name] or name == "masked"]
    parts = ["1 request" if families["requests"] == 1 else f"{families['requests']} requests", ", ".join(figures)]
    if families["tokens"]:
        given, written, cached = (totals.get(f"tokens:{name}", 0) for name in ("input", "output", "cached"))
        parts.append(f"tokens: {given:,} in, {written:,} out, {cached:,} cached")
    return f"{'; '.join(parts)}. `doublure show` displays the last turn."


def _say(message: str) -> None:
    typer.echo(f"doublure: {message}", err=True)
