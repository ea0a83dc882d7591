"""What the largest and the densest requests cost the proxy, whether it serves them or refuses them."""

import re
from itertools import islice, product
from pathlib import Path

import httpx

from tests.bench import texts
from tests.support.load import lab, new_chat, report, resident_mb, turn
from tests.support.proxy import user

_LARGE = 28_000_000
_SIDECAR_LIMIT_MB = 1024


def _domains(count):
    words = map("".join, product(*["bdfgklmnprstvz", "aeiou"] * 3, "xqj"))
    return " ".join(f"{word}.com" for word in islice(words, count))


_REQUESTS = {
    "28 MB of logs": lambda: texts.logs(_LARGE),
    "99,000 different domains": lambda: _domains(99_000),
    "1,000,000 different domains": lambda: _domains(1_000_000),
    "28 MB of escapes": lambda: "%41" * (_LARGE // 3),
    "28 MB of one address": lambda: "10.1.2.3 " * (_LARGE // 9),
    "28 MB of one name": lambda: "a-" * (_LARGE // 2) + "x.norvik.com",
    "28 MB of keys (pwd=pwd=...)": lambda: "pwd=" * (_LARGE // 4),
}


def run() -> None:
    print("The proxy at its limits (one request, in a new sidecar)")
    with lab() as bench, httpx.Client(timeout=300, trust_env=False) as patient:
        for name, generate in _REQUESTS.items():
            with bench.proxy(model=False) as proxy:
                chat, idle = new_chat(proxy.url), resident_mb(proxy)
                chat.client = patient
                response = chat.post([user("What went wrong?"), *turn(generate())])
                peak = _peak_mb(proxy.process.pid)
            figure = (
                f"{response.status_code} after {response.elapsed.total_seconds():.1f} s, {peak - idle:.0f} MB added"
            )
            report(name, figure, "within the sidecar's 1 GiB", peak < _SIDECAR_LIMIT_MB)


def _peak_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


if __name__ == "__main__":
    run()
