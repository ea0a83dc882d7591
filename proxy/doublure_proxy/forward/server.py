"""Puts the forward proxy's parts together, and listens."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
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
from doublure_proxy.forward.tcp.carrier import Carrier
from doublure_proxy.forward.tcp.listeners import Listeners
from doublure_proxy.forward.tcp.signer import Signer
from doublure_proxy.net.streams import Handler, background, serving, serving_file
from doublure_proxy.outbound import Outbound


class ForwardProxy:
    """Follows the engine's policy as it changes.

    `reserved` is the URLs that no destination may lead to. `sign_in` is the requests, each `METHOD URL`, that pass
    with no destination in the policy. `attributed` finds whom each connection is for.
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
        attributed: Callable[[Handler], Handler] = lambda handle: handle,
    ) -> None:
        engine = project.engine
        self._project = project
        self._trust_dir = trust_dir
        self._attributed = attributed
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
        self,
        host: str,
        port: int,
        until_ready: Callable[[], Awaitable[None]] | None = None,
        dns: tuple[str, int] | None = None,
        ssh_agent: Path | None = None,
    ) -> AsyncIterator[int]:
        """Yield the port, once the CA's certificate is in the trust folder. Each connection awaits `until_ready`.

        In a pod it also answers look-ups at `dns`, and signs for ssh on the socket `ssh_agent`.
        """
        project, routes, ledger = self._project, self._routes, self._ledger
        authority = await run_sync(Authority, project.store)
        if self._trust_dir:
            await run_sync(authority.publish, self._trust_dir)
        signer = Signer(routes, self._credentials, ledger)
        carrier = Carrier(routes, authority, self._credentials, signer, ledger)
        parts = Parts(routes, authority, Classes(project), self._credentials, ledger, carrier)

        async def serve(stream: ByteStream) -> None:
            if until_ready:
                await until_ready()
            await Connection(parts, stream).serve()

        async with AsyncExitStack() as stack:
            await stack.enter_async_context(ledger.kept_written())
            bound = await stack.enter_async_context(serving(host, port, self._attributed(serve)))
            routes.reserved.append(Endpoint(host, bound))
            if ssh_agent:
                await stack.enter_async_context(serving_file(ssh_agent, signer.serve))
            if dns:
                # Its library is slow to load, and only a pod needs it.
                from doublure_proxy.forward.tcp.names import answering

                tasks = await stack.enter_async_context(background())
                listeners = Listeners(routes, carrier, ledger, tasks, self._attributed)
                await stack.enter_async_context(answering(*dns, listeners.address_of))
            yield bound
