"""A tool call in no dialect's form, and the reasons for which one must not run."""

from typing import Any, NamedTuple

from doublure.engine.engine import Masker
from doublure.engine.masking.json_values import texts
from doublure.reading.answers import Titles, titles_asked_for
from doublure.recognisers.secrets.asked import asks_for_one
from doublure.values.references import holds_reference
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.wire import member

# No client has a tool of this name, so it runs nothing, reports an error and lets the model go on.
# In the next request the call goes back as the model wrote it, and that error gives way to the reason.
REFUSED_TOOL = "doublure_refused"

# These only look, or pass words between agents and people.
_CHANGE_NOTHING = frozenset(
    # Claude Code
    "Agent AskUserQuestion ExitPlanMode Glob Grep Read SendMessage StructuredOutput Task TaskCreate TaskUpdate "
    "TodoWrite ToolSearch "
    # Codex
    "request_user_input send_input spawn_agent tool_search update_plan "
    # OpenCode and Gemini CLI
    "glob grep grep_search list_directory read read_file read_many_files task todowrite write_todos".split()
)
# Any other tool's name could itself be private.
_NAMEABLE = frozenset(
    "Agent Bash Edit Glob Grep Read WebFetch Write apply_patch bash edit exec exec_command glob grep grep_search read "
    "read_file replace run_shell_command write write_file".split()
)
_MOST_NAMED = 5
_COMMAND_KEYS = frozenset(("command", "commands", "cmd"))
_PATH_KEYS = frozenset(("file_path", "filePath", "absolute_path", "path"))


class Call(NamedTuple):
    id: Any
    name: Any
    input: Any
    """A JSON value or, for a tool that takes text, that text."""


def refusal(call: Call, masker: Masker) -> str | None:
    """Why `call`, as the model wrote it, must not run."""
    text = "\n".join(text for text, _ in texts(call.input))
    if holds_reference(text) and str(call.name) not in _CHANGE_NOTHING:
        return notices.REFUSED_CALL
    if unsure := list(dict.fromkeys(masker.unsure(text))):
        return notices.UNSURE_CALL.format(", ".join(unsure[:_MOST_NAMED]))
    return None


def refused(call: Call, reason: str) -> Call:
    return Call(call.id, REFUSED_TOOL, {"reason": reason})


def reason_refused(call: Call | None) -> str | None:
    """What the model is told in place of the result of `call`, as the client has it."""
    if call is None or call.name != REFUSED_TOOL:
        return None
    reason = member(call.input, "reason")
    return reason if isinstance(reason, str) else notices.REFUSED_CALL


class Asked(NamedTuple):
    """What a call says of its result."""

    for_a_secret: bool = False
    """It runs a command or reads a file that names one."""
    titles: Titles = ()


def asked_by(call: Call) -> Asked:
    given = list(texts(call.input))
    command = " ".join(text for text, keys in given if not keys or keys[-1] in _COMMAND_KEYS)
    files = (text for text, keys in given if keys and keys[-1] in _PATH_KEYS)
    for_a_secret = asks_for_one(command) or any(asks_for_one(f"cat {file}") for file in files)
    return Asked(for_a_secret, titles_asked_for(command))


def place_of_result(call: Call | None) -> str:
    return f"{call.name if call and str(call.name) in _NAMEABLE else 'tool'} result"
