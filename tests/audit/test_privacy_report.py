import json
from html.parser import HTMLParser

import pytest

from doublure.policy import Policy
from doublure.project.accesslog.policies import record_policy
from doublure.project.counters import Counters
from doublure.project.project import open_project
from doublure.project.review.answering import give, rule_for
from doublure_audit.report.checks import AuditSummary
from doublure_audit.report.facts import gather
from doublure_audit.report.formats import render
from tests.support.commands import doublure
from tests.support.planted import leaks
from tests.support.proxy import Chat, running_proxy
from tests.support.standin import running_standin

ESTATE = """\
pg-main-prod-01.par.norvik.internal 10.42.7.15 PG-MAIN-PROD-01.PAR.NORVIK.INTERNAL
pg-main-prod-02.par.norvik.internal 10.42.7.16
pg-main-staging-01.par.norvik.internal 10.42.9.3 in 10.42.0.0/16
status.norvik.fr 81.2.69.160
Accepted publickey for tokonkwo from 10.42.7.17
Accepted publickey for svc-ledger from 10.42.7.17
mara.lindqvist@norvik.fr DB_PASSWORD=Tr0ub4dor-horse-91
"""
POLICY = """\
rules: [{action: open, zone: docs.norvik.fr}]
modelApi: {images: pass}
egress: {destinations: [{host: git.norvik.fr, class: internal}]}
"""
IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}
HOSTILE = '<script>alert(1)</script><img src="x"> | `a` [b](http://x.example) **c**\n# d\u202e'


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "policy.yaml").write_text(POLICY)
    with running_standin() as provider, running_proxy(folder / "state", provider.url, folder / "policy.yaml") as proxy:
        Chat(proxy.url).say(ESTATE)
        Chat(proxy.url).say("Is 10.42.7.15 up? Ask mcp__grafana__query.")
        Chat(proxy.url).say([{"type": "text", "text": "What is this?"}, IMAGE])
        give(proxy.project, rule_for("open", "value", "status.norvik.fr"), HOSTILE)
        Counters(proxy.project.store).add({f"withheld:{HOSTILE}": 1})
        for count in (2, 3):
            sent = {"destination": "5f0c1a2b3c4d", "class": "internal", "decision": "allowed", "bytes": 100}
            proxy.project.log.record("egress", "agent", count=count, **sent)
    return folder / "state"


@pytest.fixture(scope="module")
def report(state):
    return json.loads(doublure(state, "report", "--format", "json").stdout)


def statuses(report):
    return {risk["id"]: risk["status"] for risk in report["risks"]}


def test_it_says_what_was_masked_opened_unread_and_sent_where(report):
    masked = {row["class"]: (row["values"], row["times"]) for row in report["masked"]}
    assert (masked["host"], masked["email"], masked["secret"]) == ((4, 5), (1, 1), (None, 1))
    assert [(one["source"], one["target"], one["by"]) for one in report["opened"]] == [
        ("rules[0]", "zone", "the policy's author"),
        ("answer 1", "value", HOSTILE),
    ]
    assert report["unread"] == {"image": 1}
    assert [(one["class"], one["requests"]) for one in report["destinations"]] == [("provider", 3), ("internal", 5)]
    assert (report["isolated"], report["log"]["intact"], report["recall"]) == (None, True, None)


def test_it_gives_the_projects_own_figures_for_what_can_be_deduced(report):
    found = report["deductions"]
    assert found["environments"]["counts"] == {"prod": 2, "staging": 1, "none shown": 1}
    assert list(found["networks"]["counts"].values()) == [3, 1, 1]
    assert list(found["accounts"]["counts"].values()) == [2, 0, 1]
    assert list(found["boundary"]["counts"].values()) == [3, 1, 5, 1]
    assert found["links"] == {"visible": True, "conversations": 3, "compared": 3, "linked": 2, "sharedSurrogates": 1}
    assert sum(report["requestsByHour"]) == report["requests"] == 3


def test_each_risk_has_the_status_that_the_project_earns(report, state, tmp_path):
    assert all(risk["evidence"] and risk["remedy"] for risk in report["risks"]) and report["beforeUse"]
    strict = Policy(style="labels", scope="conversation")
    with open_project(tmp_path, strict) as project:
        project.log.record("audit", "officer", verdict="pass", findings=0, whole=1)
        careful = json.loads(render(gather(project, isolated=True), "json"))
    changed = {risk: status for risk, status in statuses(careful).items() if statuses(report)[risk] != status}
    reduced = dict.fromkeys(("structure", "missed", "exposed", "telemetry", "linking", "bypass"), "reduced")
    assert changed.pop("tools") == "not checked"
    assert changed == reduced | dict.fromkeys(("opened", "unread", "destinations"), "not present")
    assert careful["conclusion"] == {"text": "No leak was found in what was sent.", "points": []}
    assert not careful["deductions"]["networks"]["visible"]


def test_a_broken_log_is_reported_and_does_not_stop_the_report(tmp_path):
    with open_project(tmp_path, Policy()) as project:
        project.log.record("reveal", "olaf")
        project.store.delete("log", "", "1")
        text = render(gather(project, None), "markdown")
    assert "NOT VERIFIED: entry 1 was removed" in text
    assert "**A safeguard has failed" in text.partition("##")[0]


def test_what_an_earlier_policy_opened_is_still_told(tmp_path):
    with open_project(tmp_path, Policy()) as project:
        for policy in (Policy(classes={"ip": {"action": "open"}}), Policy()):
            record_policy(project.store, project.log, policy, {})
        facts = gather(project, True)
    assert [(one.kind, one.taken_back_by) for one in facts.opened] == [("ip", "a later policy")]
    assert "sent in clear: ip" in render(facts, "markdown").partition("##")[0]


def test_it_opens_with_the_project_and_the_worst_that_is_known(tmp_path):
    with open_project(tmp_path, Policy(classes={"ip": {"action": "open"}, "person": {"action": "open"}})) as project:
        Counters(project.store).add({"requests": 2, "provider:api.anthropic.com": 2})
        found = AuditSummary("block", {"MEDICAL_RECORD_NUMBER": 1, "DATE_TIME": 2}, whole=True)
        project.log.record("audit", "officer", requests=1, **found.details())
        project.log.record("audit", "officer", requests=1, **AuditSummary("pass", {}, whole=True).details())
        project.log.record("overrule", "ines", reference="withheld_secret_1", result="passes")
        facts = gather(project, True, "ledger")
    opening, _, rest = render(facts, "markdown").partition("##")
    order = ["ledger", "api.anthropic.com", "Real values have reached", "date of birth (2), medical record number (1)"]
    order += ["sent in clear: ip, person", "let pass: 1", "Requests sent since the audit"]
    assert sorted(order, key=opening.index) == order
    assert "Opened values (ip) go to" in rest and "Opened values (person) go to" in rest
    assert statuses(json.loads(render(facts, "json")))["exposed"] == "open"


def test_what_was_not_checked_is_never_shown_as_safe(report):
    assert {statuses(report)[risk] for risk in ("exposed", "missed", "telemetry")} == {"not checked"}
    assert (statuses(report)["tools"], report["deductions"]["tools"]) == ("open", 1)


@pytest.mark.parametrize("form", ["markdown", "json", "html"])
def test_no_form_holds_a_real_value(state, form):
    text = doublure(state, "report", "--format", form).stdout
    assert leaks(text, ("norvik", "pg-main", "lindqvist", "okonkwo", "ledger", "10.42.7", "81.2.69", "Tr0ub4dor")) == []
    assert "Pseudonymised is not anonymous" in text


def test_the_page_stands_alone_and_users_text_stays_text(state, tmp_path):
    class Page(HTMLParser):
        tags, attributes, text = set(), set(), ""

        def handle_starttag(self, tag, attributes):
            self.tags.add(tag)
            self.attributes.update(dict(attributes))

        def handle_data(self, data):
            self.text += data

    doublure(state, "report", "--output", tmp_path / "report.html")
    page = Page()
    page.feed((tmp_path / "report.html").read_text())
    assert "svg" in page.tags and not page.tags & {"script", "img", "link", "a", "iframe"}
    assert not page.attributes & {"src", "href"}
    assert HOSTILE.split("\n")[0] in page.text and "\u202e" not in page.text


def test_users_text_stays_text_in_markdown(state):
    rows = [line for line in doublure(state, "report").stdout.splitlines() if "alert(1)" in line]
    escaped = r'&lt;img src="x"&gt; \| \`a\` \[b\](http:\//x.example) \*\*c\*\* # d'
    assert len(rows) == 3 and all(row.startswith("| ") and escaped in row for row in rows)
