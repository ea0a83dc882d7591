"""Who holds each role, as counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from doublure.base.errors import InputError
from doublure_hooks.broker.cluster import Listing, Metadata, Shape, decode, listed
from doublure_hooks.broker.groups import folded, is_service_account
from doublure_hooks.broker.reach import Arguments, Reach
from doublure_hooks.broker.workloads import Namespace

_RBAC = "apis/rbac.authorization.k8s.io/v1"
_SORTS = {"user": "people", "serviceaccount": "service_accounts"}


class RoleHolders(Arguments):
    """Count the people, service accounts and groups that hold each role. Use this in place of listing bindings."""

    role: str | None = None
    """Unset, every role."""
    namespace: Namespace | None = None
    """Only what applies there: its own bindings, and those of the whole cluster."""
    file: str | None = None
    """Kubernetes role bindings, or a Google Cloud IAM policy, saved as JSON. Unset, the current cluster is asked."""


class _Named(Shape, frozen=True):
    name: str
    kind: str = ""
    namespace: str = ""


class _Binding(Shape, frozen=True):
    role_ref: _Named
    metadata: Metadata = Metadata()
    subjects: tuple[_Named, ...] | None = None


class _IamBinding(Shape, frozen=True):
    role: str
    members: tuple[str, ...] = ()


class _Saved(Shape, frozen=True):
    items: list[_Binding] | None = None
    bindings: list[_IamBinding] | None = None


def role_holders(asked: RoleHolders, reach: Reach) -> dict[str, Any]:
    holders: defaultdict[str, set[_Named]] = defaultdict(set)
    for binding in _saved(reach.document(asked.file)) if asked.file else _live(reach, asked.namespace):
        applies = not asked.namespace or binding.metadata.namespace in ("", asked.namespace)
        if applies and binding.subjects and asked.role in (None, binding.role_ref.name):
            holders[binding.role_ref.name].update(binding.subjects)
    sizes = Counter({role: len(subjects) for role, subjects in holders.items()})
    shown = folded(sizes, reach.min_group_size)["groups"]
    summary: dict[str, Any] = {"roles": {role: _by_sort(holders[role]) for role in shown}}
    if others := holders.keys() - shown:
        rest = {subject for role in others for subject in holders[role]}
        few = {"holders": f"fewer than {reach.min_group_size}"}
        summary["folded"] = {"roles": len(others), **(few if len(rest) < reach.min_group_size else _by_sort(rest))}
    return summary


def _live(reach: Reach, namespace: str | None) -> Iterator[_Binding]:
    yield from listed(reach, _RBAC, "clusterrolebindings", None, Listing[_Binding])
    yield from listed(reach, _RBAC, "rolebindings", namespace, Listing[_Binding])


def _saved(data: bytes) -> Iterator[_Binding]:
    saved = decode(data, _Saved)
    if saved.items is None and saved.bindings is None:
        raise InputError("holds neither Kubernetes role bindings nor an IAM policy")
    yield from saved.items or ()
    for binding in saved.bindings or ():
        members = (member.partition(":") for member in binding.members)
        yield _Binding(_Named(binding.role), subjects=tuple(_Named(name, kind) for kind, _, name in members))


def _by_sort(subjects: Iterable[_Named]) -> dict[str, int]:
    counts = dict.fromkeys(("people", "service_accounts", "groups"), 0)
    for subject in subjects:
        sort = _SORTS.get(subject.kind.lower(), "groups")
        counts["service_accounts" if sort == "people" and is_service_account(subject.name) else sort] += 1
    return counts
