"""The local cluster that tests/lab/cluster.sh starts, through kubectl and helm. No other cluster is ever used."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
STATE = ROOT / ".lab" / "cluster"
SYSTEM = "doublure-system"
VERSION = yaml.safe_load((ROOT / "charts" / "doublure" / "Chart.yaml").read_text())["appVersion"]
ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([str(ROOT / ".tools" / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]),
    "KUBECONFIG": str(STATE / "kubeconfig"),
    "KUBECACHEDIR": str(STATE / "kubectl-cache"),
    **dict.fromkeys(["HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME"], str(STATE / "helm")),
}


def facts():
    """`driver` (lab or kind), `outside` (the outside host's address) and `network` (its namespace, in the lab)."""
    assert (STATE / "cluster.json").exists(), "no cluster is running: use `make test-cluster`"
    return json.loads((STATE / "cluster.json").read_text())


def run(*command, input="", check=True, timeout=300, env=None):
    """Run a program against the cluster. With bytes for `input`, the output is bytes too."""
    done = subprocess.run(
        [str(part) for part in command],
        input=input,
        env=ENVIRONMENT | (env or {}),
        capture_output=True,
        text=isinstance(input, str),
        timeout=timeout,
    )
    assert not check or done.returncode == 0, f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}"
    return done


def kubectl(*arguments, **options):
    return run("kubectl", *arguments, **options).stdout


def get(*arguments):
    """What `kubectl get` finds, parsed, or None."""
    return json.loads(kubectl("get", *arguments, "--ignore-not-found", "--output=json") or "null")


def apply(*objects, check=True):
    listed = {"apiVersion": "v1", "kind": "List", "items": objects}
    return run("kubectl", "apply", "--filename=-", input=json.dumps(listed), check=check)


def eventually(condition, timeout=120, explain=str):
    """The first true value of `condition()`. `explain()` says what was seen instead."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"not within {timeout} s: {value!r}\n{explain()}"
        time.sleep(0.6)
    return value


def install_chart(*values, chart=ROOT / "charts" / "doublure"):
    """Install or upgrade the release with the local cluster's values and then these, and wait for all of it."""
    files = [STATE / f"values-{number}.json" for number in range(len(values))]
    for file, given in zip(files, values, strict=True):
        file.write_text(json.dumps(given))
    run(
        *("helm", "upgrade", "--install", "doublure", chart),
        *("--namespace", SYSTEM, "--create-namespace", "--reset-values", "--force-conflicts"),
        *(f"--values={file}" for file in [ROOT / "tests" / "lab" / "values.yaml", *files]),
    )
    wait_for_release()


def wait_for_release():
    def is_rolled_out(workload):
        wanted, status = workload["spec"]["replicas"], workload["status"]
        counts = {status.get(count, 0) for count in ("replicas", "updatedReplicas", "availableReplicas")}
        return status.get("observedGeneration") == workload["metadata"]["generation"] and counts == {wanted}

    def is_ready():
        workloads = (get("deployments,statefulsets", "--namespace", SYSTEM) or {"items": []})["items"]
        has_detector = any(workload["metadata"]["name"] == "doublure-detector" for workload in workloads)
        return has_detector and all(map(is_rolled_out, workloads))

    eventually(is_ready, 150, lambda: troubles(SYSTEM))


def troubles(namespace, *selection):
    """Pods, warnings and the ends of logs, for a failure's message."""
    pods = (get("pods", *selection, "--namespace", namespace) or {"items": []})["items"]
    logs = ("logs", "--all-containers", "--prefix", "--ignore-errors", "--tail=8")
    commands = [
        ("get", "pods", *selection),
        ("get", "events", "--field-selector=type=Warning"),
        *((*logs, pod["metadata"]["name"]) for pod in pods),
    ]
    return "".join(kubectl(*command, "--namespace", namespace, check=False) for command in commands)


@contextmanager
def policies_not_enforced():
    """For its length, the cluster is one whose network plugin ignores NetworkPolicy."""
    switch = _switch_lab_enforcer if facts()["driver"] == "lab" else _switch_kindnet
    try:
        switch(on=False)
        yield
    finally:
        switch(on=True)


def _switch_lab_enforcer(on):
    flag = STATE / "enforcement-off"
    flag.unlink(missing_ok=True) if on else flag.touch()
    eventually(lambda: (rules := (STATE / "netpol.nft").read_text()) and ("chain" in rules) == on)


def _switch_kindnet(on):
    """kindnet lets packets through while it is not running."""
    patch = {"spec": {"template": {"spec": {"nodeSelector": {"lab.test/nowhere": None if on else "true"}}}}}
    kubectl("patch", "daemonset/kindnet", "--namespace=kube-system", "--patch", json.dumps(patch))
    if on:
        kubectl("rollout", "status", "daemonset/kindnet", "--namespace=kube-system", "--timeout=120s")
    else:
        eventually(lambda: not kubectl("get", "pods", "--namespace=kube-system", "--selector=app=kindnet"))
