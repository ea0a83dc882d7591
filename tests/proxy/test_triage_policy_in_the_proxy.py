import json
from pathlib import Path

from doublure.policy import load_policy
from tests.support.forward import running_forward
from tests.support.proxy import Chat, result_of, running_proxy
from tests.support.signins import ADDRESS, COLLEAGUE, OKTA, OUTSIDER, PUBLIC, leaks
from tests.support.standin import running_standin

TOOL = {"name": "events", "input_schema": {"type": "object", "properties": {"ip": {"type": "string"}}}}


def test_the_model_gets_labels_that_start_afresh_in_each_conversation(tmp_path):
    with running_standin() as provider, running_proxy(tmp_path, provider.url, policy=Path("triage")) as proxy:
        provider.says([{"tool": "events", "input": {"ip": "[ip-1]"}}], [{"text": "${result}"}])
        chat = Chat(proxy.url, tools=[TOOL])
        (call,) = chat.say(f"Look into {ADDRESS}")
        assert call["input"] == {"ip": ADDRESS}
        (echo,) = chat.say([result_of(call, json.dumps(OKTA))])
        assert json.loads(echo["text"])["client"] == OKTA["client"]
        assert not leaks(provider.sent)
        assert all(value in provider.sent for value in PUBLIC)
        assert provider.requests[-1]["tools"] == [TOOL]

        assert Chat(proxy.url, tools=[TOOL]).say("Look into 10.9.9.9")[0]["input"] == {"ip": "10.9.9.9"}


def test_the_chat_destination_refuses_an_outsider_or_an_address(tmp_path):
    triage = load_policy("triage")
    (chat,) = triage.egress.destinations
    with running_forward(tmp_path) as forward, forward.site(chat.kind, methods=chat.methods) as site:
        forward.project.engine.set_policy(triage.model_copy(update={"egress": forward.project.engine.policy.egress}))
        for text in (f"ask {OUTSIDER}", "from 10.9.9.9", "ask jo@corp.example.net"):
            assert forward.client.post(site.address, json={"text": text}).is_error
        assert not site.record
        verdict = {"text": f"{COLLEAGUE} signed in from [ip-1], and wrote to [email-1]", "city": "[city-1]"}
        assert forward.client.post(site.address, json=verdict).is_success
