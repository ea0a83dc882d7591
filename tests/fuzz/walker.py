"""Fuzzes a request's body through the walker and the engine: `python -m tests.fuzz.walker chat -max_total_time=60`.

The APIs are messages, chat, responses and gemini.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure_proxy.model_api"]):
    from doublure_proxy.model_api import masking, wire
    from doublure_proxy.model_api.dialects import CHAT, GEMINI, MESSAGES, RESPONSES
    from doublure_proxy.model_api.history import History

from doublure.base.errors import InputError, RefusedError
from doublure.policy import Policy
from doublure.project.project import open_project
from tests.support.json_mutations import mutate_json

_HOST = "db.norvik.internal"
_CALL = {"type": "tool_use", "id": "toolu_1", "name": "mcp__norvik__query", "input": {"to": [_HOST, 7]}}
_RESULT = [
    {"type": "text", "text": _HOST, "cache_control": {"type": "ephemeral"}},
    {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AA=="}},
    {"type": "document", "source": {"type": "content", "content": _HOST}},
]
_MESSAGES = {
    "model": "claude-x",
    "system": _HOST,
    "metadata": {"user_id": '{"session_id": "1"}'},
    "mcp_servers": [],
    "tools": [{"type": "custom", "name": "a", "input_schema": {"properties": {"a": {"enum": [_HOST]}}}}],
    "messages": [
        {"role": "system", "content": [{"type": "tool_addition", "tool": {"definition": {"name": "b"}}}]},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": _HOST, "signature": "s"}, _CALL]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "toolu_1", "content": _RESULT}]},
    ],
}
_SCHEMA = {"properties": {"a": {"enum": [_HOST]}}}
_FUNCTION = {"name": "query", "arguments": json.dumps({"to": [_HOST, 7]})}
_IMAGE = "data:image/png;base64,AA=="
_CHAT = {
    "model": "m",
    "user": "1",
    "tools": [{"type": "function", "function": {"name": "query", "parameters": _SCHEMA}}],
    "messages": [
        {
            "role": "user",
            "content": [{"type": "text", "text": _HOST}, {"type": "image_url", "image_url": {"url": _IMAGE}}],
        },
        {
            "role": "assistant",
            "content": _HOST,
            "tool_calls": [{"id": "call_1", "type": "function", "function": _FUNCTION}],
        },
        {"role": "tool", "tool_call_id": "call_1", "content": _HOST},
    ],
}
_RESPONSES = {
    "model": "m",
    "instructions": _HOST,
    "prompt_cache_key": "1",
    "tools": [{"type": "namespace", "name": "a", "tools": [{"type": "function", "name": "b", "parameters": _SCHEMA}]}],
    "input": [
        {
            "role": "user",
            "content": [{"type": "input_text", "text": _HOST}, {"type": "input_image", "image_url": _IMAGE}],
        },
        {
            "type": "reasoning",
            "id": "rs_1",
            "summary": [{"type": "summary_text", "text": _HOST}],
            "encrypted_content": "s",
        },
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": _HOST}]},
        {"type": "function_call", "call_id": "call_1", **_FUNCTION},
        {"type": "function_call_output", "call_id": "call_1", "output": _HOST},
    ],
}
_GEMINI = {
    "systemInstruction": {"parts": [{"text": _HOST}]},
    "generationConfig": {"responseSchema": _SCHEMA},
    "tools": [{"functionDeclarations": [{"name": "query", "parameters": _SCHEMA}]}],
    "contents": [
        {"role": "user", "parts": [{"text": _HOST}, {"inlineData": {"mimeType": "image/png", "data": "AA=="}}]},
        {
            "role": "model",
            "parts": [{"functionCall": {"name": "query", "args": {"to": _HOST}}, "thoughtSignature": "s"}],
        },
        {"role": "user", "parts": [{"functionResponse": {"name": "query", "response": {"output": _HOST}}}]},
    ],
}
_APIS = {
    "messages": (MESSAGES, _MESSAGES),
    "chat": (CHAT, _CHAT),
    "responses": (RESPONSES, _RESPONSES),
    "gemini": (GEMINI, _GEMINI),
}


def check(project, history, dialect, data):
    try:
        request = masking.RealRequest(dialect, {"headers": {}}, wire.read_request(data))
        body = masking.mask_request(project, history, request).body
    except (InputError, RefusedError):
        return
    assert f'"{_HOST}"' not in json.dumps(json.loads(body))


def main(api, *options):
    dialect, seed = _APIS[api]
    policy = Policy.model_validate({"modelApi": {"pdfs": "notice"}})
    with tempfile.TemporaryDirectory() as folder, open_project(Path(folder, "state"), policy) as project:
        (corpus := Path(folder, "corpus")).mkdir()
        (corpus / "seed").write_text(json.dumps(seed))
        history = History(project.store)

        def check_one(data):
            check(project, history, dialect, data)

        atheris.Setup([sys.argv[0], *options, str(corpus)], check_one, custom_mutator=mutate_json)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
