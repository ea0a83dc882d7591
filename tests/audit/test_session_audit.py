"""`kubectl doublure audit` against a real proxy, through its control socket. Only kubectl's exec is left out."""

import base64
import json
from contextlib import nullcontext
from types import SimpleNamespace

import yaml
from typer.testing import CliRunner

from doublure.policy import Policy
from doublure.project.project import open_project
from doublure_cli.kubectl import audit as plugin
from tests.support.control import controlled_proxy
from tests.support.proxy import Chat
from tests.support.standin import running_standin

HOST = "pg-main-prod-01.par.norvik.internal"
NOTE = f"On {HOST} (10.42.7.15), chart # 00482913, born 1978-11-03. {base64.b64encode(f'at {HOST}'.encode()).decode()}"


def session_of(proxy):
    def run(command, container, input, stdout):
        printed = proxy.control(*command[4:], caller=command[3])
        if stdout:
            stdout.write(printed)
        return 0

    kubectl = SimpleNamespace(user=lambda: "ines")
    return lambda *_: SimpleNamespace(kubectl=kubectl, exec=run, has_proxy=None, awake=lambda until: nullcontext())


def test_one_command_audits_a_session_and_the_report_then_leads_with_the_leak(tmp_path, monkeypatch):
    with running_standin() as provider, controlled_proxy(tmp_path / "state", provider.url) as proxy:
        Chat(proxy.url).say(NOTE)
        monkeypatch.setattr(plugin, "Session", session_of(proxy))
        result = CliRunner().invoke(plugin.app, ["ledger", "-o", "json", "--no-model"])
        privacy = json.loads(proxy.control("report", "--format", "json"))
        assert b"run `kubectl doublure audit NAME`" in proxy.control("audit", "--sent", exit_code=2)
    report = json.loads(result.stdout)
    assert result.exit_code == 1
    assert sorted(finding["type"] for finding in report["findings"]) == ["DATE_TIME", "MEDICAL_RECORD_NUMBER"]
    assert "data protection officer" in report["next_actions"][0] and not report["spec_patch"]
    assert privacy["conclusion"]["text"] == "Real values have reached the provider."
    assert {"reveal", "audit"} <= {one["event"] for one in privacy["activity"] if one["actor"] == "ines"}

    with open_project(tmp_path / "next", Policy.model_validate(yaml.safe_load(report["policy_patch"]))) as project:
        masked = project.engine.masker().mask(NOTE)
    assert "00482913" not in masked and "1978-11-03" not in masked
