"""Puts the hook on a socket: as the sidecar, or beside the proxy for `doublure run`."""

import secrets
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from doublure.policy import Policy
from doublure.serving.denials import Denial
from doublure_hooks.app import hook_app, status_app
from doublure_hooks.guard.guard import Guard
from doublure_hooks.guard.surroundings import Surroundings
from doublure_proxy.listening import in_background, serving


@asynccontextmanager
async def sidecar(guard: Guard, listen: str, status_listen: str | None) -> AsyncIterator[None]:
    guard.rules()
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(serving(hook_app(guard), listen))
        if status_listen:
            await stack.enter_async_context(serving(status_app(), status_listen))
        yield


@contextmanager
def running_hook(
    policy: Callable[[], Policy],
    state_dir: Path,
    workspace: Path,
    env: Mapping[str, str],
    on_denial: Callable[[Denial], object] | None = None,
    policy_file: Path | None = None,
) -> Iterator[str]:
    """Serve on loopback, and give the base URL. Its random path keeps out a workstation's other users."""
    guard = Guard(policy, Surroundings(workspace, env, state_dir, policy_file), on_denial)
    guard.rules()
    prefix = f"/{secrets.token_hex(16)}"
    with in_background(serving(hook_app(guard, prefix), "127.0.0.1:0")) as url:
        yield url + prefix
