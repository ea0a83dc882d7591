"""The Kubernetes API, as plain dictionaries."""

from collections.abc import Iterator
from typing import Any

from doublure.base.errors import UnavailableError
from doublure.serving.api_server import ApiServer
from doublure_operator import names
from doublure_operator.names import Manifest

_RESOURCES = {
    "ConfigMap": ("api/v1", "configmaps"),
    "Deployment": ("apis/apps/v1", "deployments"),
    "DoublurePolicy": (f"apis/{names.API_VERSION}", "doublurepolicies"),
    "DoublureSession": (f"apis/{names.API_VERSION}", "doubluresessions"),
    "DoublureTask": (f"apis/{names.API_VERSION}", "doubluretasks"),
    "Event": ("api/v1", "events"),
    "MutatingWebhookConfiguration": ("apis/admissionregistration.k8s.io/v1", "mutatingwebhookconfigurations"),
    "Namespace": ("api/v1", "namespaces"),
    "NetworkPolicy": ("apis/networking.k8s.io/v1", "networkpolicies"),
    "Node": ("api/v1", "nodes"),
    "PersistentVolumeClaim": ("api/v1", "persistentvolumeclaims"),
    "Pod": ("api/v1", "pods"),
    "Secret": ("api/v1", "secrets"),
    "Service": ("api/v1", "services"),
    "ServiceAccount": ("api/v1", "serviceaccounts"),
}
_TIMEOUT_SECONDS = 15
_PAGE_SIZE = 250


class ApiError(UnavailableError):
    """The API server refused a call. `detail` may quote the object, so it stays out of the message."""

    def __init__(self, method: str, kind: str, code: int, detail: str) -> None:
        super().__init__(f"the API server answered {code} to {method} of a {kind}")
        self.kind, self.code, self.detail = kind, code, detail

    @property
    def is_refusal(self) -> bool:
        """Whether validation, a quota or an admission rule refused the object, so that a retry would not help."""
        return self.code in (400, 403, 422)


class Cluster:
    """Thread-safe. Every read is live, so a reconcile never acts on a stale cache."""

    def __init__(self) -> None:
        self._server = ApiServer.in_cluster()

    def get(self, kind: str, namespace: str, name: str) -> Manifest | None:
        return self._unless_missing("GET", kind, namespace, name)

    def list(self, kind: str, namespace: str = "", **selectors: str) -> Iterator[Manifest]:
        """A page at a time, since a large cluster's nodes would not fit in memory."""
        query = {**selectors, "limit": str(_PAGE_SIZE)}
        while True:
            page = self._call("GET", kind, namespace, query=query)
            yield from page["items"]
            if not (token := page["metadata"].get("continue")):
                return
            query["continue"] = token

    def create(self, manifest: Manifest, dry_run: bool = False) -> Manifest:
        query = {"dryRun": "All"} if dry_run else {}
        return self._call("POST", manifest["kind"], manifest["metadata"]["namespace"], body=manifest, query=query)

    def replace(self, manifest: Manifest) -> Manifest:
        return self._call("PUT", *_address(manifest), body=manifest)

    def apply(self, manifest: Manifest) -> Manifest:
        """Server-side apply, which leaves alone the fields that the manifest does not name."""
        query = {"fieldManager": names.OPERATOR, "force": "true"}
        return self._call("PATCH", *_address(manifest), body=manifest, query=query, media="apply-patch+yaml")

    def annotate(self, live: Manifest, annotations: dict[str, str]) -> Manifest:
        patch = {"metadata": {"uid": live["metadata"]["uid"], "annotations": annotations}}
        return self._call("PATCH", *_address(live), body=patch, media="merge-patch+json")

    def set_status(self, live: Manifest, status: Manifest) -> None:
        kind, namespace, name = _address(live)
        patch = [
            {"op": "test", "path": "/metadata/uid", "value": live["metadata"]["uid"]},
            {"op": "add", "path": "/status", "value": status},
        ]
        self._unless_missing("PATCH", kind, namespace, f"{name}/status", body=patch, media="json-patch+json")

    def delete(self, live: Manifest, grace_seconds: int | None = None) -> None:
        """Delete this very object, and not a later one of the same name."""
        options = {"preconditions": {"uid": live["metadata"]["uid"]}, "gracePeriodSeconds": grace_seconds}
        self._unless_missing("DELETE", *_address(live), body=options)

    def _unless_missing(self, method: str, kind: str, namespace: str, name: str, **more: Any) -> Manifest | None:
        try:
            return self._call(method, kind, namespace, name, **more)
        except ApiError as error:
            if error.code == 404:
                return None
            raise

    def _call(
        self,
        method: str,
        kind: str,
        namespace: str,
        name: str = "",
        body: object = None,
        query: dict[str, str] | None = None,
        media: str = "json",
    ) -> Manifest:
        prefix, plural = _RESOURCES[kind]
        path = "/".join(filter(None, (prefix, namespace and f"namespaces/{namespace}", plural, name)))
        headers = {"Content-Type": f"application/{media}"}
        reply = self._server.call(method, f"/{path}", body, query, headers, _TIMEOUT_SECONDS)
        if reply.status >= 300 or not reply.body:
            raise ApiError(method, kind, reply.status, reply.body.get("message", ""))
        return reply.body


def _address(manifest: Manifest) -> tuple[str, str, str]:
    return manifest["kind"], manifest["metadata"].get("namespace", ""), manifest["metadata"]["name"]


def annotation(live: Manifest | None, key: str) -> str | None:
    value: str | None = live["metadata"].get("annotations", {}).get(key) if live else None
    return value


def is_terminating(live: Manifest) -> bool:
    return "deletionTimestamp" in live["metadata"]
