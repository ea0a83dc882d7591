"""What a store asks of the holder of its wrapping key."""

from typing import Protocol


class KeyProvider(Protocol):
    """Keeps, outside a store, the key that wraps its data key and its log's anchor. Failures are `KeyAccessError`.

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

    def destroy(self) -> bool:
        """Delete every version of the key, and so all backups. False if it was not there."""

    def read_anchor(self) -> str | None: ...

    def anchor_outlived_its_key(self) -> bool:
        """Whether the anchor is that of an earlier project of this name, which was destroyed."""

    def write_anchor(self, head: str) -> None: ...

    def keep_alive(self) -> None:
        """Renew whatever would otherwise expire. Cheap when nothing is due."""
