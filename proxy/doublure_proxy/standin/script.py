"""What the stand-in answers. The request alone picks the turn, so retries and sub-agents need no state."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict

from doublure.base.errors import InputError
from doublure_proxy.standin.transcript import Json, last_prompt, last_results, shown

_PLACEHOLDER = re.compile(r"\$\{(\w+)(?:\|(\w+))?\}")
_BUILT_IN = {"cwd": r"(?i)(?:working directory: |<cwd>|workspace directories:\W+- )([^\s<]+)"}
_FILTERS: dict[str | None, Callable[[str], str]] = {
    None: str,
    "upper": str.upper,
    "lower": str.lower,
    "regex": lambda value: value.replace(".", r"\."),
    "first": lambda value: value.partition(".")[0],
}


class Step(BaseModel):
    """One block of a reply, or one fault."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    thinking: str | None = None
    tool: str | None = None
    input: Json | str = {}
    """A string is for a custom tool of the Responses API."""
    namespace: str | None = None
    status: int | None = None
    """Answers with this error, and `text` as its message."""
    headers: dict[str, str] = {}
    stall: float = 0
    """Seconds of silence at this point of the stream."""
    drop: bool = False
    """Cuts the connection at this point of the stream."""


class Scene(BaseModel):
    model_config = ConfigDict(extra="forbid")

    prompt: re.Pattern[str] = re.compile("")
    find: dict[str, re.Pattern[str]] = {}
    """What each `${name}` stands for: the first match in what the model was shown."""
    turns: list[list[Step]]


class Script(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scenes: list[Scene] = []

    def reply(self, request: Json) -> list[Step]:
        """The scripted turn, or else an echo of what came last."""
        prompt, turn = last_prompt(request["messages"])
        given = {"prompt": prompt, "result": last_results(request["messages"])}
        for scene in self.scenes:
            if scene.prompt.search(prompt) and turn < len(scene.turns):
                return [_fill(step, scene, request, given) for step in scene.turns[turn]]
        return [Step(text=given["result"] or prompt or "Nothing to echo.")]


def _fill(step: Step, scene: Scene, request: Json, given: dict[str, str]) -> Step:
    def look_up(placeholder: re.Match[str]) -> str:
        name, pattern = placeholder[1], scene.find.get(placeholder[1]) or _BUILT_IN.get(placeholder[1])
        if placeholder[2] not in _FILTERS or not (pattern or name in given):
            return placeholder[0]
        return _FILTERS[placeholder[2]](_find(name, re.compile(pattern), request) if pattern else given[name])

    def fill(value: Any) -> Any:
        if isinstance(value, dict):
            return {fill(key): fill(item) for key, item in value.items()}
        if isinstance(value, list):
            return [fill(item) for item in value]
        return _PLACEHOLDER.sub(look_up, value) if isinstance(value, str) else value

    return Step.model_construct(**{field: fill(value) for field, value in step})


def _find(name: str, pattern: re.Pattern[str], request: Json) -> str:
    for text in shown(request):
        if match := pattern.search(text):
            return match[1] if pattern.groups else match[0]
    raise InputError(f"the script found no {name!r} in what it was shown")
