"""`kubectl doublure port-forward`. kubectl's own reaches every container of a pod, so this one goes through `exec`."""

import re
import socket
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Annotated, Any

import typer

from doublure.base.errors import InputError
from doublure_cli.kubectl.session import Name, Session

app = typer.Typer()

_RELAY = Path(__file__).with_name("port_relay.py")
_LOOPBACK = "127.0.0.1"


@app.command()
def port_forward(
    context: typer.Context,
    name: Name,
    ports: Annotated[list[str], typer.Argument(metavar="[LOCAL:]PORT...", show_default=False)],
) -> None:
    """Reach the agent's own servers from this machine, until interrupted.

    An empty LOCAL takes any free port. The ports of Doublure's sidecars are refused.

    \b
      kubectl doublure port-forward ledger 8080
      kubectl doublure port-forward ledger 3000:8080 :9229
    """
    pairs, session = [_pair(text) for text in ports], Session(context.obj, name)
    with session.awake(attended=True), ExitStack() as servers:
        for _, remote in pairs:
            if code := session.exec(relay_command("check", remote), input=b""):
                raise typer.Exit(code)
        for local, remote in pairs:
            server = servers.enter_context(_Forwarder(session, local, remote))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            servers.callback(server.shutdown)
            print(f"Forwarding from {_LOOPBACK}:{server.server_address[1]} -> {remote}", flush=True)
        with suppress(KeyboardInterrupt):
            threading.Event().wait()


def relay_command(verb: str, port: int) -> list[str]:
    return ["python3", "-I", "-S", "-c", _RELAY.read_text(encoding="utf-8"), verb, str(port)]


def _pair(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"(?:([0-9]{0,5}):)?([0-9]{1,5})", text):
        local, remote = int((found[2] if found[1] is None else found[1]) or 0), int(found[2])
        if local < 2**16 and 0 < remote < 2**16:
            return local, remote
    raise InputError(f"{text!r} is not PORT or LOCAL:PORT, such as 3000:8080")


class _Forwarder(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = socket.SOMAXCONN

    def __init__(self, session: Session, local: int, remote: int) -> None:
        self._session, self._remote = session, remote
        try:
            super().__init__((_LOOPBACK, local), self._relay)
        except OSError as error:
            raise InputError(
                f"cannot listen on port {local}: {error.strerror}. Give another, as LOCAL:{remote}"
            ) from None

    def _relay(self, client: socket.socket, *_: object) -> Any:
        arguments = self._session.exec_arguments(relay_command("relay", self._remote))
        self._session.kubectl.joined_to(client, *arguments)
