"""What the proxy's benchmarks share: a provider that costs nothing, conversations, and a meter for a process."""

import asyncio
import json
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

import psutil
from starlette.requests import Request
from starlette.responses import StreamingResponse

from doublure_proxy.eventstream import Event
from doublure_proxy.standin import replies
from doublure_proxy.standin.script import Step
from tests.support.proxy import Chat, ProxyProcess, detector_that_finds_nothing, result_of, running_app, user

TURN_BYTES = 4500
MB = 2**20


class Sink:
    """Reads a request and keeps nothing. It answers with a sentence and a call, or with `deltas`, one at a time."""

    def __init__(self):
        self.deltas, self.pause = None, 0

    async def __call__(self, scope, receive, send):
        await Request(scope, receive).body()
        await StreamingResponse(self._stream(), media_type="text/event-stream")(scope, receive, send)

    async def _stream(self):
        if self.deltas is None:
            steps = [
                Step(text="Nothing stands out here, so I will read on."),
                Step(tool="Bash", input={"command": "ls"}),
            ]
            yield b"".join(replies.stream(replies.message(steps, "claude-stand-in", b"", 0), steps, Random(0)))
            return
        deltas, self.deltas = self.deltas, None
        yield _event("content_block_start", content_block={"type": "text", "text": ""})
        for text in deltas:
            await asyncio.sleep(self.pause)
            yield _event("content_block_delta", delta={"type": "text_delta", "text": text})
        yield _event("content_block_stop")


def _event(name, **fields):
    return Event(name.encode(), json.dumps({"type": name, "index": 0, **fields}).encode()).encode()


class Lab(NamedTuple):
    sink: Sink
    upstream: str
    detector: str
    folder: Path

    def proxy(self, model=True, state_dir=None):
        """The real command. With no `model`, it is a sidecar whose detector service finds nothing."""
        flags = () if model else ("--detector-url", self.detector, "--forward-listen", "127.0.0.1:0")
        return ProxyProcess(state_dir or self.folder / uuid4().hex, self.upstream, *flags)


@contextmanager
def lab():
    sink = Sink()
    with (
        TemporaryDirectory() as folder,
        running_app(sink) as upstream,
        running_app(detector_that_finds_nothing) as detector,
    ):
        yield Lab(sink, upstream, detector, Path(folder))


def turn(text):
    call = {"type": "tool_use", "id": f"toolu_{uuid4().hex[:24]}", "name": "Bash", "input": {"command": "ls"}}
    return [{"role": "assistant", "content": [call]}, user([result_of(call, text)])]


def conversation(generate, turns, first_seed=0):
    seeds = range(first_seed, first_seed + turns)
    return [user("What went wrong?"), *(message for seed in seeds for message in turn(generate(TURN_BYTES, seed)))]


def new_chat(url):
    return Chat(url, {"x-claude-code-session-id": str(uuid4())})


class Cost(NamedTuple):
    cpu_ms: float
    wall_ms: float


def cpu_seconds(pid):
    """From Linux's clock for that process. `/proc` counts in steps of 10 ms, which is several of the relay's turns."""
    return time.clock_gettime(~pid << 3 | 2)


def cost(pid, chat, requests):
    """The mean cost to one process of sending each list of messages."""
    before, wall = cpu_seconds(pid), 0
    for messages in requests:
        response = chat.post(messages)
        assert response.status_code == 200, response.text
        wall += response.elapsed.total_seconds()
    return Cost(1000 * (cpu_seconds(pid) - before) / len(requests), 1000 * wall / len(requests))


def resident_mb(proxy):
    return psutil.Process(proxy.process.pid).memory_info().rss / MB


def report(work, figure, target="", met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"  {work:<54} {figure:<58} {target:<22} {verdict}".rstrip(), flush=True)
