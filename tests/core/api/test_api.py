import asyncio
import inspect
import traceback
from dataclasses import dataclass
from ipaddress import ip_address

import pytest

from doublure.api import DoublureError, RealValueError, ToolError, UnknownLabelError, UnlabelledError, open_run
from doublure.policy import Policy
from doublure.project.project import open_project
from doublure.text.spans import Candidate
from tests.support.signins import ADDRESS, CITY, COLLEAGUE, OKTA, OUTSIDER, leaks


@pytest.fixture
def run():
    with open_run(detector=None) as run:
        run.mask(OKTA)
        yield run


def test_a_wrapped_function_gets_real_values_and_returns_labels(run):
    received = []

    def search(ip, *more, city="", **filters):
        """Finds events."""
        received.append((ip, more, city, filters))
        return {"events": [OKTA]}

    wrapped = run.wrap(search)
    result = wrapped("[ip-1]", "to:[EMAIL-1]", city="[city-1]", who=["[admin]", COLLEAGUE], limit=5)
    assert received == [(ADDRESS, (f"to:{OUTSIDER}",), CITY, {"who": ["admin@corp.example", COLLEAGUE], "limit": 5})]
    assert result["events"][0]["client"]["ipAddress"] == "[ip-1]"
    assert not leaks(str(result))
    assert (wrapped.__doc__, inspect.signature(wrapped)) == (search.__doc__, inspect.signature(search))


def test_a_coroutine_is_wrapped_too(run):
    async def locate(ip):
        return f"{ip} is not 10.9.9.9" if ip == ADDRESS else None

    assert asyncio.run(run.wrap(locate)("[ip-1]")) == "[ip-1] is not [ip-2]"


def test_a_typed_name_can_be_passed_on(run):
    marked = run.mask({"username": "jo [ip-1]"})["username"]
    assert run.resolve({"username": marked}) == {"username": "jo [ip-1]"}


def test_an_object_is_masked_as_json_or_refused(run):
    @dataclass
    class Event:
        city: str
        peers: set

    assert run.mask(Event("Qwertyton", {ip_address(ADDRESS)})) == {"city": "[city-2]", "peers": ["[ip-1]"]}
    with pytest.raises(ToolError, match="no JSON form"):
        run.wrap(lambda: object())()
    with pytest.raises(DoublureError, match="no JSON form"):
        run.wrap(lambda ip: None)(ip_address(ADDRESS))


def test_an_exception_is_masked_and_leads_back_to_nothing(run):
    def fail(ip):
        raise LookupError(f"no route to {ip}")

    with pytest.raises(ToolError, match=r"LookupError: no route to \[ip-1\]") as caught:
        run.wrap(fail)("[ip-1]")
    assert caught.value.__context__ is None
    assert not leaks("".join(traceback.format_exception(caught.value)))


@pytest.mark.parametrize(
    ("seen", "unseen"),
    [
        ({"q": f"src:{ADDRESS}"}, {"q": "src:196.28.244.62"}),
        ({"q": [f"[ip-9] or {OUTSIDER}"]}, {"q": ["[ip-9] or someone@postkasse.no"]}),
        ({"city": CITY}, {"city": "qwertyton"}),
        ({"ip": f"[ip-1],{ADDRESS}"}, {"ip": "[ip-1],3291280445"}),
        ({"q": "in Burkina Faso"}, {"q": "in Senegal"}),
        ({ADDRESS: 1}, {"196。28。244。62": 1}),
    ],
)
def test_a_real_value_is_refused_in_the_same_way_whether_or_not_it_is_known(run, seen, unseen):
    def refusal(arguments):
        with pytest.raises(RealValueError) as caught:
            run.wrap(lambda **_: pytest.fail("the tool ran"))(**arguments)
        return str(caught.value)

    assert refusal(seen) == refusal(unseen)


def test_whether_a_word_is_refused_does_not_depend_on_what_the_run_has_seen(run):
    assert run.resolve([CITY.lower(), "qwertyton"]) == [CITY.lower(), "qwertyton"]


def test_an_unknown_label_and_a_secrets_reference_are_errors(run):
    with pytest.raises(UnknownLabelError, match=r"\[ip-2\]"):
        run.resolve({"ip": "[ip-2]"})
    with pytest.raises(UnknownLabelError, match="never restored"):
        run.resolve(run.mask({"password": "Wint3r!sComing"}))


@pytest.mark.parametrize(
    ("post", "kinds"),
    [
        ("see 10.9.9.9", ["ip"]),
        ({"blocks": [{"text": "mail eve＠post.no"}]}, ["email"]),
        (f"[ip-1] is in {CITY.lower()}", ["city"]),
        ({"city": "[city-1] or Qwertyton"}, ["city"]),
        ("write to admin@corp.example", ["email"]),
    ],
)
def test_a_post_with_a_real_value_is_refused(run, post, kinds):
    with pytest.raises(UnlabelledError) as caught:
        run.check_post(post)
    assert caught.value.kinds == kinds
    assert not leaks(str(caught.value))


def test_what_was_masked_passes_both_checks(run):
    masked = run.mask([OKTA, {"username": "x [ip-1]", "note": "admin@corp.example"}])
    with open_run(detector=None) as another:
        for check in (run.check_post, run.check_output, another.check_post, another.check_output):
            check(masked)
            with pytest.raises(UnlabelledError):
                check(OKTA)


def test_the_check_of_a_live_tool_fails_on_what_a_policy_opened(tmp_path):
    (tmp_path / "policy.yaml").write_text("rules: [{network: 10.0.0.0/8, action: open}]")
    with open_run(tmp_path / "policy.yaml", detector=None) as run:
        output = run.wrap(lambda: "10.9.9.9 and 8.8.8.8")()
        assert output == "10.9.9.9 and [ip-1]"
        with pytest.raises(UnlabelledError, match="class ip"):
            run.check_output(output)


def test_a_run_leaves_nothing_and_never_writes_its_key(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with open_run(detector=None) as run:
        run.mask(OKTA)
        files = [file for file in tmp_path.rglob("*") if file.is_file()]
        assert files and not [file for file in files if file.suffix == ".key" or ADDRESS.encode() in file.read_bytes()]
    assert not list(tmp_path.iterdir())


def test_a_projects_inventory_is_a_second_layer_and_learns_nothing_from_a_run(tmp_path):
    with open_project(tmp_path, Policy()) as project:
        project.engine.learn([Candidate("city", "Qwertyton")])
        with open_run(detector=None, state_dir=tmp_path) as run:
            assert run.mask(f"qwertyton {ADDRESS}") == "[city-1] [ip-1]"
        assert ADDRESS not in str(list(project.engine.inventory()))


def test_those_who_name_one_run_share_its_labels(tmp_path):
    shared = {"detector": None, "state_dir": tmp_path, "name": "alert-1"}
    with open_run(**shared) as siem, open_run(**shared) as identity:
        assert identity.mask("10.0.0.1") == "[ip-1]"
        assert siem.mask("10.0.0.2 10.0.0.1") == "[ip-2] [ip-1]"
        assert identity.resolve("[ip-2]") == "10.0.0.2"


def test_a_run_in_a_project_logs_the_labels_that_it_resolves_and_restores(tmp_path):
    with open_run(detector=None, state_dir=tmp_path) as run:
        run.mask(f"{ADDRESS} 10.0.0.2")
        assert (run.resolve({"q": "[ip-1]"}), run.resolve("no label")) == ({"q": ADDRESS}, "no label")
        run.restore("[ip-2] [ip-3]")
    with open_project(tmp_path, Policy()) as project:
        assert [entry.details["surrogates"] for entry in project.log.entries()] == ["[ip-1]", "[ip-2]"]
        assert project.log.verify().unanchored == 0


@pytest.mark.parametrize(
    "arguments",
    [
        {"source_ip": "84.14"},
        {"source_ip": 84.14},
        {"clientIpPrefix": "84"},
        {"term": "84.14.22"},
        {"query": "source.ip:84.14* AND failed"},
        {"query": "where IPAddress startswith '84'"},
        {"query": "anything from 84.14.*"},
        {"query": "2a01:cb08:"},
        {"account": "eve@post"},
        {"account": "eve@"},
        {"query": "mail to *@post.no"},
        {"email_contains": "eve"},
        {"source_city": "Ly"},
    ],
    ids=str,
)
def test_a_part_of_a_real_value_is_refused_like_a_whole_one(run, arguments):
    with pytest.raises(RealValueError):
        run.resolve(arguments)


def test_what_only_resembles_a_part_of_one_reaches_the_tool(run):
    arguments = {
        "query": "@timestamp > 2026-03-02T08:11:09 and score > 84.14 and user: *@corp.example or jo@corp.example",
        "app_version": "10.2.4",
        "weight": 84.14,
        "max_ips": 10,
        "ip_version": "4",
    }
    assert run.resolve(arguments | {"source_ip": "[ip-1]"}) == arguments | {"source_ip": ADDRESS}


@pytest.mark.parametrize(
    "disguised",
    ["bounce+eve=post.no@corp.example", "eve [at] post [dot] no", "eve(at)post.no", "eve at post dot no"],
)
def test_an_address_in_disguise_is_labelled_and_stops_a_post(run, disguised, tmp_path):
    masked = run.mask(f"Mail from {disguised} today")
    assert "eve" not in masked and "post" not in masked and masked.startswith("Mail from ")
    run.check_post(masked)
    (tmp_path / "own.yaml").write_text("rules: [{zone: corp.example, action: open}]")
    with open_run(tmp_path / "own.yaml", detector=None) as other, pytest.raises(UnlabelledError):
        other.check_post(f"Mail from {disguised} today")


def test_an_option_before_a_colleagues_address_is_no_disguise(run):
    command = "notify --user=jo.li@corp.example reply-to=jo.smith@corp.example"
    assert run.mask(command) == command
    run.check_post(command)


@pytest.mark.parametrize("said", ["DOB: 03/11/1978", "date of birth is 3 November 1978", '"birthDate": "1978-11-03"'])
def test_a_birth_date_is_labelled_and_other_dates_stay(run, said):
    masked = run.mask(f"On 2026-03-02 the caller gave {said}")
    assert "[birth-date-1]" in masked and "1978" not in masked and "2026-03-02" in masked
