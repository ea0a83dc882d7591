"""The detector's Deployment. The operator makes it, and not the chart, because `auto` follows the nodes."""

from collections.abc import Iterable

from doublure_operator import names
from doublure_operator.manifests.containers import (
    CONFIG_DIR,
    METRICS_PORTS,
    POD_SECURITY,
    container,
    flags,
    mount,
    on_pod_address,
    probe,
)
from doublure_operator.names import Manifest
from doublure_operator.resources.values import Values

GPU = "nvidia.com/gpu"
_TLS = "/run/doublure/tls"


def offers_gpu(nodes: Iterable[Manifest]) -> bool:
    return any(node["status"].get("allocatable", {}).get(GPU, "0") != "0" for node in nodes)


def holds_gpu(pods: Iterable[Manifest]) -> bool:
    running = (pod for pod in pods if pod["status"].get("phase") == "Running")
    return any(GPU in pod["spec"]["containers"][0]["resources"].get("limits", {}) for pod in running)


def deployment(values: Values, namespace: str, owner: Manifest, gpu: bool, gpu_held: bool) -> Manifest:
    """`gpu_held` says that a running replica has a GPU, which its successor may have to wait for."""
    detector, labels = values.detector, names.component("detector")
    spread = {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "ScheduleAnyway"}
    pod: Manifest = {
        "serviceAccountName": names.DETECTOR,
        "securityContext": POD_SECURITY,
        "enableServiceLinks": False,
        "terminationGracePeriodSeconds": 45,
        "imagePullSecrets": [secret.model_dump() for secret in values.image.pull_secrets],
        "topologySpreadConstraints": [{**spread, "labelSelector": {"matchLabels": labels}}],
        "containers": [_container(values, gpu)],
        "volumes": [
            {"name": "tls", "secret": {"secretName": f"{names.DETECTOR}-tls"}},
            {"name": "tmp", "emptyDir": {}},
        ],
        **detector.placement(),
    }
    if detector.recognisers_config_map:
        pod["volumes"].append({"name": "recognisers", "configMap": {"name": detector.recognisers_config_map}})
    if gpu:
        pod["tolerations"] = [*detector.placement().get("tolerations", []), {"key": GPU, "operator": "Exists"}]
        if detector.gpu.runtime_class_name:
            pod["runtimeClassName"] = detector.gpu.runtime_class_name
    in_place = gpu and gpu_held
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": names.DETECTOR, "namespace": namespace, "labels": labels, "ownerReferences": [owner]},
        "spec": {
            **({} if detector.autoscaling.enabled else {"replicas": detector.replicas}),
            "selector": {"matchLabels": labels},
            "strategy": {"rollingUpdate": {"maxSurge": int(not in_place), "maxUnavailable": int(in_place)}},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        },
    }


def _container(values: Values, gpu: bool) -> Manifest:
    detector = values.detector
    env = flags(
        listen=on_pod_address(names.TLS_PORT),
        metrics_listen=on_pod_address(names.STATUS_PORT),
        tls_cert=f"{_TLS}/tls.crt",
        tls_key=f"{_TLS}/tls.key",
        audience=names.DETECTOR,
        device=detector.device if gpu else "cpu",
        queue_size=detector.queue_size,
    )
    mounts = [mount("tls", _TLS), mount("tmp", "/tmp", writable=True)]
    if detector.recognisers_config_map:
        env |= flags(recognisers=f"{CONFIG_DIR}/recognisers.yaml")
        mounts.append(mount("recognisers", CONFIG_DIR))
    resources = detector.gpu.resources if gpu else detector.resources
    command = ["doublure", "detector"]
    built = container("detector", values.image, "detector", values.users.detector, command, resources, env, mounts)
    if gpu:
        built["image"] = detector.gpu.image or values.image.named("detector-cuda")
        built["resources"]["limits"] = {GPU: 1, **resources.limits}
    return built | {
        "ports": [{"name": "https", "containerPort": names.TLS_PORT}, *METRICS_PORTS],
        "terminationMessagePolicy": "FallbackToLogsOnError",
        "startupProbe": probe("/readyz", period=1, failures=600),
        "readinessProbe": probe("/readyz", period=5, failures=4),
        "livenessProbe": probe("/healthz", period=10, failures=12),
    }
