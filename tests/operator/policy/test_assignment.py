import json

import pytest

from doublure_operator.policy.assignment import assign
from doublure_operator.policy.authorship import author
from tests.support.manifests import a_session

NEW, DEFAULT = object(), None


def policy(sessions):
    return {"metadata": {"annotations": {} if sessions is None else {"doublure.dev/sessions": sessions}}}


@pytest.mark.parametrize(
    ("policies", "held", "wanted", "given", "reason"),
    [
        ({}, NEW, None, (DEFAULT,), None),
        ({}, NEW, "team", (), "PolicyNotFound"),
        ({}, "team", "team", ("team",), None),
        ({"team": None}, NEW, "team", ("team",), None),
        ({"team": None}, NEW, None, (), "PolicyNotAllowed"),
        ({"team": None}, DEFAULT, None, (DEFAULT,), None),
        ({"team": None}, DEFAULT, "team", ("team",), None),
        ({"team": None}, "team", None, ("team",), "PolicyNotAllowed"),
        ({"team": None}, "team", "absent", ("team",), "PolicyNotFound"),
        ({"lax": None}, "team", "lax", ("team",), "PolicyNotAllowed"),
        ({"team": "other"}, NEW, "team", (), "PolicyNotAllowed"),
        ({"team": ""}, NEW, "team", (), "PolicyNotAllowed"),
        ({"team": None, "lax": None}, NEW, "lax", (), "PolicyNotAllowed"),
        ({"team": None, "lax": None}, "lax", "lax", ("lax",), None),
        ({"team": None, "lax": None}, "team", "lax", ("team",), "PolicyNotAllowed"),
        ({"team": "*", "lax": None}, DEFAULT, None, ("team",), None),
        ({"team": "a, led*", "lax": None}, NEW, None, ("team",), None),
        ({"team": "ledger", "lax": None}, "lax", "lax", ("team",), "PolicyNotAllowed"),
        ({"team": "*", "lax": "ledger"}, "team", "lax", ("lax",), None),
        ({"team": "*", "lax": "ledger"}, "team", None, ("team",), None),
        ({"team": "*", "lax": "ledgers"}, NEW, "lax", (), "PolicyNotAllowed"),
    ],
)
def test_a_session_gets_only_a_policy_that_the_officer_has_given_it(policies, held, wanted, given, reason):
    last_good = None if held is NEW else json.dumps({"metadata": {"name": held} if held else {}})
    found = {name: policy(sessions) for name, sessions in policies.items()}
    candidates, fault = assign(a_session(policy=wanted), found, last_good)
    assert (candidates[:1], fault and fault.reason) == (given, reason)


def resource(kind, spec, **annotations):
    named = {f"doublure.dev/{key.replace('_', '-')}": value for key, value in annotations.items()}
    return {"kind": kind, "metadata": {"annotations": named}, "spec": spec}


@pytest.mark.parametrize(
    ("kind", "spec", "annotations", "expected"),
    [
        ("DoublureSession", {"policy": "b"}, {}, "ines"),
        ("DoublureSession", {"policy": "a", "suspend": True}, {"changed_by": "forged"}, "odile"),
        ("DoublurePolicy", {"policy": "a", "style": "labels"}, {"changed_by": "odile"}, "ines"),
        ("DoublurePolicy", {"policy": "a"}, {"sessions": "*"}, "ines"),
        ("DoublurePolicy", {"policy": "a"}, {}, "odile"),
    ],
)
def test_the_author_is_whoever_last_changed_the_decision(kind, spec, annotations, expected):
    new = resource(kind, spec, **annotations)
    assert author(resource(kind, {"policy": "a"}, changed_by="odile"), new, "ines") == expected
    assert author(None, new, "ines") == "ines"
