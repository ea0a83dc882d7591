"""Putting one object right, without touching one that is not ours."""

from doublure.base.errors import DoublureError
from doublure_operator import names
from doublure_operator.kube.cluster import Cluster
from doublure_operator.names import Manifest

_ENVELOPE = ("apiVersion", "kind", "metadata")


class NameTakenError(DoublureError):
    """Something else already has the name that one of a session's objects needs."""


def is_ours(live: Manifest) -> bool:
    """Any one mark will do, so that an object which has lost the others can still be put right."""
    metadata = live["metadata"]
    marks = (*metadata.get("labels", {}), *metadata.get("annotations", {}))
    owners = (owner["kind"] for owner in metadata.get("ownerReferences", []))
    return "DoublureSession" in owners or any(mark.startswith(f"{names.GROUP}/") for mark in marks)


def owned(cluster: Cluster, kind: str, namespace: str, name: str) -> Manifest | None:
    live = cluster.get(kind, namespace, name)
    if live and not is_ours(live):
        raise NameTakenError(f"The {kind} {name} is not Doublure's. Remove it, or give the session another name.")
    return live


def converge(cluster: Cluster, live: Manifest | None, wanted: Manifest) -> Manifest:
    """Write only if something differs. Labels and annotations that others have added stay."""
    if live is None:
        return cluster.create(wanted)
    metadata = live["metadata"] | wanted["metadata"]
    for marks in ("labels", "annotations"):
        if marks in wanted["metadata"]:
            metadata[marks] = live["metadata"].get(marks, {}) | wanted["metadata"][marks]
    merged = live | {key: value for key, value in wanted.items() if key not in _ENVELOPE} | {"metadata": metadata}
    return live if merged == live else cluster.replace(merged)
