"""Erases a project."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from doublure.base.errors import InputError, StoreError
from doublure.keys import KeyProvider
from doublure.store.backup import DRAFT_PREFIX
from doublure.store.sqlite import STORE_FILE, companions, connect, folder_lock, named_failures
from doublure.store.volume import RESERVE_FILE

_OTHER_HOLDER = {
    "vault": "in Vault, so set DOUBLURE_VAULT_ADDR and DOUBLURE_VAULT_KEY",
    "file": "in a key file, so unset DOUBLURE_VAULT_ADDR",
}


def erase(state_dir: Path, keys: KeyProvider) -> bool:
    """Delete the key, then the store, even a damaged one. False if the key was not there to delete."""
    path = state_dir / STORE_FILE
    with named_failures(), folder_lock(state_dir):
        _require_its_own(path, keys)
        found = keys.destroy()
        for file in (path, *companions(path), state_dir / RESERVE_FILE):
            file.unlink(missing_ok=True)
        for draft in state_dir.glob(f"{DRAFT_PREFIX}*"):
            shutil.rmtree(draft)
    return found


def _require_its_own(path: Path, keys: KeyProvider) -> None:
    """With a key of the other kind, the store would go while its key, and so every backup, stayed."""
    holders: set[str] = set()
    with suppress(StoreError), named_failures(), closing(connect(path)) as sql:
        holders = {str(wrapped).partition(":")[0] for (wrapped,) in sql.execute("SELECT wrapped_key FROM header")}
    for holder, where in _OTHER_HOLDER.items():
        if holder in holders and not keys.name.startswith(holder):
            raise InputError(f"nothing was erased: this store's key is {where}")
