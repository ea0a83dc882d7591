"""Asks the Codex program about itself, over the JSON-RPC of its `app-server`."""

import json
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from doublure.base.errors import InputError

_SECONDS = 60


def ask_codex(command: Sequence[str], env: Mapping[str, str], questions: Mapping[str, object]) -> dict[str, Any]:
    """The result of each method, or None where it gave an error."""
    messages = [
        {"id": 0, "method": "initialize", "params": {"clientInfo": {"name": "doublure", "version": "1"}}},
        {"method": "initialized"},
        *({"id": method, "method": method, "params": parameters} for method, parameters in questions.items()),
    ]
    answers: dict[str, Any] = {}
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    with (
        suppress(BrokenPipeError, ValueError),
        subprocess.Popen([*command, "app-server"], env=env, stdin=pipe, stdout=pipe, stderr=quiet, text=True) as server,
    ):
        assert server.stdin and server.stdout
        deadline = threading.Timer(_SECONDS, server.terminate)
        deadline.start()
        try:
            # Its input stays open meanwhile, since it stops at once when that ends.
            print(*map(json.dumps, messages), sep="\n", file=server.stdin, flush=True)
            for reply in map(json.loads, server.stdout):
                if reply.get("id") in questions:
                    answers[reply["id"]] = reply.get("result")
                if len(answers) == len(questions):
                    return answers
        finally:
            deadline.cancel()
    raise InputError("Codex did not say which settings it would use: see whether `codex doctor` finds a fault")
