"""Building blocks of a container that passes Pod Security `restricted`."""

from collections.abc import Mapping, Sequence

from doublure_operator.names import STATUS_PORT, Manifest
from doublure_operator.resources.values import Image
from doublure_operator.resources.workload import Resources

CONFIG_DIR = "/etc/doublure"
RUN_DIR = "/run/doublure"
POD_SECURITY = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
METRICS_PORTS = [{"name": "metrics", "containerPort": STATUS_PORT}]
# The kubelet fills it in.
_POD_IP = "$(POD_IP)"


def container(
    name: str,
    images: Image,
    part: str,
    uid: int,
    command: Sequence[str],
    resources: Resources,
    env: Mapping[str, str],
    mounts: Sequence[Manifest],
) -> Manifest:
    """`part` names the image."""
    address = [from_pod("POD_IP", "status.podIP")] if any(_POD_IP in value for value in env.values()) else []
    return {
        "name": name,
        "image": images.named(part),
        "imagePullPolicy": images.pull_policy,
        "command": list(command),
        "env": [*address, *({"name": key, "value": value} for key, value in env.items())],
        "resources": resources.model_dump(exclude_defaults=True),
        "volumeMounts": list(mounts),
        "securityContext": {
            "runAsUser": uid,
            "runAsGroup": uid,
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        },
    }


def flags(**options: object) -> dict[str, str]:
    """A `doublure` command's options as variables, which `kubectl exec` passes on. Empty ones are left out."""
    return {f"DOUBLURE_{name.upper()}": str(value) for name, value in options.items() if value}


def from_pod(variable: str, field: str) -> Manifest:
    return {"name": variable, "valueFrom": {"fieldRef": {"fieldPath": field}}}


def on_pod_address(port: int) -> str:
    """Where to listen, in whichever version of IP the cluster has."""
    return f"[{_POD_IP}]:{port}"


def mount(volume: str, path: str, writable: bool = False, sub_path: str = "") -> Manifest:
    return {"name": volume, "mountPath": path, "readOnly": not writable, **({"subPath": sub_path} if sub_path else {})}


def probe(path: str, period: int, failures: int, port: int = STATUS_PORT) -> Manifest:
    timing = {"periodSeconds": period, "failureThreshold": failures, "timeoutSeconds": 5}
    return {"httpGet": {"path": path, "port": port}, **timing}
