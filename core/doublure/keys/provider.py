"""What a store asks of the holder of its wrapping key."""

from typing import Protocol


class KeyProvider(Protocol):
    """Wraps one project's data key. Every failure is a `KeyAccessError`.

    Nothing is derived from the wrapping key, so rotating it changes no surrogate. Its earlier versions are kept, so
    that earlier backups still open: rotating does not revoke a copy that was stolen together with its key.
    """

    @property
    def name(self) -> str:
        """`file`, or `vault:MOUNT/KEY`. It is no secret, and is written in backups."""

    def prepare(self) -> None:
        """Make ready for a new store. Never called for an existing one."""

    def wrap(self, data_key: bytes) -> str:
        """Return `KIND:vVERSION:BASE64`, under the newest version of the wrapping key."""

    def unwrap(self, wrapped: str) -> bytes: ...

    def rotate(self) -> None:
        """Add a version of the wrapping key."""

    def destroy(self) -> None:
        """Delete every version, which makes the store and all its backups unreadable."""
