"""The real Claude Code in each cloud's mode. It holds no credential, and the stand-in checks the proxy's."""

import re

import pytest

from tests.support.claude import Claude
from tests.support.clouds import ISSUED, workload_identity
from tests.support.proxy import running_proxy
from tests.support.standin import running_standin

HOST = "pg-main-prod-01.par.norvik.internal"
# For each: its cloud, the prefix of its variables, the path of its base URL, and how the path of a turn ends.
MODES = {
    "BEDROCK": ("aws", "BEDROCK", "", "/invoke-with-response-stream"),
    "MANTLE": ("aws", "BEDROCK_MANTLE", "/anthropic", "/anthropic/v1/messages?beta=true"),
    "VERTEX": ("google", "VERTEX", "/v1", ":streamRawPredict"),
    "FOUNDRY": ("azure", "FOUNDRY", "/anthropic", "/anthropic/v1/messages?beta=true"),
}


def step(tool, **given):
    return [{"thinking": "Hm."}, {"tool": tool, "input": given}]


@pytest.mark.parametrize("mode", MODES)
def test_it_reads_runs_and_edits_across_a_restart_of_the_proxy(tmp_path, monkeypatch, mode):
    cloud, prefix, path, route = MODES[mode]
    (workspace := tmp_path / "work").mkdir()
    (workspace / "db.yaml").write_text(f"host: {HOST}\naddress: 10.42.7.15\n")
    env = {f"CLAUDE_CODE_USE_{mode}": "1", f"CLAUDE_CODE_SKIP_{mode}_AUTH": "1", "AWS_EC2_METADATA_DISABLED": "true"}
    env |= {"AWS_REGION": "eu-west-3", "CLOUD_ML_REGION": "global", "ANTHROPIC_VERTEX_PROJECT_ID": "lab"}
    claude = Claude(tmp_path / "home", workspace, "", env)
    turns = {
        "Look.": [step("Read", file_path="${cwd}/db.yaml"), step("Bash", command="echo ${host} > seen.txt")],
        "Edit.": [step("Edit", file_path="${cwd}/db.yaml", old_string="host: ${host}", new_string="to: ${host}")],
    }
    with workload_identity(tmp_path / "identity", monkeypatch), running_standin(api_key=ISSUED) as provider:
        for prompt, steps in turns.items():
            provider.says(*steps, [{"text": "It is ${host}."}], host=r"host: (\S+\.internal)")
            with running_proxy(tmp_path / "state", provider.url, cloud=cloud) as proxy:
                claude.base_url, env[f"ANTHROPIC_{prefix}_BASE_URL"] = proxy.url, proxy.url + path
                assert claude.ask(prompt, resume=prompt == "Edit.").text == f"It is {HOST}."

    assert (workspace / "seen.txt").read_text() == f"{HOST}\n"
    assert (workspace / "db.yaml").read_text() == f"to: {HOST}\naddress: 10.42.7.15\n"
    assert {exchange.status for exchange in provider.record} == {200}
    assert provider.record[-1].target.endswith(route)
    assert not re.search(r"norvik|pg-main|10\.42\.7", provider.sent)
