"""On the local cluster: time to Ready, the memory of the sidecars and the operator, and the cost of many sessions."""

import fcntl
import os
import re
import statistics
import subprocess
import time
from contextlib import contextmanager

from tests.support.cluster import ROOT, STATE, SYSTEM, apply, eventually, get, kubectl
from tests.support.faults import message_command, system_pods
from tests.support.outside import outside_host
from tests.support.planted import FILE
from tests.support.sessions import Release, Session, Team, provider_outside

CANNOT_RUN = 78
STARTS = 3
SUSPENDED = (125, 250, 500)


def _operator():
    path = f"/api/v1/namespaces/{SYSTEM}/pods/{system_pods('operator')[0]['metadata']['name']}:9090/proxy/metrics"
    return {name: float(value) for name, value in re.findall(r"(?m)^([^#]\S*) (\S+)$", kubectl("get", "--raw", path))}


def _operator_megabytes():
    return _operator()["process_resident_memory_bytes"] / 2**20


def _create(team, names, phase, **spec):
    """Seconds from `apply` until all of the team's sessions are in that phase."""
    start = time.monotonic()
    apply(*(team.resource("DoublureSession", name, spec=spec) for name in names))
    listing = ("get", "dbs", "--namespace", team.namespace, "--no-headers", "--output=custom-columns=:.status.phase")
    eventually(lambda: set(kubectl(*listing).split()) == {phase}, timeout=900)
    return time.monotonic() - start


def _remove(team):
    kubectl("delete", "namespace", team.namespace, "--wait=false")
    grants = ("configmaps", "--namespace", SYSTEM, f"--selector=doublure.dev/grant-for={team.namespace}")
    eventually(lambda: not (get(*grants) or {}).get("items"), timeout=900)


def _seconds_until(session, phase, action):
    start = time.monotonic()
    action()
    session.kubectl("wait", f"dbs/{session.name}", f"--for=jsonpath={{.status.phase}}={phase}", "--timeout=240s")
    return time.monotonic() - start


def _start_and_wake(session, team):
    """A suspended session comes back as an idle one does, and needs no wait for a timeout."""
    started = _seconds_until(session, "Ready", lambda: team.session(session.name, wait=False, deletionPolicy="Delete"))
    session.patch(suspend=True)
    session.wait_for(lambda: not session.pod)
    woken = _seconds_until(session, "Ready", lambda: session.patch(suspend=False))
    session.delete()
    session.wait_for(lambda: not session.pod)
    return started, woken


def _starts():
    for fences, pod_security in (("one fence", "restricted"), ("both fences", "privileged")):
        team = Team(pod_security)
        runs = [_start_and_wake(Session(team.namespace, f"s{number}"), team) for number in range(STARTS)]
        for what, seconds in zip(("apply to Ready", "waking"), zip(*runs, strict=True), strict=True):
            print(f"{what}, {fences}: {_median_and_spread(seconds, target=8)}")
        _remove(team)
    team = Team()
    seconds = _create(team, [f"s{number}" for number in range(10)], "Ready", deletionPolicy="Delete")
    print(f"apply to Ready, 10 sessions at once: {seconds:.1f} s (target: 60 s)")
    print(f"operator, 10 sessions: {_operator_megabytes():.0f} MB")
    print(f"the machine's load over the last 5 minutes: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores")
    _remove(team)


def _task_starts(provider):
    team = Team()
    session, runs = team.session("tasks", deletionPolicy="Delete"), []
    provider.says([{"text": "Done."}])
    for number in range(STARTS):
        asked, start = len(provider.requests), time.monotonic()
        task = session.task(f"t{number}", prompt="Say that it is done.")
        while len(provider.requests) == asked and time.monotonic() - start < 60:
            time.sleep(0.02)
        runs.append(time.monotonic() - start)
        task.wait_for("Succeeded")
    print(f"a task applied to a Ready session, to its first request: {_median_and_spread(runs, target=3)}")
    _remove(team)


def _median_and_spread(seconds, target):
    spread = f"median of {len(seconds)}, from {min(seconds):.1f} to {max(seconds):.1f}"
    return f"{statistics.median(seconds):.1f} s ({spread}; target: {target} s)"


def _memory():
    team = Team()
    first = team.session("first", deletionPolicy="Delete")
    print(f"operator, 1 session: {_operator_megabytes():.0f} MB")
    first.exec(*message_command(FILE))
    first.ask("Say hello.")
    for container, target in (("proxy", 150), ("hook", 80)):
        resident = re.search(r"VmRSS:\s*(\d+)", first.exec("cat", "/proc/1/status", container=container).stdout)
        absent = first.exec("python", "-c", "import presidio_analyzer", container=container, check=False).returncode
        presidio = "Presidio is not in its image" if absent else "Presidio IS in its image"
        print(
            f"{container} sidecar after a turn: {int(resident[1]) / 1024:.0f} MB (target: under {target}); {presidio}"
        )
    _remove(team)


def _suspended():
    """Each batch is made while the earlier ones exist, so a cost that grew with their number would show."""
    team, made, costs = Team(), 0, []
    for total in SUSPENDED:
        before = _operator()["process_cpu_seconds_total"]
        seconds = _create(team, [f"s{number}" for number in range(made, total)], "Suspended", suspend=True)
        costs.append((_operator()["process_cpu_seconds_total"] - before) / (total - made))
        print(
            f"suspended sessions {made + 1} to {total}: {seconds:.1f} s, {costs[-1] * 1000:.1f} ms of operator CPU each"
        )
        made = total
    print(f"cost a session at {made} against at {SUSPENDED[0]}: {costs[-1] / costs[0]:.2f} (target: about 1)")
    print(f"operator, {made} suspended sessions: {_operator_megabytes():.0f} MB")
    _remove(team)


@contextmanager
def _cluster():
    """Gives whether there is one. One that is started here is removed after."""
    script, was_running = ROOT / "tests" / "lab" / "cluster.sh", (STATE / "cluster.json").exists()
    started = subprocess.run([script, "images"], check=False)
    if started.returncode != CANNOT_RUN:
        started.check_returncode()
    try:
        with (STATE.parent / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield started.returncode == 0
    finally:
        if not was_running:
            subprocess.run([script, "down"], check=True)


def run() -> None:
    with _cluster() as is_there:
        if not is_there:
            print("not run: this machine can run no local cluster")
            return
        with outside_host() as outside, provider_outside(outside) as provider:
            Release(provider.values).upgrade()
            _memory()
            _starts()
            _task_starts(provider)
            _suspended()


if __name__ == "__main__":
    run()
