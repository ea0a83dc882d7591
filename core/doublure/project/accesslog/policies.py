"""Logs each change of the policy in force, and whose it was."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import msgspec

from doublure.policy import Policy
from doublure.policy.authors import CHANGED_BY, CHOSEN_BY
from doublure.policy.openings import Opening, openings
from doublure.project.accesslog.log import AccessLog, local_account
from doublure.store import Store

_PLACE = ("log-state", "", "policy")
_OPENED = ("log-state", "", "opened")
_UNKNOWN = "unknown"


class _InForce(msgspec.Struct):
    name: str
    digest: str


def record_policy(store: Store, log: AccessLog, policy: Policy, metadata: Mapping[str, Any]) -> None:
    """`metadata` is that of the DoublurePolicy, if the file is one. A restart under the same policy adds no entry."""
    now = _InForce(
        str(metadata.get("name", "")), sha256(policy.model_dump_json(exclude_defaults=True).encode()).hexdigest()
    )
    with store.transaction():
        stored = store.get(*_PLACE)
        before = msgspec.json.decode(stored, type=_InForce) if stored else None
        if now != before:
            details = {"policy": now.name, "generation": metadata.get("generation"), "digest": now.digest[:16]}
            is_another = before is None or before.name != now.name
            actor = _actor(metadata.get("annotations"), is_another)
            log.record("policy", actor, **{name: value for name, value in details.items() if value})
            store.put(*_PLACE, msgspec.json.encode(now))
        if not (opened := set(ever_opened(store))).issuperset(openings(policy)):
            store.put(*_OPENED, msgspec.json.encode(sorted(opened.union(openings(policy)))))


def ever_opened(store: Store) -> list[Opening]:
    """By any policy that has been in force. What one let out stays sent when the next takes its place."""
    return msgspec.json.decode(store.get(*_OPENED) or b"[]", type=list[Opening])


def _actor(authors: object, is_another: bool) -> str:
    """Off a cluster, nothing tells who edited the file, so it is whoever runs the proxy."""
    if not (isinstance(authors, dict) and CHOSEN_BY in authors):
        return local_account()
    return str((is_another and authors[CHOSEN_BY]) or authors.get(CHANGED_BY) or _UNKNOWN)
