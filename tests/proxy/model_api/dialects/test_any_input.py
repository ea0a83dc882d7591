"""Requests and replies that no SDK would make, in every dialect."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.base.errors import InputError, RefusedError
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.dialects import CHAT, GEMINI, MESSAGES, RESPONSES
from tests.support.dialects import Exchange
from tests.support.proxy import Chat, user

HOST = "db.norvik.internal"
PIXELS = "iVBORw0KGgoAAAANSUhEUg=="
IMAGE = f"data:image/png;base64,{PIXELS}"
FUNCTION = {"name": "run", "arguments": '{"to": "x"}'}
SCHEMA = {"type": "object", "properties": {"to": {"enum": ["x"]}}}

# For each dialect: a request, and the events of a reply, with most of what either can hold.
SAMPLES = {
    "messages": (
        MESSAGES,
        {
            "thread": {"previous_message_id": "m"},
            "messages": [
                user([{"type": "document", "source": {"type": "text", "data": "x"}}]),
                {"role": "assistant", "content": [{"type": "tool_use", "id": "c", "name": "run", "input": {}}]},
                user([{"type": "tool_result", "tool_use_id": "c", "content": [{"type": "text", "text": "x"}]}]),
            ],
        },
        [
            {"type": "message_start", "message": {"id": "m", "content": [], "usage": {"input_tokens": 1}}},
            {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
            {"type": "content_block_delta", "index": 0, "delta": {"text": "x"}, "replayed": True},
            {"type": "content_block_delta", "index": 0, "delta": {"text": "x"}},
            {
                "type": "content_block_delta",
                "index": 0,
                "delta": {"citation": {"document_index": 0, "start_char_index": 0}},
            },
            {"type": "content_block_stop", "index": 0},
        ],
    ),
    "responses": (
        RESPONSES,
        {
            "model": "m",
            "instructions": "x",
            "conversation": {"id": "c"},
            "client_metadata": {"x-codex-turn-metadata": "{}"},
            "tools": [{"type": "function", "name": "run", "parameters": SCHEMA}],
            "input": [
                user([{"type": "input_text", "text": "x", "prompt_cache_breakpoint": {"mode": "explicit"}}]),
                {"type": "reasoning", "id": "r", "summary": [{"type": "summary_text", "text": "x"}]},
                {"role": "assistant", "content": [{"type": "output_text", "text": "x"}]},
                {"type": "function_call", "call_id": "c", "namespace": "n", **FUNCTION},
                {
                    "type": "function_call_output",
                    "call_id": "c",
                    "output": [{"type": "input_image", "image_url": IMAGE}],
                },
                {"type": "shell_call", "call_id": "d", "action": {"commands": ["x"]}},
            ],
        },
        [
            {"type": "response.output_item.added", "output_index": 0, "item": {"type": "function_call", **FUNCTION}},
            {"type": "response.output_item.done", "output_index": 0, "item": {"type": "function_call", **FUNCTION}},
            {"type": "response.output_text.delta", "output_index": 1, "delta": "x"},
            {"type": "response.output_text.annotation.added", "output_index": 1, "annotation": {"index": 0}},
            {"type": "response.completed", "response": {"output": [{"type": "message", "content": [{"text": "x"}]}]}},
        ],
    ),
    "chat": (
        CHAT,
        {
            "stream": True,
            "stream_options": {"include_obfuscation": False},
            "tools": [{"type": "function", "function": {"name": "run", "parameters": SCHEMA}}],
            "messages": [
                {"role": "system", "content": "x"},
                user([{"type": "image_url", "image_url": {"url": IMAGE}}]) | {"name": "x"},
                {"role": "assistant", "reasoning_content": "x", "tool_calls": [{"id": "c", "function": FUNCTION}]},
                {"role": "tool", "tool_call_id": "c", "content": "x"},
            ],
        },
        [
            {"choices": [{"index": 0, "delta": {"content": "x", "annotations": [{"url_citation": {"end_index": 1}}]}}]},
            {"choices": [{"index": 0, "delta": {"tool_calls": [{"index": 0, "id": "c", "function": FUNCTION}]}}]},
            {"choices": [{"index": 0, "delta": {"function_call": FUNCTION}, "finish_reason": "stop"}], "usage": {}},
            {"choices": [{"message": {"content": "x", "tool_calls": [{"id": "c", "function": FUNCTION}]}}]},
        ],
    ),
    "gemini": (
        GEMINI,
        {
            "system_instruction": {"parts": [{"text": "x"}]},
            "tools": [{"functionDeclarations": [{"name": "run", "parameters": SCHEMA}]}],
            "contents": [
                {"role": "user", "parts": [{"inline_data": {"mime_type": "image/png", "data": PIXELS}}]},
                {"role": "model", "parts": [{"text": "x", "thought": True}, {"text": "x"}, {"text": "x"}]},
                {"role": "model", "parts": [{"functionCall": {"name": "run", "args": {}}, "thoughtSignature": "s"}]},
                {"parts": [{"functionResponse": {"name": "run", "response": {"output": "x"}}}]},
            ],
        },
        [
            {"candidates": [{"index": 0, "content": {"parts": [{"text": "x"}, {"functionCall": {"name": "run"}}]}}]},
            {"candidates": [{"finishReason": "STOP", "citationMetadata": {"citations": [{"endIndex": 1}]}}]},
        ],
    ),
}


def variations(value, replacement):
    """`value` with each of its members in turn replaced, and with a member added to each of its objects."""
    yield replacement
    if isinstance(value, dict):
        yield value | {HOST: replacement}
        for key, item in value.items():
            yield from (value | {key: varied} for varied in variations(item, replacement))
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], varied, *value[at + 1 :]] for varied in variations(item, replacement))


JUNK = [None, 7, "\ud83d", [], {}, [HOST], {"type": [HOST]}, [{HOST: HOST}]]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_host_is_masked_wherever_it_stands(exchange, name):
    dialect, request, _ = SAMPLES[name]
    served = 0
    for varied in list(variations(request, HOST))[1:]:
        with suppress(InputError, RefusedError):
            assert "norvik" not in exchange(dialect, varied).text
            served += 1
    assert served > 20


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=15)
@given(data=st.data())
def test_nonsense_is_refused_or_masked_and_never_a_fault(proxy, name, data):
    dialect, request, events = SAMPLES[name]
    junk = data.draw(st.sampled_from(JUNK))
    with suppress(InputError, RefusedError):
        varied = data.draw(st.sampled_from(list(variations(request, junk))[1:]))
        assert "norvik" not in Exchange(proxy.project, dialect, varied).text
    events = data.draw(st.sampled_from(list(variations(events, junk))[1:]))
    Exchange(proxy.project, dialect, request).stream(*events)
    Exchange(proxy.project, dialect, request).body(events[-1])


@pytest.mark.parametrize("last", [7, [{"type": "text", "text": "!"}]])
def test_text_that_was_held_is_given_though_the_last_delta_is_no_text(proxy, last):
    surrogate = proxy.project.engine.masker().mask(HOST).split(".")[1]
    deltas = [{"delta": {"content": surrogate[:5]}}, {"delta": {"content": last}, "finish_reason": "stop"}]
    shown = Exchange(proxy.project, CHAT, SAMPLES["chat"][1]).stream(*({"choices": [one]} for one in deltas))
    assert surrogate[:5] in str(shown[-1])


ATTACHMENTS = {
    "input_image": (RESPONSES, {"input": [user([{"type": "input_image", "image_url": IMAGE}])]}),
    "image_url": (CHAT, {"messages": [user([{"type": "image_url", "image_url": {"url": IMAGE}}])]}),
    "inlineData": (GEMINI, {"contents": {"parts": {"inlineData": {"mimeType": "image/png", "data": PIXELS}}}}),
    "a function's response": (
        GEMINI,
        {
            "contents": {
                "parts": {"functionResponse": {"parts": [{"inline_data": {"mime_type": "image/png", "data": PIXELS}}]}}
            }
        },
    ),
}


@pytest.mark.parametrize("name", ATTACHMENTS)
def test_an_image_is_withheld_until_the_policy_lets_it_pass(exchange, set_policy, counted, name):
    dialect, request = ATTACHMENTS[name]
    withheld = exchange(dialect, request).text
    assert PIXELS not in withheld and notices.IMAGE in withheld
    set_policy(modelApi={"images": "pass"})
    assert PIXELS[::-1] in exchange(dialect, json.loads(json.dumps(request).replace(PIXELS, PIXELS[::-1]))).text
    assert (counted("withheld:image"), counted("unread:image")) == (1, 1)


@pytest.mark.parametrize("name", ["input_image", "image_url"])
def test_an_image_that_may_pass_leaves_its_file_name_behind(exchange, set_policy, name):
    dialect, request = ATTACHMENTS[name]
    set_policy(modelApi={"images": "pass"})
    sent = exchange(dialect, json.loads(json.dumps(request).replace(";base64", f";name={HOST}.png;base64"))).text
    assert IMAGE in sent and "norvik" not in sent


@pytest.mark.parametrize(
    ("dialect", "part", "notice"),
    [
        (RESPONSES, {"type": "input_file", "file_data": f"data:application/pdf;base64,{PIXELS}"}, notices.DOCUMENT),
        (RESPONSES, {"type": "input_file", "file_url": "https://example.com/a.pdf"}, notices.URL_SOURCE),
        (RESPONSES, {"type": "input_audio", "audio_url": f"data:audio/wav;base64,{PIXELS}"}, notices.ATTACHMENT),
        (CHAT, {"type": "file", "file": {"file_data": PIXELS}}, notices.DOCUMENT),
        (CHAT, {"type": "input_audio", "input_audio": {"data": PIXELS}}, notices.ATTACHMENT),
        (GEMINI, {"fileData": {"fileUri": "https://example.com/a.mp4"}}, notices.URL_SOURCE),
        (GEMINI, {"inlineData": {"mimeType": "audio/wav", "data": PIXELS}}, notices.ATTACHMENT),
    ],
)
def test_what_cannot_be_read_becomes_a_notice(exchange, dialect, part, notice):
    key = "input" if dialect is RESPONSES else "messages"
    sent = exchange(dialect, {"contents": {"parts": part}} if dialect is GEMINI else {key: [user([part])]}).text
    assert notice in sent and PIXELS not in sent


@pytest.mark.parametrize(
    ("path", "body", "keys"),
    [
        ("/v1/responses", {"input": 1}, {"message", "type", "param", "code"}),
        ("/v1/chat/completions", {"messages": [{}]}, {"message", "type", "param", "code"}),
        ("/v1beta/models/m:generateContent", {"contents": "x"}, {"code", "message", "status"}),
    ],
)
def test_a_bad_request_is_refused_in_its_apis_format(proxy, provider, path, body, keys):
    refused = Chat.client.post(proxy.url + path, json=body)
    assert (refused.status_code, refused.json()["error"].keys(), provider.record) == (400, keys, [])
    assert next(iter(body)) in refused.json()["error"]["message"]
