"""`doublure backup` and `doublure restore-backup`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doublure.base.errors import InputError
from doublure_cli.caller import caller_name, control_call, reached_folder, reached_store
from doublure_cli.installer import VaultTokenStdin, read_token
from doublure_cli.options import StateDir

if TYPE_CHECKING:
    from doublure.keys import KeyProvider

app = typer.Typer()

_STANDARD = Path("-")


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it. Default: standard output.")] = _STANDARD,
    state_dir: StateDir = None,
) -> None:
    """Write a consistent, encrypted copy of the store, even while it is in use. The key is not in it.

    \b
    Examples:
      doublure backup project.backup
      doublure backup > project.backup
    """
    from doublure.base.files import written_whole
    from doublure.store.backup import write_backup

    if file == _STANDARD and sys.stdout.isatty():
        raise InputError("a backup is binary: name a file, or redirect the output to one")
    if file != _STANDARD and not file.parent.is_dir():
        raise InputError(f"there is no folder {file.parent}")
    with reached_store(state_dir) as (store, log):
        if file != _STANDARD and file.exists() and not _is_backup(file):
            raise InputError(f"{file} exists and is not a backup, so it was left alone")
        log.record("backup", caller_name())
        with nullcontext(sys.stdout.buffer) if file == _STANDARD else written_whole(file) as output:
            write_backup(store, output)
            output.flush()
        holder = f"the key file in {store.state_dir}" if store.keys.name == "file" else store.keys.name
    typer.echo(f"Backed up. Restoring it takes {holder}.", err=True)


@app.command("restore-backup")
def restore_backup(
    file: Annotated[Path, typer.Argument(help="The backup, or - for standard input.")],
    from_key: Annotated[
        Path | None, typer.Option(help="The key file that the backup was made under, if it is not this project's.")
    ] = None,
    token_on_stdin: VaultTokenStdin = False,
    replace: Annotated[bool, typer.Option("--replace", help="Erase the store that is there.")] = False,
    state_dir: StateDir = None,
) -> None:
    """Make a backup this project's store, under this project's key. Its surrogates stay the same.

    \b
    Examples:
      doublure restore-backup project.backup --replace
      doublure restore-backup project.backup --state-dir new --from-key old/store.key
    """
    from doublure.project.accesslog import AccessLog
    from doublure.store import Store
    from doublure.store.backup import Backup

    folder, keys = reached_folder(state_dir)
    token = read_token() if token_on_stdin else None
    with nullcontext(sys.stdin.buffer) if file == _STANDARD else file.open("rb") as source:
        copy = Backup(source)
        copy.restore(folder, _source_keys(copy.label.key, keys, from_key, token), keys, replace=replace)
    if call := control_call.get():
        call.store_replaced = True
    with Store.open(folder, keys) as store:
        log = AccessLog(store)
        log.record("backup-restored", caller_name(), source=copy.label.key, made=copy.label.created)
        log.reanchor(caller_name(), "a backup was restored")
    typer.echo("Restored. " + ("The proxy restarts now." if call else "Restart any proxy that uses this project."))


def _is_backup(file: Path) -> bool:
    from doublure.store.backup import MAGIC

    # A pipe or a device would be waited on, and then replaced by a file.
    if not file.is_file():
        return False
    with file.open("rb") as source:
        return MAGIC.startswith(source.read(len(MAGIC)))


def _source_keys(name: str, own: "KeyProvider", key_file: Path | None, token: str | None) -> "KeyProvider":
    from doublure.keys import KeyFile
    from doublure.keys.vault import VaultKeys

    if name != KeyFile.name:
        if not isinstance(own, VaultKeys):
            raise InputError("the backup's key is in Vault: set DOUBLURE_VAULT_ADDR and DOUBLURE_VAULT_KEY")
        if name != own.name and token is None and own.settings.role:
            raise InputError(
                "this is another session's backup: give the installer's token, in VAULT_TOKEN for `kubectl doublure`, "
                "or else with --vault-token-stdin"
            )
        return own.borrowed(name, token)
    if key_file:
        return KeyFile(key_file)
    if not (isinstance(own, KeyFile) and own.path.exists()):
        raise InputError("the backup opens only with the key file that it was made under: give --from-key FILE")
    return own
