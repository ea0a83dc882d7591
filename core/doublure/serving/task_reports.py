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
        named = {tool if tool in get_args(ToolName) else "mcp" if tool[:5] == "mcp__" else "other" for tool in tools}
        known = state if state in get_args(TaskState) else None
        return cls.model_validate({"state": known, "denied_tools": sorted(named), "tokens": tokens})
