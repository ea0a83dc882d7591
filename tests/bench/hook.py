"""The hook sidecar's CPU time and memory, and how much less the broker sends."""

import json
import statistics
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from doublure.agents.profile import BROKER_PATH, HOOK_PATH
from tests.support import broker
from tests.support.hook import FORBIDDEN, ORDINARY, event, running_sidecar
from tests.support.repositories import make_repository

COMMITS = 4000


def _cpu_seconds(pid):
    """Linux's clock for another process, which is exact where psutil counts ticks."""
    return time.clock_gettime(~pid << 3 | 2)


def _sidecar(workspace):
    commands = [*ORDINARY, *(command for listed in FORBIDDEN.values() for command in listed)]
    events = [event("Bash", workspace, command=command) for command in commands]
    events += [event("Write", workspace, file_path=f"api/{n}.py", content="x = 1\n" * 2000) for n in range(50)]
    (workspace / "a.log").write_text("".join(f"user{n} logged in from 10.0.{n % 99}.1\n" for n in range(100_000)))
    (workspace / "a.csv").write_text("id,plan\n" + "".join(f"{n},free\n" for n in range(100_000)))
    tools = {"git_activity": ".", "log_templates": "a.log", "table_profile": "a.csv"}
    with running_sidecar(workspace) as (url, process), httpx.Client(trust_env=False, timeout=60) as client:
        costs = []
        for body in events * 2:
            before = _cpu_seconds(process.pid)
            client.post(url + HOOK_PATH, content=body).raise_for_status()
            costs.append(1000 * (_cpu_seconds(process.pid) - before))
        median, p95 = statistics.median(costs), statistics.quantiles(costs, n=20)[-1]
        print(f"Hook decision, {len(costs)} calls: {median:.2f} ms of CPU at the median, {p95:.2f} at p95 (target 5)")
        memory = psutil.Process(process.pid).memory_info
        print(f"Hook sidecar, resident: {memory().rss / 1e6:.0f} MB (target 80)")
        for name, path in tools.items():
            call = {"id": 1, "method": "tools/call", "params": {"name": name, "arguments": {"path": path}}}
            assert not client.post(url + BROKER_PATH, content=json.dumps(call)).json()["result"]["isError"]
        print(f"Hook sidecar, resident after the broker's tools: {memory().rss / 1e6:.0f} MB (target 80)")


def _broker(folder, workspace, commits):
    dumped = broker.ask(folder / "dump", workspace, commits, broker.by_reading_the_log(COMMITS))
    summed = broker.ask(folder / "broker", workspace, commits, broker.by_the_broker())
    print(f"Commits by month of {COMMITS}, with the real Claude Code: by reading the log, and by the broker")
    rows = {
        "bytes of tool results (target 20 times fewer)": [len(way.tool_results.encode()) for way in (dumped, summed)],
        "bytes of all requests, the client's fixed prompt included": [dumped.total_bytes, summed.total_bytes],
    }
    for label, (long, short) in rows.items():
        print(f"  {label}: {long:,} and {short:,}, {long / short:.1f} times fewer")
    print(f"  distinct names and e-mail addresses: {dumped.identifiers} and {summed.identifiers}")


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        workspace = Path(name, "workspace")
        _broker(Path(name), workspace, make_repository(workspace, COMMITS))
        _sidecar(workspace)


if __name__ == "__main__":
    run()
