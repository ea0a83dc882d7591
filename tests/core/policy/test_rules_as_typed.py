"""A rule or a list masks what its author meant, however they wrote it and however a text spells it."""

import pytest

from doublure.base.errors import InputError, PolicyError
from doublure.policy import parse_policy
from doublure.policy.decisions import Decider
from doublure.project.review.answering import rule_for
from doublure.text.spans import Candidate
from tests.support.engines import left_in, scratch_project
from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

SPELLINGS = r"""
/srv/«blue»_«harbor»/data
class «Blue»«Harbor»Client:
get«Blue»«Harbor»()
cd «blueharbor»
?q=«Blue»+«Harbor»
«Blue»  «Harbor»
# agreed with «Blue»⏎# «Harbor» today
cc «blue».«harbor»
two «blue» «harbor»s
a blue sky over the harbor
"""
NAMED = {
    "a rule": "rules: [{value: Blue Harbor, class: organisation}]",
    "a rule against its class": "otherClasses: open\nrules: [{value: Blue Harbor, class: organisation}]",
    "a class of the team's": "custom: [{name: codename, values: [Blue Harbor]}]",
    "learn": "",
}


@pytest.mark.parametrize("case", cases(SPELLINGS))
@pytest.mark.parametrize("by", NAMED)
def test_a_name_of_ordinary_words_is_masked_in_any_grouping(by, case):
    with scratch_project(NAMED[by]) as project:
        project.engine.learn([Candidate("organisation", "Blue Harbor")] if by == "learn" else [])
        assert_masks_just_the_marked(project.engine.masker(), case.replace("»«", ""))


@pytest.mark.parametrize(
    ("rule", "text", "private"),
    [
        ("value: 10.42.0.0/16", "ping 10.42.1.1", "10.42"),
        ("value: '*.python.org'", "docs.python.org", "python"),
        ("value: 'https://docs.python.org/'", "see docs.python.org", "python"),
        ("zone: 'https://python.org/'", "docs.python.org", "python"),
        ("zone: 'python.org:443'", "docs.python.org", "python"),
        ("zone: bücher.de", "www.xn--bcher-kva.de", "bcher"),
        ("value: github.com/kubernetes/kops", "git@github.com:kubernetes/kops.git", "kops"),
        ("value: 'https://docs.google.com?id=falcon77x'", "https://docs.google.com?id=falcon77x", "falcon77x"),
        ("value: Kingfisher", "two Kingfishers", "Kingfishers"),
    ],
)
def test_a_rule_that_masks_is_taken_as_it_is_meant(rule, text, private):
    with scratch_project(f"otherClasses: open\nrules: [{{{rule}}}]") as project:
        assert not left_in(project.engine.masker().mask(text), private)


def test_a_urls_scheme_is_no_part_of_its_name():
    with scratch_project("rules: [{value: 'https://docs.python.org/3/'}]") as project:
        assert project.engine.masker().mask("https://docs.python.org/3/").startswith("https://")


def test_a_rule_that_opens_is_not_widened():
    with scratch_project(
        "rules: [{value: 10.42.0.0/16, action: open}, {value: '*.norvik.fr', action: open}]"
    ) as project:
        assert not left_in(project.engine.masker().mask("10.42.1.1 vpn.norvik.fr"), "10.42", "norvik")


def test_an_opened_address_passes_though_its_mailbox_reads_as_a_domain():
    with scratch_project("rules: [{zone: norvik.fr, class: email, action: open}]") as project:
        assert project.engine.masker().mask("mail jean.dupont@norvik.fr") == "mail jean.dupont@norvik.fr"


def test_a_patterns_anchors_are_those_of_a_line():
    with scratch_project(r"custom: [{name: ticket, pattern: '^TK\d{9}$'}]") as project:
        assert not left_in(project.engine.masker().mask("TK123456789\nTK223456789\n"), "TK123456789", "TK223456789")


def test_a_pattern_in_slashes_is_refused():
    with pytest.raises(PolicyError, match="leave out the slashes"):
        parse_policy(r"custom: [{name: customer, pattern: '/CUST-\d+/i'}]")


def test_a_rule_that_an_earlier_one_undoes_is_named():
    rules = "rules: [{value: vpn.norvik.fr}, {zone: norvik.fr, action: open}, {value: pay.norvik.fr}]"
    assert list(Decider(parse_policy(rules)).overruled()) == [("rules[2] of the policy", "rules[1] of the policy")]


def test_an_answer_takes_a_pasted_url_for_its_host_and_no_network_for_a_value():
    assert rule_for("open", "value", "https://status.norvik.fr/").value == "status.norvik.fr"
    with pytest.raises(InputError, match="give --network"):
        rule_for("open", "value", "10.42.7.0/24")


def test_explain_says_that_a_name_of_kept_words_passes():
    with scratch_project() as project:
        project.engine.learn([Candidate("host", "db01")])
        assert project.engine.masker().mask("ssh db01") == "ssh db01"
        assert [one.action for one in project.engine.explain("db01")] == ["open"]


def test_a_rule_for_one_port_of_localhost_leaves_the_others():
    with scratch_project("rules: [{value: 'http://localhost:8123'}]") as project:
        masked = project.engine.masker().mask("curl localhost:3000 http://localhost:8123")
    assert masked.startswith("curl localhost:3000 ")
    assert "localhost:8123" not in masked
