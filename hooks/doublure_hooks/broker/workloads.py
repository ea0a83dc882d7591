"""Workloads, counted by state."""

from collections import Counter
from typing import Annotated, Any, Literal

import msgspec
from pydantic import Field

from doublure_hooks.broker.cluster import Listing, Metadata, Shape, decode, listed
from doublure_hooks.broker.groups import folded
from doublure_hooks.broker.reach import Arguments, Reach

Namespace = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,62}$")]

_GROUPS = {"pods": "api/v1", "jobs": "apis/batch/v1"}


class WorkloadStates(Arguments):
    """Count Kubernetes workloads by state. Use this in place of `kubectl get pods -A`."""

    kind: Literal["pods", "deployments", "statefulsets", "daemonsets", "jobs"] = "pods"
    namespace: Namespace | None = None
    """Unset, all of them."""
    file: str | None = None
    """The saved output of `kubectl get KIND -o json`. Unset, the current cluster is asked."""


class _Reason(Shape, frozen=True):
    reason: str = ""


class _Container(Shape, frozen=True):
    ready: bool = False
    restart_count: int = 0
    state: dict[str, _Reason] = msgspec.field(default_factory=dict)


class _Condition(Shape, frozen=True):
    type: str
    status: str


class _Status(Shape, frozen=True):
    phase: str = ""
    reason: str = ""
    init_container_statuses: tuple[_Container, ...] = ()
    container_statuses: tuple[_Container, ...] = ()
    conditions: tuple[_Condition, ...] = ()
    ready_replicas: int = 0
    number_ready: int = 0
    desired_number_scheduled: int | None = None


class _Spec(Shape, frozen=True):
    replicas: int | None = None


class _Workload(Shape, frozen=True):
    metadata: Metadata = Metadata()
    spec: _Spec = _Spec()
    status: _Status = _Status()


def workload_states(asked: WorkloadStates, reach: Reach) -> dict[str, Any]:
    shape = Listing[_Workload]
    workloads = (
        iter(decode(reach.document(asked.file), shape).items)
        if asked.file
        else listed(reach, _GROUPS.get(asked.kind, "apis/apps/v1"), asked.kind, asked.namespace, shape)
    )
    states: Counter[str] = Counter()
    namespaces, restarts = set(), 0
    for workload in workloads:
        if asked.namespace in (None, workload.metadata.namespace):
            states[_state(workload)] += 1
            namespaces.add(workload.metadata.namespace)
            restarts += sum(container.restart_count for container in workload.status.container_statuses)
    totals = {"workloads": states.total(), "namespaces": len(namespaces), "restarts": restarts}
    return totals | folded(states, reach.min_group_size)


def _state(workload: _Workload) -> str:
    status = workload.status
    wanted = workload.spec.replicas if status.desired_number_scheduled is None else status.desired_number_scheduled
    if status.phase:
        return _pod_state(status)
    if wanted is None:
        ends = (each.type for each in status.conditions if each.status == "True")
        return next((end for end in ends if end in ("Complete", "Failed", "Suspended")), "Active")
    if not wanted:
        return "ScaledToZero"
    ready = status.ready_replicas or status.number_ready
    if ready >= wanted:
        return "Ready"
    return "Degraded" if ready else "Unavailable"


def _pod_state(status: _Status) -> str:
    """Close to the STATUS column of kubectl."""
    containers = (*status.init_container_statuses, *status.container_statuses)
    reasons = (state.reason for container in containers for state in container.state.values())
    fault = status.reason or next((reason for reason in reasons if reason not in ("", "Completed")), "")
    unready = status.phase == "Running" and not all(container.ready for container in status.container_statuses)
    return fault or ("NotReady" if unready else status.phase)
