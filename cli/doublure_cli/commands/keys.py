"""`doublure keys` and `doublure destroy`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from doublure.base.errors import InputError
from doublure_cli.caller import caller_name, control_call, reached_folder, reached_store
from doublure_cli.installer import VaultTokenStdin, installer_keys
from doublure_cli.options import AsJson, StateDir
from doublure_cli.printing import echo_json, table

if TYPE_CHECKING:
    from doublure.store.rekey import KeyStatus

app = typer.Typer()
keys_app = typer.Typer(no_args_is_help=True, help="Show or change the project's keys.")
app.add_typer(keys_app, name="keys")


@keys_app.command()
def status(state_dir: StateDir = None, as_json: AsJson = False) -> None:
    """Show which key holds the project, and when it last changed.

    \b
    Example:
      doublure keys status --json
    """
    from doublure.store.rekey import key_status

    with reached_store(state_dir) as (store, _):
        _show(key_status(store), as_json)


@keys_app.command()
def rotate(
    data_key: Annotated[
        bool, typer.Option("--data-key", help="Also replace the data key, and encrypt every row again.")
    ] = False,
    state_dir: StateDir = None,
    as_json: AsJson = False,
) -> None:
    """Rotate the wrapping key and rewrap. No surrogate changes, and a running proxy goes on serving.

    \b
    Examples:
      doublure keys rotate
      doublure keys rotate --data-key
    """
    from doublure.store.rekey import key_status, replace_data_key, rotate_wrapping_key

    with reached_store(state_dir) as (store, log):
        rotate_wrapping_key(store)
        log.record("key-rotated", caller_name(), version=key_status(store).version)
        if data_key:
            replace_data_key(store)
            log.record("data-key-replaced", caller_name())
        _show(key_status(store), as_json)


@app.command()
def destroy(
    confirm: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The project's name: its Vault key's, or else its state directory's."),
    ] = None,
    token_on_stdin: VaultTokenStdin = False,
    state_dir: StateDir = None,
) -> None:
    """Erase a project for good, by deleting its key. Its backups become unreadable too.

    \b
    Examples:
      doublure destroy
      doublure destroy --state-dir ./state --confirm state
    """
    import logging

    from doublure.keys import KeyFile
    from doublure.store.erase import erase
    from doublure.store.sqlite import STORE_FILE

    folder, keys = reached_folder(state_dir)
    if not ((folder / STORE_FILE).exists() or (isinstance(keys, KeyFile) and keys.path.exists())):
        raise InputError(f"there is no project in {folder}")
    name = folder.resolve().name if isinstance(keys, KeyFile) else keys.name.rpartition("/")[2]
    if token_on_stdin:
        keys = installer_keys(keys)
    if confirm is None:
        typer.echo(f"This erases the mappings, history, answers, log and backups of {folder}.", err=True)
        typer.echo(f"Type {name} to go on: ", nl=False, err=True)
        confirm = sys.stdin.readline().strip()
    if confirm != name:
        raise InputError(f"nothing was erased: confirm with --confirm {name}")
    had_key = erase(folder, keys)
    if call := control_call.get():
        call.store_replaced = True
        # The access log went with the store.
        logging.getLogger(__name__).warning("the project was destroyed", extra={"actor": call.caller})
    if had_key:
        typer.echo(f"Erased {name}: its key and its store are gone.")
    else:
        place = keys.path if isinstance(keys, KeyFile) else keys.name
        typer.echo(f"Erased the store of {name}, but found no key at {place}. If it is elsewhere, backups still open.")


def _show(found: "KeyStatus", as_json: bool) -> None:
    if as_json:
        echo_json(found)
        return
    row = (found.key, found.version, f"{found.rotated:%F %R} UTC", f"{found.data_key_made:%F %R} UTC")
    typer.echo(table(("KEY", "VERSION", "ROTATED", "DATA KEY MADE"), [row]))
