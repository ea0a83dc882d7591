"""Triage one sign-in alert, offline: `.venv/bin/python examples/triage`."""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import agent
import httpx
import offline
from anthropic import APIError, AsyncAnthropic, DefaultAsyncHttpxClient
from mcp import Client, StdioServerParameters

from doublure.api import DoublureError, open_run
from doublure_detector.embedded import load

HERE = Path(__file__).parent


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="examples/triage", description=__doc__)
    parser.add_argument("--events", type=Path, default=HERE / "events.json")
    parser.add_argument("--record", type=Path, help="where to write the audit record; default: a temporary file")
    parser.add_argument("--model-url", help="a Messages API, with ANTHROPIC_API_KEY; default: a scripted stand-in")
    parser.add_argument("--model", default="claude-stand-in")
    parser.add_argument("--webhook-url", help="default: one on loopback, which prints the post")
    parser.add_argument("--no-masking", action="store_true", help="see what leaves without Doublure")
    given = parser.parse_args()
    if not given.events.is_file():
        parser.error(f"there is no file {given.events}")
    if given.model_url and not os.environ.get("ANTHROPIC_API_KEY"):
        parser.error("--model-url needs ANTHROPIC_API_KEY")
    return given


async def investigate(given: argparse.Namespace) -> dict[str, Any]:
    command = [sys.executable, str(HERE / "tools.py"), str(given.events)]
    if not given.no_masking:
        command = [str(Path(sys.executable).with_name("doublure")), "mcp", "--policy", "triage", "--", *command]
    server = StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))
    async with AsyncExitStack() as stack:
        url = given.model_url or await stack.enter_async_context(offline.model())
        http = DefaultAsyncHttpxClient(trust_env=bool(given.model_url))
        model = AsyncAnthropic(base_url=url, api_key=None if given.model_url else "offline", http_client=http)
        tools = await stack.enter_async_context(Client(server))
        return await agent.triage(await stack.enter_async_context(model), given.model, tools)


async def post(url: str | None, message: dict[str, str]) -> None:
    async with AsyncExitStack() as stack, httpx.AsyncClient(trust_env=bool(url)) as client:
        response = await client.post(url or await stack.enter_async_context(offline.webhook()), json=message)
        response.raise_for_status()


def main() -> None:
    given = options()
    record = asyncio.run(investigate(given))
    path = given.record or Path(tempfile.mkdtemp(prefix="triage-")) / "record.json"
    path.write_text(json.dumps(record, indent=2), encoding="utf-8")
    print(f"The audit record, with all that the model was sent, is in {path}")

    findings = ", ".join(record["findings"]) or "nothing unusual"
    message = {"text": f"{record['alert']['id']}: risk {record['score']} ({findings}). {record['verdict']}"}
    if not given.no_masking:
        # A run of its own, with no mapping: this process could not restore a label if it tried.
        with open_run("triage", detector=load()) as run:
            run.check_post(message)
    asyncio.run(post(given.webhook_url, message))


try:
    main()
except* (DoublureError, OSError) as errors:
    sys.exit(f"nothing was posted: {errors.exceptions[0]}")
except* APIError:
    sys.exit("nothing was posted: the model at --model-url did not answer, or refused")
except* httpx.HTTPError:
    sys.exit("the webhook at --webhook-url did not answer, or refused")
