"""Erases a project."""

import shutil
from pathlib import Path

from doublure.keys import KeyProvider
from doublure.store.backup import DRAFT_PREFIX
from doublure.store.sqlite import STORE_FILE, companions, folder_lock, named_failures


def erase(state_dir: Path, keys: KeyProvider) -> None:
    """Delete the key, then the store. The store is not opened, so a damaged one can be erased too."""
    path = state_dir / STORE_FILE
    with named_failures(), folder_lock(state_dir):
        keys.destroy()
        for file in (path, *companions(path)):
            file.unlink(missing_ok=True)
        for draft in state_dir.glob(f"{DRAFT_PREFIX}*"):
            shutil.rmtree(draft)
