"""The benchmark's baseline: a FastAPI and httpx relay that only copies bytes. Takes its upstream, prints its URL."""

import sys
from contextlib import asynccontextmanager

import httpx
from fastapi import FastAPI, Request
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from doublure_proxy.listening import run_until_stopped, serving


@asynccontextmanager
async def relay(upstream):
    app, client = FastAPI(), httpx.AsyncClient(base_url=upstream, trust_env=False)

    @app.post("/v1/messages")
    async def messages(request: Request):
        sent = client.build_request("POST", "/v1/messages", content=await request.body())
        answer = await client.send(sent, stream=True)
        closing = BackgroundTask(answer.aclose)
        return StreamingResponse(answer.aiter_raw(), answer.status_code, None, "text/event-stream", closing)

    async with client, serving(app, "127.0.0.1:0") as url:
        print(url, flush=True)
        yield


if __name__ == "__main__":
    run_until_stopped(relay(sys.argv[1]))
