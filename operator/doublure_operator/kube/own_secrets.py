"""Secrets in Doublure's own namespace, the only place where the operator may touch one."""

from base64 import b64decode, b64encode
from collections.abc import Mapping

from doublure_operator import names
from doublure_operator.kube.cluster import Cluster
from doublure_operator.kube.objects import converge
from doublure_operator.names import Manifest


def decoded(secret: Manifest | None) -> dict[str, bytes]:
    return {key: b64decode(value) for key, value in (secret or {}).get("data", {}).items()}


def write(cluster: Cluster, namespace: str, name: str, data: Mapping[str, bytes]) -> None:
    """It has no owner, so that a release which is installed again finds the same CA and the same Vault keys."""
    metadata = {"name": name, "namespace": namespace, "labels": names.component("operator")}
    encoded = {key: b64encode(value).decode() for key, value in data.items()}
    wanted = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": encoded}
    converge(cluster, cluster.get("Secret", namespace, name), wanted)
