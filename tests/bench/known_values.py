"""What a project that knows very many values costs to start, and to add to. An argument gives how many."""

import sys
import time
from itertools import islice, product
from statistics import median

import psutil

from doublure.policy import Policy
from doublure.project.project import open_project
from tests.support.load import cost, lab, new_chat, report, resident_mb
from tests.support.proxy import user

_ROUNDS, _NEW_HOSTS, _HOSTS_A_TEXT = 3, 100, 10_000


def hosts():
    """Each has a word of its own, so each takes a surrogate."""
    words = map("".join, product(*["bdfgklmnprstvz", "aeiou"] * 3, "xqjw"))
    return (f"{word}.par.norvik.internal" for word in words)


def seed(state_dir, count):
    known = islice(hosts(), count)
    with open_project(state_dir, Policy()) as project:
        while text := "\n".join(islice(known, _HOSTS_A_TEXT)):
            project.engine.masker().mask(text)
    return state_dir


def one_start(bench, state_dir, new_hosts):
    started = time.perf_counter()
    with bench.proxy(False, state_dir) as proxy:
        ready, pid = time.perf_counter() - started, proxy.process.pid
        cpu, chat = sum(psutil.Process(pid).cpu_times()[:2]), new_chat(proxy.url)
        cost(pid, chat, [[user(f"ping {host}")] for host in islice(new_hosts, 5)])
        new_host = cost(pid, chat, [[user(f"ping {host}")] for host in islice(new_hosts, _NEW_HOSTS)])
        return ready, cpu, resident_mb(proxy), new_host.cpu_ms


def run(count="1000000") -> None:
    many = int(count)
    print(f"A sidecar with {many:,} known values, against one with 200 (medians of {_ROUNDS})")
    with lab() as bench:
        folders, new_hosts = [seed(bench.folder / str(n), n) for n in (200, many)], islice(hosts(), many, None)
        rounds = [[one_start(bench, folder, new_hosts) for folder in folders] for _ in range(_ROUNDS)]
    few, most = ([median(figures) for figures in zip(*starts, strict=True)] for starts in zip(*rounds, strict=True))
    start = f"{most[0]:.1f} s ({most[1]:.1f} s of CPU) against {few[0]:.1f} s ({few[1]:.1f})"
    report("Start", start, "3 s", most[0] < 3)
    report("Resident memory", f"{most[2]:.0f} MB against {few[2]:.0f}", "300 MB", most[2] < 300)
    new_host = f"{most[3] / few[3]:.2f} x: {most[3]:.1f} ms of CPU against {few[3]:.1f}"
    report("One new host", new_host, "at most 1.5 x", most[3] <= 1.5 * few[3])


if __name__ == "__main__":
    run(*sys.argv[1:])
