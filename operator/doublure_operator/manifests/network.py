"""A session's NetworkPolicy: out to the gateway and the detector, in from whoever reads its metrics."""

from doublure_operator import names
from doublure_operator.manifests.ports import PORTS, Ports
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Session
from doublure_operator.resources.site import Site

RULES_DIGEST = f"{names.GROUP}/rules-digest"


def network_policy(session: Session, site: Site, ports: Ports = PORTS) -> Manifest:
    def peer(component: str) -> Manifest:
        return {
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": site.namespace}},
            "podSelector": {"matchLabels": names.component(component)},
        }

    # Every default is spelled out, so that the API server stores these rules unchanged and the digest holds.
    rules = {
        "podSelector": {"matchLabels": {names.SESSION_LABEL: session.name}},
        "policyTypes": ["Ingress", "Egress"],
        "egress": [{"to": [peer("gateway"), peer("detector")], "ports": [_tcp(names.TLS_PORT)]}],
        "ingress": [{"from": [peer("operator"), *site.values.monitoring.scrapers], "ports": [_tcp(ports.status)]}],
    }
    # It has no owner: garbage collection would remove it while the pod was still running.
    metadata = {**session.metadata(owned=False), "annotations": {RULES_DIGEST: rules_digest(rules)}}
    return {"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": metadata, "spec": rules}


def rules_digest(rules: Manifest) -> str:
    return names.digest(_without_empty_terms(rules))


def _without_empty_terms(value: object) -> object:
    """The API server drops an empty list or `matchLabels` from a scraper. An empty selector means something."""
    if isinstance(value, dict):
        kept = ((key, item) for key, item in value.items() if item or key.endswith("Selector"))
        return {key: _without_empty_terms(item) for key, item in kept}
    return [_without_empty_terms(item) for item in value] if isinstance(value, list) else value


def _tcp(port: int) -> Manifest:
    return {"protocol": "TCP", "port": port}
