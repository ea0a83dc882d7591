"""Runs the operator. kopf keeps the watches; its change handlers are not used, since they add finalizers and state."""

import os
import threading
from pathlib import Path
from typing import Any

import kopf
from prometheus_client import start_http_server

from doublure.base import logs
from doublure.base.files import written_whole
from doublure.base.textfiles import read_text
from doublure.policy.yaml_files import parse_yaml
from doublure_operator import names
from doublure_operator.controller import Controller
from doublure_operator.kube import own_secrets
from doublure_operator.kube.cluster import Cluster, annotation
from doublure_operator.policy import authorship
from doublure_operator.resources.site import with_port
from doublure_operator.resources.values import Values
from doublure_operator.shared import installation

_WORKERS = 4
_HEALTH_PORT = 8080
_CERTIFICATE = Path("/tmp/webhook.pem")
_PARTS = ("pods", "configmaps", "serviceaccounts")


def run(values_file: Path, namespace: str, pod_name: str, address: str) -> None:
    logs.set_up()
    values = parse_yaml(Values, read_text(values_file).text, "the chart's values")
    cluster = Cluster()
    # kopf looks for each kind only once, so an operator that started before its CRD must end and be started again.
    for kind in ("DoublureSession", "DoublurePolicy", "DoublureTask"):
        next(cluster.list(kind, namespace), None)
    controller = Controller(cluster, namespace, values)
    start_http_server(names.STATUS_PORT, address)

    def work() -> None:
        installation.wait_for_turn(cluster, namespace, pod_name)
        controller.queue.start(_WORKERS)

    threading.Thread(target=work, daemon=True).start()
    # kopf otherwise looks its user up in /etc/passwd.
    os.environ.setdefault("POD_ID", names.OPERATOR)
    registry, settings = _handlers(controller), _settings()
    settings.admission.server = _webhook_server(cluster, namespace, address)
    health = f"http://{with_port(address, _HEALTH_PORT)}/healthz"
    kopf.run(registry=registry, settings=settings, standalone=True, clusterwide=True, liveness_endpoint=health)


def _webhook_server(cluster: Cluster, namespace: str, address: str) -> kopf.WebhookServer:
    pair = own_secrets.decoded(cluster.get("Secret", namespace, f"{names.OPERATOR}-tls"))
    with written_whole(_CERTIFICATE) as file:
        file.write(pair["tls.crt"] + pair["tls.key"])
    return kopf.WebhookServer(addr=address, port=names.TLS_PORT, certfile=_CERTIFICATE, pkeyfile=_CERTIFICATE)


def _handlers(controller: Controller) -> kopf.OperatorRegistry:
    registry = kopf.OperatorRegistry()

    @kopf.on.login(registry=registry)
    def login(**context: Any) -> kopf.ConnectionInfo | None:
        return kopf.login_with_service_account(**context)

    @kopf.on.event(names.GROUP, names.VERSION, "doubluresessions", registry=registry)
    async def session(event: Any, **_: Any) -> None:
        controller.saw_session(event["object"], deleted=event["type"] == "DELETED")

    @kopf.on.event(names.GROUP, names.VERSION, "doublurepolicies", registry=registry)
    async def policy(event: Any, **_: Any) -> None:
        controller.saw_policy(event["object"])

    @kopf.on.event(names.GROUP, names.VERSION, "doubluretasks", registry=registry)
    async def task(event: Any, **_: Any) -> None:
        controller.saw_task(event["object"], deleted=event["type"] == "DELETED")

    @kopf.on.event("networking.k8s.io", "v1", "networkpolicies", registry=registry)
    async def network_policy(event: Any, **_: Any) -> None:
        controller.saw_network_policy(event["object"])

    async def part(event: Any, resource: Any, **_: Any) -> None:
        # A pod can bring the news of a breach.
        controller.saw_part(event["object"], urgent=resource.plural == "pods")

    async def sign(body: Any, userinfo: Any, patch: kopf.Patch, **context: Any) -> None:
        old = context["old"]
        author = authorship.author(old and dict(old), dict(body), userinfo["username"])
        if author != annotation(dict(body), names.AUTHOR_ANNOTATION):
            patch.metadata.annotations[names.AUTHOR_ANNOTATION] = author

    for plural in ("doubluresessions", "doublurepolicies", "doubluretasks"):
        kopf.on.mutate(names.GROUP, names.VERSION, plural, id="author", registry=registry)(sign)
    for plural in _PARTS:
        kopf.on.event("", "v1", plural, id=plural, registry=registry)(part)
    return registry


def _settings() -> kopf.OperatorSettings:
    settings = kopf.OperatorSettings()
    settings.posting.enabled = False
    settings.scanning.disabled = True
    # A watch that has silently died would leave the fence unwatched.
    settings.watching.server_timeout = 120
    settings.watching.client_timeout = 150
    for plural in _PARTS:
        settings.watching.label_selectors[plural] = names.SESSION_LABEL
    return settings
