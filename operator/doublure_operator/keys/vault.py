"""The operator's use of Vault. It makes and deletes transit keys, and can decrypt with none of them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import hvac
from requests import RequestException
from requests.exceptions import SSLError

from doublure.base.errors import KeyAccessError
from doublure_operator import names
from doublure_operator.resources.values import Vault

_TIMEOUT_SECONDS = 5


class VaultError(KeyAccessError):
    """`reason` is for a condition."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def connect(address: str, ca_file: Path | None, namespace: str = "", token: str = "") -> Any:
    verify = str(ca_file) if ca_file else True
    return hvac.Client(address, token=token, verify=verify, namespace=namespace or None, timeout=_TIMEOUT_SECONDS)


@contextmanager
def explained() -> Iterator[None]:
    """hvac's and requests' own messages quote Vault's address."""
    try:
        yield
    except hvac.exceptions.VaultDown:
        raise VaultError("VaultSealed", "Vault is sealed; unseal it") from None
    except SSLError:
        raise VaultError("VaultUntrusted", "Vault's certificate is not trusted; give its CA") from None
    except RequestException:
        raise VaultError("VaultUnreachable", "Vault does not answer; check its address, and that it runs") from None
    except hvac.exceptions.VaultError as error:
        advice = "check the token's rights, and that `doublure vault setup` has been run"
        raise VaultError("VaultRefused", f"Vault refused ({type(error).__name__}); {advice}") from None


class ProjectKeys:
    """Thread-safe. It logs in when its token is refused, so an expired one needs no timer."""

    def __init__(self, client: Any, settings: Vault, token_file: Path) -> None:
        self._client, self._settings, self._token_file = client, settings, token_file
        self._login_lock = threading.Lock()

    def ensure(self, key: str) -> None:
        """Vault leaves a key that exists as it is."""
        self._as_operator(lambda: self._client.write_data(self._path(key), data={"type": "aes256-gcm96"}))

    def destroy(self, key: str) -> None:
        """The anchor of its log stays, so that a later project of this name shows that there was one before."""

        def delete() -> None:
            if self._client.read(self._path(key)):
                self._client.write_data(f"{self._path(key)}/config", data={"deletion_allowed": True})
                self._client.delete(self._path(key))

        self._as_operator(delete)

    def _path(self, key: str) -> str:
        return f"{self._settings.transit_mount}/keys/{key}"

    def _as_operator(self, act: Callable[[], object]) -> None:
        with explained():
            try:
                act()
            except hvac.exceptions.Forbidden:
                with self._login_lock:
                    jwt = self._token_file.read_text(encoding="ascii")
                    self._client.auth.kubernetes.login(names.OPERATOR, jwt, mount_point=self._settings.auth_mount)
                act()
