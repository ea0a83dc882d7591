"""`doublure overrule`, beside a running proxy."""

import json
from functools import partial
from uuid import uuid4

import pytest

from doublure.policy import parse_policy
from doublure.values.references import REFERENCE
from doublure_cli.caller import caller_name
from tests.support.commands import doublure
from tests.support.proxy import Chat, running_proxy

HARMLESS, SECRET = "Tr0ub4dor-horse", "c0rrect-Battery9"
TEXT = f"DB_PASSWORD={HARMLESS}\nADMIN_PASSWORD={SECRET}\nIt is {HARMLESS} again."


@pytest.fixture
def proxy(request, provider, tmp_path):
    policy = tmp_path / "policy.yaml"
    policy.write_text(getattr(request, "param", "scope: project"))
    with running_proxy(tmp_path / "state", provider.url, policy) as proxy:
        yield proxy


@pytest.fixture
def run(proxy):
    return partial(doublure, proxy.project.store.state_dir)


@pytest.fixture
def send(proxy, provider):
    """Sends a text in a new turn, and gives what reached the provider."""
    chat = Chat(proxy.url, {"x-claude-code-session-id": str(uuid4())})

    def send(text=TEXT):
        chat.say(f"Turn {len(provider.requests)}\n{text}")
        return json.dumps(provider.requests[-1]["messages"][-1])

    return send


def logged(proxy):
    return [(one.actor, one.details["result"]) for one in proxy.project.log.entries() if one.event == "overrule"]


@pytest.mark.parametrize("proxy", ["scope: project", "scope: conversation"], indirect=True)
def test_that_value_alone_passes_until_it_is_taken_back(proxy, provider, run, send):
    reference = REFERENCE.search(send())[0]
    run("overrule", reference, input=f"{HARMLESS}\n")
    sent = send()
    assert sent.count(HARMLESS) == 2
    assert SECRET not in sent
    assert HARMLESS not in json.dumps(provider.requests[-1]["messages"][0])
    assert "a person overruled it" in run("explain", HARMLESS).stdout
    run("overrule", reference, "--take-back", input=HARMLESS)
    assert HARMLESS not in send()
    assert logged(proxy) == [(caller_name(), "passes"), (caller_name(), "withheld")]
    assert HARMLESS not in run("log", "show").stdout


@pytest.mark.parametrize("given", [f'"{HARMLESS}"\r\n'.encode(), f"{HARMLESS}\r\n".encode("utf-16")])
def test_the_value_may_come_as_a_shell_or_an_editor_gives_it(run, send, given):
    run("overrule", f"DB_PASSWORD={REFERENCE.search(send())[0].upper()}", input=given)
    assert HARMLESS in send()


def test_another_value_is_refused_and_the_attempt_is_logged(proxy, run, send):
    refused = run("overrule", REFERENCE.search(send())[0], input=SECRET, exit_code=2)
    assert "not the value behind this reference" in refused.output
    assert SECRET not in refused.output + send()
    assert logged(proxy) == [(caller_name(), "no-match")]


def test_bad_input_names_its_cause(run, send):
    reference = REFERENCE.search(send())[0]
    assert "name the reference" in run("overrule", "withheld", input=HARMLESS, exit_code=2).output
    assert "standard input" in run("overrule", reference, input="\n", exit_code=2).output
    assert "withheld already" in run("overrule", reference, "--take-back", input=HARMLESS, exit_code=2).output


def test_encoded_text_that_holds_a_secret_stays_withheld(run, send):
    encoded = "REJfUEFTU1dPUkQ9YzBycmVjdC1CYXR0ZXJ5OQ=="
    refused = run("overrule", REFERENCE.search(send(encoded))[0], input=encoded, exit_code=2)
    assert "holds another secret" in refused.output
    assert encoded not in send(encoded)


@pytest.mark.parametrize("proxy", ["classes: {secret: {locked: true}}"], indirect=True)
def test_a_policy_can_forbid_it(run, send):
    refused = run("overrule", REFERENCE.search(send())[0], input=HARMLESS, exit_code=2)
    assert "locks the class secret" in refused.output
    assert HARMLESS not in send()


def test_a_policy_that_forbids_it_later_withholds_the_value_again(proxy, run, send):
    run("overrule", REFERENCE.search(send())[0], input=HARMLESS)
    proxy.project.engine.set_policy(parse_policy("classes: {secret: {locked: true}}"))
    assert HARMLESS not in send()
