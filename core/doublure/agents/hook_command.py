"""A command that calls the hook, for the agents that can only run one. They let a tool run unless it exits 0 or 2."""

import shlex
from pathlib import PurePath

from doublure.agents.profile import HOOK_TIMEOUT_SECONDS

CURL_FILE = "doublure-hook.curl"
_UNREACHABLE = "Doublure (hook-failure): The hook did not answer, so this call was not checked. Tell the person."


def curl_options(url: str) -> str:
    """The content of `CURL_FILE`. It gives up before the agent would, since a hook that times out does not block."""
    options = [f'url = "{url}"', 'data-binary = "@-"', 'noproxy = "*"', f"max-time = {HOOK_TIMEOUT_SECONDS - 5}"]
    return "\n".join([*options, "silent", "fail", ""])


def hook_command(folder: PurePath) -> str:
    return f"curl -q -K {shlex.quote(str(folder / CURL_FILE))} || {{ echo '{_UNREACHABLE}' >&2; exit 2; }}"
