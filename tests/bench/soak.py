"""A year of heavy use in one sidecar, with kills. Arguments give the number of turns and of conversations.

Tool results are real text from this Python's library and packages, and generated logs and manifests that keep bringing
new hosts and people. The volume is a tmpfs in a private mount.
"""

import json
import logging
import os
import subprocess
import sys
import sysconfig
import threading
import time
from collections import Counter
from importlib.metadata import distributions
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import psutil
from starlette.requests import Request

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure.project.sent import COLLECTION
from doublure.store import Store
from tests.bench import texts
from tests.bench.known_values import hosts
from tests.support.aged_proxy import Clock
from tests.support.load import MB, TURN_BYTES, Sink, lab, new_chat, report, resident_mb, turn
from tests.support.proxy import ProxyProcess, running_app, user

_VOLUME = "DOUBLURE_SOAK_VOLUME"
_YEAR_SECONDS = 365 * 86_400
_STAGES = 10
_HARMLESS_FILES = ("argparse.py", "difflib.py", "pathlib.py", "shutil.py", "logging/handlers.py", "http/client.py")


class Stage(NamedTuple):
    memory_mb: float
    disk_mb: float
    turn_ms: float
    lines_rewritten: int
    own_turn_ms: float
    """This process does the same work in each tenth, so its CPU shows how the machine's speed has varied."""
    stored_mb: Counter[str]


class Witness(Sink):
    """Keeps the last request."""

    async def __call__(self, scope, receive, send):
        self.body = await Request(scope, receive).body()
        unread = [{"type": "http.request", "body": b""}]

        async def again():
            return unread.pop() if unread else await receive()

        await super().__call__(scope, again, send)

    def last_result(self):
        return json.loads(self.body)["messages"][-1]["content"][0]["content"]


class AgedProxy(ProxyProcess):
    def __init__(self, clock_file, *arguments):
        super().__init__(*arguments)
        self._command[:1] = [sys.executable, "-m", "tests.support.aged_proxy", clock_file]


def _library():
    return Path(sysconfig.get_path("stdlib"))


def _results():
    def in_turns(wholes):
        return cycle([whole[at : at + TURN_BYTES] for whole in wholes for at in range(0, len(whole), TURN_BYTES)])

    sources = (path for path in sorted(_library().glob("*.py")) if path.name not in _HARMLESS_FILES)
    code = in_turns(path.read_text(errors="replace") for path in sources)
    packages = sorted(distributions(), key=lambda package: package.name.lower())
    prose = in_turns(package.read_text("METADATA") or "" for package in packages if package.name != "doublure")
    for seed in count():
        yield from (texts.logs(TURN_BYTES, seed), next(code), next(prose), texts.manifests(TURN_BYTES, seed))


def _stored_mb(state_dir):
    """What the store's file holds: each collection's rows, the pages that wait to be used again, and all else."""
    sizes, query = Counter(), "SELECT total(length(sealed)) FROM records WHERE scope = ?"
    with Store.open(state_dir) as store, store.snapshot():
        database = store.database
        for scope in database.all_scopes():
            sizes[scope.collection] += database.sql.execute(query, (scope.id,)).fetchone()[0] / MB
        sizes["free pages"] = database.size_of("freelist_count") / MB
        sizes["indexes, and room between rows"] = database.size_of("page_count") / MB - sizes.total()
    return sizes


class Year:
    def __init__(self, proxy, provider, clock, turns, conversations):
        self._proxy, self._provider, self._clock = proxy, provider, clock
        self._turns, self._turns_a_conversation = turns, turns // conversations
        self._results, self._hosts, self._random = _results(), hosts(), Random(18)
        self._harmless = "\n".join((_library() / name).read_text() for name in _HARMLESS_FILES)
        self._done = 0
        self.sent = {}
        """Each turn's own host, and what the provider got for it."""

    def stage(self):
        turns, process = self._turns // _STAGES, psutil.Process(self._proxy.process.pid)
        before, own_before = sum(process.cpu_times()[:2]), time.process_time()
        for _ in range(turns):
            self._turn()
        turn_ms = 1000 * (sum(process.cpu_times()[:2]) - before) / turns
        own_turn_ms = 1000 * (time.process_time() - own_before) / turns
        disk = sum(file.stat().st_size for file in self._proxy.state_dir.glob("store.*"))
        memory_mb, stored_mb = resident_mb(self._proxy), _stored_mb(self._proxy.state_dir)
        return Stage(memory_mb, disk / MB, turn_ms, self._lines_rewritten(), own_turn_ms, stored_mb)

    def kill_in_mid_turn(self):
        killer = threading.Timer(self._random.uniform(0, 0.1), self._proxy.process.kill)
        killer.start()
        try:
            while True:
                self._turn()
        except httpx.TransportError:
            killer.join()
        self._proxy.kill()
        self._proxy.start()

    def _turn(self):
        if not self._done % self._turns_a_conversation:
            self._chat, self._messages = new_chat(self._proxy.url), [user("What went wrong?")]
        self._clock.set_ahead(_YEAR_SECONDS * self._done / self._turns)
        host = next(self._hosts)
        messages = self._messages + turn(f"{host}\n{next(self._results)}")
        response = self._chat.post(messages)
        assert response.status_code == 200, response.text
        self.sent[host] = self._provider.last_result().partition("\n")[0]
        self._messages, self._done = messages, self._done + 1

    def _lines_rewritten(self):
        new_chat(self._proxy.url).post([user("Read this."), *turn(self._harmless)]).raise_for_status()
        sent = set(self._provider.last_result().splitlines())
        return sum(line not in sent for line in self._harmless.splitlines())


def run(volume, turns=20_000, conversations=200) -> None:
    print(f"A year in one sidecar: {turns:,} turns in {conversations} conversations, and {_STAGES - 1} kills")
    provider, stages = Witness(), []
    with lab() as bench, running_app(provider) as upstream:
        # A kill cuts the stand-ins' requests short, which they would report.
        logging.getLogger("uvicorn.error").disabled = True
        (clock_file := bench.folder / "clock").write_bytes(bytes(8))
        with AgedProxy(clock_file, volume / "state", upstream, "--detector-url", bench.detector) as proxy:
            year = Year(proxy, provider, Clock(clock_file), turns, conversations)
            for number in range(_STAGES):
                if number:
                    year.kill_in_mid_turn()
                stages.append(year.stage())
                figures = (f"{figure:.0f}" for figure in stages[-1][:-1])
                print(f"  tenth {number + 1}:", *figures, file=sys.stderr, flush=True)
    *rows, own_turn_ms, stored_mb = zip(*stages, strict=True)
    labels = "Resident memory, MB", "Disk, MB", "CPU of a turn, ms", "Harmless lines rewritten"
    for label, figures in zip(labels, rows, strict=True):
        # History takes the first tenth of the year to reach its retention.
        is_level = median(figures[-3:]) <= 1.25 * median(figures[1:4])
        report(f"{label}, at each tenth", " ".join(f"{one:.0f}" for one in figures), "level (within 25%)", is_level)
    for part, size in stored_mb[-1].most_common():
        if size > 1:
            report(f"Of the disk, MB: {part}", " ".join(f"{sizes[part]:.1f}" for sizes in stored_mb))
    report("The benchmark's own CPU of a turn, ms", " ".join(f"{one:.1f}" for one in own_turn_ms))
    _check_nothing_is_lost(volume / "state", year.sent)


def _check_nothing_is_lost(state_dir, sent):
    with open_project(state_dir, Policy()) as project:
        masker, kept = project.engine.masker(), len(project.store.scopes(COLLECTION))
        lost = sum(masked == host or masker.restore(masked) != host for host, masked in sent.items())
    report(f"Of {len(sent):,} surrogates sent", f"{lost} lost; {kept} conversations kept", "none lost", not lost)


def _again_on_a_small_volume():
    with TemporaryDirectory() as folder:
        mount = f'mount -t tmpfs -o size=1g volume "${_VOLUME}" && exec "$@"'
        command = [
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            mount,
            "sh",
            sys.executable,
            "-m",
            __spec__.name,
        ]
        sys.exit(subprocess.run([*command, *sys.argv[1:]], env=os.environ | {_VOLUME: folder}).returncode)


if __name__ == "__main__":
    if _VOLUME in os.environ:
        run(Path(os.environ[_VOLUME]), *map(int, sys.argv[1:]))
    else:
        _again_on_a_small_volume()
