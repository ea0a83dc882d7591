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


def test_its_seed_gives_the_same_surrogates_for_new_values(project):
    assert project.engine.masker().mask(SAMPLE["notYetIssued"]["text"]) == SAMPLE["notYetIssued"]["masked"]
