"""Signs for the agent's ssh, with keys that stay in this container.

OpenSSH's own agent does the signing. Each key is added with destination constraints, so it signs only a login as the
declared user, in a session that a pinned host key has signed. Each client gets an agent of its own, which has the
policy and the keys of that moment, and can ask it nothing that would add, remove or lock a key.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import anyio
from anyio.abc import ByteStream
from anyio.to_thread import run_sync

from doublure.base.errors import DoublureError
from doublure.policy.egress import Destination
from doublure_proxy.forward.credentials import Credentials
from doublure_proxy.forward.ledger import UNKNOWN, Ledger, Outcome
from doublure_proxy.forward.routes import Routes
from doublure_proxy.net.refusals import Refusal, Why
from doublure_proxy.net.streams import read_exactly

# How the messages of the agent protocol start.
_LIST, _SIGN, _BIND = b"\x0b", b"\x0d", b"\x1b\0\0\0\x18session-bind@openssh.com"
_FAILURE = b"\x05"
_LARGEST_MESSAGE = 256 * 1024
_AGENTS_AT_ONCE = 16
# ssh lets go of its agent once it has logged in, for which sshd allows this long.
_LONGEST_SECONDS = 120
_NO_KEY = "the destination's credential is not a private key that OpenSSH can read without a passphrase"


class Signer:
    def __init__(self, routes: Routes, credentials: Credentials, ledger: Ledger) -> None:
        self._routes, self._credentials, self._ledger = routes, credentials, ledger
        self._turns = anyio.Semaphore(_AGENTS_AT_ONCE)
        self._usable: set[str] = set()

    async def check(self, rule: Destination) -> None:
        """Refuse a key that is missing or unreadable, of which ssh would say only "Permission denied"."""
        if (key := await self._key(rule)) not in self._usable:
            async with self._turns, _running_agent() as socket:
                await _add(socket, key, [rule])
            self._usable.add(key)

    async def serve(self, client: ByteStream) -> None:
        request = await _receive(client)
        async with self._turns, _running_agent() as socket, await anyio.connect_unix(socket) as agent:
            with anyio.move_on_after(_LONGEST_SECONDS):
                await self._add_keys(socket)
                while True:
                    await _send(client, await self._answer(request, agent))
                    request = await _receive(client)

    async def _answer(self, request: bytes, agent: ByteStream) -> bytes:
        if not request.startswith((_LIST, _SIGN, _BIND)):
            return _FAILURE
        await _send(agent, request)
        reply = await _receive(agent)
        if request.startswith(_SIGN) and reply == _FAILURE:
            self._ledger.add(Outcome(UNKNOWN, "ssh", Why.NOT_SIGNED.value), count=1)
        return reply

    async def _add_keys(self, socket: Path) -> None:
        """A bad key fails its own destination, where `check` tells why, and no other."""
        rules_of: defaultdict[str, list[Destination]] = defaultdict(list)
        for rule in self._routes.ssh_rules():
            with suppress(DoublureError):
                rules_of[await self._key(rule)].append(rule)
        for key, rules in rules_of.items():
            with suppress(Refusal):
                await _add(socket, key, rules)

    async def _key(self, rule: Destination) -> str:
        assert rule.login
        return await run_sync(self._credentials.private_key, rule.login)


@asynccontextmanager
async def _running_agent() -> AsyncIterator[Path]:
    """Yields its socket, in a folder that only this user can enter."""
    with TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        try:
            process = await anyio.open_process(["ssh-agent", "-D", "-s", "-a", socket], stdin=DEVNULL, stderr=DEVNULL)
        except OSError:
            raise Refusal(Why.UNAVAILABLE, "the proxy cannot start OpenSSH's ssh-agent") from None
        try:
            # It prints its address once it listens.
            assert process.stdout
            await process.stdout.receive()
            yield socket
        finally:
            with anyio.CancelScope(shield=True), suppress(ProcessLookupError):
                process.kill()
                await process.aclose()


async def _add(socket: Path, key: str, rules: Sequence[Destination]) -> None:
    """The constraints name each rule by its place, so that two ports of one host keep their own host keys."""
    pins = socket.with_name("known_hosts")
    pins.write_text("".join(f"host{index} {pin}\n" for index, rule in enumerate(rules) for pin in rule.host_keys))
    permitted = [f"-h{rule.login.username}@host{index}" for index, rule in enumerate(rules) if rule.login]
    command = ["env", f"SSH_AUTH_SOCK={socket}", "SSH_ASKPASS_REQUIRE=never", "ssh-add", f"-H{pins}", *permitted, "-"]
    # With no terminal, it cannot wait for a passphrase.
    done = await anyio.run_process(command, input=key.encode() or b"\n", check=False, start_new_session=True)
    if done.returncode:
        raise Refusal(Why.UNAVAILABLE, _NO_KEY)


async def _receive(stream: ByteStream) -> bytes:
    size = int.from_bytes(await read_exactly(stream, 4))
    if size > _LARGEST_MESSAGE:
        raise anyio.BrokenResourceError
    return await read_exactly(stream, size)


async def _send(stream: ByteStream, message: bytes) -> None:
    await stream.send(len(message).to_bytes(4) + message)
