"""What the installer does: upgrades, certificates and a GPU."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest
import yaml

from doublure_operator.shared.certificates import KeyPair, current_server
from tests.support.cluster import ROOT, SYSTEM, apply, eventually, get, kubectl, run, wait_for_release
from tests.support.faults import (
    message_command,
    restored,
    surrogate,
    system_pods,
    system_secret,
    wait_for_reason,
)
from tests.support.planted import ADDRESS, HOST, leaks

GPU = "nvidia.com/gpu"
SERVED = """
import ssl, sys
print(ssl.get_server_certificate((sys.argv[1], 8443)), end="")
"""
CALLER = "-".join(["made", "up", "caller", "0f3a9c51d7e2b846"])
REDACT = """
import httpx, ssl, sys
trusted = ssl.create_default_context(cafile="/run/doublure/tls/ca.crt")
client = httpx.Client(verify=trusted, headers={"Authorization": "Bearer " + sys.argv[2]}, timeout=60)
run, text = client.post(sys.argv[1]).json()["id"], sys.stdin.read()
for step in ("mask", "restore"):
    print(text := client.post(f"{sys.argv[1]}/{run}/{step}", json={"text": text}).json()["text"])
"""


@contextmanager
def never_refused(session):
    """Asks the proxy again and again. Every request of the block must succeed."""
    loop = 'rm -f /tmp/enough; until [ -e /tmp/enough ]; do "$@" > /dev/null; sleep 0.5; done'
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(session.exec, "sh", "-ec", loop, "sh", *message_command(HOST))
        try:
            yield
        finally:
            session.exec("touch", "/tmp/enough")
    asking.result()


def test_certificates_near_their_end_are_renewed_with_no_outage(session, provider):
    ca = system_secret("doublure-ca")
    long_ago = datetime.now(UTC) - timedelta(days=80)
    hosts = {part: f"doublure-{part}.{SYSTEM}.svc" for part in ("gateway", "detector")}
    with never_refused(session):
        aged = {}
        for part, host in hosts.items():
            aged[part] = current_server(None, KeyPair(ca["tls.crt"], ca["tls.key"]), [host], long_ago)
            patch = {"stringData": {"tls.crt": aged[part].cert.decode(), "tls.key": aged[part].key.decode()}}
            kubectl("patch", "secret", f"doublure-{part}-tls", "--namespace", SYSTEM, "--patch", json.dumps(patch))
        for part, host in hosts.items():
            eventually(lambda part=part: system_secret(f"doublure-{part}-tls")["tls.crt"] != aged[part].cert)
            renewed = system_secret(f"doublure-{part}-tls")["tls.crt"].decode()
            # Spares the test the kubelet's own minute.
            pod = system_pods(part)[0]["metadata"]["name"]
            kubectl("annotate", "pod", pod, "-n", SYSTEM, "--overwrite", f"lab.test/refresh={hash(renewed)}")
            eventually(lambda host=host, renewed=renewed: session.exec("python3", "-c", SERVED, host).stdout == renewed)


def test_the_detector_asks_for_a_gpu_where_a_node_offers_one(release):
    node = get("nodes")["items"][0]["metadata"]["name"]

    def offer(count):
        status = {"status": {"capacity": {GPU: count}, "allocatable": {GPU: count}}}
        kubectl("patch", "node", node, "--subresource=status", "--type=merge", "--patch", json.dumps(status))

    def on_gpu():
        return [pod for pod in system_pods("detector") if GPU in pod["spec"]["containers"][0]["resources"]["limits"]]

    assert on_gpu() == []
    try:
        offer("1")
        (pod,) = eventually(lambda: [pod for pod in on_gpu() if pod["spec"].get("nodeName") == node])
        assert "/detector-cuda:" in pod["spec"]["containers"][0]["image"]
        assert {"key": GPU, "operator": "Exists"} in pod["spec"]["tolerations"]
        assert len(system_pods("detector")) == 2, "the replica on the CPU serves until the other is ready"
    finally:
        offer("0")
    eventually(lambda: not on_gpu())
    wait_for_release()


@pytest.fixture(scope="module")
def upgraded(session, standin, tmp_path_factory):
    """Upgrades to a later chart while a session is busy. Gives that session's pod, and a surrogate, from before."""
    chart = shutil.copytree(ROOT / "charts" / "doublure", tmp_path_factory.mktemp("later") / "chart")
    definitions = list(yaml.safe_load_all((chart / "files" / "crds.yaml").read_text()))
    spec = definitions[0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    spec["properties"]["addedLater"] = {"type": "string"}
    (chart / "files" / "crds.yaml").write_text(yaml.safe_dump_all(definitions))
    changes = ("sessions.proofTimeoutSeconds=21", "gateway.resources.limits.memory=300Mi")
    scaled = ("gateway.autoscaling.enabled=true", "detector.autoscaling.enabled=true", "serve.enabled=true")
    callers = {"callers": [{"name": "triage", "tokenSha256": sha256(CALLER.encode()).hexdigest(), "restore": True}]}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "doublure-serve-callers", "namespace": SYSTEM}}
    apply(secret | {"stringData": {"callers.yaml": json.dumps(callers)}})
    standin.record.clear()
    stand_in, pod, gateway = surrogate(session, standin, HOST), session.pod, system_pods("gateway")[0]

    with never_refused(session):
        settings = (f"--set={setting}" for setting in (*changes, *scaled))
        run("helm", "upgrade", "doublure", chart, "-n", SYSTEM, "--reuse-values", "--force-conflicts", *settings)
        wait_for_release()
        eventually(lambda: get("pod", gateway["metadata"]["name"], "--namespace", SYSTEM) is None)
    assert leaks(standin.sent) == []
    return pod, stand_in


def test_an_upgrade_brings_new_crds_and_a_new_gateway_and_restarts_no_agent(upgraded, session, provider):
    pod, stand_in = upgraded
    assert "kubectl delete pod" in wait_for_reason(session, "UpToDate", "RestartNeeded")["message"]
    assert "addedLater" in kubectl("get", "crd", "doubluresessions.doublure.dev", "--output=json")
    assert session.pod["status"]["containerStatuses"] == pod["status"]["containerStatuses"]
    assert restored(session, provider, stand_in) == HOST
    for kind in ("horizontalpodautoscalers", "poddisruptionbudgets"):
        found = {item["metadata"]["name"] for item in get(kind, "--namespace", SYSTEM)["items"]}
        assert found >= {"doublure-gateway", "doublure-detector"}


def test_the_redaction_service_labels_and_restores(upgraded):
    target = ("--namespace", SYSTEM, "doublure-serve-0")
    url, text = f"https://doublure-serve.{SYSTEM}.svc:8443/v1/runs", f"A sign-in from {ADDRESS} failed."
    said = kubectl("exec", "--stdin", *target, "--", "python", "-c", REDACT, url, CALLER, input=text)
    assert said.splitlines() == ["A sign-in from [ip-1] failed.", text]
