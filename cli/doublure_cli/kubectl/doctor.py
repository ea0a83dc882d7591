"""`doctor`: checks the installation and the sessions, and says what to do about each fault."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

import typer

from doublure_cli.kubectl.client import Kubectl, KubectlError, Resource
from doublure_cli.kubectl.output import Format, Output, print_json, print_table
from doublure_cli.kubectl.session import SESSIONS, Session
from doublure_cli.kubectl.status import CANNOT_VOUCH, OptionalName, operator_runs
from doublure_operator import names

app = typer.Typer()

_INSTALL = "helm install doublure charts/doublure -n doublure-system --create-namespace"
_DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class"
_SERVICES = {
    names.OPERATOR: "no session starts or changes",
    names.GATEWAY: "no session reaches the provider",
    names.DETECTOR: "requests are refused",
}
# A session with one of these conditions false still works.
_ADVISORY = ("PolicyApplied", "UpToDate", "SetUp")


class Finding(NamedTuple):
    check: str
    result: Literal["ok", "warning", "failed", "unknown"]
    detail: str


@app.command()
def doctor(context: typer.Context, name: OptionalName = None, output: Output = Format.TEXT) -> None:
    """Check the installation and the sessions. Exit 1 on a fault.

    It changes nothing. What you have no right to see is `unknown`.

    \b
      kubectl doublure doctor
      kubectl doublure doctor ledger -o json
    """
    findings = list(_examine(context.obj, name))
    if output is Format.JSON:
        print_json([finding._asdict() for finding in findings])
    else:
        print_table([("CHECK", "RESULT", "DETAIL"), *findings])
    raise typer.Exit(int(any(finding.result == "failed" for finding in findings)))


def _examine(kubectl: Kubectl, name: str | None) -> Iterator[Finding]:
    try:
        yield Finding("cluster", "ok", f"You are {kubectl.user()}.")
    except KubectlError as error:
        yield Finding("cluster", "failed", str(error).replace("\n", " "))
        return
    if f"{SESSIONS}\n" not in kubectl.output("api-resources", f"--api-group={names.GROUP}", "-oname"):
        yield Finding("chart", "failed", f"Doublure is not installed. Run: {_INSTALL}")
        return
    checks: dict[str, Callable[[Kubectl], Iterator[Finding]]] = {
        "services": _services,
        "gpu": _gpu,
        "storage": _storage,
        "admission": _admission,
        "sessions": partial(_sessions, name=name),
    }
    for check, findings in checks.items():
        try:
            yield from findings(kubectl)
        except KubectlError as error:
            is_forbidden = "(Forbidden)" in str(error)
            yield Finding(check, "unknown", "You have no right to see this." if is_forbidden else str(error))


def _services(kubectl: Kubectl) -> Iterator[Finding]:
    listed = kubectl.get_all("deployments", "--all-namespaces", "--selector=app.kubernetes.io/name=doublure")
    deployments = {deployment["metadata"]["name"]: deployment for deployment in listed}
    for service, effect in _SERVICES.items():
        if deployment := deployments.get(service):
            yield service_finding(deployment)
        else:
            yield Finding(service, "failed", f"It is missing, so {effect}. Install or upgrade the chart.")


def service_finding(deployment: Resource) -> Finding:
    service, namespace = deployment["metadata"]["name"], deployment["metadata"]["namespace"]
    ready, wanted = deployment["status"].get("availableReplicas", 0), deployment["spec"]["replicas"]
    pods = f"-n {namespace} -l app.kubernetes.io/component={service.removeprefix('doublure-')}"
    look = f"See `kubectl get pods {pods}`, and `kubectl logs` with the same flags."
    if not ready:
        return Finding(service, "failed", f"No replica is ready, so {_SERVICES[service]}. {look}")
    # After an upgrade that failed, the old replicas still make up the number.
    if ready < wanted or deployment["status"].get("unavailableReplicas"):
        return Finding(service, "warning", f"{ready} of {wanted} replicas ready, and another is not. {look}")
    return Finding(service, "ok", f"{ready} of {wanted} replicas ready.")


def _gpu(kubectl: Kubectl) -> Iterator[Finding]:
    """A detector that was given a GPU and cannot use it serves from the CPU, slowly."""
    for pod in kubectl.get_all(
        "pods", "--all-namespaces", "--selector=app.kubernetes.io/component=detector,app.kubernetes.io/name=doublure"
    ):
        if "nvidia.com/gpu" in pod["spec"]["containers"][0]["resources"].get("limits", {}):
            path = "/api/v1/namespaces/{namespace}/pods/{name}".format_map(pod["metadata"])
            said = json.loads(kubectl.output("get", "--raw", f"{path}:{names.STATUS_PORT}/proxy/readyz"))
            if fault := said.get("gpu_fault"):
                yield Finding("gpu", "warning", f"{pod['metadata']['name']} runs on the CPU: {fault}")


def _storage(kubectl: Kubectl) -> Iterator[Finding]:
    for found in kubectl.get_all("storageclasses"):
        if found["metadata"].get("annotations", {}).get(_DEFAULT_CLASS) == "true":
            yield Finding("storage", "ok", f"The default class is {found['metadata']['name']}.")
            return
    yield Finding("storage", "warning", "There is no default storage class: each session needs spec.storage.className.")


def _admission(kubectl: Kubectl) -> Iterator[Finding]:
    if kubectl.get("validatingadmissionpolicybinding", "doublure-sidecars"):
        yield Finding("admission", "ok", "The sidecars, the fences and the officer's decisions are guarded.")
    else:
        advice = "A developer can enter a proxy or erase a project. Set the chart's admissionPolicy to true."
        yield Finding("admission", "warning", advice)


def _sessions(kubectl: Kubectl, name: str | None) -> Iterator[Finding]:
    sessions = [Session(kubectl, name).read()] if name else kubectl.get_all(SESSIONS)
    if not sessions:
        yield Finding("sessions", "ok", f"There is none in the namespace {kubectl.namespace()}.")
    if not operator_runs(kubectl, sessions):
        yield Finding("sessions", "failed", CANNOT_VOUCH)
        return
    for session in sessions:
        yield from session_findings(session)


def session_findings(session: Resource) -> Iterator[Finding]:
    """The operator has already put the cause and the remedy into each condition."""
    check, status = f"session {session['metadata']['name']}", session.get("status", {})
    if not status.get("conditions"):
        yield Finding(check, "failed", "The operator has not seen it yet.")
    elif status["phase"] in ("Suspended", "Idle"):
        yield Finding(check, "ok", f"{status['phase']}: its data is kept.")
    else:
        faults = {found["message"]: found["type"] for found in status["conditions"] if found["status"] == "False"}
        for message, kind in faults.items():
            is_advice = kind in _ADVISORY and status["phase"] == "Ready"
            yield Finding(check, "warning" if is_advice else "failed", f"{kind}: {message}")
        if not faults:
            yield Finding(check, "ok", f"{status['phase']}. Fences: {', '.join(status.get('fences', ['none yet']))}.")
