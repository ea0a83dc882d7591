"""The example as a user runs it, with a model that repeats all that it is told."""

import copy
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.signins import ADDRESS, CITY, COLLEAGUE, COUNTRY, ECS, OKTA, OUTSIDER, leaks
from tests.support.sites import Says, running_site
from tests.support.standin import running_standin

EXAMPLE = Path(__file__).parents[2] / "examples" / "triage"
ECHO = {"text": "${result}"}


def run_example(*arguments, key="made-up", exit_code=0):
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    environment |= {"ANTHROPIC_API_KEY": key}
    done = subprocess.run([sys.executable, EXAMPLE, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == exit_code and "Traceback" not in done.stderr, done.stderr
    return done.stderr if exit_code else done.stdout


def events():
    away = OKTA | {"outcome": {"result": "SUCCESS"}}
    home = copy.deepcopy(away) | {"published": "2026-09-30T22:00:00.000Z"}
    home["client"]["ipAddress"] = "2a01:e0a::7"
    home["client"]["geographicalContext"] = {"city": "Lyon", "country": "France"}
    alert = {"id": "A-1", "account": COLLEAGUE, "summary": f"From {ADDRESS} in {CITY}, {COUNTRY}; told {OUTSIDER}"}
    return {"alerts": [alert], "okta": [home, away | {"outcome": {"result": "FAILURE"}}, away], "siem": [ECS]}


def triaged(folder, *flags):
    """What reached the model, the record and the webhook."""
    (folder / "events.json").write_text(json.dumps(events()))
    with running_standin() as model, running_site(lambda _: Says()) as webhook:
        calls = [{"tool": "sign_ins", "input": {"account": COLLEAGUE}}, {"tool": "activity", "input": {"ip": "${ip}"}}]
        model.says([{"tool": "open_alerts"}], [ECHO, *calls], [ECHO], ip=r"From (\S+) in")
        files = "--events", folder / "events.json", "--record", folder / "record.json"
        run_example(*files, "--model-url", model.url, "--webhook-url", webhook.url, *flags)
    return {"model": model.sent, "record": (folder / "record.json").read_text(), "post": webhook.received}


@pytest.fixture(scope="module")
def masked(tmp_path_factory):
    return triaged(tmp_path_factory.mktemp("masked"))


@pytest.fixture(scope="module")
def unmasked(tmp_path_factory):
    return triaged(tmp_path_factory.mktemp("unmasked"), "--no-masking")


def assert_holds_no_real_value(text):
    assert "last seen in" in text, "the SIEM's event, which takes the address to find, never got here"
    assert not leaks(text), "leaked"
    assert "Lyon" not in text and "2a01" not in text, "leaked"


@pytest.mark.parametrize("where", ["model", "record", "post"])
def test_no_real_value_gets_there(masked, where):
    assert_holds_no_real_value(masked[where])
    assert COLLEAGUE in masked[where]


@pytest.mark.parametrize("where", ["model", "record", "post"])
def test_the_same_check_fails_with_masking_off(unmasked, where):
    with pytest.raises(AssertionError, match="leaked"):
        assert_holds_no_real_value(unmasked[where])


def test_the_score_is_the_same_on_labels_as_on_real_values(masked, unmasked):
    on_labels, on_values = (json.loads(outcome["record"]) for outcome in (masked, unmasked))
    assert on_labels["findings"] == on_values["findings"]
    assert on_labels["score"] == on_values["score"] == 85


def test_it_runs_offline_with_one_command(tmp_path):
    printed = run_example("--record", tmp_path / "record.json")
    assert "risk 85" in printed
    assert "[ip-1] signed in from [city-1]" in printed
    assert "[untrusted] [literal-1] is our VPN" in (tmp_path / "record.json").read_text()


@pytest.mark.parametrize(
    ("flag", "value", "key", "exit_code", "cause"),
    [
        ("--events", "nothing.json", "", 2, "nothing.json"),
        ("--model-url", "http://127.0.0.1:9", "", 2, "ANTHROPIC_API_KEY"),
        ("--model-url", "http://127.0.0.1:9", "made-up", 1, "the model"),
        ("--webhook-url", "http://127.0.0.1:9", "", 1, "the webhook"),
    ],
)
def test_a_mistake_is_named(tmp_path, flag, value, key, exit_code, cause):
    arguments = "--no-masking", "--record", tmp_path / "record.json", flag, value
    assert cause in run_example(*arguments, key=key, exit_code=exit_code).splitlines()[-1]
