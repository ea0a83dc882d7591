"""Prepares a Vault for Doublure: the same steps for the trial one and for a team's own. Safe to run again."""

from collections.abc import Mapping, Sequence
from string import Template
from typing import Any

from doublure.policy.loading import SHIPPED
from doublure_operator import names
from doublure_operator.values import Vault
from doublure_operator.vault import VaultError

CREDENTIALS_PATH = "secret/data/doublure"
_POLICIES = ("session", "operator", "installer")


def set_up(
    client: Any,
    settings: Vault,
    namespace: str,
    cluster: Mapping[str, object] | None,
    session_namespaces: Sequence[str] = ("*",),
    credentials_path: str = CREDENTIALS_PATH,
) -> None:
    """`namespace` is Doublure's. `cluster` configures the Kubernetes auth method; None keeps what it has."""
    _enable_auth(client, settings.auth_mount, cluster)
    enable_engine(client, settings.transit_mount, "transit")
    enable_engine(client, settings.anchor_mount, "kv-v2")
    accessor = client.sys.list_auth_methods()["data"][f"{settings.auth_mount}/"]["accessor"]
    for name, text in policies(settings, accessor, credentials_path).items():
        client.sys.create_or_update_acl_policy(name, text)
    roles = {
        names.SESSION_ROLE: (names.object_name("*"), list(session_namespaces)),
        names.OPERATOR: (names.OPERATOR, [namespace]),
    }
    for role, (account, namespaces) in roles.items():
        binding = {"bound_service_account_names": [account], "bound_service_account_namespaces": namespaces}
        tokens = {"audience": names.VAULT, "token_policies": [role], "token_ttl": "1h"}
        client.write_data(f"auth/{settings.auth_mount}/role/{role}", data=binding | tokens)


def policies(settings: Vault, accessor: str, credentials_path: str) -> dict[str, str]:
    metadata = f"identity.entity.aliases.{accessor}.metadata"
    fields = {
        "transit": settings.transit_mount,
        "anchors": settings.anchor_mount,
        "credentials": credentials_path,
        "namespace": f"{{{{{metadata}.service_account_namespace}}}}",
        "account": f"{{{{{metadata}.service_account_name}}}}",
    }
    texts = {name: (SHIPPED / "vault" / f"{name}.hcl").read_text(encoding="utf-8") for name in _POLICIES}
    return {f"doublure-{name}": Template(text).substitute(fields) for name, text in texts.items()}


def enable_engine(client: Any, mount: str, kind: str) -> None:
    if f"{mount}/" not in client.sys.list_mounted_secrets_engines()["data"]:
        client.sys.enable_secrets_engine(kind, path=mount)


def _enable_auth(client: Any, mount: str, cluster: Mapping[str, object] | None) -> None:
    exists = f"{mount}/" in client.sys.list_auth_methods()["data"]
    if not exists and cluster is None:
        raise VaultError("VaultRefused", f"Vault has no auth method at {mount}: give --kubernetes-host to make one")
    if not exists:
        client.sys.enable_auth_method("kubernetes", path=mount)
    if cluster is not None:
        client.write_data(f"auth/{mount}/config", data=dict(cluster))
