import json

from doublure.policy.egress import Limit
from doublure_operator.policy.policies import choose

ANYWHERE = (Limit(host="*"),)
GIT = {"host": "git.norvik.fr", "class": "internal", "credential": {"secret": {"name": "git-token"}}}
WIKI = {"host": "wiki.quenmoor.example", "class": "masked"}


def resource(spec, generation=1):
    return {"metadata": {"name": "team", "generation": generation, "resourceVersion": "9"}, "spec": spec}


def last_good():
    return choose("team", resource({"egress": {"destinations": [GIT, WIKI], "presets": ["npm"]}}), None, ANYWHERE)[0]


def test_a_good_policy_carries_its_generation_and_names_its_secrets():
    assert json.loads(last_good().text)["metadata"].items() >= {"name": "team", "generation": 1}.items()
    assert last_good().secrets == ["git-token"]


def test_a_bad_or_missing_policy_leaves_the_last_good_one_and_names_no_value():
    cases = {
        "PolicyNotFound": None,
        "PolicyInvalid": resource({"rules": [{"network": "norvik"}]}, 2),
        "PolicyBeyondLimits": resource({"egress": {"destinations": [{"host": "norvik.fr", "class": "tunnel"}]}}, 2),
    }
    for reason, bad in cases.items():
        policy, fault = choose("team", bad, last_good().text, ANYWHERE)
        assert (policy, fault.reason) == (last_good(), reason)
        assert "norvik" not in fault.message
        assert choose("team", bad, None, ANYWHERE)[0] is None


def test_narrower_limits_win_over_the_last_good_policy_too():
    unchanged = resource(json.loads(last_good().text)["spec"])
    policy, fault = choose("team", unchanged, last_good().text, (Limit(host="*.norvik.fr"),))
    assert fault.reason == "PolicyBeyondLimits"
    assert [destination.host for destination in policy.rules.egress.destinations] == [GIT["host"]]
    assert policy.rules.egress.presets == ()
