"""`doublure questions` and `doublure answer`, beside a running proxy."""

import json
from functools import partial
from uuid import uuid4

import pytest

from doublure_cli.caller import caller_name
from tests.support.claude import Claude
from tests.support.commands import doublure
from tests.support.proxy import Chat, running_proxy

HOST, OTHER_HOST = "pg-main-prod-01.par.norvik.internal", "vault-prod-01.lon.norvik.internal"
ADDRESS, EMAIL, PASSWORD = "10.42.7.15", "mara.lindqvist@norvik.fr", "Tr0ub4dor-horse"
VALUES = {HOST, OTHER_HOST, ADDRESS, EMAIL, PASSWORD}
TEXT = f"{HOST} {OTHER_HOST} at {ADDRESS} by {EMAIL}\nDB_PASSWORD={PASSWORD}"


@pytest.fixture
def proxy(provider, tmp_path):
    policy = tmp_path / "policy.yaml"
    policy.write_text("classes: {phone: {locked: true}}\nrules: [{value: ledger.norvik.fr}]")
    with running_proxy(tmp_path / "state", provider.url, policy) as proxy:
        yield proxy


@pytest.fixture
def run(proxy):
    return partial(doublure, proxy.project.store.state_dir)


@pytest.fixture
def passing(proxy, provider):
    """Sends the text in a new turn, and gives the values that reached the provider."""
    chats = {}

    def send(conversation="", text=TEXT):
        chat = chats.setdefault(conversation, Chat(proxy.url, {"x-claude-code-session-id": str(uuid4())}))
        chat.say(text)
        return {value for value in VALUES if value in json.dumps(provider.requests[-1]["messages"][-1])}

    assert send() == set()
    return send


def test_five_hundred_hosts_are_one_line_with_where_and_how_often(run, passing):
    passing(text="\n".join(f"kw-{number:03}.par.norvik.internal" for number in range(499)) + f" {HOST}")
    listed = json.loads(run("questions", "--json").stdout)
    zone = next(group for group in listed if group["target"] == "zone")
    assert (zone["class"], zone["name"], zone["values"], zone["seen"]) == ("host", "par.norvik.internal", 500, 501)
    assert zone["where"]
    printed = run("questions").stdout
    assert len(printed.splitlines()) < 10 and "--zone par.norvik.internal" in printed and PASSWORD not in printed
    assert len(run("questions", "--class", "host", "--all").stdout.splitlines()) > 500


def test_scattered_values_are_folded_into_a_last_line(run, passing):
    passing(text=" ".join(f"81.{number}.2.69" for number in range(1, 200)))
    last = run("questions", "--class", "ip").stdout.splitlines()[-3]
    assert last.split()[-3:] == ["192", "192", "-"]


@pytest.mark.parametrize(
    ("target", "opened"),
    [
        ([HOST.upper()], {HOST}),
        (["--zone", "*.par.norvik.internal"], {HOST}),
        (["--domain", "norvik.fr"], {EMAIL}),
        (["--zone", "norvik.fr"], set()),
        (["--network", ADDRESS + "/32"], {ADDRESS}),
        (["--class", "ip"], {ADDRESS}),
    ],
)
def test_an_answer_opens_just_what_it_names_at_once_and_can_be_taken_back(run, passing, target, opened):
    run("answer", "open", *target)
    assert passing() == opened
    run("answer", "--take-back", 1)
    assert passing() == set()


def test_a_later_answer_keeps_one_value_of_an_open_zone_masked(run, passing):
    run("answer", "open", "--zone", "norvik.internal")
    run("answer", "mask", OTHER_HOST)
    assert passing() == {HOST}
    assert "host" not in run("questions").stdout


def test_an_answer_for_one_conversation_leaves_the_others_masked(run, passing):
    run("answer", "open", ADDRESS, "--conversation", "latest")
    assert (passing(), passing("another")) == ({ADDRESS}, set())


def test_the_log_says_who_answered_and_about_which_surrogate_but_no_real_value(run, passing, proxy):
    surrogate = proxy.project.engine.masker().mask(HOST)
    for target in ([HOST], ["--zone", "lon.norvik.internal"], ["--network", ADDRESS], ["never-seen.norvik.fr"]):
        run("answer", "open", *target)
    run("answer", "--take-back", 1)
    log = run("log", "show", "--json").stdout
    answers = [entry for entry in map(json.loads, log.splitlines()) if entry["event"].startswith("answer")]
    assert [entry["actor"] for entry in answers] == [caller_name()] * 5
    assert answers[0]["details"]["surrogate"] == surrogate
    assert "norvik" not in log and ADDRESS not in log
    assert json.loads(run("questions", "--answered", "--json").stdout)[0]["takenBackBy"] == caller_name()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["open", PASSWORD], "can never be opened"),
        (["mask", PASSWORD], "can never be opened"),
        (["open", f"redis://:{PASSWORD}@{HOST}", "--class", "host"], "can never be opened"),
        (["open", "--class", "secret"], "can never be opened"),
        (["open", "--class", "phone"], "locks the class phone"),
        (["open", "+33 6 44 71 20 93"], "locks the class phone"),
        (["open", "ledger.norvik.fr"], "rules[0] of the policy comes first"),
        (["open", "--network", "10.0.0.0/8"], "overlaps surrogates"),
        (["open", "--network", "10.42.7.15/24"], "host bits zero"),
        (["open", "--network", ADDRESS, "--class", "host"], "class must be one of: ip"),
        (["open", "--zone", ""], "a DNS name"),
        (["open", ""], "at least 1"),
        (["open", "*.norvik.fr"], "--zone"),
        (["open", "--class", "hosts"], "class must be one of"),
        (["open", HOST, "--conversation", ""], "is empty"),
        (["mask", "--class", "ip", "--conversation", HOST], "no such conversation"),
        (["open", HOST, "--zone", "norvik.fr"], "name one"),
        (["open"], "name one"),
        ([], "say `open` or `mask`"),
        (["--take-back", "7"], "no answer 7"),
    ],
)
def test_an_answer_that_cannot_be_given_is_refused_and_not_kept(run, passing, proxy, arguments, message):
    refusal = run("answer", *arguments, exit_code=2).stderr
    assert message in refusal and PASSWORD not in refusal
    assert proxy.project.review.history() == []


def test_the_review_opens_keeps_splits_and_undoes(run, passing):
    passing(text=f"{HOST} {HOST} {HOST} second.par.norvik.internal")
    keys = ["o", "u", "v", "what?", "open", "m", "", "never read"]
    printed = run("answer", "--interactive", "--class", "host", input="\n".join(keys)).stdout
    assert "Answers given: 2" in printed
    assert passing() == {HOST}
    assert [group["name"] for group in json.loads(run("questions", "--json", "--class", "host").stdout)] == [OTHER_HOST]


def test_the_end_of_input_ends_the_review_and_opens_nothing(run, passing):
    assert "Answers given: 0" in run("answer", "-i", input="").stdout


def test_what_an_agent_read_cannot_drive_the_terminal(run, proxy):
    proxy.project.review.ask([("user", "\x1b[2Jmara\u202e \ud83d", "\x1b]0;x\x07", 1)], None)
    for output in (run("questions").stdout, run("answer", "-i", input="q").stdout, run("questions", "--json").stdout):
        assert "mara" in output and output.replace("\n", "").isprintable()


def test_a_mistyped_class_does_not_pass_for_one_with_no_questions(run):
    assert "must be one of" in run("questions", "--class", "hots", exit_code=2).stderr


def test_a_folder_with_no_project_is_named_and_not_made(tmp_path):
    assert "no project in" in doublure(tmp_path / "mistyped", "questions", exit_code=2).stderr
    assert not (tmp_path / "mistyped").exists()


def test_claude_code_sees_an_opened_value_next_turn_and_its_history_stays(run, proxy, provider, tmp_path):
    workspace = tmp_path / "home" / "work"
    workspace.mkdir(parents=True)
    (workspace / "db.yaml").write_text(f"host: {HOST}\naddress: {ADDRESS}\n")
    think = {"thinking": "Let me look."}
    provider.says([think, {"tool": "Bash", "input": {"command": "cat db.yaml"}}], [think, {"text": "${result}"}])
    claude = Claude(workspace.parent, workspace, proxy.url)

    assert HOST in claude.ask("Show the settings.").text
    before = provider.requests[-1]["messages"]
    assert HOST not in provider.sent
    questions = json.loads(run("questions", "--json", "--class", "host").stdout)
    assert (HOST, "Bash result") in [(question["name"], question["where"]) for question in questions]

    run("answer", "open", HOST)
    assert HOST in claude.ask("Show them again.", resume=True).text
    after = provider.requests[-1]["messages"]
    assert HOST in json.dumps(after[len(before) + 1 :]) and HOST not in json.dumps(after[: len(before) + 1])
    assert ADDRESS not in provider.sent
    # The provider answers 400 if anything before a signed block has changed.
    assert {exchange.status for exchange in provider.record} == {200}
