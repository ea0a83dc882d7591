"""The commands that run inside a session's proxy, through `doublure control`.

The admission policy lets such an exec through only if `--caller` is who the cluster says is calling.
"""

import json
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Annotated

import typer

from doublure.base.errors import InputError
from doublure.base.files import written_whole
from doublure_cli.commands.control import ARGUMENTS_ON_STDIN
from doublure_cli.kubectl.session import Name, Session, control_command, is_running
from doublure_operator import names

app = typer.Typer()

# Verb: what it does, and example arguments. Whatever follows NAME goes to `doublure VERB` in the proxy.
_PASSED_ON = {
    "questions": ("List what was masked and awaits a decision.", ["", "--class host -o json"]),
    "answer": ("Open a value to the provider, or keep it masked.", ["open --zone docs.corp.example", "--interactive"]),
    "overrule": ("Let a harmless value pass that was taken for a secret.", ["REFERENCE < value.txt"]),
    "explain": ("Say what is done with a value, and by which rule.", ["10.0.3.7"]),
    "learn": ("Teach it private values, one a line.", ["- < names.txt"]),
    "show": ("Show what was read beside what the provider got.", [""]),
    "egress": ("List each destination tried, and the decision.", ["", "-o json"]),
    "log": ("Read or verify the access log.", ["show --follow", "verify"]),
    "report": ("Print the privacy report.", ["--format html > report.html"]),
    "keys": ("Show or rotate the project's keys.", ["status", "rotate --data-key"]),
}
# The arguments of an exec go into the cluster's audit log, and those of these can be real values.
_PRIVATE_ARGUMENTS = ("answer", "explain")
_JSON_FLAGS = {"report": "--format=json"}

Confirmation = Annotated[
    str | None, typer.Option(metavar="NAME", help="The session's name again, so as not to be asked.")
]


def _control(
    session: Session, verb: str, *arguments: str, input: bytes | None = None, stdout: IO[bytes] | None = None
) -> None:
    command = control_command(session.kubectl.user(), verb, *arguments)
    if code := session.exec(command, "proxy", input=input, stdout=stdout):
        raise typer.Exit(code)


def with_json_flag(verb: str, arguments: Sequence[str]) -> list[str]:
    """kubectl's spellings of `-o json`, turned into the verb's own."""
    translated: list[str] = []
    for argument in arguments:
        if argument == "json" and translated[-1:] in (["-o"], ["--output"]):
            argument = f"{translated.pop()}=json"
        is_json = argument in ("-ojson", "-o=json", "--output=json")
        translated.append(_JSON_FLAGS.get(verb, "--json") if is_json else argument)
    return translated


def _pass_on(context: typer.Context, name: Name) -> None:
    session, verb = Session(context.obj, name), str(context.info_name)
    arguments = with_json_flag(verb, context.args)
    with session.awake(until=session.has_proxy):
        # The others would swallow the input of a loop that calls them.
        reads_input = verb == "overrule" or bool({"-", "-i", "--interactive"} & set(arguments))
        if verb in _PRIVATE_ARGUMENTS:
            _control_privately(session, verb, arguments, reads_input)
        elif verb == "overrule" and sys.stdin.isatty():
            # The proxy has no terminal to ask on, and the value may be a secret after all.
            _control(session, verb, *arguments, input=typer.prompt("The value", hide_input=True, err=True).encode())
        else:
            _control(session, verb, *arguments, input=None if reads_input else b"")


def _control_privately(session: Session, verb: str, arguments: Sequence[str], reads_input: bool) -> None:
    def feed(pipe: IO[bytes]) -> None:
        with suppress(OSError, ValueError), pipe:
            pipe.write(json.dumps(arguments).encode() + b"\n")
            while reads_input and (typed := os.read(0, 4096)):
                pipe.write(typed)

    command = control_command(session.kubectl.user(), verb, ARGUMENTS_ON_STDIN)
    with session.kubectl.started(*session.exec_arguments(command, "proxy")) as process:
        threading.Thread(target=feed, args=[process.stdin], daemon=True).start()
        raise typer.Exit(process.wait())


for _verb, (_summary, _examples) in _PASSED_ON.items():
    _lines = "\n".join(f"  kubectl doublure {_verb} ledger {example}".rstrip() for example in _examples)
    app.command(
        _verb,
        help=f"{_summary}\n\nAfter NAME come the arguments that `doublure {_verb} --help` lists.\n\n\b\n{_lines}",
        context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    )(_pass_on)


@app.command()
def backup(context: typer.Context, name: Name, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Save an encrypted copy of the live store to a new file.

    \b
      kubectl doublure backup ledger ledger.backup
    """
    if file.exists():
        raise InputError(f"{file} exists, so it was left alone: name a new file")
    if not file.parent.is_dir():
        raise InputError(f"there is no folder {file.parent}")
    session = Session(context.obj, name)
    with session.awake(), written_whole(file) as copy:
        _control(session, "backup", input=b"", stdout=copy)


@app.command("restore-backup")
def restore_backup(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False)],
    confirm: Confirmation = None,
) -> None:
    """Replace a session's store with a backup.

    For another session's backup, put the installer's Vault token in VAULT_TOKEN.

    \b
      kubectl doublure restore-backup ledger ledger.backup
    """
    session, token = Session(context.obj, name), _vault_token()
    session.read()
    _confirm(name, confirm, f"This replaces the mappings, history and log of {name}.")
    flags = ["--replace", *(["--vault-token-stdin"] if token else [])]
    _control_even_if_damaged(session, "restore-backup", "-", *flags, input=token + file.read_bytes())


@app.command()
def destroy(context: typer.Context, name: Name, confirm: Confirmation = None) -> None:
    """Erase a project's store and backups, by deleting its key.

    It needs the installer's Vault token in VAULT_TOKEN. The workspace stays.

    \b
      kubectl doublure destroy ledger
    """
    if not (token := _vault_token()):
        raise InputError("put the installer's Vault token in VAULT_TOKEN: a session may not delete its own key")
    session = Session(context.obj, name)
    key = names.key_name(session.read()["metadata"]["namespace"], name)
    _confirm(name, confirm, f"This deletes the Vault key {key}. Its store and backups can never be read again.")
    _control_even_if_damaged(session, "destroy", "--confirm", key, "--vault-token-stdin", input=token)


def _control_even_if_damaged(session: Session, verb: str, *arguments: str, input: bytes) -> None:
    with session.awake(until=lambda _: is_running(session.pod(), "proxy")), session.restarting_proxy():
        _control(session, verb, *arguments, input=input)


def _vault_token() -> bytes:
    """As a line for stdin: an argument would go into the cluster's audit log."""
    token = os.environ.get("VAULT_TOKEN", "").strip()
    return f"{token}\n".encode() if token else b""


def _confirm(name: str, given: str | None, warning: str) -> None:
    if given is None and sys.stdin.isatty():
        given = typer.prompt(f"{warning}\nType {name} to go on", err=True)
    if given != name:
        raise InputError(f"nothing was changed. {warning} To go on, add --confirm {name}")
