"""What wraps a store's data key: a key file, or Vault's transit engine (`doublure.keys.vault`)."""

from doublure.keys.keyfile import KeyFile
from doublure.keys.provider import KeyProvider

__all__ = ["KeyFile", "KeyProvider"]
