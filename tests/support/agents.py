"""The real agents, as `make agents` installs them: how each is asked, and how a model calls its tools."""

import os
import platform
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from doublure_detector.model.files import obtain
from tests.support.claude import claude_binary
from tests.support.proxy import DOUBLURE
from tests.support.terminal import terminal_running

_INSTALLED = Path(__file__).parent.parent / "agents" / "clients" / "node_modules"


class Client(NamedTuple):
    program: Path
    env: dict
    ask: Callable
    """The arguments for a prompt, with its tools allowed."""
    resume: Callable
    shell: Callable
    read: Callable
    edit: Callable


def _call(tool, **given):
    return {"tool": tool, "input": given}


def _patch(path, old, new):
    return f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch\n"


def claude(**env):
    return Client(
        claude_binary(),
        env or {"ANTHROPIC_API_KEY": "made-up-key"},
        lambda prompt: ["-p", prompt, "--allowedTools", "Read,Edit,Bash"],
        lambda prompt: ["-p", prompt, "--continue", "--allowedTools", "Read,Edit,Bash"],
        lambda command: _call("Bash", command=command),
        lambda path: _call("Read", file_path=path),
        lambda path, old, new: _call("Edit", file_path=path, old_string=old, new_string=new),
    )


def opencode(model="anthropic/claude-sonnet-4-6", key="ANTHROPIC_API_KEY"):
    def edit(path, old, new):
        if "gpt" in model:
            return _call("apply_patch", patchText=_patch(path, old, new))
        return _call("edit", filePath=path, oldString=old, newString=new)

    # Its launcher needs an install script, so the program is taken from this platform's package.
    return Client(
        _INSTALLED / f"opencode-linux-{'arm64' if platform.machine() == 'aarch64' else 'x64'}" / "bin" / "opencode",
        {key: "made-up-key"},
        lambda prompt: ["run", "--title", "test", "-m", model, prompt],
        lambda prompt: ["run", "--continue", "-m", model, prompt],
        lambda command: _call("bash", command=command, description="A command"),
        lambda path: _call("read", filePath=path),
        edit,
    )


def codex():
    options = ["-m", "gpt-5.5", "-c", 'sandbox_mode="danger-full-access"']
    return Client(
        _INSTALLED / ".bin" / "codex",
        {"OPENAI_API_KEY": "made-up-key"},
        lambda prompt: ["exec", *options, prompt],
        lambda prompt: ["exec", *options, "resume", "--last", prompt],
        lambda command: _call("exec_command", cmd=command),
        lambda path: _call("exec_command", cmd=f"cat {path}"),
        lambda path, old, new: {"tool": "apply_patch", "input": _patch(path, old, new)},
    )


def gemini():
    options = ["--yolo", "-m", "gemini-2.5-pro"]
    return Client(
        _INSTALLED / ".bin" / "gemini",
        {"GEMINI_API_KEY": "made-up-key", "GEMINI_CLI_TRUST_WORKSPACE": "true"},
        lambda prompt: [*options, "-p", prompt],
        lambda prompt: [*options, "--resume", "latest", "-p", prompt],
        lambda command: _call("run_shell_command", command=command),
        lambda path: _call("read_file", file_path=path),
        lambda path, old, new: _call("replace", file_path=path, old_string=old, new_string=new, instruction="Edit."),
    )


def fresh_environment(workspace):
    (home := workspace.with_name("home")).mkdir(exist_ok=True)
    path = [str(Path(shutil.which("node")).parent), "/usr/local/bin", "/usr/bin", "/bin"]
    return {"HOME": str(home), "PATH": os.pathsep.join(path), "DOUBLURE_MODEL": str(obtain(None, gpu=False).folder)}


def run_in(workspace, command, env, stdin=""):
    env = fresh_environment(workspace) | env
    return subprocess.run(command, cwd=workspace, env=env, input=stdin, capture_output=True, text=True, timeout=170)


def doublure_run(workspace, upstream, client, arguments, stdin=""):
    return run_in(
        workspace, [DOUBLURE, "run", "--upstream", upstream, "--", client.program, *arguments], client.env, stdin
    )


def in_a_terminal(workspace, upstream, client, arguments=()):
    env = fresh_environment(workspace) | client.env | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
    command = [DOUBLURE, "run", "--upstream", upstream, "--", client.program, *arguments]
    return terminal_running(
        workspace.parent, *map(str, ["env", "-i", "-C", workspace, *map("=".join, env.items()), *command])
    )


def with_own_etc(folder, command):
    """The command, in a mount namespace where `folder` lies over /etc."""
    script = 'mount -t overlay overlay -o "lowerdir=$0:/etc" /etc && exec "$@"'
    return ["unshare", "--mount", "sh", "-c", script, folder, *command]
