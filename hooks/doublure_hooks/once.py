"""`doublure hook` on one event."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

from doublure.agents.profile import Profile
from doublure.agents.profiles import CLAUDE
from doublure_hooks.guard.decision import render
from doublure_hooks.guard.guard import MAX_EVENT_BYTES, TOO_SLOW, Guard


def decide_once(guard: Guard, read: Callable[[int], bytes], profile: Profile = CLAUDE) -> dict[str, Any]:
    """Answers in time even if the input never ends or the file system hangs."""
    answers: SimpleQueue[dict[str, Any]] = SimpleQueue()

    def work() -> None:
        body = bytearray()
        while chunk := read(65536):
            if len(body) <= MAX_EVENT_BYTES:
                body += chunk
        answers.put(guard.decide(bytes(body), profile))

    threading.Thread(target=work, daemon=True).start()
    try:
        return answers.get(timeout=guard.seconds + 0.5)
    except Empty:
        return render(TOO_SLOW, profile)
