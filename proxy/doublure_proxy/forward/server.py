"""Puts the forward proxy's parts together, and listens."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from anyio.abc import ByteStream
from anyio.to_thread import run_sync

from doublure.policy.destinations import Endpoint
from doublure.project.project import Project
from doublure_proxy.forward.authority import Authority
from doublure_proxy.forward.classes import Classes
from doublure_proxy.forward.connection import Connection, Parts
from doublure_proxy.forward.credentials import Credentials, ReadVault
from doublure_proxy.forward.ledger import Ledger
from doublure_proxy.forward.routes import Routes
from doublure_proxy.net.streams import serving
from doublure_proxy.outbound import Outbound


class ForwardProxy:
    """Follows the engine's policy as it changes.

    `reserved` is the URLs that no destination may lead to. `sign_in` is the requests, each `METHOD URL`, that pass
    with no destination in the policy.
    """

    def __init__(
        self,
        project: Project,
        outbound: Outbound,
        trust_dir: Path | None,
        credentials_dir: Path | None,
        reserved: Iterable[str | None] = (),
        read_vault: ReadVault | None = None,
        sign_in: Sequence[str] = (),
    ) -> None:
        engine = project.engine
        self._project = project
        self._trust_dir = trust_dir
        self._ledger = Ledger(project.store, project.log)
        endpoints = [Endpoint.of_url(url) for url in reserved if url]
        self._routes = Routes(lambda: engine.policy.egress, outbound, endpoints, sign_in)
        self._credentials = Credentials(
            credentials_dir, read_vault, lambda token: engine.masker().remember_secret(token)
        )

    @property
    def idle_seconds(self) -> float:
        """Since the agent last sent anything. An MCP client's open stream of pings must not keep a session awake."""
        return time.monotonic() - self._ledger.last_sent_at

    @asynccontextmanager
    async def listening(
        self, host: str, port: int, until_ready: Callable[[], Awaitable[None]] | None = None
    ) -> AsyncIterator[int]:
        """Yield the port, once the CA's certificate is in the trust folder. Each connection awaits `until_ready`."""
        project = self._project
        authority = await run_sync(Authority, project.store)
        if self._trust_dir:
            await run_sync(authority.publish, self._trust_dir)
        ledger, classes = self._ledger, Classes(project)
        parts = Parts(self._routes, authority, classes, self._credentials, ledger)

        async def serve(stream: ByteStream) -> None:
            if until_ready:
                await until_ready()
            await Connection(parts, stream).serve()

        async with ledger.kept_written(), serving(host, port, serve) as bound:
            self._routes.reserved.append(Endpoint(host, bound))
            yield bound
