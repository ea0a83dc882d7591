"""What the servers that imitate an API do in their own way."""

import base64
import json
import re
from random import Random

import pytest

from doublure.base.errors import RefusedError
from doublure_proxy.model_api.dialects import CHAT, MESSAGES, RESPONSES
from tests.support.proxy import user

HOST = "pg-main-prod-01.par.norvik.internal"
SIGNATURE = base64.b64encode(Random(1).randbytes(151)).decode()


def call(command, identifier="call_0", **more):
    arguments = json.dumps({"cmd": command})
    return {"id": identifier, "type": "function", "function": {"name": "run", "arguments": arguments}, **more}


def answered(exchange, messages, **message):
    asked = exchange(CHAT, {"messages": messages})
    return asked.body({"choices": [{"message": {"role": "assistant", **message}}]})["choices"][0]["message"]


def chunk(finish_reason=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}


def test_calls_that_share_an_id_each_go_back_with_their_own_arguments(exchange):
    asked = [user("two calls, one id")]
    message = answered(exchange, asked, tool_calls=[call("one"), call("two")])
    answered(exchange, asked, tool_calls=[call("three")])
    assert exchange(CHAT, {"messages": [*asked, message]}).sent["messages"][-1] == message


def test_a_signature_goes_back_wherever_a_gateway_put_it_and_no_other_does(exchange):
    def turn(signature):
        signed = call("ls", f"call_1__thought__{signature}", provider_specific_fields={"thought_signature": signature})
        fields = {"thought_signatures": [signature], "thinking_blocks": [{"thinking": "hm", "signature": signature}]}
        message = {"role": "assistant", "tool_calls": [signed], "provider_specific_fields": fields}
        return [message, {"role": "tool", "tool_call_id": signed["id"], "content": "done"}]

    asked = [user("sign it")]
    answered(exchange, asked, **turn(SIGNATURE)[0])
    assert exchange(CHAT, {"messages": asked + turn(SIGNATURE)}).sent["messages"][2:] == turn(SIGNATURE)
    assert "norvik" not in exchange(CHAT, {"messages": asked + turn(f"/{HOST}")}).text


@pytest.mark.parametrize("name", ["planner", "Mara_Lindqvist"])
def test_a_speakers_name_comes_back_as_it_was(exchange, name):
    asked = exchange(CHAT, {"messages": [user("who spoke?") | {"name": name}]})
    assert (sent := asked.sent["messages"][-1]["name"]) != name
    assert asked.body({"choices": [{"message": {"content": sent}}]})["choices"][0]["message"]["content"] == name


def test_a_speakers_label_keeps_to_the_rule_for_a_name(exchange, set_policy):
    set_policy(style="labels")
    sent = exchange(CHAT, {"messages": [user("who spoke first?") | {"name": "brondal"}]}).sent["messages"][-1]
    assert re.fullmatch(r"user-\d+_\w+", sent["name"])


def test_all_of_a_chunk_is_restored_and_so_is_text_in_parts(exchange, mask):
    sent = mask(HOST)
    parts = (chunk(content=[{"type": "text", "text": piece}]) for piece in (sent[:4], sent[4:]))
    last = {"choices": [{"delta": {"content": []}, "finish_reason": "stop", "stop_reason": sent}], "citations": [sent]}
    events = exchange(CHAT, {"messages": [user("go")]}).stream(*parts, last)
    assert "".join(part["text"] for event in events for part in event["choices"][0]["delta"]["content"]) == HOST
    assert (events[-1]["choices"][0]["stop_reason"], events[-1]["citations"]) == (HOST, [HOST])


@pytest.mark.parametrize(
    "cut", [lambda text: [json.loads(text)], lambda text: [text[:12], text[12:]], lambda text: [{}, text]]
)
def test_a_call_comes_whole_from_an_object_or_from_pieces_with_new_ids(exchange, mask, cut):
    first, *others = cut(json.dumps({"cmd": mask(HOST)}))
    pieces = [{"id": "a", "function": {"name": "run", "arguments": first}}]
    pieces += ({"id": "b", "function": {"arguments": piece}} for piece in others)
    chunks = (chunk(tool_calls=[piece | {"index": 0}]) for piece in pieces)
    events = exchange(CHAT, {"messages": [user("go")]}).stream(*chunks, chunk("tool_calls"))
    [whole] = events[-1]["choices"][0]["delta"]["tool_calls"]
    assert (whole["id"], json.loads(whole["function"]["arguments"])) == ("a", {"cmd": HOST})


def test_a_stream_finishes_only_once_its_tokens_are_counted(exchange):
    asked = exchange(CHAT, {"messages": [user("go")], "stream": True})
    assert asked.feed(chunk("stop", content="done")) == []
    usage = {"prompt_tokens": 100, "prompt_cache_hit_tokens": 60, "completion_tokens": 10, "total_tokens": 610}
    assert len(asked.feed({"choices": [], "usage": usage})) == 1
    assert asked.tokens == (40, 510, 60)


def test_what_compaction_took_is_counted(exchange):
    usage = {"input_tokens": 100, "output_tokens": 10}
    iterations = [{"type": "compaction", "input_tokens": 5000, "output_tokens": 500}, usage | {"type": "message"}]
    asked = exchange(MESSAGES, {"messages": [user("go")]})
    asked.body({"content": [], "usage": usage | {"iterations": iterations}})
    assert asked.tokens == (5100, 510, 0)


@pytest.mark.parametrize("field", [{"search_parameters": {}}, {"enable_search": True}, {"model": "a/b:online"}])
def test_a_gateways_own_search_is_off_until_the_policy_names_it(exchange, set_policy, field):
    request = {"messages": [user("go")], **field}
    with pytest.raises(RefusedError, match="web_search"):
        exchange(CHAT, request)
    set_policy(modelApi={"serverTools": ["web_search"]})
    assert field.items() <= exchange(CHAT, request).sent.items()


def test_a_conversation_that_opens_with_its_summary_keeps_its_surrogates(exchange, set_policy):
    set_policy(scope="conversation")
    asked = exchange(RESPONSES, {"input": [user(f"mind {HOST}")]})
    summary = asked.body({"output": [{"type": "compaction", "encrypted_content": SIGNATURE}]})["output"]
    later = exchange(RESPONSES, {"input": [*summary, user(f"mind {HOST}")]})
    assert later.sent["input"][-1] == asked.sent["input"][-1]


def test_a_name_from_json_is_plain_in_a_query(exchange):
    result = {"role": "tool", "tool_call_id": "c", "content": json.dumps({"last_name": "Sjögren"})}
    sent = json.loads(exchange(CHAT, {"messages": [user("who?"), result]}).sent["messages"][-1]["content"])
    message = answered(exchange, [user("who?"), result], tool_calls=[call(f"where name='{sent['last_name']}'")])
    assert json.loads(message["tool_calls"][0]["function"]["arguments"]) == {"cmd": "where name='Sjögren'"}
