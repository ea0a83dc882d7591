"""`doublure run`."""

from typing import Annotated

import typer

from doublure_cli.commands.proxy import DEFAULT_UPSTREAM
from doublure_cli.options import PolicyFile, StateDir

app = typer.Typer()


@app.command(context_settings={"allow_interspersed_args": False})
def run(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", help="The agent and its arguments.")],
    upstream: Annotated[
        str,
        typer.Option(metavar="URL", envvar=["DOUBLURE_UPSTREAM", "ANTHROPIC_BASE_URL"], help="The model provider."),
    ] = DEFAULT_UPSTREAM,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
) -> None:
    """Run Claude Code on this machine, behind the proxy and the hook.

    \b
    Examples:
      doublure run -- claude
      doublure run --policy doublure.yaml -- claude -p "Why does the deploy fail?"

    The agent runs as you, with your network and your files. It is shut in only in a cluster.
    """
    import os

    from doublure.keys.vault import VaultSettings
    from doublure.project.project import default_state_dir
    from doublure_cli.local_agent import run_agent
    from doublure_proxy.settings import Settings

    vault = VaultSettings.from_environment() if os.environ.get("DOUBLURE_VAULT_ADDR") else None
    folder = (state_dir or default_state_dir()).absolute()
    settings = Settings(upstream, folder, policy=policy, forward_listen="127.0.0.1:0", vault=vault)
    raise typer.Exit(run_agent(settings, command))
