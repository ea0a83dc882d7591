"""Building blocks of a container that passes Pod Security `restricted`."""

from collections.abc import Mapping, Sequence

from doublure_operator.names import STATUS_PORT, Manifest
from doublure_operator.values import Image
from doublure_operator.workload import Resources

# These match the passwd entries of the images.
UIDS = {"agent": 1000, "proxy": 10001, "hook": 10002, "gateway": 10003, "detector": 10004}
POD_SECURITY = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
METRICS_PORTS = [{"name": "metrics", "containerPort": STATUS_PORT}]


def container(
    name: str,
    images: Image,
    part: str,
    command: Sequence[str],
    resources: Resources,
    env: Mapping[str, str],
    mounts: Sequence[Manifest],
    user: str | None = None,
) -> Manifest:
    """`part` names the image, and also the user unless `user` does."""
    uid = UIDS[user or part]
    return {
        "name": name,
        "image": images.named(part),
        "imagePullPolicy": images.pull_policy,
        "command": list(command),
        "env": [{"name": key, "value": value} for key, value in env.items()],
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


def mount(volume: str, path: str, writable: bool = False, sub_path: str = "") -> Manifest:
    return {"name": volume, "mountPath": path, "readOnly": not writable, **({"subPath": sub_path} if sub_path else {})}


def probe(path: str, period: int, failures: int, port: int = STATUS_PORT) -> Manifest:
    timing = {"periodSeconds": period, "failureThreshold": failures, "timeoutSeconds": 5}
    return {"httpGet": {"path": path, "port": port}, **timing}
