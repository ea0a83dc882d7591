"""What is particular to the Messages API."""

import json
from base64 import b64decode, b64encode

import pytest

from doublure.project.sent import Entry
from doublure_proxy.eventstream import Event
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.awsstream import FrameReader, encode
from doublure_proxy.model_api.dialects import MESSAGES
from doublure_proxy.model_api.errors import ProviderError
from tests.support.proxy import Chat, user

HOST = "pg-main-prod-01.par.norvik.internal"
TOKEN = "fct_9xKq2LmZ7vRw4TbN8cYd3HsJ6pFg1AeU"
ARN = "arn:aws:bedrock:eu-west-3:482915730664:application-inference-profile/norvik-opus"


def text_events(*deltas):
    start = {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}
    middle = ({"type": "content_block_delta", "index": 0, **delta} for delta in deltas)
    return [start, *middle, {"type": "content_block_stop", "index": 0}]


@pytest.mark.parametrize("model", ["norvik-opus", "norvik/claude-prod", ARN])
def test_a_models_alias_passes_and_is_counted(chat, proxy, provider, counted, model):
    chat.say(HOST, model=model)
    proxy.status.relay().exposure.count()
    assert provider.requests[0]["model"] == model
    assert (counted("unread:model"), counted("exposed")) == (1, 0)


def test_a_secret_is_no_models_name(chat, provider):
    chat.say('DB_PASSWORD="Wint3r-sComing-9"', model="Wint3r-sComing-9")
    assert "Wint3r" not in provider.sent


@pytest.mark.parametrize("name", ["%2E%2E", "%2E"])
def test_a_models_name_cannot_lead_to_another_route(proxy, provider, name):
    assert Chat(proxy.url).post([user("hi")], f"/model/{name}/invoke").status_code == 404
    assert provider.record == []


def test_the_workspace_and_the_user_profile_are_sent(proxy, provider):
    headers = {"anthropic-workspace-id": "wrkspc_01Jq7Zk2", "anthropic-user-profile-id": "uprof_011CZk7"}
    Chat(proxy.url, headers).say("hi")
    assert provider.record[0].headers.items() >= headers.items()


@pytest.mark.parametrize("stream", [True, False])
def test_a_token_passes_once_the_provider_has_issued_it(exchange, stream):
    token, resumption = f"{TOKEN}{stream}", f"rsm{stream}_{TOKEN}"
    fields = {"fallback_credit_token": token, "resumption": {"type": "enabled", "token": resumption}}
    first = exchange(MESSAGES, {"messages": [user(f"before {stream}")], **fields})
    assert TOKEN not in first.text

    details = {"stop_details": {"fallback_credit_token": token, "resumption": {"token": resumption}}}
    shown = first.stream({"type": "message_delta", "delta": details})[0]["delta"] if stream else first.body(details)
    assert shown == details
    assert exchange(MESSAGES, {"messages": [user(f"after {stream}")], **fields}).sent.items() >= fields.items()


def test_a_system_message_needs_no_content(chat, provider):
    messages = [user("go"), {"role": "system", "output_config": {"effort": "low"}}]
    assert chat.post(messages).status_code == 200
    assert provider.requests[0]["messages"] == messages


@pytest.mark.parametrize("stream", [True, False])
def test_a_citation_points_at_the_clients_own_text(exchange, mask, stream):
    cited = f"Ask {HOST} first."
    real = f'Café 10.42.7.15\nDB_PASSWORD="Wint3r!sComing"\n{cited} Then 10.42.7.16.'
    withheld = {"type": "document", "source": {"type": "url", "url": "https://wiki.norvik.fr/a.pdf"}}
    document = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": real}}
    asked = exchange(MESSAGES, {"messages": [user([withheld, document])]})
    start = asked.sent["messages"][0]["content"][1]["source"]["data"].index(mask(cited))
    citation = {"type": "char_location", "cited_text": mask(cited), "document_index": 0}
    citation |= {"start_char_index": start, "end_char_index": start + len(mask(cited))}
    if stream:
        shown = asked.stream(*text_events({"delta": {"type": "citations_delta", "citation": citation}}))
        shown = shown[1]["delta"]["citation"]
    else:
        (shown,) = asked.body({"content": [{"type": "text", "text": "So.", "citations": [citation]}]})["content"][0][
            "citations"
        ]
    assert real[shown["start_char_index"] : shown["end_char_index"]] == shown["cited_text"] == cited
    assert shown["document_index"] == 1


def test_what_a_resumed_reply_replays_is_still_marked_so(exchange, mask):
    def delta(text, **flags):
        return {"delta": {"type": "text_delta", "text": text}, **flags}

    asked = exchange(MESSAGES, {"messages": [user(HOST)]})
    events = asked.stream(*text_events(delta(f"See {mask(HOST)}", replayed=True), delta(" and so on.")))[1:-1]
    replayed, new = ("".join(e["delta"]["text"] for e in events if e.get("replayed") is flag) for flag in (True, None))
    assert (replayed, new) == (f"See {HOST}", " and so on.")


def test_a_thread_that_the_provider_holds_stays_one_conversation(proxy, provider, set_policy):
    set_policy(scope="conversation")
    provider.says([{"thinking": "Hm."}, {"text": "${host}"}], host=r"mind (\S+)")
    chat, thread = Chat(proxy.url), {"type": "create"}
    for prompt in (f"mind {HOST}", "which host?", "which host?"):
        assert chat.say(prompt, thread=thread)[1]["text"] == HOST
        chat.messages, thread = [], {"type": "continue", "previous_message_id": provider.record[-1].reply["id"]}


def test_a_conversation_of_the_first_release_keeps_its_note(chat, proxy, provider):
    proxy.status.relay().history.write(chat.headers["x-claude-code-session-id"], {"turn": Entry("note", b"[]")})
    for _ in range(2):
        chat.say("go on")
        assert provider.requests[-1]["system"][-1]["text"] == notices.FIRST_SYSTEM_NOTE != notices.SYSTEM_NOTE


def test_the_request_inside_bedrocks_count_is_masked(proxy, provider):
    inner = b64encode(json.dumps({"messages": [user(HOST)]}).encode()).decode()
    counted = Chat.client.post(f"{proxy.url}/model/m/count-tokens", json={"input": {"invokeModel": {"body": inner}}})
    sent = json.loads(b64decode(provider.requests[0]["input"]["invokeModel"]["body"]))
    assert counted.json()["inputTokens"] and proxy.project.engine.masker().mask(HOST) == sent["messages"][0]["content"]


def test_bedrocks_frames_are_read_wherever_they_are_cut_and_damage_is_an_error():
    events = [Event(b"", b'{"type":"ping"}'), Event(b"exception:throttlingException", b'{"message":"wait"}')]
    data, reader = b"".join(map(encode, events)), FrameReader()
    assert [event for byte in data for event in reader.feed(bytes([byte]))] == events
    with pytest.raises(ProviderError):
        FrameReader().feed(data.replace(b"chunk", b"chank"))
