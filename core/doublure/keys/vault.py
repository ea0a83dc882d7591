"""A project's wrapping key in Vault's transit engine, and its log's anchor in a KV version 2 engine."""

from base64 import b64decode, b64encode
from dataclasses import replace
from datetime import datetime
from typing import Any

import requests

from doublure.base.errors import InputError, KeyAccessError
from doublure.keys.vault_client import VaultClient, VaultDeniedError, VaultRejectedError, VaultSettings, not_vault

__all__ = ["VaultKeys", "VaultSettings"]


class VaultKeys:
    """The wrapping key never leaves Vault. The data key does, and stays in the process that unwrapped it."""

    def __init__(
        self, settings: VaultSettings, session: requests.Session | None = None, token: str | None = None
    ) -> None:
        self.settings, self._session = settings, session
        self._vault = VaultClient(settings, session, token)
        self._anchor = f"{settings.anchor_mount}/data/{settings.key}"

    @property
    def name(self) -> str:
        return f"vault:{self.settings.transit_mount}/{self.settings.key}"

    def borrowed(self, name: str, token: str | None) -> "VaultKeys":
        """The key called `name` in the same Vault, reached with `token` or else with this login."""
        mount, _, key = name.removeprefix("vault:").rpartition("/")
        if not (name.startswith("vault:") and mount):
            raise InputError("that key is not in Vault")
        return VaultKeys(replace(self.settings, transit_mount=mount, key=key), self._session, token)

    def prepare(self) -> None:
        """The installer makes the key. Vault also makes it at the first use, for a token that may create one."""

    def wrap(self, data_key: bytes) -> str:
        return self._transit("encrypt", {"plaintext": b64encode(data_key).decode()}, "ciphertext")

    def unwrap(self, wrapped: str) -> bytes:
        if wrapped.startswith("file:"):
            raise KeyAccessError("this store's key is a key file, not in Vault: back it up, and restore it with Vault")
        try:
            return b64decode(self._transit("decrypt", {"ciphertext": wrapped}, "plaintext"), validate=True)
        except ValueError:
            raise not_vault() from None
        except VaultRejectedError:
            raise KeyAccessError(f"wrong key: {self.name} does not open this store, or one is damaged") from None

    def rotate(self) -> None:
        self._post(f"keys/{self.settings.key}/rotate", {})

    def destroy(self) -> bool:
        """The anchor stays, so that a later project of this name shows that there was one before."""
        mount, key = self.settings.transit_mount, self.settings.key
        try:
            if found := self._vault.call("GET", f"{mount}/keys/{key}") is not None:
                self._post(f"keys/{key}/config", {"deletion_allowed": True})
                self._vault.call("DELETE", f"{mount}/keys/{key}")
        except VaultDeniedError as error:
            raise KeyAccessError(f"{error}. Destroying a project takes the installer's Vault token") from None
        return found

    def read_anchor(self) -> str | None:
        answer = self._vault.call("GET", self._anchor)
        return None if answer is None else str(_field(answer, "data", "data", "head"))

    def anchor_outlived_its_key(self) -> bool:
        """Both times are by Vault's clock, and a session can set neither."""
        written = _field(self._vault.call("GET", self._anchor), "data", "metadata", "created_time")
        key = self._vault.call("GET", f"{self.settings.transit_mount}/keys/{self.settings.key}")
        made = _field(key, "data", "keys", "1")
        # A key's time is in whole seconds, and may be up to one early.
        return (
            isinstance(written, str)
            and isinstance(made, int)
            and datetime.fromisoformat(written).timestamp() < made + 1
        )

    def write_anchor(self, head: str) -> None:
        if self._vault.call("POST", self._anchor, {"data": {"head": head}}) is None:
            raise KeyAccessError(f"Vault has no KV version 2 engine at {self.settings.anchor_mount} for the anchor")

    def keep_alive(self) -> None:
        self._vault.keep_alive()

    def read(self, path: str) -> dict[str, Any]:
        """Vault's whole answer for a secret, such as a destination's credential."""
        answer = self._vault.call("GET", path)
        if not answer:
            raise KeyAccessError(f"Vault has no secret at {path}")
        return answer

    def _transit(self, operation: str, body: dict[str, Any], result: str) -> str:
        value = _field(self._post(f"{operation}/{self.settings.key}", body), "data", result)
        if not isinstance(value, str):
            raise not_vault()
        return value

    def _post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        try:
            answer = self._vault.call("POST", f"{self.settings.transit_mount}/{path}", body)
        except VaultRejectedError as error:
            if "not found" not in error.reason:
                raise
            answer = None
        if answer is None:
            raise KeyAccessError(f"the key {self.name} is missing: it was never made, or was destroyed")
        return answer


def _field(answer: object, *path: str) -> object:
    for step in path:
        answer = answer.get(step) if isinstance(answer, dict) else None
    return answer
