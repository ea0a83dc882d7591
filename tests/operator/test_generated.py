import json
import re
from pathlib import Path

import pytest
import yaml

from doublure.policy import Policy
from doublure_operator.generate import generated_files
from doublure_operator.generate.rules import RULES
from doublure_operator.resources.session import SessionSpec
from doublure_operator.resources.task import TaskSpec
from doublure_operator.resources.values import Values

ROOT = Path(__file__).parents[2]


def test_the_crds_values_and_reference_pages_are_current():
    stale = [str(path) for path, text in generated_files().items() if (ROOT / path).read_text() != text]
    assert stale == [], "run `python -m doublure_operator.generate`"


def test_the_operator_reads_the_charts_defaults_as_its_own():
    assert Values.model_validate(yaml.safe_load((ROOT / "charts/doublure/values.yaml").read_text())) == Values()


@pytest.mark.parametrize("section", ["Upstream", "Vault", "CorporateProxy"])
def test_helm_refuses_a_files_name_in_place_of_a_certificate(section):
    schema = json.loads((ROOT / "charts/doublure/values.schema.json").read_text())
    pattern = schema["$defs"][section]["properties"]["caCert"].get("pattern", "")
    given = ["", "# Ours\n-----BEGIN CERTIFICATE-----\nMII\n-----END CERTIFICATE-----\n", "vault-ca.pem"]
    assert [bool(re.search(pattern, value)) for value in given] == [True, True, False]


def test_every_cel_rule_belongs_to_a_model_that_exists():
    schemas = [model.model_json_schema() for model in (Policy, SessionSpec, TaskSpec)]
    models = {name for schema in schemas for name in (schema["title"], *schema["$defs"])}
    assert RULES.keys() <= models
