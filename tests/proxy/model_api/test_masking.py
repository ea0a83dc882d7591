"""What of a request reaches the provider."""

import gzip
import json
import re
from uuid import UUID

import pytest

from doublure_proxy.model_api.notices import SYSTEM_NOTE
from tests.support.proxy import Chat, result_of, running_proxy, user

HOST = "pg-main-prod-01.par.norvik.internal"
CALL = {"type": "tool_use", "id": "toolu_01AbCdEfGh2JkLmNpQrStUvW", "name": "Bash", "input": {"command": "ls"}}


def tool(**schema):
    return {"tools": [{"name": "query", "input_schema": {"type": "object", **schema}}]}


def after_call(call, content):
    return {"messages": [user("go"), {"role": "assistant", "content": [call]}, user([result_of(call, content)])]}


PLACES = {
    "a prompt": {"messages": [user(HOST)]},
    "the system prompt": {"system": HOST},
    "a system message": {"messages": [user("go"), {"role": "system", "content": HOST}]},
    "a stop sequence": {"stop_sequences": [HOST]},
    "a tool's description": {"tools": [{"name": "query", "description": HOST, "input_schema": {}}]},
    "an enum": tool(properties={"where": {"enum": [HOST]}}),
    "a default": tool(properties={"where": {"default": HOST}}),
    "a pattern": tool(properties={"where": {"pattern": f"^{HOST.replace('.', chr(92) + '.')}$"}}),
    "a property's name": tool(properties={HOST: {"type": "string"}}),
    "a schema's type": tool(properties={"where": {"type": HOST}}),
    "a new field": {"safeguards": {"remotes": [{"host": HOST}]}},
    "a new field's name": {HOST: 1},
    "a message's new field": {"messages": [user("go") | {"origin": HOST}]},
    "a block's new field": {"messages": [user([{"type": "text", "text": "go", "origin": HOST}])]},
    "a new kind of block": {"messages": [user([{"type": "terminal", "screen": [HOST]}])]},
    "a cache mark": {"messages": [user([{"type": "text", "text": "go", "cache_control": {"type": HOST}}])]},
    "the model": {"model": HOST},
    "a number's place": {"max_tokens": HOST},
    "metadata": {"metadata": {"user_id": f"mara@{HOST}", "team": HOST}},
    "a result that calls itself thinking": after_call(
        CALL, [{"type": "thinking", "thinking": HOST, "signature": HOST}]
    ),
    "thinking that the provider never wrote": {
        "messages": [user("a"), {"role": "assistant", "content": [{"type": "thinking", "thinking": HOST}]}, user("b")]
    },
    "redacted thinking that it never wrote": {
        "messages": [user("a"), {"role": "assistant", "content": [{"type": "redacted_thinking", "data": HOST}]}]
    },
    "a turn that it never wrote": {"messages": [user("a"), {"role": "assistant", "content": HOST}, user("b")]},
    "input with protocol's keys": after_call(CALL | {"input": {"name": HOST, "id": HOST, "type": HOST, HOST: 1}}, "ok"),
    "an id": after_call(CALL | {"id": HOST}, "ok"),
    "a text document": {"messages": [user([{"type": "document", "source": {"type": "text", "data": HOST}}])]},
}


@pytest.mark.parametrize("route", ["/v1/messages", "/v1/messages/count_tokens"])
@pytest.mark.parametrize("fields", PLACES.values(), ids=PLACES)
def test_a_host_is_masked_wherever_it_stands(chat, provider, fields, route):
    response = chat.post(**{"messages": [user("go")], **fields}, route=route)
    assert response.status_code == 200
    assert not re.search("norvik|pg-main", provider.sent)


def test_what_holds_nothing_private_is_sent_as_it_came(chat, provider):
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "properties": {"password": {"type": "string", "description": "What to log in with"}, "n": {"maximum": 2**53}},
        "required": ["password"],
        "additionalProperties": False,
    }
    call = CALL | {"input": {"offset": 2**70, "ratio": 0.25, "all": True, "after": None}}
    request = {
        "model": "claude-opus-5-6",
        "max_tokens": 128_000,
        "stream": False,
        "thinking": {"type": "enabled", "budget_tokens": 10_000},
        "context_management": {"edits": [{"type": "clear_thinking_20251015", "keep": "all"}]},
        "tool_choice": {"type": "tool", "name": "Bash"},
        "tools": [{"name": "Bash", "input_schema": schema, "cache_control": {"type": "ephemeral", "ttl": "1h"}}],
        "system": [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}],
        **after_call(call, "self.conn on 0.0.0.0:443, then a cut emoji \ud83d"),
    }
    assert chat.post(**request).status_code == 200
    assert provider.requests == [request | {"system": [*request["system"], {"type": "text", "text": SYSTEM_NOTE}]}]


def test_a_value_is_learnt_from_the_whole_request_before_any_of_it_is_masked(chat, provider):
    call = CALL | {"id": "toolu_quillomar_1"}
    chat.post(**after_call(call, "db-01.quillomar.internal"), system="You work for quillomar.")
    assert provider.record[0].status == 200
    assert "quillomar" not in provider.sent


def test_a_key_above_a_value_is_its_context(chat, provider):
    chat.post(**after_call(CALL | {"input": {"password": "Wint3r!sComing", "card": 4539148803436467}}, "ok"))
    assert "Wint3r" not in provider.sent
    assert "4539148803436467" not in provider.sent


def test_what_auto_mode_adds_is_masked_with_nothing_known(chat, provider):
    remote = {"name": "origin", "host": "gitlab.velsmark.fr", "remote": "tariffs/octopine"}
    context = {"user_identity": "tokonkwo", "git_state": {"visibility": {"remotes": [remote]}}}
    chat.say("go", safeguards=[{"type": "dangerous_tool_use", "classifier_context": context}])
    assert not re.search("velsmark|tariffs|octopine|tokonkwo", provider.sent)
    assert '"name":"origin"' in provider.sent


def test_known_values_that_are_words_of_the_protocol_do_not_break_it(provider, tmp_path):
    fields = {
        "model": "claude-opus-5-6",
        "context_management": {"edits": [{"type": "clear_thinking_20251015"}]},
        "tools": [{"type": "text_editor_20250728", "name": "str_replace_based_edit_tool"}, {"name": "Bash"}],
    }
    headers = {"anthropic-beta": "claude-code-20250219,interleaved-thinking-2025-05-14"}
    hosts = ["clear-thinking", "text-editor", "edit-tool", "claude-code", "claude-opus", "bash"]
    with running_proxy(tmp_path, provider.url) as proxy:
        Chat(proxy.url, headers).say(" ".join(f"{host}.norvik.internal" for host in hosts), **fields)
    assert {key: provider.requests[0][key] for key in fields} == fields
    assert provider.record[0].headers.items() >= headers.items()


def test_ids_are_replaced_stably_and_keep_their_form(chat, provider):
    session, device = chat.headers["x-claude-code-session-id"], "3fa9" * 16
    chat.fields["metadata"] = {"user_id": json.dumps({"device_id": device, "account_uuid": "", "session_id": session})}
    chat.say("one")
    chat.say("two")
    first, second = (json.loads(request["metadata"]["user_id"]) for request in provider.requests)
    assert first == second
    assert UUID(first["session_id"]) == UUID(provider.record[0].headers["x-claude-code-session-id"])
    assert re.fullmatch("[0-9a-f]{64}", first["device_id"])
    assert session not in provider.sent and device not in provider.sent


def test_headers_and_query_go_by_an_allow_list(proxy, provider):
    beta = "claude-code-20250219,interleaved-thinking-2025-05-14"
    kept = {"x-api-key": "made-up", "anthropic-version": "2023-06-01", "anthropic-beta": beta}
    chat = Chat(proxy.url, kept | {"cookie": HOST, "x-team": HOST, "user-agent": f"tool ({HOST})", "x-app": HOST})
    chat.post([user("go")], route=f"/v1/messages?beta=true&from={HOST}")
    assert provider.record[0].target == "/v1/messages?beta=true"
    assert provider.record[0].headers.items() >= kept.items()
    assert not provider.record[0].headers.keys() & {"cookie", "x-team"}
    assert "norvik" not in provider.sent


def test_the_clients_credential_is_a_secret_in_what_the_agent_reads(proxy, provider):
    credential = "orchard" + "lantern" * 3
    Chat(proxy.url, {"x-api-key": credential}).say(f"the output was {credential}")
    assert credential not in provider.record[0].body


def test_models_are_listed_and_a_name_in_the_path_is_masked(proxy, provider):
    assert Chat.client.get(f"{proxy.url}/v1/models?limit=5").json()["data"][0]["id"] == "claude-stand-in"
    assert Chat.client.get(f"{proxy.url}/v1/models/claude-stand-in").status_code == 200
    assert Chat.client.get(f"{proxy.url}/v1/models/{HOST}").status_code == 404
    assert provider.record[0].target == "/v1/models?limit=5"
    assert "norvik" not in provider.sent


def test_a_compressed_body_is_read(proxy, provider):
    body = gzip.compress(json.dumps({"model": "claude-stand-in", "messages": [user(HOST)]}).encode())
    response = Chat.client.post(f"{proxy.url}/v1/messages", content=body, headers={"content-encoding": "gzip"})
    assert response.json()["content"][0]["text"] == HOST
    assert "norvik" not in provider.sent


CONNECTIONS = {
    "mcpServers": {"mcp_servers": [{"type": "url", "url": "https://mcp.vendor.example/sse", "name": "vendor"}]},
    "serverTools": {"tools": [{"type": "web_search_20250305", "name": "web_search"}]},
}


@pytest.mark.parametrize("setting", CONNECTIONS)
def test_the_provider_opens_no_connection_until_the_policy_names_it(chat, provider, set_policy, setting):
    refused = chat.post([user("go")], **CONNECTIONS[setting])
    assert (refused.status_code, provider.record) == (451, [])
    assert f"modelApi.{setting}" in refused.json()["error"]["message"]

    set_policy(modelApi={"mcpServers": ["https://mcp.vendor.example/sse"], "serverTools": ["web_search"]})
    assert chat.post([user("go")], **CONNECTIONS[setting]).status_code == 200
    assert provider.requests[0].items() >= CONNECTIONS[setting].items()

    set_policy()
    assert chat.post([user("go")], **CONNECTIONS[setting]).status_code == 451


def test_a_server_tool_cannot_be_added_in_a_message(chat, provider):
    definition = {"type": "tool_definition", "definition": {"type": "web_fetch_20250910", "name": "web_fetch"}}
    added = {"role": "system", "content": [{"type": "tool_addition", "tool": definition}]}
    assert (chat.post([user("go"), added]).status_code, provider.record) == (451, [])
