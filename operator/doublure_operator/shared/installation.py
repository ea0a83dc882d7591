"""What all sessions share: the internal certificates, the services' addresses, and the detector."""

import os
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from doublure.base.errors import UnavailableError
from doublure_operator import metrics, names
from doublure_operator.kube import own_secrets
from doublure_operator.kube.cluster import Cluster, is_terminating
from doublure_operator.manifests import detector
from doublure_operator.names import Manifest
from doublure_operator.resources.site import Site, service_host, with_port
from doublure_operator.resources.values import Values
from doublure_operator.sessions import pods
from doublure_operator.shared import certificates
from doublure_operator.shared.certificates import KeyPair

_SERVERS = {
    names.GATEWAY: certificates.SERVER_LIFETIME,
    names.DETECTOR: certificates.SERVER_LIFETIME,
    names.SERVE: certificates.SERVER_LIFETIME,
    # These read their certificates only when they start.
    names.OPERATOR: certificates.CA_LIFETIME,
    names.VAULT: certificates.CA_LIFETIME,
}


def survey(cluster: Cluster, namespace: str, values: Values) -> Site:
    """Renew what is due, and gather what a session's pod has to be told."""
    now = datetime.now(UTC)
    authority = _renewed(cluster, namespace, "doublure-ca", partial(certificates.current_authority, now=now))
    for service, lifetime in _SERVERS.items():
        hosts = [service_host(service, namespace), f"{service_host(service, namespace)}.cluster.local"]
        current = partial(certificates.current_server, authority=authority, hosts=hosts, now=now, lifetime=lifetime)
        _renewed(cluster, namespace, f"{service}-tls", current, authority.cert)
    gateway_ips, detector_ips = (
        tuple(_required(cluster, "Service", namespace, name)["spec"]["clusterIPs"])
        for name in (names.GATEWAY, names.DETECTOR)
    )
    api_server = with_port(os.environ["KUBERNETES_SERVICE_HOST"], os.environ["KUBERNETES_SERVICE_PORT"])
    return Site(namespace, values, authority.cert.decode(), gateway_ips, detector_ips[0], _dns_servers(), api_server)


def provision_detector(cluster: Cluster, namespace: str, values: Values) -> None:
    device = values.detector.device
    selector = _selector(values.detector.node_selector)
    gpu = device == "gpu" or (device == "auto" and detector.offers_gpu(cluster.list("Node", labelSelector=selector)))
    replicas = cluster.list("Pod", namespace, labelSelector=_selector(names.component("detector")))
    # Owned by one of the chart's objects, it goes when the release does.
    service = _required(cluster, "Service", namespace, names.DETECTOR)
    owner = {"apiVersion": "v1", "kind": "Service", "name": names.DETECTOR, "uid": service["metadata"]["uid"]}
    cluster.apply(detector.deployment(values, namespace, owner, gpu, detector.holds_gpu(replicas)))


def publish_webhook_ca(cluster: Cluster, site: Site) -> None:
    """Give the API server the CA of the operator's own certificate."""
    found = _required(cluster, "MutatingWebhookConfiguration", "", names.OPERATOR)
    client, bundle = found["webhooks"][0]["clientConfig"], b64encode(site.ca_cert.encode()).decode()
    if client.get("caBundle") != bundle:
        client["caBundle"] = bundle
        cluster.replace(found)


def wait_for_turn(cluster: Cluster, namespace: str, own_name: str) -> None:
    """An upgrade stops the old operator only once this one is ready. Two at work would undo each other's."""

    def is_ahead(pod: Manifest, own: Manifest) -> bool:
        is_older = pod["metadata"]["creationTimestamp"] < own["metadata"]["creationTimestamp"]
        return is_older and pods.is_ready(pod) and not is_terminating(pod)

    while True:
        with suppress(UnavailableError):
            own = _required(cluster, "Pod", namespace, own_name)
            others = cluster.list("Pod", namespace, labelSelector=_selector(names.component("operator")))
            if not any(is_ahead(pod, own) for pod in others):
                return
        time.sleep(1)


def _renewed(
    cluster: Cluster, namespace: str, name: str, current: Callable[[KeyPair | None], KeyPair], ca: bytes = b""
) -> KeyPair:
    data = own_secrets.decoded(cluster.get("Secret", namespace, name))
    pair = current(KeyPair(data.get("tls.crt", b""), data.get("tls.key", b"")) if data else None)
    wanted = {"tls.crt": pair.cert, "tls.key": pair.key, "ca.crt": ca or pair.cert}
    if wanted != data:
        own_secrets.write(cluster, namespace, name, wanted)
    metrics.CERTIFICATE_EXPIRY.labels(name).set(pair.expiry.timestamp())
    return pair


def _required(cluster: Cluster, kind: str, namespace: str, name: str) -> Manifest:
    found = cluster.get(kind, namespace, name)
    if found is None:
        raise UnavailableError(f"the chart's {kind} {name} is missing")
    return found


def _dns_servers() -> tuple[str, ...]:
    """The operator's own, which are what a pod with DNS would be given."""
    lines = (line.split() for line in Path("/etc/resolv.conf").read_text(encoding="utf-8").splitlines())
    return tuple(with_port(words[1], 53) for words in lines if words[:1] == ["nameserver"])


def _selector(labels: dict[str, str]) -> str:
    return ",".join(f"{key}={value}" for key, value in labels.items())
