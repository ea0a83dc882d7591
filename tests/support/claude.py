"""Runs the Claude Code that the project installs: with an empty environment, a fresh home and a made-up key."""

import json
import subprocess
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

# Nothing listens on the discard port, so a try at any other host ends on this machine.
_DEAD_END = "http://127.0.0.1:9"


def claude_binary():
    return Path(find_spec("claude_agent_sdk").origin).parent / "_bundled" / "claude"


def claude_environment(home, base_url):
    assert urlsplit(base_url).hostname == "127.0.0.1"
    home.mkdir(parents=True, exist_ok=True)
    return {
        "HOME": str(home),
        "TMPDIR": str(home),
        "PATH": "/usr/local/bin:/usr/bin:/bin",
        "ANTHROPIC_API_KEY": "made-up-key",
        "ANTHROPIC_BASE_URL": base_url,
        "HTTP_PROXY": _DEAD_END,
        "HTTPS_PROXY": _DEAD_END,
        "NO_PROXY": "127.0.0.1,localhost",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
        "CLAUDE_CODE_MAX_RETRIES": "1",
    }


class Answer(NamedTuple):
    text: str
    is_error: bool
    session_id: str
    events: list

    @classmethod
    def read(cls, done):
        events = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        results = [event for event in events if event["type"] == "result"]
        assert results, done.stdout + done.stderr
        return cls(results[-1].get("result", ""), results[-1]["is_error"], results[-1]["session_id"], events)


def print_arguments(prompt, tools="Read,Edit,Write,Bash,Glob,Grep,Agent,ToolSearch"):
    """Ask once, with these tools allowed, and print events for `Answer.read`."""
    return ["-p", prompt, "--output-format", "stream-json", "--verbose", "--allowedTools", tools]


@dataclass
class Claude:
    home: Path
    workspace: Path
    base_url: str
    env: dict = field(default_factory=dict)
    settings: dict = field(default_factory=dict)
    session_id: str | None = None

    def ask(self, prompt, *args, resume=False):
        settings = json.dumps({"skipWebFetchPreflight": True, **self.settings})
        resuming = ["--resume", self.session_id] if resume else []
        done = subprocess.run(
            [claude_binary(), *print_arguments(prompt), "--settings", settings, *resuming, *args],
            cwd=self.workspace,
            env=claude_environment(self.home, self.base_url) | self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=170,
        )
        answer = Answer.read(done)
        self.session_id = answer.session_id
        return answer
