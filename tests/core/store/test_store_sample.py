"""A store that an earlier release wrote must open for good, and give the same surrogates."""

import json
import zlib
from base64 import b64decode
from collections import Counter
from pathlib import Path

import pytest

from doublure.policy import Policy, parse_policy
from doublure.project.project import open_project

SAMPLE = json.loads((Path(__file__).parent / "samples/store-1.json").read_text())


@pytest.fixture
def project(tmp_path):
    for name, lines in SAMPLE["files"].items():
        (tmp_path / name).touch(0o600)
        (tmp_path / name).write_bytes(zlib.decompress(b64decode("".join(lines))))
    with open_project(tmp_path, Policy()) as opened:
        yield opened


def test_it_opens_whole(project):
    assert Counter(value.kind for value in project.engine.inventory()) == SAMPLE["tally"]
    assert project.engine.masker().mask(SAMPLE["secret"]["value"]) == SAMPLE["secret"]["reference"]


@pytest.mark.parametrize("case", SAMPLE["issued"], ids=lambda case: case["text"][:20])
def test_what_it_issued_restores_and_is_issued_again(project, case):
    project.engine.set_policy(parse_policy(case["policy"]))
    masker = project.engine.masker(case["conversation"])
    assert masker.restore(case["masked"]) == case["text"]
    assert masker.mask(case["text"]) == case["masked"]


def test_its_networks_give_the_same_surrogates_for_new_addresses(project):
    real, masked = (SAMPLE["notYetIssued"][form].split() for form in ("text", "masked"))
    assert [project.engine.masker().mask(real[at]) for at in (0, 2)] == [masked[0], masked[2]]


def test_an_address_that_it_never_sent_is_unsure_in_its_networks(project):
    masker = project.engine.masker()
    assert masker.restore("10.153.56.10, 10.153.56.84") == "10.42.7.15, [unsure address: 10.42.7.99]"
    assert masker.restore("244.229.9.0/24").startswith("[unsure address: 52.47.")


def test_a_network_that_is_new_to_it_keeps_offsets(project):
    masker = project.engine.masker()
    prefix = masker.mask("10.77.0.0/16").removesuffix(".0.0/16")
    assert masker.restore(f"{prefix}.9.0/24") == "10.77.9.0/24"
