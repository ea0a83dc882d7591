"""Fuzzes the event-stream reader and the restorer behind it: `python -m tests.fuzz.eventstream -max_total_time=60`."""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["doublure_proxy.eventstream", "doublure_proxy.model_api"]):
    from doublure_proxy.eventstream import EventReader
    from doublure_proxy.model_api.dialects import MESSAGES
    from doublure_proxy.model_api.history import History
    from doublure_proxy.model_api.masking import RealRequest, mask_request

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_proxy.standin import replies
from doublure_proxy.standin.script import Step
from tests.support.json_mutations import mutate_json
from tests.support.proxy import events_of, user


def check(new_restorer, data):
    """`data` is a stream or, for mutations that keep its structure, a JSON list of events."""
    with suppress(ValueError, TypeError, RecursionError):
        data = b"".join(b"data: %b\r\n\r\n" % json.dumps(event).encode() for event in json.loads(data))
    reader, step = EventReader(), len(data) % 17 + 1
    events = [event for at in range(0, len(data), step) for event in reader.feed(data[at : at + step])]
    assert events == EventReader().feed(data)
    restorer = new_restorer()
    restored = [out for event in events for out in restorer.feed(event)] + restorer.close()
    assert len(EventReader().feed(b"".join(event.encode() for event in restored))) == len(restored)


def main():
    with tempfile.TemporaryDirectory() as folder, open_project(Path(folder, "state"), Policy()) as project:
        history, request = History(project.store), {"messages": [user("go")]}
        masked = project.engine.masker().mask("db.norvik.internal 10.42.7.15 password=Wint3r!sComing")
        steps = [Step(thinking="Hm."), Step(text=masked[:40]), Step(tool="Bash", input={"command": masked})]
        stream = b"".join(replies.stream(replies.message(steps, "claude-x", b"", 0), steps, Random(0)))
        (corpus := Path(folder, "corpus")).mkdir()
        (corpus / "stream").write_bytes(stream)
        (corpus / "events").write_text(json.dumps(events_of(stream)))

        def new_restorer():
            return mask_request(project, history, RealRequest(MESSAGES, {"headers": {}}, request)).restorer

        atheris.Setup([*sys.argv, str(corpus)], lambda data: check(new_restorer, data), custom_mutator=mutate_json)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
