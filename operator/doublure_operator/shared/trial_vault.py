"""Looks after the trial Vault: initialises it, sets it up, and unseals it each time that it starts."""

from typing import Any

from doublure_operator import names
from doublure_operator.keys import vault_setup
from doublure_operator.keys.vault import VaultError, explained
from doublure_operator.kube import own_secrets
from doublure_operator.kube.cluster import Cluster, annotation
from doublure_operator.resources.values import Vault
from doublure_operator.sessions.pods import container_status

_KEYS = f"{names.VAULT}-keys"
_UNSEALED_FOR = f"{names.GROUP}/unsealed-for"
# Initialising can take longer than an ordinary call, and its answer is the only copy of the keys.
_INIT_TIMEOUT_SECONDS = 120


class TrialVault:
    def __init__(self, cluster: Cluster, client: Any, namespace: str, settings: Vault) -> None:
        self._cluster, self._client, self._namespace, self._settings = cluster, client, namespace, settings
        self._unsaved: dict[str, bytes] = {}
        self._is_set_up = False

    def tend(self) -> None:
        """A Vault that a person has sealed stays sealed until it restarts."""
        pod = self._cluster.get("Pod", self._namespace, f"{names.VAULT}-0")
        status = container_status(pod, "vault") if pod else {}
        if "running" not in status.get("state", {}):
            return
        with explained():
            seal = self._client.sys.read_seal_status()
            if not seal["initialized"]:
                self._initialise()
            if self._unsaved:
                own_secrets.write(self._cluster, self._namespace, _KEYS, self._unsaved)
                self._unsaved = {}
            if seal["sealed"] or not self._is_set_up:
                self._open(status["containerID"])

    def _initialise(self) -> None:
        shares = {"secret_shares": 1, "secret_threshold": 1}
        made = self._client.adapter.put("/v1/sys/init", json=shares, timeout=_INIT_TIMEOUT_SECONDS)
        self._unsaved = {"unseal-key": made["keys_base64"][0].encode(), "root-token": made["root_token"].encode()}
        self._is_set_up = False

    def _open(self, container: str) -> None:
        secret = self._cluster.get("Secret", self._namespace, _KEYS)
        if secret is None:
            raise VaultError("VaultSealed", f"the trial Vault cannot be opened without the Secret {_KEYS}")
        keys = own_secrets.decoded(secret)
        if annotation(secret, _UNSEALED_FOR) != container:
            self._client.sys.submit_unseal_key(keys["unseal-key"].decode())
            self._cluster.annotate(secret, {_UNSEALED_FOR: container})
        if not self._is_set_up and not self._client.sys.is_sealed():
            self._client.token = keys["root-token"].decode()
            # In a pod, Vault reviews tokens with its own account and CA.
            login = vault_setup.Login("kubernetes", {"kubernetes_host": "https://kubernetes.default.svc"})
            vault_setup.enable_engine(self._client, vault_setup.CREDENTIALS_PATH.partition("/")[0], "kv-v2")
            vault_setup.set_up(self._client, self._settings, self._namespace, login)
            self._is_set_up = True
