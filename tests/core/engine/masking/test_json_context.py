"""Parsed JSON loses no more than the same JSON as a text."""

import json

import pytest

from doublure.values.references import holds_reference
from tests.support.engines import left_in

VALUES = [
    {"Parameters": [{"ParameterKey": "DBPassword", "ParameterValue": "tulip"}]},
    {"values": [["id", "login", "password"], [1, "brondal", "tulip"]]},
    {"password": {"prod": "tulip"}},
    {"filter": {"surname": {"$eq": "Black"}}},
    {"args": ["mysql", "-h", "quenbyx", "-ptulip"]},
    {"args": ["deploy", "--password", 'tu"lip\\tulip']},
    {"kind": "Node", "metadata": {"name": "quenbyx"}},
    {"users": {"brondal": {"shell": "zsh"}, "fennaro": {"shell": "zsh"}}},
    {"name": "Will Black", "email": "info@example.com"},
]


@pytest.mark.parametrize("value", VALUES, ids=json.dumps)
def test_a_string_is_explained_by_those_around_it(masker, value):
    assert not left_in(json.dumps(masker.mask_json(value)), "tulip", "ptulip", "brondal", "fennaro", "quenbyx", "Black")


def test_a_number_keeps_its_type_both_ways(masker):
    real = {"latitude": 45.764043, "longitude": -4.835659, "account_id": 481923740192}
    masked = masker.mask_json(real)
    assert all(masked[key] != real[key] for key in real)
    assert masker.restore_json(json.loads(json.dumps(masked), parse_float=float)) == real


def test_no_coordinate_turns_into_a_string(masker):
    masked = masker.mask_json([{"latitude": round(45.764043 + step / 1000, 6)} for step in range(60)])
    assert {type(point["latitude"]) for point in masked} == {float}


def test_a_short_number_is_not_masked_for_being_equal_to_a_private_one(masker):
    masked = masker.mask_json({"cvv": 123, "line": 123})
    assert masked["cvv"] != masked["line"] == 123


def test_an_ordinary_word_is_withheld_only_where_it_is_a_password(masker):
    masked = masker.mask_json({"args": ["--password", "postgres"], "image": "postgres", "postgres": {"port": 5432}})
    assert holds_reference(masked.pop("args")[1])
    assert masked == {"image": "postgres", "postgres": {"port": 5432}}
