"""The GitHub workflows cannot run here, so they are checked as text. actionlint comes with the cluster's tools."""

from tests.support.cluster import ROOT, run


def test_actionlint_finds_nothing():
    workflows = sorted((ROOT / ".github" / "workflows").iterdir())
    assert len(workflows) == 2
    assert run("actionlint", *workflows, check=False).stdout == ""
