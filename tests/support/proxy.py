"""The proxy for tests: in this process, or as the real command. Both must be given an upstream on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from starlette.requests import Request
from starlette.responses import JSONResponse

from doublure_proxy.eventstream import EventReader
from doublure_proxy.listening import in_background, serving
from doublure_proxy.server import running
from doublure_proxy.settings import Settings

DOUBLURE = Path(sys.executable).with_name("doublure")


@contextmanager
def running_proxy(state_dir, upstream, policy=None, detector=None, **settings):
    """`policy` is a path. With no `detector`, there is no name model."""
    assert urlsplit(upstream).hostname == "127.0.0.1"
    with in_background(running(Settings(upstream, state_dir, policy=policy, **settings), detector)) as proxy:
        yield proxy


@contextmanager
def running_app(app):
    with in_background(serving(app, "127.0.0.1:0", timeout_graceful_shutdown=0.1)) as url:
        yield url


async def detector_that_finds_nothing(scope, receive, send):
    """Stands in for the detector service, where a test is not about names and starts the proxy many times."""

    texts = (await Request(scope, receive).json())["texts"]
    await JSONResponse({"spans": [[] for _ in texts]})(scope, receive, send)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return result


class ProxyProcess:
    """`doublure proxy`. It comes back on the same port each time that it is started."""

    def __init__(self, state_dir, upstream, *flags, env=None):
        assert urlsplit(upstream).hostname == "127.0.0.1"
        self._command = [DOUBLURE, "proxy", "--upstream", upstream, "--state-dir", state_dir, *flags]
        self.state_dir = state_dir
        self._env = os.environ | (env or {})
        self._log = state_dir.with_name(f"{state_dir.name}-{id(self)}.log")
        self.url = "http://127.0.0.1:0"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("w") as log:
            command = [*self._command, "--listen", urlsplit(self.url).netloc]
            self.process = subprocess.Popen(command, stderr=log, env=self._env)
        try:
            self.serving = wait_until(self._serving, 150)
        except BaseException:
            self.kill()
            raise
        self.url = self.serving["url"]
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _serving(self):
        assert self.process.poll() is None, self.log
        lines = self.log.splitlines(keepends=True)
        return next((json.loads(line) for line in lines if '"serving"' in line and line.endswith("\n")), None)


def events_of(body):
    return [json.loads(event.data) for event in EventReader().feed(body)]


def content_of(events):
    """Put a stream's blocks together, as a client does."""
    blocks, inputs = [], {}
    for event in events:
        delta = event.get("delta", {})
        if event["type"] == "content_block_start":
            assert event["index"] == len(blocks)
            blocks.append(dict(event["content_block"]))
        elif "partial_json" in delta:
            inputs[event["index"]] = inputs.get(event["index"], "") + delta["partial_json"]
        elif "citation" in delta:
            blocks[event["index"]].setdefault("citations", []).append(delta["citation"])
        elif event["type"] == "content_block_delta":
            for key in delta.keys() - {"type"}:
                blocks[event["index"]][key] = (blocks[event["index"]].get(key) or "") + delta[key]
    for index, given in inputs.items():
        blocks[index]["input"] = json.loads(given)
    return blocks


class Chat:
    """A client that keeps one conversation's history, and sends all of it each turn."""

    client = httpx.Client(timeout=120, trust_env=False)

    def __init__(self, url, headers=None, **fields):
        self.url, self.headers, self.messages = url, headers or {}, []
        self.fields = {"model": "claude-stand-in", "max_tokens": 1024, "stream": True, **fields}

    def post(self, messages, route="/v1/messages", **fields):
        body = json.dumps(self.fields | {"messages": messages} | fields)
        return self.client.post(self.url + route, content=body, headers=self.headers)

    def say(self, content, **fields):
        """Send one more turn, and return the blocks of the reply."""
        response = self.post([*self.messages, user(content)], **fields)
        assert response.status_code == 200, response.text
        streamed = response.headers["content-type"].startswith("text/event-stream")
        blocks = content_of(events_of(response.content)) if streamed else response.json()["content"]
        self.messages += user(content), {"role": "assistant", "content": blocks}
        return blocks


def user(content):
    return {"role": "user", "content": content}


def result_of(call, content):
    return {"type": "tool_result", "tool_use_id": call["id"], "content": content}
