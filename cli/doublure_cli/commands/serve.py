"""`doublure serve`."""

from pathlib import Path
from typing import Annotated

import typer

from doublure_cli.options import DetectorCa, DetectorToken, DetectorUrl, option

app = typer.Typer()


@app.command(context_settings={"auto_envvar_prefix": "DOUBLURE"})
def serve(
    callers_file: Annotated[Path, option("FILE", "Who may call, and who may restore.")],
    state_dir: Annotated[Path, option("DIR", "The service's store, which no project should share.")],
    listen: Annotated[str, option("HOST:PORT", "Where to serve. Beyond loopback, TLS is needed.")] = "127.0.0.1:8443",
    policy: Annotated[Path, option("FILE", "A policy file, or a shipped policy's name.")] = Path("triage"),
    tls_cert: Annotated[Path | None, option("FILE", "The certificate, in PEM.")] = None,
    tls_key: Annotated[Path | None, option("FILE", "Its key.")] = None,
    run_seconds: Annotated[int, option("N", "The longest that a run lasts.", min=1, max=366 * 86400)] = 3600,
    max_bytes: Annotated[int, option("N", "The largest request body.", min=1)] = 1 << 20,
    detector_url: DetectorUrl = None,
    detector_token_file: DetectorToken = None,
    ca_file: DetectorCa = None,
) -> None:
    """Serve labels to several applications: open a run, mask, check, restore, close.

    \b
    Example:
      doublure serve --state-dir ~/redaction --callers-file callers.yaml &
      curl http://127.0.0.1:8443/openapi.json

    Each flag can also be given as DOUBLURE_FLAG_NAME. With DOUBLURE_VAULT_ADDR and its kin, Vault holds the key.
    """
    from doublure.base import logs
    from doublure.base.errors import InputError
    from doublure.keys import from_environment
    from doublure_cli.local_proxy import loaded_detector
    from doublure_cli.tls import is_loopback, optional_tls
    from doublure_proxy.listening import run_until_stopped
    from doublure_proxy.redaction.server import Settings, running
    from doublure_proxy.remote_detector import RemoteDetector

    tls = optional_tls(tls_cert, tls_key)
    if not tls and not is_loopback(listen):
        raise InputError("the service is sent real values: beyond loopback, give --tls-cert and --tls-key")
    detector = RemoteDetector(detector_url, detector_token_file, ca_file) if detector_url else loaded_detector()
    logs.set_up()
    settings = Settings(listen, state_dir, callers_file, policy, run_seconds, max_bytes, tls)
    run_until_stopped(running(settings, from_environment(), detector))
