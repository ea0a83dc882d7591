"""The installer's Vault rights, lent to one command. A session's own login reaches only its own key."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from doublure.base.errors import InputError

if TYPE_CHECKING:
    from doublure.keys import KeyProvider

VaultTokenStdin = Annotated[
    bool, typer.Option("--vault-token-stdin", help="Read the installer's Vault token from the first line of stdin.")
]

_LONGEST_TOKEN = 8192


def installer_keys(own: "KeyProvider") -> "KeyProvider":
    """The project's own Vault key, reached with the token on stdin. The token is kept for this command only."""
    from doublure.keys.vault import VaultKeys

    if not isinstance(own, VaultKeys):
        raise InputError("--vault-token-stdin needs a Vault: set DOUBLURE_VAULT_ADDR and DOUBLURE_VAULT_KEY")
    return own.borrowed(own.name, read_token())


def read_token() -> str:
    return sys.stdin.buffer.readline(_LONGEST_TOKEN).decode(errors="replace").strip()
