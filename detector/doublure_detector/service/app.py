"""The detector's HTTP interface: one app for sessions, and one for probes and metrics."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import ClientDisconnect

from doublure.base.errors import DetectorError, DoublureError, InputError
from doublure.base.logs import describe
from doublure.serving.bodies import TooSlowError, read_body, within_limit
from doublure.serving.tokenreview import TokenReviewer, bearer_token
from doublure_detector.embedded import NameDetector
from doublure_detector.passages import Passages
from doublure_detector.service.metrics import Metrics
from doublure_detector.service.queue import FairQueue, Found

LARGEST_BODY = 1 << 20

# A request takes one place in the queue, and one more for each of these in its body, which bounds memory.
_BYTES_A_PLACE = 1 << 16
# About a tenth of a second's work, which is how long another session may have to wait for its turn.
_BATCH_CHARACTERS = {"cpu": 8_000, "gpu": 64_000}
_ERROR_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}

_log = logging.getLogger(__name__)


class _UnauthorisedError(DoublureError):
    status = 401


class Service:
    """`detector` must be warm. With no `reviewer`, anyone may call, and each client address is a session."""

    def __init__(self, detector: NameDetector, reviewer: TokenReviewer | None, queue_size: int) -> None:
        in_use = {"model": str(detector.model), "device": detector.device, "version": version("doublure")}
        self.about = in_use | ({"gpu_fault": detector.gpu_fault} if detector.gpu_fault else {})
        self.draining = False
        # Tells a proxy to send all of its text to /v1/recognise.
        self._notice = {"recognisers": True} if detector.has_recognisers() else {}
        self._detector = detector
        self._reviewer = reviewer
        self._queue = FairQueue(detector.read, queue_size, _BATCH_CHARACTERS[detector.device])
        self._metrics = Metrics(in_use, detector.gpu_fault, lambda: self._queue.depth)

        self.api = FastAPI(openapi_url=None, exception_handlers={DoublureError: self._refuse})
        self.api.post("/v1/detect")(self._detect)
        self.api.post("/v1/recognise")(self._recognise)
        self.api.get("/v1/info")(self._info)
        self.probes = FastAPI(openapi_url=None)
        self.probes.get("/healthz")(self._alive)
        self.probes.get("/readyz")(self._ready)
        self.probes.get("/metrics")(self._scrape)

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        worker = asyncio.create_task(self._queue.work())
        try:
            yield
        finally:
            worker.cancel()

    async def drain(self, seconds: float) -> None:
        """Fail readiness, and go on serving while the cluster stops sending requests here."""
        self.draining = True
        _log.info("draining")
        await asyncio.sleep(seconds)

    async def _detect(self, request: Request) -> Response:
        session = await self._session(request)
        with self._queue.room(session, _places(request)), self._metrics.seconds.time():
            texts = _texts(await _body(request))
            passages = await asyncio.to_thread(Passages, texts)
            found = passages.place(await self._read_while_connected(request, session, passages))
        self._metrics.characters.inc(sum(map(len, texts)))
        return self._answer(200, {"spans": [[name[:3] for name in names] for names in found]} | self._notice)

    async def _recognise(self, request: Request) -> Response:
        with self._queue.room(await self._session(request), _places(request)), self._metrics.seconds.time():
            found = await asyncio.to_thread(self._detector.recognise, _texts(await _body(request)))
        return self._answer(200, {"spans": found} | self._notice)

    async def _read_while_connected(self, request: Request, session: str, passages: Passages) -> Found:
        reading = asyncio.ensure_future(self._queue.read(session, passages.distinct))
        leaving = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([reading, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not reading.done():
                raise DetectorError("the client left before its answer")
            return reading.result()
        finally:
            reading.cancel()
            leaving.cancel()

    async def _session(self, request: Request) -> str:
        if not self._reviewer:
            return request.client.host if request.client else ""
        identity = await self._reviewer.review_async(bearer_token(request.headers.get("authorization")))
        if not identity or not identity.account:
            raise _UnauthorisedError("the detector needs a service-account token for its own audience")
        return identity.username

    async def _info(self, request: Request) -> dict[str, str]:
        await self._session(request)
        return self.about

    async def _refuse(self, _request: Request, error: DoublureError) -> Response:
        if error.status >= 500:
            _log.error("request failed: %s", error)
        return self._answer(error.status, {"error": describe(error)})

    def _answer(self, status: int, body: object) -> Response:
        self._metrics.count(status)
        # A kept-alive connection would come back to this replica.
        headers = _ERROR_HEADERS.get(status, {}) | ({"Connection": "close"} if self.draining else {})
        return JSONResponse(body, status, headers)

    async def _alive(self) -> Response:
        return PlainTextResponse("alive")

    async def _ready(self) -> Response:
        return PlainTextResponse("draining", 503) if self.draining else JSONResponse(self.about)

    async def _scrape(self) -> Response:
        return Response(generate_latest(self._metrics.registry), media_type=CONTENT_TYPE_LATEST)


def _places(request: Request) -> int:
    return 1 + within_limit(int(request.headers.get("content-length", LARGEST_BODY)), LARGEST_BODY) // _BYTES_A_PLACE


async def _body(request: Request) -> bytes:
    try:
        return await read_body(request.stream(), LARGEST_BODY)
    except ClientDisconnect:
        raise TooSlowError("the body did not arrive whole") from None


def _texts(body: bytes) -> list[str]:
    # Unlike the faster parsers, this one accepts the lone surrogate of a cut emoji.
    try:
        texts = json.loads(body)["texts"]
    except (ValueError, KeyError, TypeError, RecursionError):
        texts = None
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise InputError('the body must be JSON of the form {"texts": ["..."]}')
    return texts
