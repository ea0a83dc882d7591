"""Reads what the operator has granted each session, from ConfigMaps in Doublure's own namespace."""

import asyncio
import time
from pathlib import Path
from typing import Any

from doublure.base.errors import UnavailableError
from doublure.policy.destinations import GRANT_KEY, GRANT_LABEL, Grant, grant_name
from doublure.serving.api_server import ApiServer
from doublure.serving.tokenreview import Identity
from doublure_proxy.net.cluster_facts import ClusterFacts

# How long a destination that was taken away may still be reached.
_FRESH_SECONDS = 5
_METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"


class Grants:
    def __init__(self, server: ApiServer, namespace: str) -> None:
        self._server = server
        self._namespace = namespace
        self._path = f"/api/v1/namespaces/{namespace}/configmaps"
        self._known: dict[str, tuple[float, Grant]] = {}

    async def of(self, identity: Identity, *, cached: bool) -> Grant | None:
        """`None` if the account is no session's. That is never cached, since a new session is about to be one."""
        name, now = grant_name(identity.namespace, identity.account), time.monotonic()
        if cached and name in self._known and self._known[name][0] > now:
            return self._known[name][1]
        found = await self._get(f"{self._path}/{name}") if identity.account else None
        self._known = {other: entry for other, entry in self._known.items() if entry[0] > now and other != name}
        if found is None:
            return None
        try:
            grant = Grant.model_validate_json(found["data"][GRANT_KEY])
        except (KeyError, TypeError, ValueError):
            raise UnavailableError("the session's grant cannot be read") from None
        self._known[name] = now + _FRESH_SECONDS, grant
        return grant

    async def cluster(self) -> ClusterFacts:
        listed = await self._get(self._path, query={"labelSelector": GRANT_LABEL}, headers={"Accept": _METADATA_ONLY})
        if listed is None:
            raise UnavailableError("the API server lists no grants")
        namespaces = {item["metadata"]["labels"][GRANT_LABEL] for item in listed["items"] or ()}
        # Whoever can write to kube-system can reach every other namespace.
        protected = frozenset({self._namespace, "kube-system", *namespaces})
        return ClusterFacts(ca=_text(self._server.ca_file), namespaces=protected)

    async def _get(self, path: str, **options: Any) -> dict[str, Any] | None:
        reply = await asyncio.to_thread(self._server.call, "GET", path, **options)
        if reply.status == 404:
            return None
        if reply.status != 200 or not reply.body:
            raise UnavailableError(f"the API server answered {reply.status} when asked for grants")
        return reply.body


def _text(path: Path | None) -> str:
    return path.read_text().strip() if path else ""
