"""Puts the service together: its store, its listener, and the chores that it does while it serves."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from doublure.base.errors import InputError, KeyAccessError
from doublure.base.textfiles import read_text
from doublure.engine.engine import Engine
from doublure.engine.labels import with_labels
from doublure.keys import KeyProvider
from doublure.policy import load_policy
from doublure.project.accesslog import AccessLog
from doublure.project.project import Project
from doublure.project.review import Review
from doublure.store import Store
from doublure.text.allowance import Limits
from doublure.values.detection import Detector
from doublure_proxy.control import Upkeep
from doublure_proxy.listening import serving
from doublure_proxy.redaction.app import redaction_api
from doublure_proxy.redaction.callers import Callers
from doublure_proxy.redaction.runs import Runs
from doublure_proxy.reloading import Watched

_log = logging.getLogger(__name__)

_CHORE_SECONDS = 1
_RETRY_SECONDS = 2


@dataclass(frozen=True)
class Settings:
    listen: str
    state_dir: Path
    callers_file: Path
    policy: Path
    run_seconds: int
    largest_body: int
    tls: ssl.SSLContext | None = None


@asynccontextmanager
async def running(settings: Settings, keys: KeyProvider | None, detector: Detector | None) -> AsyncIterator[str]:
    """Serve for the length of the `with`, and give the URL."""
    callers, policy = Callers(settings.callers_file), with_labels(load_policy(settings.policy))
    async with AsyncExitStack() as stack:
        store = stack.enter_context(await _wait_for_store(settings.state_dir, keys))
        log = AccessLog(store)
        stack.callback(log.close)
        # The engine asks no questions: they would keep one caller's values after its run.
        project = Project(store, Engine(store, policy, detector), log, Review(store, log))
        project.engine.limits = Limits()
        runs = Runs(project, settings.run_seconds)
        stack.enter_context(Upkeep(project))
        files = (
            Watched(settings.callers_file, callers.reload),
            Watched(settings.policy, partial(_reload_policy, settings.policy, project.engine)),
        )
        for chore in (runs.erase_expired, *(file.refresh for file in files)):
            stack.callback(asyncio.create_task(_repeat(chore)).cancel)
        options: dict[str, Any] = {"ssl_context_factory": lambda *_: settings.tls} if settings.tls else {}
        app = redaction_api(runs, callers, settings.largest_body)
        url = await stack.enter_async_context(serving(app, settings.listen, proxy_headers=False, **options))
        _log.info("serving", extra={"url": url})
        yield url


async def _wait_for_store(state_dir: Path, keys: KeyProvider | None) -> Store:
    """Vault may be sealed, or still starting."""
    while True:
        try:
            return await asyncio.to_thread(Store.open, state_dir, keys)
        except KeyAccessError as error:
            if keys is None:
                raise
            _log.warning("waiting: %s", error)
        await asyncio.sleep(_RETRY_SECONDS)


def _reload_policy(path: Path, engine: Engine) -> None:
    try:
        # A file that is being saved is empty for a moment, and that must not pass for the default policy.
        if read_text(path).text:
            engine.set_policy(with_labels(load_policy(path)))
    except InputError as error:
        _log.error("the policy was refused, and the last good one stays in force: %s", error)


async def _repeat(chore: Callable[[], None]) -> None:
    while True:
        try:
            await asyncio.to_thread(chore)
        except Exception:
            _log.warning("a chore failed, and will be tried again", exc_info=True)
        await asyncio.sleep(_CHORE_SECONDS)
