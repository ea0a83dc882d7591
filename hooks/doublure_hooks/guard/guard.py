"""One PreToolUse event in, one answer out. Whatever goes wrong is a denial."""

import json
import logging
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from doublure.agents.profile import Profile
from doublure.agents.profiles import CLAUDE
from doublure.agents.tools import ToolCall
from doublure.base.errors import DoublureError, InputError
from doublure.policy import Policy
from doublure.serving.denials import Denial
from doublure.serving.seats import PEOPLE_FOLDER, TASKS_FOLDER
from doublure_hooks.deadline import Deadline
from doublure_hooks.guard.calls import CallGuard
from doublure_hooks.guard.decision import Objection, failure, render
from doublure_hooks.guard.files import FileGuard
from doublure_hooks.guard.rules import HookRules
from doublure_hooks.guard.surroundings import Surroundings

# Well inside the time that an agent gives a hook, after which most let the tool run.
DEADLINE_SECONDS = 4.0
# More than a model can write in one turn, and little enough for the sidecar's memory.
MAX_EVENT_BYTES = 4 * 2**20
TOO_SLOW = failure("it ran out of time")

_OWN_TOOL = re.compile(r"[A-Za-z_]{1,32}")
_log = logging.getLogger(__name__)


class Guard:
    def __init__(
        self,
        policy: Callable[[], Policy],
        surroundings: Surroundings,
        on_denial: Callable[[Denial], object] | None = None,
        seconds: float = DEADLINE_SECONDS,
    ) -> None:
        self.policy = policy
        self.surroundings = surroundings
        self.seconds = seconds
        self._on_denial = on_denial
        self._compiled: tuple[Policy, HookRules] | None = None

    def decide(self, body: bytes, profile: Profile = CLAUDE, ports: tuple[int, int] | None = None) -> dict[str, Any]:
        """Never raises. It watches its deadline as it goes; a caller covers a file system that hangs."""
        label = "unknown"
        try:
            tool, given, cwd = _read_event(body)
            call = profile.read_call(tool, given)
            if call.is_foreign:
                label = "mcp"
            elif _OWN_TOOL.fullmatch(tool):
                label = tool.replace("_", "-")
            objection = self._judge(tool, given, call, cwd)
        except TimeoutError:
            objection = TOO_SLOW
        except DoublureError as error:
            objection = failure(str(error))
        except Exception:
            _log.exception("the hook failed")
            objection = failure("an internal error")
        if objection and objection.denies:
            self._report(Denial(label, objection.rule, ports))
        return render(objection, profile)

    def in_worktree(self, folder: str) -> "Guard":
        """For the broker, which then keeps to a seat's worktree. Anything else leaves it in the workspace."""
        worktree, home = Path(os.path.realpath(folder.replace("\0", ""))), os.path.realpath(self.surroundings.home)
        is_seats = worktree.parent.parent in (Path(home, PEOPLE_FOLDER), Path(home, TASKS_FOLDER))
        if not (is_seats and worktree.name == "worktree" and os.path.isdir(worktree)):
            return self
        return Guard(self.policy, replace(self.surroundings, workspace=worktree), self._on_denial, self.seconds)

    def judge(self, tool: str, given: dict[str, Any]) -> Objection | None:
        """What one of Claude Code's own tools would be told."""
        return self._judge(tool, given, CLAUDE.read_call(tool, given), "")

    def _judge(self, tool: str, given: dict[str, Any], call: ToolCall, cwd: str) -> Objection | None:
        """The first objection that denies, or else any advice."""
        deadline = Deadline(self.seconds)
        policy, rules = self.rules()
        cwd = os.path.abspath(self.surroundings.workspace / cwd)
        files = FileGuard(rules, self.surroundings, cwd, deadline)
        guard = CallGuard(rules, policy.egress, files, {**self.surroundings.variables, "PWD": cwd}, deadline)
        advice = None
        for objection in guard.check(tool, given, call):
            if objection.denies:
                return objection
            advice = advice or objection
        return advice

    def rules(self) -> tuple[Policy, HookRules]:
        policy, compiled = self.policy(), self._compiled
        if compiled is None or compiled[0] is not policy:
            compiled = self._compiled = policy, HookRules(policy.hook, self.surroundings)
        return compiled

    def _report(self, denial: Denial) -> None:
        _log.info("denied a call", extra={"tool": denial.tool, "rule": denial.rule})
        try:
            if self._on_denial:
                self._on_denial(denial)
        except Exception:
            _log.exception("a denial was not recorded")


def _read_event(body: bytes) -> tuple[str, dict[str, Any], str]:
    if len(body) > MAX_EVENT_BYTES:
        raise InputError(f"the event is larger than {MAX_EVENT_BYTES >> 20} MiB")
    try:
        event = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the event is not valid JSON") from None
    match event:
        case {"tool_name": str(tool), "tool_input": dict(given)} if tool and isinstance(event.get("cwd") or "", str):
            return tool, given, event.get("cwd") or ""
    raise InputError("the event needs a tool_name and a tool_input")
