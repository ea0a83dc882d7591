"""`doublure eval` on the held-out corpus, with the real name model and no inventory."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from doublure.values.classes import Kind
from doublure_cli.main import build

HERE = Path(__file__).parent
LEAST_VALUES = 200
TARGETS = dict.fromkeys(("ip", "host/domain", "email", "card", "iban", "secret/token"), 1.0)
TARGETS |= dict.fromkeys(("host/bare", "user", "secret/password"), 0.95)
TARGETS |= dict.fromkeys(("phone", "person/prose"), 0.9)
TARGETS |= dict.fromkeys(("place/prose", "city/prose", "country/prose"), 0.8)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    """The corpus counts a host such as `cache36` as private, and `keep.role` would let it pass."""
    policy = tmp_path_factory.mktemp("corpus") / "policy.yaml"
    policy.write_text("keep: {role: false}")
    arguments = ["eval", str(HERE / "held-out.jsonl"), "--json", "--policy", str(policy)]
    return CliRunner().invoke(build(), arguments, catch_exceptions=False)


@pytest.fixture(scope="module")
def report(result):
    return json.loads(result.stdout)


def values_of(name):
    samples = map(json.loads, (HERE / name).read_text(encoding="utf-8").splitlines())
    return {value["value"] for sample in samples for value in sample.get("values", ())}


def test_every_class_meets_the_default_thresholds(result, report):
    assert report["shortfalls"] == []
    assert result.exit_code == 0


@pytest.mark.parametrize(("row", "target"), TARGETS.items())
def test_recall_meets_its_target(report, row, target):
    assert report["classes"][row]["recall"] >= target


def test_look_alikes_stay(report):
    assert report["kept"] >= 0.95 * report["keep"] > 0


def test_each_class_and_target_is_measured_on_enough_values(report):
    assert [row for row in (*Kind, *TARGETS) if report["classes"][row]["values"] < LEAST_VALUES] == []


def test_no_held_out_value_was_used_for_tuning():
    assert values_of("held-out.jsonl").isdisjoint(values_of("tuning.jsonl"))
