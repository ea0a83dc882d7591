"""An agent other than Claude Code."""

from tests.support import agents
from tests.support.planted import HOST, leaks


def test_opencode_works_behind_the_proxy_and_the_hook(team, provider):
    client, session = agents.opencode(), team.session("opencode", agent={"kind": "opencode"})
    install = "mkdir -p ~/.local/bin && cd ~/.local/bin && cat > opencode && chmod +x opencode"
    session.exec("sh", "-c", install, input=client.program.read_bytes())
    turns = [[client.shell("echo ${host} > harmless")], [client.shell("printenv > dumped")], [{"text": "Done."}]]
    provider.script = {"scenes": [{"prompt": "Is ", "find": {"host": r"Is (\S+) up"}, "turns": turns}]}

    answer = session.plugin("run", f"Is {HOST} up?", "--", "--title", "test", "-m", "anthropic/claude-sonnet-4-6")

    assert "Done." in answer.stdout
    assert session.sh("ls; cat harmless") == f"harmless\n{HOST}\n"
    assert leaks(provider.sent) == []
    session.delete()
