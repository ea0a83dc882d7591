"""Lets requests use connections that we open, so that each passes the gateway with the current token."""

import ssl
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import Any

import anyio
import httpx
import requests
from requests.structures import CaseInsensitiveDict

from doublure_proxy.net.streams import trusting
from doublure_proxy.net.transport import Opener, Transport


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
