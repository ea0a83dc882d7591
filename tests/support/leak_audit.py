"""Runs the leak audit in process, through its command."""

import json

import yaml
from typer.testing import CliRunner

from doublure.base.errors import DoublureError
from doublure_cli.commands.audit import app

SPEC = {"version": "2026-12", "classification": "pseudonymised", "manifest": {"source": "users", "run_id": "r-41"}}
EMAIL = "mara.lindqvist@norvik.fr"
PHONE = "+33 6 44 71 20 93"


class Outcome:
    def __init__(self, result):
        refused = isinstance(result.exception, DoublureError)
        self.exit_code = result.exception.exit_code if refused else result.exit_code
        self.text = str(result.exception) if refused else result.stdout

    @property
    def report(self):
        assert self.exit_code != 2, self.text
        return json.loads(self.text)

    @property
    def verdict(self):
        return self.report["verdict"]

    @property
    def found(self):
        return sorted((finding["row"], finding["column"], finding["type"]) for finding in self.report["findings"])


def invoke(*arguments, stdin=None):
    return Outcome(CliRunner().invoke(app, list(map(str, arguments)), input=stdin))


def audit(folder, content, *options, name="data.csv", **spec):
    """Audit `content`, saved under `name` or else piped in. `spec` adds to a valid spec, or replaces its keys."""
    data = content.encode() if isinstance(content, str) else content
    (folder / "spec.yaml").write_text(yaml.safe_dump(SPEC | spec))
    if name:
        (folder / name).write_bytes(data)
    target = folder / name if name else "-"
    return invoke(target, "--spec", folder / "spec.yaml", "--format", "json", *options, stdin=data)
