"""What is particular to Responses and Chat Completions."""

import json
import re

import pytest
import zstandard

from doublure_proxy.model_api.dialects import CHAT, RESPONSES
from tests.support.proxy import Chat, user

HOST = "pg-main-prod-01.par.norvik.internal"


def test_a_patch_and_a_program_are_restored_with_their_own_escaping(talk_to, provider, set_policy):
    set_policy(rules=[{"action": "mask", "class": "person", "value": "Siobhan O'Rourke"}], style="labels")
    patch = "*** Begin Patch\n*** Update File: a\n@@\n-{host}\n+{host} {who}\n*** End Patch"
    program = "await tools.exec_command({{cmd: 'ping\\n{host} {who}'}})"
    found = {"host": "${host}", "who": "${who}"}
    calls = [
        {"tool": "apply_patch", "input": patch.format(**found)},
        {"tool": "exec", "input": program.format(**found)},
    ]
    provider.says(calls, host=r"on (\S+)", who="ask (.*) on")
    said = talk_to("responses").say(f"ask Siobhan O'Rourke on {HOST}")
    assert [call.input for call in said.calls] == [
        patch.format(host=HOST, who="Siobhan O'Rourke"),
        program.format(host=HOST, who=r"Siobhan O\'Rourke"),
    ]
    assert "Rourke" not in provider.sent


def test_a_response_that_the_provider_holds_stays_one_conversation(talk_to, provider, set_policy):
    set_policy(scope="conversation")
    provider.says([{"text": "${host}"}], host=r"mind (\S+)")
    previous = {}
    for prompt in (f"mind {HOST}", "which host?", "which host?"):
        assert talk_to("responses", store=True, **previous).say(prompt).text == HOST
        previous = {"previous_response_id": provider.record[-1].reply["id"]}


def test_reasoning_passes_only_as_the_provider_wrote_it(exchange, mask, counted):
    item = {"type": "reasoning", "summary": [{"type": "summary_text", "text": mask(HOST)}], "encrypted_content": "gAAA"}
    assert exchange(RESPONSES, {"input": "think"}).body({"output": [item]})["output"] == [item]
    forged = [item | {"encrypted_content": HOST}, item | {"summary": [{"type": "summary_text", "text": HOST}]}]
    asked = exchange(RESPONSES, {"input": [user("think"), item, *forged]})
    assert asked.sent["input"][1:] == [item, item] and counted("withheld:unsigned") == 1


def test_an_item_that_comes_only_whole_is_restored_and_interleaved_calls_keep_their_order(exchange, mask):
    def event(name, index, **fields):
        return {"type": f"response.{name}", "output_index": index, **fields}

    arguments = json.dumps({"cmd": mask(HOST)})
    first, second = ({"type": "function_call", "call_id": name, "name": "run", "arguments": arguments} for name in "ab")
    shell = {"type": "local_shell_call", "call_id": "c", "action": {"type": "exec", "command": ["ping", mask(HOST)]}}
    events = exchange(RESPONSES, {"input": "go"}).stream(
        event("output_item.added", 0, item=first),
        event("output_item.added", 1, item=second),
        event("function_call_arguments.delta", 1, delta=arguments),
        event("output_item.done", 1, item=second),
        event("output_item.done", 0, item=first),
        event("output_item.done", 2, item=shell),
        event("output_item.added", 3, item=first),
        event("function_call_arguments.delta", 3, delta='{"cmd": "rm -r /tm'),
    )
    assert [event["output_index"] for event in events] == [0] * 4 + [1] * 4 + [2]
    assert [event["sequence_number"] for event in events] == list(range(9))
    assert json.dumps(events).count(HOST) == 7 and mask(HOST) not in json.dumps(events)


def test_an_annotation_points_at_the_restored_text(exchange, mask):
    text = f"On {mask(HOST)}, see the manual."
    cited = {"url": "https://example.com", "start_index": text.index("the manual"), "end_index": len(text) - 1}
    part = {"type": "output_text", "text": text, "annotations": [cited]}
    response = exchange(RESPONSES, {"input": "go"}).body({"output": [{"type": "message", "content": [part]}]})
    message = {"content": text, "annotations": [{"url_citation": cited}]}
    completion = exchange(CHAT, {"messages": [user("go")]}).body({"choices": [{"message": message}]})
    for shown in (
        response["output"][0]["content"][0]["annotations"][0],
        completion["choices"][0]["message"]["annotations"][0]["url_citation"],
    ):
        assert f"On {HOST}, see the manual."[shown["start_index"] : shown["end_index"]] == "the manual"


def test_a_cache_breakpoint_moves_and_history_holds(exchange, set_policy):
    part, mark = {"type": "input_text", "text": f"at {HOST}"}, {"prompt_cache_breakpoint": {"mode": "explicit"}}
    (first,) = exchange(RESPONSES, {"input": [user([part | mark])]}).sent["input"]
    set_policy(style="labels")
    (second,) = exchange(RESPONSES, {"input": [user([part])]}).sent["input"]
    assert first["content"] == [second["content"][0] | mark]


def test_what_codex_says_of_its_machine_is_hidden_and_its_compressed_body_is_read(proxy, provider):
    session = "019b6a52-7c11-7e40-9a3b-5d2f8c6e1a07"
    turn = json.dumps({"session_id": session, "workspaces": {"/w": {"origin": "git@gitlab.velsmark.fr:tariffs/a.git"}}})
    body = {
        "input": "go",
        "prompt_cache_key": session,
        "client_metadata": {"id": session, "x-codex-turn-metadata": turn},
    }
    headers = {"session-id": session, "x-codex-turn-metadata": turn, "content-encoding": "zstd"}
    compressed = zstandard.compress(json.dumps(body).encode())
    assert Chat.client.post(f"{proxy.url}/v1/responses", content=compressed, headers=headers).status_code == 200
    assert not re.search(f"{session}|velsmark|tariffs", provider.sent)
    assert provider.requests[0]["prompt_cache_key"] == provider.record[0].headers["session-id"]


@pytest.mark.parametrize(
    "item",
    [
        {"type": "additional_tools", "tools": [{"type": "namespace", "tools": [{"type": "web_search"}]}]},
        {"type": "tool_search_output", "tools": [{"type": "mcp", "server_url": "https://mcp.vendor.example"}]},
        {"type": "configuration_update", "tools": {"add": [{"definition": {"type": "code_interpreter"}}]}},
    ],
)
def test_a_server_tool_cannot_be_added_by_an_item(proxy, provider, item):
    refused = Chat.client.post(f"{proxy.url}/v1/responses", json={"input": [item]})
    assert (refused.status_code, refused.json()["error"]["code"], provider.record) == (451, "refused_by_policy", [])


def test_a_websocket_is_told_to_use_http(proxy):
    headers = {"connection": "upgrade", "upgrade": "websocket", "authorization": "Bearer made-up"}
    assert Chat.client.get(f"{proxy.url}/v1/responses", headers=headers).status_code == 426


def test_calls_that_share_an_index_and_a_stream_with_no_finish_reason_come_out_whole(exchange, mask):
    def chunk(**delta):
        return {"choices": [{"index": 0, "delta": delta}]}

    function = {"name": "run", "arguments": json.dumps({"cmd": mask(HOST)})}
    calls = [chunk(tool_calls=[{"index": 0, "id": name, "function": function}]) for name in "ab"]
    request = {"messages": [user("go")], "stream": True}
    usage = {"choices": [], "usage": {"prompt_tokens": 1}}
    *held, last = exchange(CHAT, request).stream(*calls, usage, b"[DONE]")
    assert held == [chunk(), chunk()]
    shown = last["choices"][0]["delta"]["tool_calls"]
    assert [(call["index"], call["id"], json.loads(call["function"]["arguments"])["cmd"]) for call in shown] == [
        (0, "a", HOST),
        (1, "b", HOST),
    ]
    assert exchange(CHAT, request).stream(*calls) == held


def test_an_mcp_servers_namespace_is_masked_and_restored(exchange):
    tool = {"type": "namespace", "name": "mcp__ostrevale_ledger", "tools": [{"type": "function", "name": "query"}]}
    asked = exchange(RESPONSES, {"input": "go", "tools": [tool]})
    assert "ostrevale" not in asked.text
    call = {"type": "function_call", "namespace": asked.sent["tools"][0]["name"], "name": "query", "arguments": "{}"}
    assert asked.body({"output": [call]})["output"] == [call | {"namespace": tool["name"]}]


@pytest.mark.parametrize(
    ("call", "output"),
    [
        (
            {"type": "shell_call", "action": {"commands": ["cat /run/secrets/db"]}},
            {"type": "shell_call_output", "call_id": "c1", "output": [{"stdout": "marmot77\n", "stderr": ""}]},
        ),
        (
            {"type": "local_shell_call", "action": {"type": "exec", "command": ["cat", "/run/secrets/db"]}},
            {"type": "local_shell_call_output", "id": "c1", "output": "marmot77\n"},
        ),
    ],
)
def test_what_a_shell_tool_prints_is_withheld_if_it_asked_for_a_secret(exchange, call, output):
    sent = exchange(RESPONSES, {"input": [user("go"), call | {"call_id": "c1"}, output]}).sent
    assert "marmot77" not in json.dumps(sent)
    assert "withheld_secret" in json.dumps(sent["input"][-1])
