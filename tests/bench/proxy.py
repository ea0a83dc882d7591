"""The model API proxy's CPU, wall time and memory, against a relay that only copies bytes."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import accumulate, pairwise
from statistics import median

from doublure.policy import Policy
from doublure.project.project import open_project
from tests.bench import texts
from tests.support.load import TURN_BYTES, Cost, conversation, cost, lab, new_chat, report, resident_mb, turn
from tests.support.proxy import Chat, user

_TURNS, _NEXT_TURNS = 100, 21
_ROUNDS = 3
_DELTAS = 3000


def run() -> None:
    print("Proxy (CPU of its process; a next turn's is the median)")
    with lab() as bench, _relay(bench) as (pid, url):
        for kind, generate in texts.KINDS.items():
            _turns(bench, kind, generate, pid, url)
        _streaming(bench, pid, url)
        _scaling(bench)
        _stalls(bench)


@contextmanager
def _relay(bench):
    command = [sys.executable, "-m", "tests.support.plain_relay", bench.upstream]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as relay:
        try:
            yield relay.pid, relay.stdout.readline().strip()
        finally:
            relay.kill()


def _next_turns(history, generate, count, size=TURN_BYTES):
    return [history + turn(generate(size, 10_000 + seed)) for seed in range(count)]


def _warm(proxy):
    """Pay for imports and tables first, on text that shares no value with what is measured."""
    cost(proxy.process.pid, new_chat(proxy.url), [[user("Ask Ada Byron about ns1.warm-up.fr, at 192.168.1.9.")]])
    return proxy.process.pid, new_chat(proxy.url)


def _turns(bench, kind, generate, relay_pid, relay_url):
    history = conversation(generate, _TURNS)
    following = list(accumulate(_next_turns([], generate, _NEXT_TURNS), initial=history))[1:]
    cost(relay_pid, Chat(relay_url), following[:3])

    def in_a_new_proxy(model):
        with bench.proxy(model) as proxy:
            pid, chat = _warm(proxy)
            first = cost(pid, chat, [history])
            # Turn about, so that both meet the same machine.
            pairs = [(cost(pid, chat, [one]), cost(relay_pid, Chat(relay_url), [one])) for one in following]
            return first, *map(_median, zip(*pairs, strict=True)), resident_mb(proxy)

    # First sight is one request in a process's life, so the rows that have a target take several processes.
    rounds = [in_a_new_proxy(True) + in_a_new_proxy(False) for _ in range(_ROUNDS if kind == "logs" else 1)]
    first, later, relay, embedded_mb, *apart, _, sidecar_mb = map(_median, zip(*rounds, strict=True))
    report(f"450 KB of {kind}: the relay", f"{relay.cpu_ms:.1f} ms CPU, {relay.wall_ms:.1f} ms wall")
    for work, ours, bare, limit in zip(("first sight", "next turn"), (first, later), apart, (50, 4), strict=True):
        ratio = ours.cpu_ms / relay.cpu_ms
        figure = (
            f"{ratio:.1f} x: {ours.cpu_ms:.1f} ms CPU ({bare.cpu_ms:.1f} with no model), {ours.wall_ms:.1f} ms wall"
        )
        report(f"  {work}", figure, *((f"at most {limit} x", ratio <= limit) if kind == "logs" else ()))
    memory = f"{sidecar_mb:.0f} MB as a sidecar, {embedded_mb:.0f} MB with the detector"
    report("  resident memory", memory, "sidecar under 150 MB", sidecar_mb < 150)


def _median(figures):
    return Cost(*map(median, zip(*figures, strict=True))) if isinstance(figures[0], Cost) else median(figures)


def _streaming(bench, relay_pid, relay_url):
    text = texts.prose(12 * _DELTAS)
    with open_project(bench.folder / "stream", Policy()) as project:
        masked = project.engine.masker().mask(text)
    bench.sink.pause, figures = 0.002, []
    with bench.proxy(False, bench.folder / "stream") as proxy:
        for pid, chat in (relay_pid, Chat(relay_url)), _warm(proxy):
            bench.sink.deltas = [masked[at : at + 12] for at in range(0, 12 * _DELTAS, 12)]
            figures.append(cost(pid, chat, [[user("Go on.")]]).cpu_ms / _DELTAS)
    added = figures[1] - figures[0]
    report("A streamed text delta", f"{added:.2f} ms CPU over the relay's {figures[0]:.2f}", "under 1 ms", added < 1)


def _scaling(bench):
    def measure(turns, size, count):
        history = conversation(texts.logs, turns)
        with bench.proxy(False) as proxy:
            pid, chat = _warm(proxy)
            idle = resident_mb(proxy)
            cost(pid, chat, [history])
            return cost(pid, chat, _next_turns(history, texts.logs, count, size)).cpu_ms, resident_mb(proxy) - idle

    for work, small, large in (
        ("Ten times the new text (2 MB)", (0, 200_000, 3), (0, 2_000_000, 3)),
        ("Ten times the history (4.5 MB)", (_TURNS, TURN_BYTES, 30), (10 * _TURNS, TURN_BYTES, 30)),
    ):
        time_ratio, memory_ratio = (more / less for less, more in zip(measure(*small), measure(*large), strict=True))
        figure = f"{time_ratio:.1f} x the CPU, {memory_ratio:.1f} x the added memory"
        report(work, figure, "at most 11 x", max(time_ratio, memory_ratio) <= 11)


def _stalls(bench):
    large = [user("What went wrong?"), *turn(texts.logs(8_000_000))]
    with bench.proxy(False) as proxy, ThreadPoolExecutor() as pool:
        pid, chat = _warm(proxy)
        bench.sink.deltas, bench.sink.pause, arrivals = ["one more word. "] * 10_000, 0.02, []
        with Chat.client.stream("POST", f"{proxy.url}/v1/messages", json={"messages": [user("Go on.")]}) as stream:
            sending = pool.submit(cost, pid, chat, [large])
            probes = pool.submit(_repeat, lambda: Chat.client.get(f"{proxy.url}/readyz"), sending)
            turns = pool.submit(_repeat, lambda: new_chat(proxy.url).post([user("ping 10.1.2.3")]), sending)
            for _ in stream.iter_raw():
                arrivals.append(time.perf_counter())
                if sending.done():
                    break
        waits = {
            "gaps in another's stream, sent 20 ms apart": [later - earlier for earlier, later in pairwise(arrivals)],
            "/readyz": probes.result(),
            "another's whole turn": turns.result(),
        }
    report("One request of 8 MB of logs", f"{sending.result().wall_ms / 1000:.1f} s wall")
    for work, seconds in waits.items():
        figure = f"median {1000 * median(seconds):.0f} ms, longest {1000 * max(seconds):.0f} ms"
        report(f"  meanwhile, {work}", figure, "no stall (under 1 s)", max(seconds) < 1)


def _repeat(ask, until):
    """How long each answer took."""
    seconds = []
    while not until.done():
        seconds.append(ask().elapsed.total_seconds())
        time.sleep(0.05)
    return seconds


if __name__ == "__main__":
    run()
