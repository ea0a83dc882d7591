"""What holds in every dialect, tried with its official SDK against a stand-in that checks that API's rules."""

import json
import re
from itertools import count

import pytest
from typer.testing import CliRunner

from doublure.project.sent import COLLECTION, entries, sent_texts
from doublure.project.usage import Usage
from doublure_cli.main import build
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.calls import REFUSED_TOOL
from doublure_proxy.model_api.history import History
from tests.support.sdks import DIALECTS, ERRORS, KEY, SDKS

HOST = "pg-main-prod-01.par.norvik.internal"
PLANTED = re.compile(r"norvik|pg-main|10\.42\.7|Wint3r")
THINK = {"thinking": "About ${prompt}"}
FIND_HOST = r"ping (\S+)"

_tries = count()
each_dialect = pytest.mark.parametrize("sdk", DIALECTS)
streamed_or_not = pytest.mark.parametrize("stream", [True, False], ids=["streamed", "whole"])


def fresh(text):
    """None of these clients names its conversation, so each needs an opening of its own."""
    return f"{text} (try {next(_tries)})"


def history_of(request):
    return request.get("messages") or request.get("input") or request["contents"]


def assert_only_grew(provider):
    earlier, later = provider.requests[-2:]
    assert history_of(later)[: len(history_of(earlier))] == history_of(earlier)
    for key in ("system", "instructions", "systemInstruction", "tools"):
        assert later.get(key) == earlier.get(key)


@streamed_or_not
@pytest.mark.parametrize("sdk", SDKS)
def test_a_tool_loop_runs_on_real_values_and_the_provider_sees_none(talk_to, provider, counted, sdk, stream):
    provider.says(
        [THINK, {"text": "Trying ${host}"}, {"tool": "run", "input": {"command": 'ping "${host}"\n'}}],
        [THINK, {"text": "${result}"}],
        host=FIND_HOST,
    )
    talk = talk_to(sdk, stream, system=f"Mind {HOST}")
    said = talk.say(fresh(f"ping {HOST}"))
    assert (said.text, said.calls[0].input) == (f"Trying {HOST}", {"command": f'ping "{HOST}"\n'})
    assert talk.answer(said.calls[0], f"{HOST} is 10.42.7.15").text == f"{HOST} is 10.42.7.15"

    assert PLANTED.findall(provider.sent) == []
    assert_only_grew(provider)
    assert "About ping" in provider.record[-1].body and counted("withheld:unsigned") == 0
    for exchange in provider.record:
        assert exchange.target.startswith(SDKS[sdk][2])
        assert exchange.body.count(notices.SYSTEM_NOTE) == 1
        assert any(value.endswith(KEY) for value in exchange.headers.values())


@streamed_or_not
@each_dialect
def test_history_holds_through_a_restart_and_a_policy_change(talk_to, proxy, provider, set_policy, sdk, stream):
    invented = "cache-07.made-up-zone.internal"
    call = {"tool": "run", "input": {"command": f"ping {invented} ${{host}}"}}
    provider.says([THINK, {"text": f"Try {invented} or ${{host}}"}, call], [{"text": "ok"}], host=FIND_HOST)
    talk = talk_to(sdk, stream)
    said = talk.say(fresh(f"ping {HOST}"))
    set_policy(style="labels")
    proxy.status.relay().history = History(proxy.project.store)
    talk.answer(said.calls[0], HOST)

    assert_only_grew(provider)
    assert provider.record[-1].body.count(invented) == 2
    assert provider.record[-1].body.count("[host-") == 1


@streamed_or_not
@each_dialect
def test_a_call_that_holds_a_secrets_reference_does_not_run_and_the_model_is_told_why(talk_to, provider, sdk, stream):
    provider.says([{"tool": "run", "input": {"command": "echo ${secret}"}}], [{"text": "ok"}], secret=r"withheld_\w+")
    talk = talk_to(sdk, stream)
    (call,) = talk.say(fresh('DB_PASSWORD="Wint3r!sComing"')).calls
    assert call.name == REFUSED_TOOL
    talk.answer(call, "no such tool")
    *_, sent_call, result = map(json.dumps, history_of(provider.requests[-1]))
    assert "echo withheld_secret_" in sent_call and notices.REFUSED_CALL in result
    assert REFUSED_TOOL not in provider.sent and "Wint3r" not in provider.sent


@pytest.mark.parametrize("sdk", ["messages", "responses"])
def test_the_model_is_told_why_though_only_the_provider_holds_the_refused_call(talk_to, provider, sdk):
    def going_on_from(reply):
        if sdk == "responses":
            return {"store": True, "previous_response_id": reply}
        return {
            "extra_body": {
                "thread": {"type": "continue", "previous_message_id": reply} if reply else {"type": "create"}
            }
        }

    provider.says([{"tool": "run", "input": {"command": "${secret}"}}], [{"text": "${result}"}], secret=r"withheld_\w+")
    (call,) = talk_to(sdk, **going_on_from(None)).say(fresh('DB_PASSWORD="Wint3r!sComing"')).calls
    later = talk_to(sdk, **going_on_from(provider.record[-1].reply["id"]))
    assert later.answer(call, "no such tool").text == notices.REFUSED_CALL


@each_dialect
def test_a_call_that_holds_an_unsure_address_does_not_run(talk_to, provider, set_policy, sdk):
    set_policy(keep={"offsets": False})
    guess = {"tool": "Read", "input": {"command": "${prefix}.9.0/24"}}
    provider.says([guess], [{"text": "ok"}], prefix=r"(\d+\.\d+)\.0\.0/16")
    talk = talk_to(sdk)
    (call,) = talk.say(fresh("10.64.0.0/16")).calls
    assert call.name == REFUSED_TOOL
    talk.answer(call, "no such tool")
    *_, sent_call, result = map(json.dumps, history_of(provider.requests[-1]))
    assert re.search(r"\d+\.\d+\.9\.0", sent_call)[0] in result


@each_dialect
def test_a_tool_and_a_parameter_keep_names_that_the_provider_accepts(talk_to, provider, set_policy, sdk):
    set_policy(style="labels")
    name, key = "mcp__norvik_ledger__query", "norvik_id"
    talk = talk_to(sdk, tool=name, schema={"type": "object", "properties": {key: {}}, "required": [key]})
    provider.says([{"text": "ok"}])
    talk.say(fresh(HOST))
    ((sent_key, required),) = re.findall(r'"properties":\{"(.*?)".*?"required":\["(.*?)"', provider.record[0].body)
    assert sent_key == required and re.fullmatch(r"[\w.-]{1,64}", sent_key)

    provider.says([{"tool": "${tool}", "input": {sent_key: 7}}], tool=r"mcp__[\w-]+")
    assert talk.say("go").calls[0][1:] == (name, {key: 7})
    assert "norvik" not in provider.sent


@each_dialect
def test_each_block_is_stored_once_though_the_client_drops_its_oldest_turns(talk_to, proxy, provider, set_policy, sdk):
    provider.says([{"text": "Seen: ${prompt}"}])
    talk, prompts = talk_to(sdk, stream=False), [fresh(f"turn {number} on {HOST}") for number in range(6)]
    for number, prompt in enumerate(prompts):
        if number > 2:
            del talk.history[:2]
            set_policy(style="labels")
        talk.say(prompt)

    store = proxy.project.store
    stored = [
        entry.json.decode()
        for name in store.scopes(COLLECTION)
        for entry in entries(store, name)
        if entry.where == "prompt"
    ]
    assert [sum(prompt[prompt.index("(") :] in text for text in stored) for prompt in prompts] == [1] * 6
    before, after = (history_of(request)[sdk == "chat" :] for request in provider.requests[2:4])
    assert after[:3] == before[2:]


@pytest.mark.parametrize(
    ("sdk", "options", "name"),
    [
        ("messages", {"tools": [{"type": "web_search_20250305", "name": "web_search"}]}, "web_search"),
        ("responses", {"tools": [{"type": "web_search_2025_08_26"}]}, "web_search"),
        ("responses", {"tools": [{"type": "shell", "environment": {"type": "container_auto"}}]}, "shell"),
        ("chat", {"web_search_options": {}}, "web_search"),
        ("gemini", {"tools": [{"google_search": {}}]}, "google_search"),
        ("gemini", {"tools": [{"url_context": {}}]}, "url_context"),
    ],
)
def test_the_providers_own_tools_are_off_until_the_policy_names_them(talk_to, provider, set_policy, sdk, options, name):
    with pytest.raises(ERRORS, match=f"Doublure: {name} would run at the provider"):
        talk_to(sdk, **options).say("go")
    assert provider.record == []
    set_policy(modelApi={"serverTools": [name]})
    assert talk_to(sdk, **options).say("go").text == "go"


@pytest.mark.parametrize("sdk", [*DIALECTS, "bedrock"])
def test_the_providers_error_is_restored_and_a_broken_stream_ends_in_one(talk_to, provider, sdk):
    provider.says([{"status": 400, "text": "no room for ${prompt}"}])
    with pytest.raises(ERRORS, match=f"no room for {HOST}"):
        talk_to(sdk).say(HOST)
    provider.says([{"text": "${prompt}"}, {"stall": 0.05}, {"drop": True}, {"text": "never"}])
    with pytest.raises(Exception, match="Doublure: the provider broke off"):
        talk_to(sdk).say(HOST)


@streamed_or_not
@each_dialect
def test_tokens_are_counted_and_a_spent_budget_is_refused(talk_to, proxy, provider, set_policy, counted, sdk, stream):
    usage, talk = Usage(proxy.project.store), talk_to(sdk, stream)
    set_policy(modelApi={"dailyTokens": usage.spent_today() + 1})
    talk.say(fresh("hello"))
    given = len(provider.record[0].body) // 4
    cached = 0 if sdk == "messages" else given // 2
    assert (counted("tokens:input"), counted("tokens:cached")) == (given - cached, cached)
    latest = next(iter(usage.report()["conversations"].values()))
    assert latest == {kind: counted(f"tokens:{kind}") for kind in ("input", "output", "cached")} and latest["output"]

    with pytest.raises(ERRORS, match=r"modelApi\.dailyTokens"):
        talk.say("more")
    assert len(provider.record) == 1


@each_dialect
def test_show_questions_and_an_audit_read_what_was_sent(talk_to, proxy, provider, sdk):
    def doublure(*arguments):
        return CliRunner().invoke(build(), [*arguments, "--state-dir", str(proxy.project.store.state_dir)]).stdout

    provider.says([{"tool": "run"}], [{"text": "So ${result}"}, {"tool": "run", "input": {"command": "${result}"}}])
    talk, prompt = talk_to(sdk), fresh("look")
    talk.answer(talk.say(prompt).calls[0], HOST)
    result, text, call = json.loads(doublure("show", "--json"))["blocks"]
    assert (result["real"], text["real"]) == (HOST, f"So {HOST}")
    assert call["real"].startswith("run ") and HOST in call["real"] and "norvik" not in call["provider"]
    assert (prompt, "prompt") in {(sent.text, sent.where) for sent in sent_texts(proxy.project.store)}
    talk_to(sdk, system=f"Mind status.ostre{sdk}.com").say("go")
    assert f"ostre{sdk}.com" in doublure("questions")


@each_dialect
@pytest.mark.parametrize(
    ("given", "printed", "is_withheld"),
    [
        ({"command": "terraform output -raw db_password"}, "VALUE\n", True),
        ({"command": ["bash", "-lc", "jq .db.password app.json"]}, 'Exit code: 0\nOutput:\n"VALUE"\n', True),
        ({"command": "cat /run/secrets/db"}, '{"output":"VALUE\\n","metadata":{"exit_code":0}}', True),
        ({"command": "cat /run/secrets/db"}, '{"stdout": "VALUE", "stderr": ""}', True),
        ({"file_path": "/run/secrets/db"}, "     1\tVALUE\n", True),
        ({"command": "terraform output -raw release", "description": "Get the password"}, "VALUE\n", False),
    ],
)
def test_a_result_is_withheld_if_its_call_asked_for_a_secret(talk_to, provider, sdk, given, printed, is_withheld):
    value = f"marmot{next(_tries) + 10}"
    provider.says([{"tool": "run", "input": given}], [{"text": "Done"}])
    talk = talk_to(sdk)
    said = talk.say(fresh("look it up"))
    assert talk.answer(said.calls[0], printed.replace("VALUE", value)).text == "Done"
    assert (value not in provider.sent) == is_withheld


@each_dialect
def test_a_results_columns_are_those_that_its_call_selected(talk_to, provider, sdk):
    value = f"marmot{next(_tries) + 10}"
    command = 'sqlite3 app.db "select password, state from accounts"'
    provider.says([{"tool": "run", "input": {"command": command}}], [{"text": "Done"}])
    talk = talk_to(sdk)
    said = talk.say(fresh("look it up"))
    assert talk.answer(said.calls[0], f"{value}|suspended\n").text == "Done"
    assert value not in provider.sent
    assert "|suspended" in provider.sent
