"""What is known to be public stays, but a rule, an answer and the workspace outrank every list."""

import pytest

from doublure.text.spans import Candidate
from tests.support.engines import scratch_project

PUBLIC = """
https://docs.oracle.com/en/ learn.microsoft.com pypi.org rbac.authorization.k8s.io sqladmin.googleapis.com
https://requests.readthedocs.io https://github.com/falcosecurity/falco https://kubernetes-sigs.github.io/a 8.8.8.8
""".split()


def mask(text, policy="", learnt=()):
    with scratch_project(policy) as project:
        project.engine.learn(map(Candidate._make, learnt))
        masked = project.engine.masker().mask(text)
        assert project.engine.masker().restore(masked) == text
        return masked


def test_what_is_known_to_be_public_stays():
    assert mask(" ".join(PUBLIC)) == " ".join(PUBLIC)


@pytest.mark.parametrize(
    "host",
    ["jira.corp.microsoft.com", "vpn.intel.com", "build07.eng.redhat.com", "prod-db-01.k8s.io", "ldap.debian.org"],
)
def test_another_host_under_a_famous_domain_is_masked_and_the_famous_ones_stay(host):
    masked = mask(f"{host} {' '.join(PUBLIC)}")
    assert host.split(".", 1)[1] not in masked.split()[0]
    assert masked.split()[1:] == PUBLIC


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("{zone: microsoft.com}", "learn.microsoft.com"),
        ("{zone: amazonaws.com}", "sts.amazonaws.com"),
        ("{value: pypi.org}", "pypi.org"),
        ("{network: 8.8.8.0/24}", "8.8.8.8"),
        ("{value: jenkins, class: user}", "jenkins"),
    ],
)
def test_a_rule_outranks_every_list(rule, text):
    assert mask(text) == text != mask(text, f"rules: [{rule}]")


def test_a_rule_for_a_whole_class_is_about_its_private_values():
    text = "pypi.org 127.0.0.1"
    assert mask(text, "rules: [{class: host}, {class: ip}]") == text


@pytest.mark.parametrize(
    ("own", "text"),
    [
        ("oracle.com", "docs.oracle.com"),
        ("oracle.com", "info@oracle.com"),
        ("falcosecurity", "github.com/falcosecurity/x"),
    ],
)
def test_what_the_workspace_shows_to_be_its_own_is_private(own, text):
    assert mask(text) == text
    assert own not in mask(text, learnt=[("public", own), ("own", own), ("public", own)])


def test_a_package_that_the_workspace_shows_to_be_public_stays():
    text = 'import x from "@zorblat/core"'
    assert mask(text, learnt=[("public", "zorblat")]) == text != mask(text)


def test_no_workspace_can_open_a_domain_or_a_field():
    masked = mask("https://zorblat.io\ncompany: Zorblat", learnt=[("public", "zorblat"), ("public", "zorblat.io")])
    assert "zorblat" not in masked.lower()
