"""Fuzzes one API's stream, and the restorer behind it: `python -m tests.fuzz.eventstream gemini -max_total_time=60`.

The APIs are messages, bedrock, chat, responses and gemini.
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["doublure_proxy.eventstream", "doublure_proxy.model_api"]):
    from doublure_proxy.eventstream import Event
    from doublure_proxy.model_api import awsstream  # noqa: F401
    from doublure_proxy.model_api.dialects import BEDROCK, CHAT, GEMINI, MESSAGES, RESPONSES
    from doublure_proxy.model_api.history import History
    from doublure_proxy.model_api.masking import RealRequest, mask_request
    from doublure_proxy.model_api.replies import framing_of

from doublure.base.errors import DoublureError
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_proxy.standin.apis import Model
from doublure_proxy.standin.script import Scene, Script, Step
from tests.support.json_mutations import mutate_json
from tests.support.proxy import user

_ASKED = {"model": "m", "max_tokens": 9, "messages": [user("go")]}
_APIS = {
    "messages": (MESSAGES, "/v1/messages", _ASKED | {"stream": True}),
    "bedrock": (
        BEDROCK,
        "/model/m/invoke-with-response-stream",
        {"anthropic_version": "bedrock-2023-05-31", "max_tokens": 9, "messages": [user("go")]},
    ),
    "chat": (CHAT, "/v1/chat/completions", _ASKED | {"stream": True, "stream_options": {"include_usage": True}}),
    "responses": (RESPONSES, "/v1/responses", {"model": "m", "input": "go", "stream": True}),
    "gemini": (GEMINI, "/m:streamGenerateContent", {"contents": [{"role": "user", "parts": [{"text": "go"}]}]}),
}


def check(media_type, new_restorer, data):
    """`data` is a stream or, for mutations that keep its structure, a JSON list of events.

    However it is cut, it reads as the same events. They are restored into a sound stream, or refused with a cause.
    """
    read, write = framing_of(media_type)
    with suppress(ValueError, TypeError, RecursionError):
        data = b"".join(write(Event(b"", json.dumps(event).encode())) for event in json.loads(data))
    step = len(data) % 17 + 1
    with suppress(DoublureError):
        events = [event for at in range(0, len(data), step) for event in read(data[at : at + step])]
        assert events == framing_of(media_type).read(data)
        restorer = new_restorer()
        restored = [out for event in events for out in restorer.feed(event)] + restorer.close()
        restorer.reply.save()
        assert len(framing_of(media_type).read(b"".join(map(write, restored)))) == len(restored)


def main(api, *options):
    dialect, path, request = _APIS[api]
    with tempfile.TemporaryDirectory() as folder, open_project(Path(folder, "state"), Policy()) as project:
        history = History(project.store)
        masked = project.engine.masker().mask("db.norvik.internal 10.42.7.15 password=Wint3r!sComing")
        steps = [Step(thinking="Hm."), Step(text=masked[:40]), Step(tool="Bash", input={"command": masked})]
        answer = Model().answer(Script(scenes=[Scene(turns=[steps])]), path, json.dumps(request), Random(0))
        stream = b"".join(answer.chunks)
        events = [event.data for event in framing_of(answer.media_type).read(stream) if event.data != b"[DONE]"]
        (corpus := Path(folder, "corpus")).mkdir()
        (corpus / "stream").write_bytes(stream)
        (corpus / "events").write_bytes(b"[%b]" % b",".join(events))

        def new_restorer():
            return mask_request(project, history, RealRequest(dialect, {"headers": {}}, request)).restorer

        def check_one(data):
            check(answer.media_type, new_restorer, data)

        atheris.Setup([sys.argv[0], *options, str(corpus)], check_one, custom_mutator=mutate_json)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
