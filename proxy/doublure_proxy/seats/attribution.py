"""Puts a name to each connection from the agent's container, for the access log. It never holds one back for long."""

import logging
import threading
import time
from pathlib import Path

from anyio import CapacityLimiter, to_thread
from anyio.abc import ByteStream, SocketAttribute
from starlette.types import ASGIApp, Receive, Scope, Send

from doublure.base.errors import DoublureError
from doublure.project.accesslog.attribution import acting_for
from doublure.project.project import Project
from doublure.serving.seats import Seat
from doublure_proxy.net.streams import Handler
from doublure_proxy.seats.owners import SocketOwners
from doublure_proxy.seats.roster import Roster

_PATIENCE_SECONDS = 3

_log = logging.getLogger(__name__)


class Attribution:
    """It names nobody until it is opened, which happens only in a pod."""

    def __init__(self) -> None:
        self.roster: Roster | None = None
        self._owners: SocketOwners | None = None
        self._asking = threading.Lock()
        # Its own, so that a stalled script cannot take the threads that replies need.
        self._thread = CapacityLimiter(1)

    def open(self, project: Project, pod_dir: Path) -> None:
        self._owners, self.roster = SocketOwners(pod_dir / "seats"), Roster(project, pod_dir)

    def seat_of(self, client_port: int, server_port: int, asked_at: float | None = None) -> Seat | None:
        deadline = (asked_at or time.monotonic()) + _PATIENCE_SECONDS
        if not (self.roster and self._owners):
            return None
        try:
            self.roster.add_tasks()
        except (DoublureError, OSError):
            _log.warning("a task could not be given its seat", exc_info=True)
        if self.roster.is_empty():
            return None
        with self._asking:
            return self.roster.marked(self._owners.mark_of(client_port, server_port, deadline) or "")

    def around_handler(self, handle: Handler) -> Handler:
        async def attributed(stream: ByteStream) -> None:
            await self._note(stream.extra(SocketAttribute.remote_port, 0), stream.extra(SocketAttribute.local_port, 0))
            await handle(stream)

        return attributed

    def around_app(self, app: ASGIApp) -> ASGIApp:
        async def attributed(scope: Scope, receive: Receive, send: Send) -> None:
            if scope.get("client") and scope.get("server"):
                await self._note(scope["client"][1], scope["server"][1])
            await app(scope, receive, send)

        return attributed

    async def _note(self, client_port: int, server_port: int) -> None:
        if self.roster:
            asked = client_port, server_port, time.monotonic()
            acting_for.set(await to_thread.run_sync(self.seat_of, *asked, limiter=self._thread))
