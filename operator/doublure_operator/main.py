"""Runs the operator. kopf keeps the watches; its change handlers are not used, since they add finalizers and state."""

import os
from pathlib import Path
from typing import Any

import kopf
from prometheus_client import start_http_server

from doublure.base import logs
from doublure.base.textfiles import read_text
from doublure.policy.loading import parse_yaml
from doublure_operator import names
from doublure_operator.cluster import Cluster
from doublure_operator.controller import Controller
from doublure_operator.values import Values

_WORKERS = 4
_HEALTH_URL = "http://0.0.0.0:8080/healthz"
_PARTS = ("pods", "configmaps", "serviceaccounts")


def run(values_file: Path, namespace: str) -> None:
    logs.set_up()
    values = parse_yaml(Values, read_text(values_file).text, str(values_file))
    controller = Controller(Cluster(), namespace, values)
    start_http_server(names.STATUS_PORT)
    controller.queue.start(_WORKERS)
    # kopf otherwise looks its user up in /etc/passwd.
    os.environ.setdefault("POD_ID", names.OPERATOR)
    registry, settings = _handlers(controller), _settings()
    kopf.run(registry=registry, settings=settings, standalone=True, clusterwide=True, liveness_endpoint=_HEALTH_URL)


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

    @kopf.on.event("networking.k8s.io", "v1", "networkpolicies", registry=registry)
    async def network_policy(event: Any, **_: Any) -> None:
        controller.saw_network_policy(event["object"])

    async def part(event: Any, resource: Any, **_: Any) -> None:
        # A pod can bring the news of a breach.
        controller.saw_part(event["object"], urgent=resource.plural == "pods")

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
