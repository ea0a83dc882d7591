"""`doublure standin`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command(hidden=True, context_settings={"auto_envvar_prefix": "DOUBLURE_STANDIN"})
def standin(
    listen: Annotated[str, typer.Option(metavar="HOST:PORT")] = "127.0.0.1:8090",
    script: Annotated[Path | None, typer.Option(help="What to answer, in JSON or YAML. Default: an echo.")] = None,
    tls_cert: Path | None = None,
    tls_key: Path | None = None,
    api_key: Annotated[str | None, typer.Option(help="Refuse any other credential.")] = None,
) -> None:
    """Serve a stand-in for the model provider, which records all that it is sent."""
    from doublure.base import logs
    from doublure.base.textfiles import read_text
    from doublure.policy.yaml_files import parse_yaml
    from doublure_proxy.listening import run_until_stopped, serving
    from doublure_proxy.standin.app import Standin
    from doublure_proxy.standin.script import Script

    logs.set_up()
    provider = Standin(parse_yaml(Script, read_text(script).text, str(script)) if script else Script(), api_key)
    run_until_stopped(serving(provider.app(), listen, ssl_certfile=tls_cert, ssl_keyfile=tls_key))
