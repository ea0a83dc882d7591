"""The stand-in's routes: the Messages API, and `/_standin/` to set its script and read its record."""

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
from doublure_proxy.standin import replies, rules
from doublure_proxy.standin.script import Script, Step
from doublure_proxy.standin.transcript import Json

_MODEL = {"type": "model", "id": "claude-stand-in", "display_name": "Stand-in", "created_at": "2026-01-01T00:00:00Z"}
_ERROR_TYPES = {401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error"}
_BYTES_PER_TOKEN = 4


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
    record: list[Exchange] = field(default_factory=list)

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
            return _error(400, "the body was cut short")

        @app.api_route("/{path:path}", methods=["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"])
        async def api(request: Request) -> Response:
            target = request.url.path + (f"?{request.url.query}" if request.url.query else "")
            body = (await request.body()).decode("utf-8", "surrogateescape")
            exchange = Exchange(request.method, target, dict(request.headers), body)
            self.record.append(exchange)
            response = self._answer(exchange)
            response.headers.setdefault("request-id", f"req_{token_hex(12)}")
            exchange.status = response.status_code
            return response

        return app

    def _answer(self, exchange: Exchange) -> Response:
        given = exchange.headers.get("x-api-key") or exchange.headers.get("authorization", "").removeprefix("Bearer ")
        route = exchange.method, exchange.target.partition("?")[0]
        if self.api_key and given != self.api_key:
            return _error(401, "invalid x-api-key")
        if route == ("POST", "/v1/messages"):
            try:
                return self._message(exchange)
            except InputError as error:
                return _error(400, str(error))
            except (ValueError, LookupError, TypeError, AttributeError):
                return _error(400, "the body is not a Messages request")
        answers = {
            ("POST", "/v1/messages/count_tokens"): {"input_tokens": len(exchange.body) // _BYTES_PER_TOKEN},
            ("GET", "/v1/models"): {"data": [_MODEL], "has_more": False},
            ("GET", f"/v1/models/{_MODEL['id']}"): _MODEL,
            ("HEAD", "/api/hello"): {},
        }
        return _json(answers[route]) if route in answers else _error(404, "no such route")

    def _message(self, exchange: Exchange) -> Response:
        request = json.loads(exchange.body)
        history = rules.check(request)
        steps = self.script.reply(request)
        if steps and steps[0].status:
            return _error(steps[0].status, steps[0].text or "a scripted error", steps[0].headers)
        exchange.reply = replies.message(steps, request["model"], history, len(exchange.body) // _BYTES_PER_TOKEN)
        if not request.get("stream"):
            return _json(exchange.reply)
        chunks = _play(replies.stream(exchange.reply, steps, Random(len(self.record))))
        return StreamingResponse(chunks, media_type="text/event-stream")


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


def _error(status: int, text: str, headers: dict[str, str] | None = None) -> Response:
    kind = _ERROR_TYPES.get(status, "invalid_request_error" if status < 500 else "api_error")
    return _json({"type": "error", "error": {"type": kind, "message": text}}, status, headers)
