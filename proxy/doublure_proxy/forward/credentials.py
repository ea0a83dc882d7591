"""The tokens, passwords and keys that the proxy uses for a destination, from a mounted Secret or from Vault."""

import re
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from doublure.policy.egress import Credential, Login, SecretKey, VaultKey
from doublure_proxy.forward.messages import Request, without
from doublure_proxy.net.refusals import Refusal, Why

ReadVault = Callable[[str], Mapping[str, Any] | None]

_VAULT_FRESH_SECONDS = 60
_HEADER_VALUE = re.compile(r"[\x20-\x7e]+")
_PASSWORD = re.compile(r"[^\x00\r\n\ufffd]+")


class Credentials:
    """Blocks on files and Vault: call it from a worker thread."""

    def __init__(self, folder: Path | None, read_vault: ReadVault | None, remember: Callable[[str], object]) -> None:
        self._folder = folder
        self._read_vault = read_vault
        self._remember = remember
        self._remembered: set[str] = set()
        self._from_vault: dict[VaultKey, tuple[float, str]] = {}

    def token(self, credential: Credential) -> str:
        token = self._read(credential).strip()
        if not _HEADER_VALUE.fullmatch(token):
            raise _missing("is empty, or is not one line of ASCII")
        return self._known(token)

    def password(self, login: Login) -> str:
        password = self._read(login).rstrip("\r\n")
        if not _PASSWORD.fullmatch(password):
            raise _missing("is empty, or is not one line of UTF-8")
        return self._known(password)

    def private_key(self, login: Login) -> str:
        """OpenSSH takes a key only with plain line ends, the last one included."""
        return "".join(f"{line.strip()}\n" for line in self._read(login).strip().splitlines())

    def _known(self, secret: str) -> str:
        if secret not in self._remembered:
            self._remember(secret)
            self._remembered.add(secret)
        return secret

    def _read(self, holder: Credential | Login) -> str:
        source = holder.secret or holder.vault
        assert source
        return self._file(source) if isinstance(source, SecretKey) else self._vault(source)

    def _file(self, source: SecretKey) -> str:
        if self._folder is None:
            raise _missing("is in a Secret, and the proxy has no folder of credentials")
        try:
            return (self._folder / source.name / source.key).read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise _missing(
                f"cannot be read from its Secret, as NAME/KEY under {self._folder}: {error.strerror}"
            ) from None

    def _vault(self, source: VaultKey) -> str:
        # Any token may look itself up, and the session's own unwraps the project's key.
        if "/auth/token/" in f"/{source.path}".lower():
            raise _missing("cannot be the session's own login to Vault")
        fresh_until, token = self._from_vault.get(source, (0, ""))
        if fresh_until > time.monotonic():
            return token
        if self._read_vault is None:
            raise _missing("is in Vault, and the proxy has no Vault")
        fields = (self._read_vault(source.path) or {}).get("data") or {}
        # Version 2 of the key-value engine nests the fields once more.
        found = (fields["data"] if isinstance(fields.get("data"), dict) else fields).get(source.key)
        if not isinstance(found, str):
            raise _missing("is not at its path and key in Vault")
        self._from_vault[source] = time.monotonic() + _VAULT_FRESH_SECONDS, found
        return found


def _missing(cause: str) -> Refusal:
    return Refusal(Why.UNAVAILABLE, f"the destination's credential {cause}")


def credential_header(credential: Credential, token: str) -> tuple[bytes, bytes]:
    if credential.header:
        return credential.header.encode(), token.encode()
    if credential.username:
        return b"Authorization", b"Basic " + b64encode(f"{credential.username}:{token}".encode())
    return b"Authorization", b"Bearer " + token.encode()


def with_credential(request: Request, credential: Credential, token: str) -> Request:
    if not (request.origin.tls or credential.over_http):
        raise Refusal(Why.METHOD_OR_PATH, "the destination's credential is sent only over HTTPS; use an https:// URL")
    name, value = credential_header(credential, token)
    return replace(request, headers=[*without(request.headers, name.lower()), (name, value)])
