"""Prepares a Vault for Doublure: the same steps for the trial one and for a team's own. Safe to run again."""

from collections.abc import Mapping, Sequence
from string import Template
from typing import Any, Literal, NamedTuple

from doublure.policy.loading import SHIPPED
from doublure_operator import names
from doublure_operator.keys.vault import VaultError
from doublure_operator.resources.values import Vault

CREDENTIALS_PATH = "secret/data/doublure"
_POLICIES = ("session", "operator", "installer")
# With these, the policies read the same under either auth method.
_CLAIMS = {
    "/kubernetes.io/namespace": "service_account_namespace",
    "/kubernetes.io/serviceaccount/name": "service_account_name",
}


class Login(NamedTuple):
    """How Vault checks a pod's token: by asking the API server, or with the cluster's public keys."""

    method: Literal["kubernetes", "jwt"]
    config: Mapping[str, object]


def set_up(
    client: Any,
    settings: Vault,
    namespace: str,
    login: Login | None,
    session_namespaces: Sequence[str] = ("*",),
    credentials_path: str = CREDENTIALS_PATH,
) -> None:
    """`namespace` is Doublure's. With no `login`, the auth method stays as it is."""
    _enable_auth(client, settings.auth_mount, login)
    enable_engine(client, settings.transit_mount, "transit")
    enable_engine(client, settings.anchor_mount, "kv-v2")
    auth = client.sys.list_auth_methods()["data"][f"{settings.auth_mount}/"]
    for name, text in policies(settings, auth["accessor"], credentials_path).items():
        client.sys.create_or_update_acl_policy(name, text)
    roles = {
        names.SESSION_ROLE: (names.object_name("*"), list(session_namespaces)),
        names.OPERATOR: (names.OPERATOR, [namespace]),
    }
    for role, (account, namespaces) in roles.items():
        tokens = {"token_policies": [role], "token_ttl": "1h"}
        binding = _binding(auth["type"], account, namespaces)
        client.write_data(f"auth/{settings.auth_mount}/role/{role}", data=binding | tokens)


def _binding(method: str, account: str, namespaces: list[str]) -> dict[str, object]:
    if method == "kubernetes":
        return {
            "audience": names.VAULT,
            "bound_service_account_names": [account],
            "bound_service_account_namespaces": namespaces,
        }
    return {
        "role_type": "jwt",
        "user_claim": "sub",
        "claim_mappings": _CLAIMS,
        "bound_audiences": [names.VAULT],
        "bound_claims_type": "glob",
        "bound_claims": {"sub": [f"system:serviceaccount:{namespace}:{account}" for namespace in namespaces]},
    }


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


def _enable_auth(client: Any, mount: str, login: Login | None) -> None:
    found = client.sys.list_auth_methods()["data"].get(f"{mount}/")
    if login is None:
        if not found:
            raise VaultError("VaultRefused", f"Vault has no auth method at {mount}: give --issuer to make one")
        return
    if not found:
        client.sys.enable_auth_method(login.method, path=mount)
    elif found["type"] != login.method:
        advice = "choose another with --auth-mount, and give it to the chart as vault.authMount"
        raise VaultError("VaultRefused", f"Vault has a {found['type']} auth method at {mount}: {advice}")
    client.write_data(f"auth/{mount}/config", data=dict(login.config))
