"""Puts a proxy together: its project, its listeners, and the chores that it does while it serves."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.types import ASGIApp

from doublure.base.errors import KeyAccessError, PolicyError, StoreError
from doublure.policy import Policy
from doublure.project.accesslog.attribution import AGENT
from doublure.project.project import Project, open_project
from doublure.project.served import served_policy
from doublure.serving.denials import Denial, receiving_denials
from doublure.serving.seats import Seat
from doublure.store import Store
from doublure.text.allowance import Limits
from doublure.values.detection import Detector
from doublure_proxy.control import Live, Upkeep, control_socket
from doublure_proxy.control.live import Call
from doublure_proxy.forward import ForwardProxy
from doublure_proxy.health import Health
from doublure_proxy.listening import parse_address, serving
from doublure_proxy.model_api import credentials
from doublure_proxy.model_api.app import model_api
from doublure_proxy.model_api.callers import Token
from doublure_proxy.model_api.relay import Relay
from doublure_proxy.model_api.upstream import Upstream
from doublure_proxy.outbound import CorporateProxy, Gateway, Outbound
from doublure_proxy.pod.following import follow_pod
from doublure_proxy.reloading import PolicyFile, read_credential, watch_candidates
from doublure_proxy.remote_detector import RemoteDetector
from doublure_proxy.seats.attribution import Attribution
from doublure_proxy.settings import Settings
from doublure_proxy.status import Status

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 2
_RELOAD_SECONDS = 1
_EXPOSURE_SECONDS = 60
_EXPIRY_SECONDS = 3600
_LAST_COUNT_SECONDS = 2


class Running(NamedTuple):
    url: str
    forward_url: str | None
    status_url: str | None
    trust_dir: Path
    project: Project
    status: Status


@asynccontextmanager
async def running(
    settings: Settings,
    detector: Detector | None = None,
    run_verb: Callable[[Call], int] | None = None,
    prepared: Future[None] | None = None,
) -> AsyncIterator[Running]:
    """Serve for the length of the `with`. `detector` is the embedded one, and `run_verb` runs a control command.

    With `prepared`, the caller warms the engine and teaches it. Every request waits for that, and fails if that does.
    """
    async with AsyncExitStack() as stack:
        yield await _Assembly(settings, stack, prepared).start(detector, run_verb)


def record_denial(project: Project, denial: Denial, seat: Seat | None = None) -> None:
    project.log.record("hook-denial", AGENT, **(seat.log_details() if seat else {}), tool=denial.tool, rule=denial.rule)


class _Assembly:
    """Starts the parts in order. The stack stops them in reverse."""

    def __init__(self, settings: Settings, stack: AsyncExitStack, prepared: Future[None] | None) -> None:
        self._settings, self._stack, self._prepared = settings, stack, prepared
        # Closed after the model API's listener, though filled later, so that replies finish before the store closes.
        self._resources = AsyncExitStack()
        self._policy = PolicyFile(settings.policy)
        self._status = Status(self._policy)
        self._attribution = Attribution()
        self._trust_dir = settings.trust_dir or settings.state_dir / "trust"
        if settings.gateway and settings.ca_file and settings.gateway_token_file:
            self._outbound = Outbound(Gateway(settings.gateway, settings.ca_file, settings.gateway_token_file))
        else:
            self._outbound = Outbound(CorporateProxy.from_environment())
        self._keys = None
        if settings.vault:
            from doublure.keys.vault import VaultKeys

            self._keys = VaultKeys(settings.vault, self._outbound.session())

    async def start(self, detector: Detector | None, run_verb: Callable[[Call], int] | None) -> Running:
        settings, stack, status, seats = self._settings, self._stack, self._status, self._attribution
        # In a pod, the guard holds this port too, so that the agent cannot take it while the proxy is down.
        status_url = settings.status_listen and await stack.enter_async_context(
            serving(status.app(), settings.status_listen, reuse_port=settings.pod_dir is not None)
        )
        if settings.control_socket and run_verb:
            live = Live(
                settings.state_dir, self._keys, lambda: status.project, status.report, _stop, lambda: seats.roster
            )
            stack.enter_context(control_socket(settings.control_socket, live, run_verb))
        if settings.pod_dir:
            _spawn(stack, follow_pod(settings.pod_dir, settings.settings_digest, status, _stop))
        if settings.detector_url:
            detector = RemoteDetector(settings.detector_url, settings.detector_token_file, settings.ca_file)
            stack.callback(detector.close)
        resources = await stack.enter_async_context(self._resources)
        tls: dict[str, Any] = {"ssl_context_factory": lambda *_: settings.tls} if settings.tls else {}
        app = seats.around_app(self._model_api())
        url = await stack.enter_async_context(serving(app, settings.listen, proxy_headers=False, **tls))
        status.project = project = resources.enter_context(await self._wait_for_project(detector))
        project.engine.limits = Limits()
        if settings.pod_dir:
            seats.open(project, settings.pod_dir)
        relay = await self._relay(project, detector if settings.detector_url else None)
        forward_url = await self._forward(project, [url, status_url])
        stream = sys.stdout if settings.stream_access_log else None
        resources.enter_context(Upkeep(project, settings.rotate_every, stream))
        if settings.denials_socket:
            resources.enter_context(receiving_denials(settings.denials_socket, partial(self._denied, project)))
        status.serve(relay)
        _log.info("serving", extra={"url": url, "forward": forward_url, "status": status_url})
        return Running(url, forward_url, status_url, self._trust_dir, project, status)

    def _denied(self, project: Project, denial: Denial) -> None:
        record_denial(project, denial, self._attribution.seat_of(*denial.ports) if denial.ports else None)

    async def _wait_for_project(self, detector: Detector | None) -> Project:
        while True:
            try:
                return await asyncio.to_thread(self._open_project, detector)
            except (KeyAccessError, StoreError) as error:
                no_key = isinstance(error, KeyAccessError)
                if not (self._settings.supervised or (no_key and self._keys)):
                    raise
                if str(error) != self._status.message:
                    _log.warning("waiting: %s", error)
                self._status.refuse("KeyUnavailable" if no_key else "StoreUnavailable", str(error))
            await asyncio.sleep(_RETRY_SECONDS)

    def _open_project(self, detector: Detector | None) -> Project:
        open_with: Callable[[Policy], Project]
        open_with = partial(open_project, self._settings.state_dir, keys=self._keys, detector=detector)
        try:
            return open_with(self._policy.load())
        except PolicyError:
            if not self._settings.supervised:
                raise
            with Store.open(self._settings.state_dir, self._keys) as store:
                last_good = served_policy(store)
            return open_with(last_good)

    async def _relay(self, project: Project, remote_detector: Detector | None) -> Relay:
        settings = self._settings
        watched = self._policy.watch(project)
        if settings.candidates_file:
            watched.append(watch_candidates(settings.candidates_file, project.engine))

        def refresh() -> None:
            for file in watched:
                file.refresh()

        client = await self._resources.enter_async_context(self._outbound.client(settings.upstream_ca_file))
        upstream = Upstream(client, settings.upstream, self._credential())
        relay = Relay(
            project, upstream, Health(project.store, remote_detector), refresh, self._status.metrics.masking.observe
        )

        def expire() -> None:
            relay.history.expire(project.engine.policy.retention.history_days)

        if not self._prepared:
            await _attempt(project.engine.warm)
        await _attempt(refresh)
        await _attempt(expire)
        self._resources.push_async_callback(_attempt, partial(relay.exposure.count, _LAST_COUNT_SECONDS))
        for seconds, chore in (
            (_RELOAD_SECONDS, refresh),
            (_EXPOSURE_SECONDS, relay.exposure.count),
            (_EXPIRY_SECONDS, expire),
        ):
            _spawn(self._resources, _every(seconds, chore))
        return relay

    def _credential(self) -> credentials.Source:
        if cloud := self._settings.cloud:
            from doublure_proxy.model_api.clouds import cloud_credential

            http = self._outbound.session(self._settings.upstream_ca_file)
            return cloud_credential(cloud, self._settings.upstream, http)
        path, header = self._settings.credential_file, self._settings.credential_header
        if path is None:
            return credentials.of_client
        read_credential(path, header)
        return lambda *_: credentials.in_headers(read_credential(path, header))

    def _model_api(self) -> ASGIApp:
        settings = self._settings
        token = settings.token_file and Token(settings.token_file, as_api_key=settings.has_own_credential)

        async def admit(request: Request) -> None:
            if token:
                token.admit(request)
            await self._until_prepared()

        return model_api(self._status, admit)

    async def _until_prepared(self) -> None:
        if self._prepared:
            # Or a client that gives up would cancel it for all.
            await asyncio.shield(asyncio.wrap_future(self._prepared))

    async def _forward(self, project: Project, own_urls: list[str | None]) -> str | None:
        settings = self._settings
        if not settings.forward_listen:
            return None
        forward = ForwardProxy(
            project,
            self._outbound,
            trust_dir=self._trust_dir,
            credentials_dir=settings.credentials_dir or settings.state_dir / "credentials",
            reserved=[
                settings.upstream,
                settings.vault.addr if settings.vault else None,
                settings.detector_url,
                *own_urls,
            ],
            sign_in=settings.sign_in,
            attributed=self._attribution.around_handler,
            read_vault=self._keys.read if self._keys else None,
        )
        self._status.idle_clocks.append(lambda: forward.idle_seconds)
        host, port = parse_address(settings.forward_listen)
        dns = parse_address(settings.dns_listen) if settings.dns_listen else None
        listening = forward.listening(host, port, self._until_prepared, dns, settings.ssh_agent_socket)
        return f"http://{host}:{await self._resources.enter_async_context(listening)}"


def _spawn(stack: AsyncExitStack, work: Coroutine[Any, Any, None]) -> None:
    stack.callback(asyncio.create_task(work).cancel)


def _stop() -> None:
    os.kill(os.getpid(), signal.SIGTERM)


async def _attempt(chore: Callable[[], object]) -> None:
    try:
        await asyncio.to_thread(chore)
    except Exception:
        _log.warning("a chore failed, and will be tried again", exc_info=True)


async def _every(seconds: float, chore: Callable[[], object]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await _attempt(chore)
