"""Keeps a credential for Doublure's own cluster from reaching back to the keys, stores and sidecars there.

That cluster is known by its certificate, since its API server may have any number of names.
"""

import re
from collections.abc import Container
from contextlib import suppress

from cryptography import x509
from cryptography.exceptions import InvalidSignature

from doublure.policy.destinations import plain_path
from doublure.policy.egress import READS
from doublure_proxy.net.refusals import Refusal, Why

API_SERVER_NAMES = ("kubernetes.default.svc", "kubernetes.default.svc.cluster.local", "kubernetes.default")

_DISCOVERY = re.compile(r"/(version|healthz|livez|readyz|api(/[^/]+)?|apis(/[^/]+){0,2}|openapi(/[^/]+)*)/?")
_RESOURCE = re.compile(
    r"""/(?:api|apis/(?P<group>[^/]+))/[^/]+
    (?:/watch)?
    (?:/namespaces/(?P<namespace>[^/]+))?
    (?:/(?P<resource>[^/]+)(?:/[^/]+(?:/(?P<subresource>[^/]+)(?:/[^/]+)*)?)?)?/?""",
    re.VERBOSE,
)
_ENTERING = ("exec", "attach", "portforward")
_ABOUT_ONESELF = ("selfsubjectreviews", "selfsubjectaccessreviews", "selfsubjectrulesreviews")


def is_issued_by(certificate: bytes, trusted: str | None, cluster_ca: str) -> bool:
    """Whether the cluster's CA signed a server's certificate (DER), or is one that its destination trusts."""
    authorities = x509.load_pem_x509_certificates(cluster_ca.encode()) if cluster_ca else []
    if trusted and set(authorities) & set(x509.load_pem_x509_certificates(trusted.encode())):
        return True
    for authority in authorities:
        with suppress(ValueError, TypeError, InvalidSignature):
            x509.load_der_x509_certificate(certificate).verify_directly_issued_by(authority)
            return True
    return False


def check_own_cluster(method: str, target: str, protected: Container[str] | None) -> None:
    """`protected` is the namespaces of Doublure and of its sessions; `None` where they are not known."""
    if what := _forbidden(method, target, protected):
        raise Refusal(Why.OWN_CLUSTER, f"this is the cluster that Doublure runs in, where the agent may not {what}")


def _forbidden(method: str, target: str, protected: Container[str] | None) -> str | None:
    path = plain_path(target) or ""
    writes = method not in READS
    if _DISCOVERY.fullmatch(path) and not writes:
        return None
    if not (found := _RESOURCE.fullmatch(path)):
        return "use a path that is not a resource's"
    namespace, resource, subresource = (
        str(found[part] or "").lower() for part in ("namespace", "resource", "subresource")
    )
    if "proxy" in (resource, subresource) or (resource == "nodes" and subresource):
        return "reach a node, pod or service through the API server"
    if writes and found["group"] == "doublure.dev":
        return "change a session, a task or a policy"
    if namespace and protected is not None and namespace not in protected:
        return None
    where = "in the namespace of Doublure or of a session" if namespace else "across the whole cluster"
    if resource == "secrets":
        return f"read Secrets {where}"
    if subresource in _ENTERING:
        return f"exec, attach or forward a port {where}"
    return f"write {where}" if writes and resource not in _ABOUT_ONESELF else None
