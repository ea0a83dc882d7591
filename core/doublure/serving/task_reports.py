"""What a pod says of a task. It comes from the agent's container and ends in a status, so it has only fixed words."""

from typing import Literal, Self, get_args

from pydantic import BaseModel

TaskState = Literal[
    "Running",
    "Succeeded",
    "Pushed",
    "NothingToPush",
    "CheckoutFailed",
    "AgentFailed",
    "ToolsDenied",
    "PushFailed",
    "DeadlineExceeded",
    "Stopped",
]
ToolName = Literal[
    "Agent",
    "Bash",
    "Edit",
    "Glob",
    "Grep",
    "Monitor",
    "NotebookEdit",
    "Read",
    "Skill",
    "Task",
    "WebFetch",
    "WebSearch",
    "Write",
    "mcp",
    "other",
]


class TaskReport(BaseModel):
    state: TaskState | None = None
    """None until the task has begun."""
    denied_tools: tuple[ToolName, ...] = ()
    tokens: dict[Literal["input", "output", "cached"], int] = {}

    @classmethod
    def of(cls, written: str, tokens: dict[str, int]) -> Self:
        """`written` is the state, and then each tool that was denied. An MCP tool's name can be private."""
        state, *tools = written.split() or [""]
        named = set(map(_fixed_name, tools))
        known = state if state in get_args(TaskState) else None
        return cls.model_validate({"state": known, "denied_tools": sorted(named), "tokens": tokens})


def _fixed_name(tool: str) -> str:
    if tool in get_args(ToolName):
        return tool
    return "mcp" if tool.startswith("mcp__") else "other"
