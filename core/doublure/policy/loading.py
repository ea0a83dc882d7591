"""Reads a policy."""

from pathlib import Path

from doublure.base.textfiles import read_text
from doublure.policy.model import Policy

SHIPPED = Path(__file__).parent.parent / "policies"


def load_policy(path: Path | str | None) -> Policy:
    """Read a file, or a shipped policy by its bare name (`triage`). `None` gives the default."""
    if path is None:
        return Policy.default()
    shipped = SHIPPED / f"{path}.yaml"
    source = shipped if not Path(path).is_file() and str(path).isalpha() and shipped.is_file() else Path(path)
    return parse_policy(read_text(source).text, str(path))


def parse_policy(text: str, source: str = "policy") -> Policy:
    """Read a bare policy, or a whole DoublurePolicy resource, in YAML or JSON."""
    # A command that runs with the default policy need not wait for PyYAML to be imported.
    from doublure.policy.yaml_files import parse_yaml

    return parse_yaml(Policy, text, source, resource="DoublurePolicy")
