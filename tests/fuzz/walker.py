"""Fuzzes a request's body through the walker and the engine: `python -m tests.fuzz.walker -max_total_time=60`."""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["doublure_proxy.model_api"]):
    from doublure_proxy.model_api import masking, wire
    from doublure_proxy.model_api.dialects import MESSAGES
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
_SEED = {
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


def check(project, history, data):
    try:
        body = masking.mask_request(
            project, history, masking.RealRequest(MESSAGES, {"headers": {}}, wire.read_request(data))
        ).body
    except (InputError, RefusedError):
        return
    assert f'"{_HOST}"' not in json.dumps(json.loads(body))


def main():
    policy = Policy.model_validate({"modelApi": {"pdfs": "notice"}})
    with tempfile.TemporaryDirectory() as folder, open_project(Path(folder, "state"), policy) as project:
        (corpus := Path(folder, "corpus")).mkdir()
        (corpus / "seed").write_text(json.dumps(_SEED))
        history = History(project.store)
        atheris.Setup([*sys.argv, str(corpus)], lambda data: check(project, history, data), custom_mutator=mutate_json)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
