"""The stand-in's routes: each model API, and `/_standin/` to set its script and read its record."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from dataclasses import asdict, dataclass, field
from random import Random
from secrets import token_hex

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from doublure.base.errors import InputError
from doublure_proxy.model_api.credentials import CREDENTIAL_HEADERS
from doublure_proxy.standin import apis, sigv4
from doublure_proxy.standin.script import Script, Step
from doublure_proxy.standin.transcript import Json


@dataclass
class Exchange:
    method: str
    target: str
    headers: dict[str, str]
    body: str
    status: int = 200
    reply: Json | None = None


@dataclass
class Standin:
    script: Script = field(default_factory=Script)
    api_key: str | None = None
    """The only credential that is taken: in any API's header, or as the secret key of AWS's signature."""
    record: list[Exchange] = field(default_factory=list)
    _model: apis.Model = field(default_factory=apis.Model)

    def app(self) -> FastAPI:
        app = FastAPI(openapi_url=None)

        @app.get("/readyz")
        async def ready() -> str:
            return "ok"

        @app.put("/_standin/script")
        async def set_script(script: Script) -> None:
            self.script = script

        @app.get("/_standin/record")
        async def read_record() -> Response:
            return _json([asdict(exchange) for exchange in self.record])

        @app.delete("/_standin/record")
        async def clear_record() -> None:
            self.record.clear()

        @app.exception_handler(ClientDisconnect)
        async def abandoned(_request: Request, _fault: ClientDisconnect) -> Response:
            return _error("", 400, "the body was cut short")

        @app.api_route("/{path:path}", methods=["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"])
        async def api(request: Request) -> Response:
            target = request.scope["raw_path"].decode() + (f"?{request.url.query}" if request.url.query else "")
            body = (await request.body()).decode("utf-8", "surrogateescape")
            exchange = Exchange(request.method, target, dict(request.headers), body)
            self.record.append(exchange)
            response = self._answer(exchange)
            response.headers.setdefault("request-id", f"req_{token_hex(12)}")
            exchange.status = response.status_code
            return response

        return app

    def _answer(self, exchange: Exchange) -> Response:
        path = exchange.target.partition("?")[0]
        if not self._is_authorised(exchange):
            return _error(path, 401, "invalid x-api-key")
        try:
            if (fixed := apis.fixed_answer(exchange.method, path, exchange.body)) is not None:
                return _json(fixed)
            cuts = Random(len(self.record))
            answer = self._model.answer(self.script, path, exchange.body, cuts) if exchange.method == "POST" else None
        except apis.ScriptedError as error:
            return _error(path, error.step.status or 500, error.step.text or "a scripted error", error.step.headers)
        except InputError as error:
            return _error(path, 400, str(error))
        except (ValueError, LookupError, TypeError, AttributeError):
            return _error(path, 400, "the body is not a request of this API")
        if answer is None:
            return _error(path, 404, "no such route")
        exchange.reply = answer.body
        return (
            StreamingResponse(_play(answer.chunks), media_type=answer.media_type)
            if answer.chunks
            else _json(answer.body)
        )

    def _is_authorised(self, exchange: Exchange) -> bool:
        headers, body = exchange.headers, exchange.body.encode("utf-8", "surrogateescape")
        return (
            not self.api_key
            or any(headers.get(name, "").removeprefix("Bearer ") == self.api_key for name in CREDENTIAL_HEADERS)
            or sigv4.is_valid(self.api_key, exchange.method, exchange.target, headers, body)
        )


async def _play(stream: Iterator[bytes | Step]) -> AsyncIterator[bytes]:
    for item in stream:
        if isinstance(item, bytes):
            yield item
        elif item.drop:
            raise ConnectionAbortedError("a scripted drop")
        else:
            await asyncio.sleep(item.stall)


def _json(value: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps(value), status, headers, "application/json")


def _error(path: str, status: int, text: str, headers: dict[str, str] | None = None) -> Response:
    return _json(apis.error(path, status, text), status, headers)
