"""One question about a long history, put to the real Claude Code both ways, and what the provider got."""

import json
import re
from collections import Counter
from typing import NamedTuple

from doublure.agents.claude_settings import broker_config, claude_settings
from doublure_cli.hook_wiring import running_hook
from tests.support.claude import Claude
from tests.support.proxy import running_proxy
from tests.support.standin import running_standin
from tests.support.workspaces import scan_workspace

TOOL = "mcp__doublure__git_activity"
# Claude Code cuts a longer output.
_PAGE = 400


class Sent(NamedTuple):
    answer: str
    tool_results: str
    total_bytes: int
    identifiers: int
    """Distinct names and e-mail addresses of authors, as surrogates."""


def by_the_broker():
    """The dump is tried first, and the hook sends the model to the tool."""
    dump = {"tool": "Bash", "input": {"command": "git log"}}
    return "require", [[dump], [{"tool": TOOL, "input": {"group_by": "month"}}], [{"text": "${result}"}]]


def by_reading_the_log(count):
    pages = [f"git log --format='%as %an <%ae>' --skip {skip} -n {_PAGE}" for skip in range(0, count, _PAGE)]
    calls = [{"tool": "Bash", "input": {"command": page}} for page in pages]
    return "allow", [calls[: len(calls) // 2], calls[len(calls) // 2 :], [{"text": "Read."}]]


def months_in(log):
    return Counter(re.findall(r"^(\d{4}-\d\d)-\d\d ", log, re.MULTILINE))


def ask(folder, workspace, commits, way):
    bulk_dumps, turns = way
    folder.mkdir()
    state, policy = folder / "state", folder / "policy.json"
    policy.write_text(json.dumps({"hook": {"broker": {"bulkDumps": bulk_dumps}}}))
    with running_standin() as provider, running_proxy(state, provider.url, policy) as proxy:
        engine = proxy.project.engine
        engine.learn(scan_workspace(workspace).candidates)
        provider.says(*turns)
        with running_hook(lambda: engine.policy, state, workspace, {"HOME": str(folder)}) as url:
            claude = Claude(folder / "home", workspace, proxy.url, settings=claude_settings(proxy.url, url))
            flags = (f"--mcp-config={json.dumps(broker_config(url))}", f"--allowedTools={TOOL}")
            answer = claude.ask("How many people committed, and how many commits were made each month?", *flags)
        authors = {value for commit in commits for value in commit[:2]}
        assert not any(author in provider.sent for author in authors if "@" in author)
        results = "\n".join(_tool_results(provider.requests[-1]))
        shown = engine.masker().restore(provider.sent)
        total = sum(len(exchange.body.encode()) for exchange in provider.record)
        return Sent(answer.text, results, total, sum(author in shown for author in authors))


def _tool_results(request):
    for message in request["messages"]:
        for block in message["content"] if isinstance(message["content"], list) else ():
            if block["type"] == "tool_result":
                content = block["content"]
                yield content if isinstance(content, str) else "".join(part["text"] for part in content)
