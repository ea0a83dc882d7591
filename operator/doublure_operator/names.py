"""Names, labels and ports that the operator, the chart and the admission policy agree on."""

import hashlib
import json
from typing import Any

Manifest = dict[str, Any]

GROUP = "doublure.dev"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"

SESSION_LABEL = f"{GROUP}/session"
WAKE_ANNOTATION = f"{GROUP}/wake"
SESSIONS_ANNOTATION = f"{GROUP}/sessions"
AUTHOR_ANNOTATION = f"{GROUP}/changed-by"

GATEWAY = "doublure-gateway"
DETECTOR = "doublure-detector"
OPERATOR = "doublure-operator"
VAULT = "doublure-vault"
SERVE = "doublure-serve"
SESSION_ROLE = "doublure-session"

TLS_PORT = 8443
CANARY_PORT = 8444
VAULT_PORT = 8200
STATUS_PORT = 9090


def component(name: str) -> dict[str, str]:
    return {"app.kubernetes.io/name": "doublure", "app.kubernetes.io/component": name}


def object_name(session: str) -> str:
    """What a session's pod, account, NetworkPolicy and ConfigMap are all called."""
    return f"doublure-{session}"


def settings_name(session: str) -> str:
    """No session's name has a dot, so this is never another's ConfigMap."""
    return f"{object_name(session)}.proxy"


def orders_name(session: str) -> str:
    """The Secret in which a session's pod is given its tasks."""
    return f"{object_name(session)}.orders"


def claim_name(session: str, volume: str) -> str:
    return f"{object_name(session)}-{volume}"


def key_name(namespace: str, session: str) -> str:
    """The transit key. The Vault policy derives the same name from the account that logs in."""
    return f"{namespace}.{object_name(session)}"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
