"""What is particular to Gemini's API."""

import json

import pytest

from doublure_proxy.model_api.dialects import GEMINI
from tests.support.proxy import Chat

HOST = "pg-main-prod-01.par.norvik.internal"


def said(role, *parts):
    return {"role": role, "parts": list(parts)}


def chunk(*parts, **fields):
    return {"candidates": [{"content": said("model", *parts), **fields}]}


GO = {"contents": [said("user", {"text": "go"})]}


def test_a_signature_passes_only_if_the_provider_wrote_it_in_either_alphabet(exchange, mask, counted):
    call = {"functionCall": {"name": "run", "args": {"to": mask(HOST)}}, "thoughtSignature": "c2ln+/8="}
    (shown,) = exchange(GEMINI, GO).body(chunk(call))["candidates"][0]["content"]["parts"]
    shown["functionCall"]["id"] = "the-clients-own"
    returned = [shown | {"thoughtSignature": signature} for signature in ("c2ln-_8=", HOST)]
    asked = exchange(GEMINI, {"contents": [*GO["contents"], said("model", *returned)]})
    kept, forged = asked.sent["contents"][1]["parts"]
    assert (kept["thoughtSignature"], forged["thoughtSignature"]) == ("c2ln-_8=", "skip_thought_signature_validator")
    assert kept["functionCall"] == call["functionCall"] | {"id": "the-clients-own"}
    assert counted("withheld:unsigned") == 1


def test_a_value_cut_between_chunks_is_restored_with_or_without_events(exchange, mask):
    chunks = [chunk({"text": character}) for character in f"at {mask(HOST)}"]
    events = exchange(GEMINI, GO).stream(*chunks)
    for shown in (events, exchange(GEMINI, GO).body(chunks)):
        assert (
            "".join(part["text"] for one in shown for part in one["candidates"][0]["content"]["parts"]) == f"at {HOST}"
        )
    assert all(event["candidates"][0]["content"]["parts"] for event in events)


def test_grounding_points_at_the_restored_bytes(exchange, mask):
    text = f"Café {mask(HOST)} is up."
    segment = {"startIndex": text.encode().index(b"is up"), "endIndex": len(text.encode())}
    reply = chunk({"text": text}, groundingMetadata={"groundingSupports": [{"segment": segment}]})
    shown = exchange(GEMINI, GO).body(reply)["candidates"][0]["groundingMetadata"]["groundingSupports"][0]["segment"]
    assert f"Café {HOST} is up.".encode()[shown["startIndex"] : shown["endIndex"]] == b"is up."


def test_arguments_are_never_asked_for_in_pieces(exchange):
    config = {"function_calling_config": {"mode": "ANY", "stream_function_call_arguments": True}}
    assert exchange(GEMINI, GO | {"tool_config": config}).sent["toolConfig"] == {
        "functionCallingConfig": {"mode": "ANY"}
    }


def test_both_forms_of_a_count_are_masked_and_keep_their_form(proxy, provider, mask):
    bare = {"contents": [said("user", {"text": HOST})]}
    for request in (bare, {"generateContentRequest": bare | {"model": "models/gemini-stand-in"}}):
        assert Chat.client.post(f"{proxy.url}/v1beta/models/m:countTokens", json=request).json()["totalTokens"]
        assert provider.requests[-1].keys() == request.keys()
        assert mask(HOST) in json.dumps(provider.requests[-1]) and "norvik" not in provider.sent


def test_a_parsed_result_is_read_with_its_context(exchange):
    response = {"env": [{"name": "DB_PASSWORD", "value": "tulip-and-rue"}, {"name": "LOG_LEVEL", "value": "debug"}]}
    result = said("user", {"functionResponse": {"name": "describe", "response": response}})
    sent = exchange(GEMINI, {"contents": [*GO["contents"], result]}).sent
    password, level = sent["contents"][1]["parts"][0]["functionResponse"]["response"]["env"]
    assert "tulip" not in password["value"]
    assert level == response["env"][1]


@pytest.mark.parametrize(
    "response",
    [
        {"env": [{"name": "DB_PASSWORD", "value": "postgres"}]},
        {"columns": ["id", "password"], "rows": [[1, "postgres"]]},
    ],
)
def test_a_password_that_is_an_ordinary_word_elsewhere_is_withheld(exchange, response):
    result = said("user", {"functionResponse": {"name": "describe", "response": response | {"image": "postgres"}}})
    sent = exchange(GEMINI, {"contents": [*GO["contents"], result]}).sent
    masked = sent["contents"][1]["parts"][0]["functionResponse"]["response"]
    assert masked.pop("image") == "postgres"
    assert "postgres" not in json.dumps(masked)
