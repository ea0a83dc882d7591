"""`doublure run`."""

from typing import Annotated, Literal

import typer

from doublure_cli.options import PolicyFile, StateDir

app = typer.Typer()


@app.command(context_settings={"allow_interspersed_args": False})
def run(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", help="The agent and its arguments.")],
    provider: Annotated[
        Literal["anthropic", "bedrock", "mantle", "vertex", "foundry", "openai", "google"] | None,
        typer.Option(
            envvar="DOUBLURE_PROVIDER", help="Who serves the model. Default: the one that the agent would use."
        ),
    ] = None,
    upstream: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="DOUBLURE_UPSTREAM",
            help="The provider's address. Default: its usual variable, such as ANTHROPIC_BASE_URL, or else its own.",
        ),
    ] = None,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
) -> None:
    """Run Claude Code, Codex, OpenCode or Gemini CLI on this machine, behind the proxy and the hook.

    \b
    Examples:
      doublure run -- claude
      doublure run --policy doublure.yaml -- claude -p "Why does the deploy fail?"
      doublure run --upstream https://llm.corp.example -- codex

    The agent runs as you, with your network and your files. It is shut in only in a cluster.
    """
    import os

    from doublure.agents.providers import PROVIDERS
    from doublure.keys.vault import VaultSettings
    from doublure.project.project import default_state_dir
    from doublure_cli.local_agent import checked_agent, run_agent
    from doublure_proxy.settings import Settings

    vault = VaultSettings.from_environment() if os.environ.get("DOUBLURE_VAULT_ADDR") else None
    folder = (state_dir or default_state_dir()).absolute()
    agent = checked_agent(command, provider)
    service = PROVIDERS[agent.provider]
    settings = Settings(
        service.upstream(upstream, os.environ),
        folder,
        policy=policy,
        cloud=service.signer(os.environ),
        forward_listen="127.0.0.1:0",
        sign_in=agent.profile.sign_in(agent.provider) if agent.profile else (),
        vault=vault,
    )
    raise typer.Exit(run_agent(settings, agent))
