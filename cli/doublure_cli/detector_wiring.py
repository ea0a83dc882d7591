"""Puts the detector's apps on their sockets."""

import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from doublure.base.errors import InputError
from doublure_cli.tls import is_loopback, optional_tls
from doublure_detector.service.app import Service
from doublure_proxy.listening import serving

_log = logging.getLogger(__name__)


class Urls(NamedTuple):
    api: str
    probes: str | None


def tls_context(listen: str, certificate: Path | None, key: Path | None, audience: str | None) -> ssl.SSLContext | None:
    if not (certificate and audience) and not is_loopback(listen):
        raise InputError("the detector is sent real values: beyond loopback, give --tls-cert, --tls-key and --audience")
    return optional_tls(certificate, key)


@asynccontextmanager
async def detector_service(
    service: Service, listen: str, probes_listen: str | None, tls: ssl.SSLContext | None, drain_seconds: float
) -> AsyncIterator[Urls]:
    async with service.working(), AsyncExitStack() as servers:
        # Entered first and left last, so that liveness holds throughout the drain.
        probes = await servers.enter_async_context(serving(service.probes, probes_listen)) if probes_listen else None
        options = {"ssl_context_factory": lambda *_: tls} if tls else {}
        api = await servers.enter_async_context(serving(service.api, listen, proxy_headers=False, **options))
        _log.info("serving", extra={"url": api, "probes": probes, **service.about})
        try:
            yield Urls(api, probes)
        finally:
            await service.drain(drain_seconds)
