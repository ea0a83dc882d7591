"""Lets httpx and requests use connections that we open, so that each passes the gateway with the current token."""

import ssl
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import Any

import anyio
import httpcore
import httpx
import requests
from anyio.abc import ByteStream
from httpcore._backends.anyio import AnyIOStream
from requests.structures import CaseInsensitiveDict

from doublure.base.errors import DoublureError
from doublure.policy.destinations import Endpoint
from doublure_proxy.net.streams import trusting

Opener = Callable[[Endpoint], Awaitable[ByteStream]]


class _Backend(httpcore.AsyncNetworkBackend):
    def __init__(self, opener: Opener) -> None:
        self._opener = opener

    async def connect_tcp(
        self, host: str, port: int, timeout: float | None = None, local_address: Any = None, socket_options: Any = None
    ) -> httpcore.AsyncNetworkStream:
        try:
            with anyio.fail_after(timeout):
                return AnyIOStream(await self._opener(Endpoint.parse(f"[{host}]" if ":" in host else host, port)))
        except TimeoutError:
            raise httpcore.ConnectTimeout("no connection in time") from None
        except DoublureError as error:
            raise httpcore.ConnectError(str(error)) from None

    async def sleep(self, seconds: float) -> None:
        await anyio.sleep(seconds)


class Transport(httpx.AsyncHTTPTransport):
    """httpx's own transport, which offers no way to choose its pool's network backend."""

    def __init__(self, opener: Opener, context: ssl.SSLContext) -> None:
        self._pool = httpcore.AsyncConnectionPool(
            ssl_context=context,
            network_backend=_Backend(opener),
            max_connections=None,
            max_keepalive_connections=20,
            keepalive_expiry=15,
        )


class Adapter(requests.adapters.BaseAdapter):
    """For hvac's few, small calls: each gets a connection and an event loop of its own."""

    def __init__(self, opener: Opener, ca_file: Path | None = None) -> None:
        super().__init__()
        self._opener, self._ca_file = opener, ca_file

    def send(
        self,
        request: requests.PreparedRequest,
        stream: bool = False,
        timeout: Any = None,
        verify: bool | str = True,
        cert: Any = None,
        proxies: Any = None,
    ) -> requests.Response:
        context = (
            trusting(Path(verify), public=False) if isinstance(verify, str) else trusting(self._ca_file, public=True)
        )
        seconds = max(timeout) if isinstance(timeout, tuple) else timeout
        try:
            # A thread, since the caller's may be running a loop already.
            with ThreadPoolExecutor(1) as thread:
                reply = thread.submit(anyio.run, self._exchange, request, context, seconds).result()
        except httpx.TimeoutException:
            raise requests.Timeout("no answer in time") from None
        except httpx.HTTPError as error:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            raise (requests.exceptions.SSLError if untrusted else requests.ConnectionError)(str(error)) from None
        response = requests.Response()
        response.request, response.url = request, request.url or ""
        response.status_code, response.reason = reply.status_code, reply.reason_phrase
        response.headers, response.encoding = CaseInsensitiveDict(reply.headers), reply.encoding
        response.raw = BytesIO(reply.content)
        return response

    async def _exchange(
        self, request: requests.PreparedRequest, context: ssl.SSLContext, timeout: float | None
    ) -> httpx.Response:
        assert request.method and request.url and isinstance(request.body, bytes | str | None)
        async with httpx.AsyncClient(transport=Transport(self._opener, context), timeout=timeout) as client:
            headers = httpx.Headers(list(request.headers.items()))
            return await client.request(request.method, request.url, headers=headers, content=request.body)

    def close(self) -> None:
        """No connection outlives its call."""
