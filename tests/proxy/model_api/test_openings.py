"""A body whose opening is cut out is sent exactly as it would be if it were read whole."""

import json
from random import Random

import pytest

from doublure.base.errors import InputError, RefusedError
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_proxy.model_api import masking
from doublure_proxy.model_api.calls import REFUSED_TOOL
from doublure_proxy.model_api.dialects import MESSAGES
from doublure_proxy.model_api.history import History
from tests.support.proxy import result_of, user

SESSION = "11111111-1111-4111-8111-111111111111"
MARK = {"cache_control": {"type": "ephemeral"}}


@pytest.fixture
def project(tmp_path):
    with open_project(tmp_path, Policy()) as project:
        yield project


@pytest.fixture
def parsed(monkeypatch):
    texts, read = [], masking.read_request
    monkeypatch.setattr(masking, "read_request", lambda text: texts.append(text) or read(text))
    return texts


def send(project, history, body, session=SESSION):
    request = masking.RealRequest(MESSAGES, {"headers": {"x-claude-code-session-id": session}}, None)
    return masking.mask_body(project, history, request, body if isinstance(body, bytes) else json.dumps(body).encode())


def turn(number, tool="Bash"):
    call = {"type": "tool_use", "id": f"toolu_{number}", "name": tool, "input": {"reason": "Not run."}}
    return [{"role": "assistant", "content": [call]}, user([result_of(call, f"turn {number}: 10.42.7.{number}")])]


def conversation(turns):
    return {"model": "m", "messages": [user("db.norvik.internal"), *(one for at in range(turns) for one in turn(at))]}


def test_old_turns_are_not_parsed_again(project, parsed):
    history = History(project.store)
    for turns in range(9):
        sent = send(project, history, conversation(turns))
    assert b"turn 4" not in parsed[-1] and b"turn 7" in parsed[-1] and len(parsed) == 9
    assert len(json.loads(sent.body)["messages"]) == 17 and b"10.42.7" not in sent.body


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_client_does_to_its_history_the_same_is_sent(project, seed):
    random, history, messages = Random(seed), History(project.store), [user("go")]
    session, indent = random.choice([SESSION, ""]), [None, 1][seed % 2]
    for number in range(40):
        at = random.randrange(len(messages))
        match random.randrange(12):
            case 0:
                messages[at] = messages[at] | {"content": f"edited {number}, \ud83d"}
            case 1:
                messages = messages[: at + 1]
            case 2:
                messages = messages[2:] or messages
            case 3:
                session = random.choice([SESSION, "", "another"])
        messages = messages + turn(number, random.choice(["Bash", REFUSED_TOOL]))
        last = user([messages[-1]["content"][0] | MARK])
        body = json.dumps({"messages": [*messages[:-1], last], "model": "m"}, indent=indent).encode()

        sent, whole = send(project, history, body, session), send(project, History(project.store), body, session)

        assert (sent.body, sent.conversation) == (whole.body, whole.conversation) and not whole.new_keys
        assert sent.restorer.reply.asked == whole.restorer.reply.asked


def test_a_mistake_is_named_by_its_place_in_the_whole_body(project):
    history, request = History(project.store), conversation(5)
    send(project, history, request)
    with pytest.raises(InputError, match=r"messages\.11:"):
        send(project, history, request | {"messages": [*request["messages"], {"role": "nobody"}]})


def test_a_second_list_of_messages_takes_the_place_of_the_first(project):
    history, body = History(project.store), json.dumps(conversation(5)).encode()
    send(project, history, body)
    sent = send(project, history, body[:-1] + b',"messages":[{"role":"user","content":"db.norvik.internal"}]}')
    assert len(json.loads(sent.body)["messages"]) == 1


def test_an_opening_is_checked_again_under_a_new_policy(project):
    history, request = History(project.store), conversation(5)
    added = {"type": "tool_addition", "tool": {"definition": {"type": "web_search_20250305", "name": "web_search"}}}
    request["messages"].insert(1, {"role": "system", "content": [added]})
    project.engine.set_policy(Policy.model_validate({"modelApi": {"serverTools": ["web_search"]}}))
    send(project, history, request)
    project.engine.set_policy(Policy())
    with pytest.raises(RefusedError):
        send(project, history, request)


def test_what_never_reached_the_provider_is_masked_again(project):
    history = History(project.store)
    project.engine.set_policy(Policy.model_validate({"classes": {"ip": {"action": "open"}}}))
    send(project, history, conversation(0))
    unsent = send(project, history, conversation(5))
    history.forget(unsent.conversation, unsent.new_keys)
    project.engine.set_policy(Policy())
    assert b"10.42.7" in unsent.body and b"10.42.7" not in send(project, history, conversation(5)).body
