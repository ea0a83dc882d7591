"""What the provider has seen of a conversation never changes. The stand-in answers 400 if it does."""

import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from doublure.project.sent import sent_texts
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.history import History
from doublure_proxy.standin import replies
from tests.support.proxy import Chat, result_of, running_proxy, user

HOST = "pg-main-prod-01.par.norvik.internal"
THINKING = [{"thinking": "About ${prompt}"}, {"text": "Seen: ${prompt}"}]
OPEN_HOSTS = {"classes": {"host": {"action": "open"}}}


def assert_only_grew(provider):
    earlier, later = provider.requests[-2:]
    assert later["messages"][: len(earlier["messages"])] == earlier["messages"]
    assert later["messages"][len(earlier["messages"])]["content"] == provider.record[-2].reply["content"]


@pytest.mark.parametrize("named", [True, False], ids=["with a session id", "with none"])
def test_a_value_recognised_late_stays_in_old_turns_and_is_counted(chat, proxy, provider, counted, named):
    word = "velmorix" if named else "tarsquine"
    chat.headers = chat.headers if named else {}
    provider.says([{"thinking": "Hm."}, {"text": "Go on."}])
    chat.say(f"we call it {word}")
    chat.say(f"its host is db-01.{word}.internal, and {word} is slow")

    assert_only_grew(provider)
    old, _, new = provider.requests[-1]["messages"]
    assert word in old["content"] and word not in new["content"]
    for _ in range(2):
        chat.say("more")
        proxy.status.relay().exposure.count()
        assert counted("exposed") == 1


def test_a_policy_change_affects_only_new_text(chat, provider, set_policy):
    provider.says(THINKING)
    chat.fields |= {"system": f"Mind {HOST}", "tools": [{"name": "ping", "description": HOST, "input_schema": {}}]}
    chat.say(f"first {HOST}")
    set_policy(style="labels")
    chat.say(f"second {HOST}")

    assert_only_grew(provider)
    assert re.fullmatch(r"second \[host-\d+\]", provider.requests[-1]["messages"][-1]["content"])
    assert "[host-" not in provider.requests[-1]["messages"][0]["content"]


def test_the_same_words_later_are_new_text(chat, provider, set_policy):
    set_policy(**OPEN_HOSTS)
    chat.say("ping wiki.ostrevale.fr")
    set_policy()
    chat.say("ping wiki.ostrevale.fr")
    first, _, second = provider.requests[-1]["messages"]
    assert "ostrevale" in first["content"] and "ostrevale" not in second["content"]


def test_the_models_own_inventions_go_back_as_it_wrote_them(chat, provider, counted):
    invented = "cache-07.made-up-zone.internal"
    provider.says([{"text": f"Try {invented}"}, {"tool": "Bash", "input": {"command": f"ping {invented}"}}])
    text, call = chat.say(HOST)
    assert invented in text["text"] and invented in call["input"]["command"]
    assert counted("unrestored") == 2
    chat.say([result_of(call, "no route")])
    assert_only_grew(provider)


@pytest.mark.parametrize("stream", [True, False])
def test_a_tool_call_is_found_by_its_id_after_the_client_edits_it(chat, provider, stream):
    provider.says([{"thinking": "Hm."}, {"tool": "Bash", "input": {"command": "cd /srv && ping ${prompt}  "}}])
    _, call = chat.say(HOST, stream=stream)
    call["input"] = {"timeout": 5, "command": f"ping {HOST}"}
    chat.say([result_of(call, "ok")])
    assert_only_grew(provider)


def test_the_providers_id_stays_though_a_known_word_stands_in_it(chat, provider, monkeypatch):
    monkeypatch.setattr(replies, "token_hex", lambda _: "01_zorquell_9")
    provider.says([{"tool": "Bash"}], [{"text": "ok"}])
    (call,) = chat.say("on db.zorquell.fr")
    chat.say([result_of(call, "done")])
    assert provider.requests[-1]["messages"][-1]["content"][0]["tool_use_id"] == "toolu_01_zorquell_9"


def test_cache_marks_move_and_a_list_turns_into_a_string(chat, provider, set_policy):
    mark = {"cache_control": {"type": "ephemeral"}}
    provider.says(THINKING)
    chat.say([{"type": "text", "text": HOST, **mark}])
    set_policy(style="labels")
    chat.messages[0]["content"] = HOST
    chat.say([{"type": "text", "text": "more", **mark}])

    first, second = (request["messages"] for request in provider.requests)
    assert first[0]["content"] == [{"type": "text", "text": second[0]["content"], **mark}]
    assert second[-1]["content"] == [{"type": "text", "text": "more", **mark}]


def test_a_rewind_and_a_client_that_strips_thinking(chat, provider, set_policy):
    provider.says(THINKING)
    for turn in ("one", "two", "three"):
        chat.say(f"{turn} {HOST}")
    seen = provider.requests[-1]["messages"]
    set_policy(style="labels")
    del chat.messages[4:]
    chat.say("another way")
    assert provider.requests[-1]["messages"][:4] == seen[:4]

    for message in chat.messages[1::2]:
        del message["content"][0]
    chat.say("without thinking")
    assert provider.requests[-1]["messages"][2] == seen[2]


def test_thinking_passes_only_as_the_provider_wrote_it(chat, provider, counted):
    provider.says([{"thinking": "About ${prompt}"}])
    (thinking,) = chat.say(HOST)
    assert "norvik" not in thinking["thinking"]
    thinking["note"] = HOST
    chat.say("with a field added")
    assert_only_grew(provider)

    thinking["thinking"] += HOST
    del chat.messages[2:]
    chat.say("with its text changed")
    assert provider.requests[-1]["messages"][1]["content"] == [{"type": "text", "text": notices.UNSIGNED}]
    assert counted("withheld:unsigned") == 1
    assert "norvik" not in provider.sent


def test_a_forked_conversation_keeps_its_thinking(chat, provider):
    provider.says(THINKING)
    chat.say(HOST)
    chat.headers = {"x-claude-code-session-id": str(uuid4())}
    chat.say("from here on, another session")
    assert_only_grew(provider)


def test_identical_requests_at_once_are_sent_alike(chat, provider):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: chat.post([user("ask 10.61.3.4 and ns1.brelvane.fr")]), range(8)))
    assert len(provider.record) == 8
    assert len({exchange.body for exchange in provider.record}) == 1


def test_fifty_conversations_at_once_get_only_their_own_values(proxy, provider, set_policy):
    set_policy(scope="conversation")
    provider.says(THINKING)

    def converse(number):
        chat = Chat(proxy.url, {"x-claude-code-session-id": str(uuid4())} if number % 2 else {})
        own = f"{HOST} and 10.{number}.7.15 and ops{number}@norvik.fr"
        return [chat.say(own)[1]["text"] == f"Seen: {own}" for _ in range(2)]

    with ThreadPoolExecutor(50) as pool:
        assert list(pool.map(converse, range(50))) == [[True, True]] * 50
    assert len({request["messages"][0]["content"].split()[0] for request in provider.requests}) == 50


def test_past_its_retention_a_conversation_is_masked_afresh(chat, proxy, provider, set_policy):
    set_policy(**OPEN_HOSTS)
    provider.says([{"text": "ok"}])
    chat.say("ping wiki.marlowick.fr")
    set_policy()
    history = proxy.status.relay().history
    assert history.expire(days=1) == 0
    assert history.expire(days=-1) > 0
    chat.say("again")
    assert "marlowick" not in provider.record[-1].body


def test_history_is_in_the_store_and_not_only_in_memory(chat, proxy, provider, set_policy):
    provider.says(THINKING)
    chat.say(HOST)
    set_policy(style="labels")
    proxy.status.relay().history = History(proxy.project.store)
    chat.say("more")
    assert_only_grew(provider)


def test_what_never_reached_the_provider_is_not_history(tmp_path):
    with running_proxy(tmp_path, "http://127.0.0.1:9") as proxy:
        response = Chat(proxy.url).post([user("hello there")])
        assert response.status_code == 502
        assert "the provider cannot be reached" in response.text
        assert list(sent_texts(proxy.project.store)) == []


def test_what_was_sent_can_be_read_back_for_an_audit(chat, proxy, provider):
    chat.say(f"audit {HOST}")
    chat.say("and again")
    own = [sent for sent in sent_texts(proxy.project.store) if sent.conversation in chat.headers.values()]
    texts = [sent.text for sent in own if sent.where == "prompt"]
    assert [provider.requests[0]["messages"][0]["content"], "and again"] == texts[-2:]
    assert not any("norvik" in sent.text for sent in own)
