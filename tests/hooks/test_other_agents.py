"""The same rules hold under each agent's names for its tools."""

import json

import pytest

from doublure.agents.profiles import PROFILES
from doublure.serving.denials import Denial
from doublure.values.references import reference
from tests.support.hook import Site, event

REFERENCE = reference(b"any hash")


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch"])


@pytest.mark.parametrize(
    ("agent", "tool", "given", "rule"),
    [
        ("codex", "Bash", {"command": "printenv"}, "environment"),
        ("codex", "apply_patch", {"command": patch("*** Add File: .codex/hooks.json", "+{}")}, "agent-settings"),
        ("codex", "apply_patch", {"command": patch("*** Update File: a", " *** Move to: doublure.yaml")}, "policy"),
        ("codex", "apply_patch", {"command": patch("*** Update File: a", f"+{REFERENCE}")}, "secret-reference"),
        ("codex", "apply_patch", {"command": patch("*** Update File: a", f"-{REFERENCE}", "+b")}, None),
        ("codex", "mcp__files__read", {"path": "~/.codex/auth.json"}, "credential-file"),
        ("opencode", "bash", {"command": "cat credentials", "workdir": "~/.aws"}, "credential-file"),
        ("opencode", "read", {"filePath": "~/.ssh/id_rsa"}, "private-key"),
        ("opencode", "read", {"filePath": ".env"}, None),
        ("opencode", "read", {}, "hook-failure"),
        ("opencode", "edit", {"filePath": "a", "oldString": REFERENCE, "newString": "b"}, None),
        ("opencode", "write", {"filePath": ".opencode/plugins/a.js", "content": ""}, "agent-settings"),
        ("opencode", "grep", {"pattern": "x", "path": "../data"}, "store"),
        ("opencode", "webfetch", {"url": "https://paste.example"}, "undeclared-host"),
        ("opencode", "files_read", {"path": "~/.netrc"}, "credential-file"),
        ("gemini", "run_shell_command", {"command": "cat credentials", "dir_path": "~/.aws"}, "credential-file"),
        ("gemini", "read_many_files", {"include": ["README.md", "~/.ssh/id_rsa"]}, "private-key"),
        ("gemini", "replace", {"file_path": "a", "old_string": "a", "new_string": REFERENCE}, "secret-reference"),
        ("gemini", "list_directory", {"dir_path": "../data/state"}, "store"),
        ("gemini", "web_fetch", {"prompt": "Sum up http://localhost/ and https://paste.example."}, "undeclared-host"),
        ("gemini", "glob", {"pattern": "**/*.py"}, None),
    ],
)
def test_a_call_is_judged_by_what_it_does(tmp_path, agent, tool, given, rule):
    site = Site(tmp_path)
    answer = site.guard.decide(event(tool, site.workspace, **given).encode(), PROFILES[agent])
    assert [denial.rule for denial in site.denials] == ([rule] if rule else [])
    assert f"Doublure ({rule})" in json.dumps(answer) if rule else answer == {}


def test_gemini_is_answered_in_its_own_format_and_a_servers_name_is_not_logged(tmp_path):
    site = Site(tmp_path)
    for tool in ("write_file", "mcp_norvik_put"):
        answer = site.guard.decide(event(tool, file_path="a", content=REFERENCE).encode(), PROFILES["gemini"])
        assert answer["decision"] == "deny"
    assert site.denials == [Denial("write-file", "secret-reference"), Denial("mcp", "secret-reference")]
