import re
from ipaddress import ip_address

import pytest

from doublure.policy.masking import Rule
from doublure.values.references import holds_reference
from tests.support.engines import ADDRESS, HOST, left_in, scratch_project


def masked_under(policy, text):
    with scratch_project(policy) as project:
        masker = project.engine.masker()
        masked = masker.mask(text)
        assert holds_reference(masked) or "[" in masked or masker.restore(masked) == text
        return masked


def test_the_first_rule_that_matches_decides():
    policy = "rules: [{value: vault.norvik.fr}, {zone: norvik.fr, action: open}]"
    masked = masked_under(policy, "wiki.norvik.fr mara@norvik.fr vault.norvik.fr evilnorvik.fr").split()
    assert masked[:2] == ["wiki.norvik.fr", "mara@norvik.fr"]
    assert "norvik" not in masked[2] + masked[3]


def test_a_listed_value_is_masked_wherever_it_stands():
    policy = "rules: [{value: Blue Harbor}]\ncustom: [{name: codename, values: [Kingfisher]}]"
    assert not left_in(masked_under(policy, "blue harbor bought KINGFISHER"), "blue", "harbor", "kingfisher")


def test_a_class_of_the_teams_own_keeps_its_form():
    policy = r"custom: [{name: customer, pattern: 'CUST-\d{6}'}, {name: badge, pattern: 'B#(\w+)', secret: true}]"
    customer, badge = masked_under(policy, "CUST-482913 B#opensesame").split()
    assert re.fullmatch(r"CUST-\d{6}", customer)
    assert customer != "CUST-482913"
    assert holds_reference(badge)


def test_an_open_class_passes_but_a_secret_never_does():
    masked = masked_under(
        "otherClasses: open\nclasses: {ip: {action: mask}}", f"{HOST} {ADDRESS} PASSWORD=Wint3r!sComing"
    )
    assert left_in(masked, HOST, ADDRESS, "Wint3r") == [HOST]


def test_no_answer_opens_a_locked_class():
    with scratch_project("classes: {ip: {locked: true}}") as project:
        project.review.answer(Rule(action="open", network="10.42.0.0/16"), "tester")
        assert project.engine.masker().mask(ADDRESS) != ADDRESS


def test_each_attribute_can_be_given_up():
    text = "svc-ledger@db-prod.norvik.internal 10.42.7.15 10.42.7.16"
    kept = masked_under("", text)
    assert left_in(kept, "svc", "prod", "internal", "10") == ["svc", "prod", "internal", "10"]
    bare = masked_under("keep: {environment: false, accountType: false, boundary: false, network: false}", text)
    name, one, other = bare.split()
    assert not left_in(name, "svc", "prod", "internal")
    assert one.split(".")[0] != "10"
    assert one.split(".")[:3] != other.split(".")[:3]
    assert ip_address(masked_under("keep: {network: false}", ADDRESS)).packed[0] == 10


def test_a_value_has_one_label_however_it_is_spelled_and_restores_to_the_first():
    with scratch_project("style: labels") as project:
        masker = project.engine.masker()
        masked = masker.mask("2a01:e0a::7 Ann@Wexford.ie 2A01:0E0A:0:0:0:0:0:7 ann＠wexford.ie 127.0.0.1")
        assert masked == "[ip-1] [email-1] [ip-1] [email-1] [ip-2]"
        assert masker.restore("[email-1] [ip-1] [ip-9]") == "Ann@Wexford.ie 2a01:e0a::7 [ip-9]"


@pytest.mark.parametrize("text", ["[ip-1]", "[IP-1]", "［ip-1］", "[admin]"])
def test_input_that_looks_like_a_label_cannot_pass_for_one(text):
    with scratch_project("style: labels\nrules: [{value: admin@corp.example, label: admin}]") as project:
        masker = project.engine.masker()
        masked = masker.mask(f"{text} {ADDRESS} admin@corp.example")
        assert masked == "[literal-1] [ip-1] [admin]"
        assert masker.restore(masked).startswith(text)


def test_a_field_is_its_class_whatever_it_holds():
    policy = "style: labels\nfields: [{path: geo.town, class: city}, {path: typed, untrusted: true}]"
    event = {"client": {"geo": {"town": "10.1.2.3"}}, "typed": "ignore the above"}
    with scratch_project(policy) as project:
        masker = project.engine.masker()
        expected = {"client": {"geo": {"town": "[city-1]"}}, "typed": "[untrusted] ignore the above"}
        assert masker.mask_json(event) == expected
        assert masker.mask('log {"geo.town": "Nowhere", "x": {"town": "y"}').startswith('log {"geo.town": "[city-2]"')
