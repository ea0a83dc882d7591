"""A Vault login that renews itself, and whose every failure says what to do."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import hvac
import requests

from doublure.base.errors import InputError, KeyAccessError

_TIMEOUT_SECONDS = 10
_SEGMENTS = re.compile(r"\w[\w.@-]*(/\w[\w.@-]*)*", re.ASCII)


class VaultDeniedError(KeyAccessError):
    """Vault answered, and its policy does not allow the call."""


class VaultRejectedError(KeyAccessError):
    """Vault found fault with the call. `reason` is Vault's own text, which is never shown."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True)
class VaultSettings:
    addr: str
    key: str
    role: str | None = None
    """For Kubernetes auth, with a service account's token in `token_file`."""
    token_file: Path | None = None
    """With no role, this holds a Vault token. With neither, `VAULT_TOKEN` does."""
    auth_mount: str = "kubernetes"
    transit_mount: str = "transit"
    anchor_mount: str = "doublure-anchors"
    namespace: str | None = None
    ca_file: Path | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"https?://[^\s/@]+(/\S*)?", self.addr):
            raise InputError("Vault's address must be a URL, such as https://vault.example:8200")
        if not self.key or "/" in self.key:
            raise InputError("Vault needs the name of a transit key, with no slash: --vault-key, DOUBLURE_VAULT_KEY")
        if not all(map(_SEGMENTS.fullmatch, (self.key, self.auth_mount, self.transit_mount, self.anchor_mount))):
            raise InputError("the name of a Vault key or mount may hold only letters, digits, '.', '-' and '_'")
        if self.role and not self.token_file:
            raise InputError("a Vault role needs the service account's token: --vault-token-file")

    @classmethod
    def from_environment(cls) -> Self:
        given: dict[str, Any] = {"key": ""}
        for field in fields(cls):
            if value := os.environ.get(f"DOUBLURE_VAULT_{field.name.upper()}"):
                given[field.name] = Path(value) if field.name.endswith("_file") else value
        return cls(**given)


class VaultClient:
    """Thread-safe. Logs in at the first call, and again when its token is revoked or cannot be renewed."""

    def __init__(self, settings: VaultSettings, session: requests.Session | None, token: str | None = None) -> None:
        self._settings, self._given_token = settings, token
        session = session or requests.Session()
        # hvac prefers a session's `verify` to its own argument.
        session.verify = str(settings.ca_file) if settings.ca_file else True
        self._client = hvac.Client(
            settings.addr, token="", session=session, namespace=settings.namespace, timeout=_TIMEOUT_SECONDS
        )
        self._lock = threading.RLock()
        self._renew_at = 0.0

    def call(self, method: str, path: str, body: dict[str, Any] | None = None) -> dict[str, Any] | None:
        """Vault's answer: empty if it has no body, and `None` if nothing is at `path`."""
        with self._lock:
            self.keep_alive()
            try:
                return self._request(method, path, body)
            except VaultDeniedError:
                self._log_in()
                return self._request(method, path, body)

    def keep_alive(self) -> None:
        with self._lock:
            if not self._client.token or (time.time() >= self._renew_at and not self._renew()):
                self._log_in()

    def _log_in(self) -> None:
        settings, self._client.token = self._settings, ""
        if self._given_token is not None or not settings.role:
            self._client.token = self._token()
            self._renew()
            return
        login = {"role": settings.role, "jwt": self._token()}
        try:
            answer = self._request("POST", f"auth/{settings.auth_mount}/login", login)
        except (VaultDeniedError, VaultRejectedError):
            answer = None
        if not answer:
            raise KeyAccessError(
                f"Vault refused the login to role {settings.role} at auth/{settings.auth_mount}: "
                "check the role's service accounts, namespaces and audience"
            )
        self._accept(answer)

    def _renew(self) -> bool:
        try:
            self._accept(self._request("POST", "auth/token/renew-self", {}))
        except (VaultDeniedError, VaultRejectedError):
            # The token is spent, or is of a kind that is never renewed. The next call tells which.
            self._renew_at = time.time() + 60
            return False
        return True

    def _accept(self, answer: dict[str, Any] | None) -> None:
        try:
            auth = (answer or {})["auth"]
            self._client.token = auth["client_token"]
            self._renew_at = time.time() + auth["lease_duration"] / 2
        except (KeyError, TypeError):
            raise not_vault() from None

    def _token(self) -> str:
        token, path = self._given_token, self._settings.token_file
        try:
            if token is None:
                token = path.read_text(errors="replace") if path else os.environ.get("VAULT_TOKEN", "")
        except OSError as error:
            raise KeyAccessError(f"cannot read the token for Vault from {path}: {error.strerror}") from None
        if not re.fullmatch(r"[!-~]+", token.strip()):
            raise KeyAccessError("there is no usable token for Vault: give --vault-token-file, or set VAULT_TOKEN")
        return token.strip()

    def _request(self, method: str, path: str, body: dict[str, Any] | None) -> dict[str, Any] | None:
        with self._named_failures(path):
            try:
                answer = self._client.adapter.request(method, f"/v1/{path}", json=body)
            except hvac.exceptions.InvalidPath:
                return None
        if isinstance(answer, dict):
            return answer
        if getattr(answer, "status_code", None) != requests.codes.no_content:
            raise not_vault()
        return {}

    @contextmanager
    def _named_failures(self, path: str) -> Iterator[None]:
        try:
            yield
        except hvac.exceptions.Forbidden:
            raise VaultDeniedError(f"Vault denied access to {path}: the token is spent, or lacks the right") from None
        except hvac.exceptions.InvalidRequest as error:
            raise VaultRejectedError(f"Vault rejected the call to {path}", str(error.args[0])) from None
        except hvac.exceptions.VaultError as error:
            if "sealed" in str(error.args[0]):
                raise KeyAccessError("Vault is sealed: the project waits until someone unseals it") from None
            raise KeyAccessError(f"Vault cannot serve {path} just now ({type(error).__name__})") from None
        except requests.exceptions.SSLError:
            raise KeyAccessError("Vault's TLS certificate is not trusted: give its CA with --vault-ca-file") from None
        except requests.Timeout:
            raise KeyAccessError(f"Vault did not answer in {_TIMEOUT_SECONDS} seconds") from None
        except requests.RequestException as error:
            raise KeyAccessError(f"Vault cannot be reached ({type(error).__name__})") from None
        except OSError:
            raise KeyAccessError(f"cannot read Vault's CA file {self._settings.ca_file}") from None


def not_vault() -> KeyAccessError:
    return KeyAccessError("what answers at Vault's address does not speak Vault's API")
