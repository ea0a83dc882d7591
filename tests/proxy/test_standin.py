import json

import anthropic
import pytest

from tests.support.claude import Claude
from tests.support.mcp_ledger import ledger_arguments
from tests.support.proxy import Chat, user
from tests.support.standin import running_standin


@pytest.fixture
def provider():
    with running_standin() as provider:
        yield provider


@pytest.mark.parametrize(
    "change",
    [
        lambda chat: chat.messages[0].update(content="other words"),
        lambda chat: chat.messages[1]["content"][0].update(thinking="other thoughts"),
        lambda chat: chat.fields.update(system="other rules"),
        lambda chat: chat.fields.update(tools=[{"name": "other"}]),
    ],
    ids=["message", "thinking", "system", "tools"],
)
def test_a_change_before_signed_thinking_is_refused(provider, change):
    provider.says([{"thinking": "Hm."}, {"text": "Yes."}])
    chat = Chat(provider.url)
    chat.say("some words")
    assert chat.post([*chat.messages, user("more")]).status_code == 200
    change(chat)
    assert chat.post([*chat.messages, user("more")]).status_code == 400


def test_the_sdk_reads_its_stream_and_a_call_is_made_from_what_it_was_shown(provider):
    provider.says([{"text": "é ${host|upper}"}, {"tool": "Bash", "input": {"to": "${host|first}"}}], host=r"on (\S+)")
    client = anthropic.Anthropic(base_url=provider.url, api_key="made-up")
    with client.messages.stream(model="claude-stand-in", max_tokens=9, messages=[user("on db.zone")]) as stream:
        text, call = stream.get_final_message().content
    assert (text.text, call.input) == ("é DB.ZONE", {"to": "db"})


def test_it_is_scripted_and_read_over_http(provider):
    chat = Chat(provider.url)
    assert chat.say("echo this")[0]["text"] == "echo this"
    Chat.client.put(f"{provider.url}/_standin/script", json={"scenes": [{"turns": [[{"text": "scripted"}]]}]})
    assert chat.say("anything")[0]["text"] == "scripted"
    record = Chat.client.get(f"{provider.url}/_standin/record").json()
    assert [json.loads(exchange["body"])["messages"][-1] for exchange in record] == [
        user("echo this"),
        user("anything"),
    ]


def test_it_accepts_claude_code_with_no_proxy_between(provider, tmp_path):
    name = "mcp__norvik_ledger__query"
    provider.says(
        [{"thinking": "Find it."}, {"tool": "ToolSearch", "input": {"query": f"select:{name}"}}],
        [{"thinking": "Call it."}, {"tool": name, "input": {"account": "7"}}],
        [{"text": "${result}"}],
    )
    claude = Claude(tmp_path / "home", tmp_path, provider.url, env={"ENABLE_TOOL_SEARCH": "true"})
    assert "pg-main-prod-01.par.norvik.internal" in claude.ask("Ask the ledger.", *ledger_arguments()).text
    assert [exchange.status for exchange in provider.record] == [200] * 3
