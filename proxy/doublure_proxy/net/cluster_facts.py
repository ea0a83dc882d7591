"""What passes between a session's proxy and the gateway, besides a tunnel's bytes."""

from pydantic import BaseModel

CLUSTER_PATH = "/v1/cluster"
# Marks a CONNECT that the proxy makes for itself, to the provider or Vault. The agent's never carry it.
SERVICE_HEADER = b"doublure-service"


class ClusterFacts(BaseModel):
    """How to know the cluster that Doublure runs in, and what a credential must not touch there."""

    ca: str
    namespaces: frozenset[str]
