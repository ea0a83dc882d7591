"""What the largest and the densest requests cost the proxy, whether it serves them or refuses them."""

import re
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from pathlib import Path
from random import Random

import httpx

from doublure.policy import Policy
from doublure.project.counters import Counters
from doublure.project.project import open_project
from tests.bench import texts
from tests.support.load import cost, cpu_seconds, lab, new_chat, report, turn
from tests.support.proxy import user

_LARGE = 28_000_000
_SIDECAR_LIMIT_MB, _TARGET_MB = 1024, 768


def _domains(count):
    words = map("".join, product(*["bdfgklmnprstvz", "aeiou"] * 3, "xqj"))
    return " ".join(f"{word}.com" for word in islice(words, count))


def _customers(count):
    random = Random(0)

    def name():
        return "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(3)).title()

    def row(number):
        first, last, phone = name(), name(), f"+33 6 {random.randrange(10**8):08}"
        return (
            f"{number},{first} {last},{first.lower()}.{last.lower()}@norvik.fr,{phone},{number % 200 + 1} rue {name()}"
        )

    return "\n".join(["id,name,email,phone,address", *map(row, range(count))])


_REQUESTS = {
    "20,000 rows of customers": lambda: _customers(20_000),
    "28 MB of logs": lambda: texts.logs(_LARGE),
    "99,000 different domains": lambda: _domains(99_000),
    "1,000,000 different domains": lambda: _domains(1_000_000),
    "2 MB of letters with no space": lambda: "acgt" * 500_000,
    "28 MB of escapes": lambda: "%41" * (_LARGE // 3),
    "28 MB of one address": lambda: "10.1.2.3 " * (_LARGE // 9),
    "28 MB of one name": lambda: "a-" * (_LARGE // 2) + "x.norvik.com",
    "28 MB of keys (pwd=pwd=...)": lambda: "pwd=" * (_LARGE // 4),
}


_TARGET_SECONDS = {"20,000 rows of customers": 20}
_AT_ONCE = {
    "Three times 16 MB of logs, at once": lambda seed: texts.logs(16_000_000, seed),
    "Three times 16 MB of base64, at once": lambda seed: b64encode(texts.logs(12_000_000, seed).encode()).decode(),
}


def run(wanted="") -> None:
    print("The proxy at its limits (each in a new sidecar)")
    with lab() as bench:
        for name, generate in _REQUESTS.items():
            if wanted in name:
                _measure(bench, name, [generate()], _SIDECAR_LIMIT_MB)
        for name, generate in _AT_ONCE.items():
            if wanted in name:
                _measure(bench, name, list(map(generate, range(3))), _TARGET_MB)
        if wanted in "Ten times the keys":
            _keys(bench)


def _keys(bench):
    with bench.proxy(model=False) as proxy:
        sent = ([[user("Read this."), *turn("pwd=" * (size // 4))]] for size in (2000, 20_000, 200_000))
        _, small, large = (cost(proxy.process.pid, new_chat(proxy.url), one).cpu_ms for one in sent)
    figure = f"{large / small:.1f} x: {large:.0f} ms CPU against {small:.0f}"
    report("Ten times the keys (200 KB of pwd=pwd=...)", figure, "at most 11 x", large <= 11 * small)


def _measure(bench, name, results, target_mb):
    def send(result):
        chat = new_chat(proxy.url)
        chat.client = patient
        return chat.post([user("What went wrong?"), *turn(result)])

    with bench.proxy(model=False) as proxy, httpx.Client(timeout=900, trust_env=False) as patient:
        before = cpu_seconds(proxy.process.pid)
        with ThreadPoolExecutor() as pool:
            responses = list(pool.map(send, results))
        seconds, peak = cpu_seconds(proxy.process.pid) - before, peak_mb(proxy.process.pid)
    with open_project(proxy.state_dir, Policy()) as project:
        notices = Counters(project.store).totals().get("withheld:limit", 0)
    statuses = " ".join(str(response.status_code) for response in responses)
    figure = f"{statuses}, {notices} withheld, {seconds:.1f} s of CPU, peak {peak:.0f} MiB"
    if target_seconds := _TARGET_SECONDS.get(name):
        report(name, figure, f"served in {target_seconds} s", not notices and seconds < target_seconds)
    else:
        report(name, figure, f"under {target_mb} MiB", peak < target_mb)


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


if __name__ == "__main__":
    run(*sys.argv[1:])
