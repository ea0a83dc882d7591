import json

import pytest

from doublure.agents import claude, gemini
from doublure.agents.profiles import PROFILES
from doublure.agents.providers import PROVIDERS
from doublure.agents.workstation import Workstation
from doublure.base.errors import InputError

ELSEWHERE = "http://127.0.0.1:9"
TRUSTED = {"GEMINI_CLI_TRUST_WORKSPACE": "true"}


@pytest.fixture
def faults(tmp_path, monkeypatch):
    for module in (claude, gemini):
        monkeypatch.setattr(module, "MANAGED_FOLDERS", [tmp_path / "managed"])
    (tmp_path / "work" / ".git").mkdir(parents=True)

    def find(agent, files=None, arguments=(), env=TRUSTED):
        for name, content in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        station = Workstation(tmp_path / "work" / "deep", {"HOME": str(tmp_path / "home"), **env}, arguments)
        return list(PROFILES[agent].ways_around(station, PROFILES[agent].provider(station)))

    return find


@pytest.mark.parametrize(
    ("agent", "file", "settings", "cause"),
    [
        ("claude", "work/.claude/settings.local.json", {"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}, "--provider bedrock"),
        ("claude", "work/.claude/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("claude", "work/.claude/settings.json", {"allowedHttpHookUrls": []}, "allowedHttpHookUrls"),
        ("claude", "work/.claude/settings.json", ["a list"], "cannot be checked"),
        ("claude", "home/.claude/settings.json", {"env": {"ANTHROPIC_UNIX_SOCKET": "/tmp/s"}}, "ANTHROPIC_UNIX_SOCKET"),
        ("claude", "home/.claude.json", {"env": {"CLAUDE_CODE_SIMPLE": 1}}, "turns the hook off"),
        ("claude", "managed/managed-settings.json", {"allowManagedHooksOnly": True}, "allowManagedHooksOnly"),
        ("claude", "managed/managed-settings.d/10.json", {"env": {"https_proxy": ELSEWHERE}}, "https_proxy"),
        ("claude", "work/.claude/settings.json", {"env": {"CLAUDE_CODE_USE_VERTEX": "0"}}, None),
        ("codex", "home/.codex/config.toml", 'model_provider = "azure"', "--upstream"),
        ("codex", "home/.codex/config.toml", f'\ufeffopenai_base_url = "{ELSEWHERE}"\r\n', "openai_base_url"),
        ("codex", "home/.codex/config.toml", "model = ", "cannot be checked"),
        ("codex", "home/.codex/config.toml", 'model = "gpt-5.5"', None),
        ("opencode", "work/opencode.json", {"provider": {"anthropic": {"options": {"baseURL": ELSEWHERE}}}}, "baseURL"),
        ("opencode", "work/opencode.json", {"provider": {"ollama": {"options": {"baseURL": ELSEWHERE}}}}, None),
        ("opencode", "home/.config/opencode/opencode.jsonc", '{"$schema": "https://x/*,]", // mine\n /* */}', None),
        ("gemini", "work/deep/.gemini/settings.json", {"hooksConfig": {"enabled": False}}, "turns the hook off"),
        ("gemini", "home/.gemini/settings.json", {"hooksConfig": {"disabled": ["doublure"]}}, "turns the hook off"),
        ("gemini", "managed/settings.json", {"privacy": {"usageStatisticsEnabled": True}}, "usage data"),
        ("gemini", "home/.gemini/settings.json", {"security": {"auth": {"selectedType": "oauth-personal"}}}, "API_KEY"),
        ("gemini", "home/.gemini/settings.json", {"tools": {"sandbox": "docker"}}, "sandbox"),
        ("gemini", "home/.gemini/settings.json", {"privacy": {"usageStatisticsEnabled": True}}, None),
    ],
)
def test_each_settings_file_is_checked_and_no_value_is_quoted(faults, agent, file, settings, cause):
    found = faults(agent, {file: settings})
    assert [cause in line and ELSEWHERE not in line for line in found] == ([True] if cause else [])


@pytest.mark.parametrize(
    "command",
    [
        *(f"claude {words}" for words in ("-p hi --bare", "--safe-mode", "--settings={}", "--bg", "agents")),
        *(f"codex {words}" for words in ("--remote ws://x", "agents", "exec -c model_provider=x", "--disable hooks")),
        *(f"opencode {words}" for words in ("--pure", "attach x", "run --share")),
        "gemini --sandbox",
    ],
)
def test_an_argument_that_leaves_the_proxy_or_the_hook_is_refused(faults, command):
    agent, *arguments = command.split()
    assert len(faults(agent, arguments=arguments)) == 1
    assert faults(agent, arguments=["-p", "agents", "--", *arguments]) == []


def test_gemini_starts_only_in_a_folder_that_the_person_trusts(faults, tmp_path):
    def starts(**levels):
        folders = {str(tmp_path / name): level for name, level in levels.items()}
        return not faults("gemini", {"home/.gemini/trustedFolders.json": folders}, env={})

    assert starts(work="TRUST_FOLDER") and starts(other="TRUST_PARENT")
    assert not (starts() or starts(wor="TRUST_FOLDER") or starts(a="TRUST_PARENT", work="DO_NOT_TRUST"))


def test_claude_code_may_use_one_cloud_but_not_two(faults):
    bedrock = {"CLAUDE_CODE_USE_BEDROCK": "1", "ANTHROPIC_BEDROCK_BASE_URL": ELSEWHERE}
    assert faults("claude", env=bedrock) == []
    assert len(faults("claude", env=bedrock | {"CLAUDE_CODE_USE_VERTEX": "1"})) == 1


@pytest.mark.parametrize(
    ("provider", "env", "upstream"),
    [
        ("bedrock", {"AWS_REGION": "eu-west-3"}, "https://bedrock-runtime.eu-west-3.amazonaws.com"),
        ("vertex", {"CLOUD_ML_REGION": "global"}, "https://aiplatform.googleapis.com"),
        ("vertex", {"CLOUD_ML_REGION": "us-east5"}, "https://us-east5-aiplatform.googleapis.com"),
        ("foundry", {"ANTHROPIC_FOUNDRY_RESOURCE": "team"}, "https://team.services.ai.azure.com"),
        ("openai", {"OPENAI_BASE_URL": "https://llm.example/openai/v1/"}, "https://llm.example/openai"),
    ],
)
def test_the_upstream_is_where_the_agent_would_have_gone(provider, env, upstream):
    assert PROVIDERS[provider].upstream(None, env) == upstream


@pytest.mark.parametrize("env", [{}, {"AWS_REGION": "paste.example/"}])
def test_a_region_is_never_guessed(env):
    with pytest.raises(InputError, match="AWS_REGION"):
        PROVIDERS["bedrock"].upstream(None, env)
