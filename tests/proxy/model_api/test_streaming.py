"""The stream restorer, with no socket."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api.calls import REFUSED_TOOL
from doublure_proxy.model_api.dialects import MESSAGES
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.masking import RealRequest, mask_request
from tests.support.proxy import content_of, user

HOST = "pg-main-prod-01.par.norvik.internal"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with open_project(tmp_path_factory.mktemp("state"), Policy()) as project:
        yield project


@pytest.fixture(scope="module")
def mask(project):
    return project.engine.masker().mask


@pytest.fixture(scope="module")
def restore(project):
    request = RealRequest(MESSAGES, {"headers": {}}, {"messages": [user(HOST)]})

    def restore(*events):
        restorer = mask_request(project, History(project.store), request).restorer
        fed = [out for event in events for out in restorer.feed(Event(b"", json.dumps(event).encode()))]
        return [json.loads(event.data) for event in fed + restorer.close()]

    return restore


def start(index, **block):
    return {"type": "content_block_start", "index": index, "content_block": block}


def call(index, name="Bash"):
    return start(index, type="tool_use", id=f"toolu_{index}", name=name, input={})


def delta(index, kind, **fields):
    return {"type": "content_block_delta", "index": index, "delta": {"type": f"{kind}_delta", **fields}}


def stop(index):
    return {"type": "content_block_stop", "index": index}


@settings(max_examples=60)
@given(cuts=st.sets(st.integers(0, 120)))
def test_text_is_restored_wherever_it_is_cut(restore, mask, cuts):
    real = f"é {HOST}, {HOST.upper()} and 10.42.7.15"
    masked, edges = mask(real), [0, *sorted(cuts), None]
    pieces = [delta(0, "text", text=masked[a:b]) for a, b in pairwise(edges)]
    assert content_of(restore(start(0, type="text", text=""), *pieces, stop(0))) == [{"type": "text", "text": real}]


def test_ordinary_words_are_not_held_back(restore):
    events = restore(start(0, type="text", text=""), delta(0, "text", text="The cat sat. "), {"type": "ping"})
    assert [event["type"] for event in events[1:]] == ["content_block_delta", "ping"]


def test_interleaved_calls_come_out_whole_and_in_order(restore, mask):
    inputs = [{"command": f'ping "{HOST}"\n'}, {HOST: ["10.42.7.15"]}]
    first, second = (mask(json.dumps(given)).ljust(90) for given in inputs)
    pieces = [
        delta(index, "input_json", partial_json=character)
        for pair in zip(first, second, strict=True)
        for index, character in enumerate(pair)
    ]
    blocks = content_of(restore(call(0), call(1), *pieces, stop(1), stop(0)))
    assert [block["input"] for block in blocks] == inputs


def test_thinking_is_never_touched(restore, mask):
    events = [
        start(0, type="thinking", thinking="", signature=""),
        delta(0, "thinking", thinking=mask(HOST)),
        delta(0, "signature", signature="c2ln"),
        stop(0),
    ]
    assert restore(*events) == events


def test_a_citation_a_stop_sequence_and_an_error_are_restored(restore, mask):
    def events(host):
        return [
            start(0, type="text", text=""),
            delta(0, "citations", citation={"type": "char_location", "cited_text": host}),
            stop(0),
            {"type": "message_delta", "delta": {"stop_reason": "stop_sequence", "stop_sequence": host}},
            {"type": "error", "error": {"type": "api_error", "message": f"about {host}"}},
        ]

    assert restore(*events(mask(HOST))) == events(HOST)


def test_a_stream_that_ends_early_loses_no_text_and_gives_no_half_call(restore, mask):
    text = [start(0, type="text", text=""), delta(0, "text", text=f"see {mask(HOST)}")]
    assert content_of(restore(*text, call(1), delta(1, "input_json", partial_json='{"command": "rm'))) == [
        {"type": "text", "text": f"see {HOST}"}
    ]


def test_input_that_the_model_never_finished_stays_unfinished(restore):
    events = restore(call(0), delta(0, "input_json", partial_json='{"command": "rm -r /tm'), stop(0))
    assert events[1]["delta"]["partial_json"] == '{"command": "rm -r /tm'


@pytest.mark.parametrize(("name", "runs"), [("Write", False), ("Bash", False), ("mcp__db__set", False), ("Grep", True)])
def test_a_call_that_holds_a_secrets_reference_cannot_run(restore, mask, name, runs):
    given = json.dumps({"content": mask('DB_PASSWORD="Wint3r!sComing"')}).replace("_", "\\u005f")
    (block,) = content_of(restore(call(0, name), delta(0, "input_json", partial_json=given), stop(0)))
    assert block["name"] == (name if runs else REFUSED_TOOL)
    assert "Wint3r" not in str(block)


JUNK = st.recursive(
    st.none() | st.integers(0, 2) | st.sampled_from(["text", "tool_use", "thinking", "{", "\ud83d"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["type", "text", "input", "name", "partial_json", "content"]), inner)
    ),
    max_leaves=5,
)
KINDS = ["content_block_start", "content_block_delta", "content_block_stop", "message_start", "message_delta"]
EVENTS = st.fixed_dictionaries(
    {"type": st.sampled_from(KINDS), "index": st.integers(0, 1) | JUNK}
    | dict.fromkeys(["content_block", "delta", "message"], JUNK)
)


@given(st.lists(EVENTS, max_size=6))
def test_nonsense_from_the_provider_still_gives_events(restore, events):
    assert all(event["type"] in KINDS for event in restore(*events))
