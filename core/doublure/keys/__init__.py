"""What wraps a store's data key: a key file, or Vault's transit engine (`doublure.keys.vault`)."""

import os

from doublure.keys.keyfile import KeyFile
from doublure.keys.provider import KeyProvider

__all__ = ["KeyFile", "KeyProvider", "from_environment"]


def from_environment() -> KeyProvider | None:
    """The Vault that `DOUBLURE_VAULT_*` describes, or `None` for the key file."""
    if not os.environ.get("DOUBLURE_VAULT_ADDR"):
        return None
    from doublure.keys.vault import VaultKeys, VaultSettings

    return VaultKeys(VaultSettings.from_environment())
