"""After all the other tests: no planted value is in any log, metric, Event or status."""

import json
import re

import pytest
import yaml

from doublure_operator.manifests.ports import PORTS
from tests.support.cluster import ROOT, eventually, get, kubectl
from tests.support.faults import message_command, metrics_port
from tests.support.planted import FILE, PARTS, leaks
from tests.support.sessions import PROVIDER_KEY

OURS = ("operator", "gateway", "detector", "proxy", "hook", "serve", "guard")


@pytest.fixture(scope="module")
def metrics(session, standin):
    """By component, after one more request that holds every planted value, and one that is refused."""
    standin.script = None
    session.restart().exec(*message_command(FILE))
    session.exec("curl", "-s", "-d", FILE, f"http://127.0.0.1:{PORTS.model}/v1/messages")
    session.exec("curl", "-s", "https://wiki.norvik.test/", check=False)
    found = {}
    for pod in get("pods", "--all-namespaces", "--selector=app.kubernetes.io/name=doublure")["items"]:
        metadata = pod["metadata"]
        component = metadata["labels"]["app.kubernetes.io/component"]
        is_ready = {"Ready": "True"}.items() <= {c["type"]: c["status"] for c in pod["status"]["conditions"]}.items()
        if component != "vault" and is_ready and "deletionTimestamp" not in metadata:
            path = (
                f"/api/v1/namespaces/{metadata['namespace']}/pods/{metadata['name']}:{metrics_port(pod)}/proxy/metrics"
            )
            found[component] = found.get(component, "") + kubectl("get", "--raw", path)
    return found


def test_no_planted_value_is_in_a_log_metric_event_or_status(metrics, onlooker):
    logs = {key: log.decode(errors="replace") for key, log in onlooker.logs.copy().items()}
    assert {name for (name, _), log in logs.items() if log} >= {"operator", "gateway", "detector", "proxy", "prove"}
    assert metrics.keys() >= {"operator", "gateway", "detector", "session"}
    assert any(event["involvedObject"]["kind"] == "DoublureSession" for event in onlooker.events)
    assert any(status.get("phase") == "Ready" for status in onlooker.statuses)
    seen = logs | metrics | {"events": json.dumps(onlooker.events), "statuses": json.dumps(onlooker.statuses)}
    found = {where: leaks(text, (*PARTS, PROVIDER_KEY)) for where, text in seen.items()}
    assert {where: parts for where, parts in found.items() if parts} == {}


def test_the_search_would_find_a_value_that_a_container_logged(session, onlooker):
    session.sh("echo decoy-haldrin > /proc/1/fd/1")
    eventually(lambda: any(leaks(log.decode(errors="replace"), ["haldrin"]) for log in onlooker.logs.copy().values()))


def test_every_log_line_is_json(onlooker):
    for (container, _), log in onlooker.logs.copy().items():
        if container in OURS:
            # A part that refuses to start says why in plain words, which become its termination message.
            for line in re.sub(r"\Adoublure: .*\n\Z", "", log.decode()).split("\n")[:-1]:
                assert line.startswith("{"), (container, line)
                json.loads(line)


def test_the_alerts_and_the_dashboard_name_only_metrics_that_exist(metrics):
    files = ROOT / "charts" / "doublure" / "files"
    rules = yaml.safe_load((files / "alerts.yaml").read_text())["groups"][0]["rules"]
    panels = json.loads((files / "dashboard.json").read_text())["panels"]
    queries = [rule["expr"] for rule in rules] + [target["expr"] for panel in panels for target in panel["targets"]]
    named = {name.removesuffix("_bucket") for name in re.findall(r"doublure_\w+", " ".join(queries))}
    assert named - set(re.findall(r"# TYPE (\w+)", "".join(metrics.values()))) == set()
