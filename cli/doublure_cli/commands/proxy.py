"""`doublure proxy`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from doublure_cli.options import DetectorCa, DetectorToken, DetectorUrl, PolicyFile, StateDir, option

app = typer.Typer()

DEFAULT_UPSTREAM = "https://api.anthropic.com"
Upstream = Annotated[str, typer.Option(metavar="URL", envvar="DOUBLURE_UPSTREAM", help="The model provider.")]


def _in_pod() -> Any:
    """A flag that only the operator sets."""
    return typer.Option(hidden=True)


@app.command(context_settings={"auto_envvar_prefix": "DOUBLURE"})
def proxy(
    listen: Annotated[str, option("HOST:PORT", "Where to serve the model API.")] = "127.0.0.1:8080",
    upstream: Upstream = DEFAULT_UPSTREAM,
    state_dir: StateDir = None,
    policy: PolicyFile = None,
    token_file: Annotated[
        Path | None, option("FILE", "A token that clients must show. Needed beyond loopback.")
    ] = None,
    tls_cert: Annotated[Path | None, option("FILE", "Serve the model API with this certificate, in PEM.")] = None,
    tls_key: Annotated[Path | None, option("FILE", "Its key.")] = None,
    upstream_ca_file: Annotated[Path | None, option("FILE", "An extra CA for the provider's certificate.")] = None,
    credential_file: Annotated[
        Path | None, option("FILE", "The provider's credential. Default: forward the client's.")
    ] = None,
    credential_header: Annotated[
        Literal["x-api-key", "authorization", "api-key", "x-goog-api-key"],
        typer.Option(help="The header that carries it."),
    ] = "x-api-key",
    cloud: Annotated[
        Literal["aws", "google", "azure"] | None, typer.Option(help="Sign in with that cloud's usual credentials.")
    ] = None,
    forward_listen: Annotated[str | None, option("HOST:PORT", "Also serve the forward proxy.")] = None,
    trust_dir: Annotated[Path | None, option("DIR", "Where to write the forward proxy's CA certificate.")] = None,
    credentials_dir: Annotated[Path | None, option("DIR", "Credentials for internal destinations.")] = None,
    status_listen: Annotated[str | None, option("HOST:PORT", "Also serve /status and /metrics.")] = None,
    detector_url: DetectorUrl = None,
    detector_token_file: DetectorToken = None,
    ca_file: DetectorCa = None,
    vault_addr: Annotated[str | None, option("URL", "The Vault that wraps the key. Default: a key file.")] = None,
    vault_key: Annotated[str, option("NAME", "The project's transit key.")] = "",
    vault_token_file: Annotated[Path | None, option("FILE", "A Vault token or, with a role, a JWT.")] = None,
    vault_role: Annotated[str | None, option("NAME", "Log in with Kubernetes auth, in this role.")] = None,
    vault_auth_mount: Annotated[str, option("PATH", "Where that auth method is mounted.")] = "kubernetes",
    vault_transit_mount: Annotated[str, option("PATH", "Where the transit engine is mounted.")] = "transit",
    vault_anchor_mount: Annotated[str, option("PATH", "The KV engine for the log's anchor.")] = "doublure-anchors",
    vault_namespace: Annotated[str | None, option("NAME", "The Vault namespace.")] = None,
    vault_ca_file: Annotated[Path | None, option("FILE", "The CA of Vault's certificate.")] = None,
    rotate_every: Annotated[str | None, option("INTERVAL", "Rotate the wrapping key this often: 720h.")] = None,
    stream_access_log: Annotated[bool, typer.Option("--stream-access-log", help="Copy the log to stdout.")] = False,
    control_socket: Annotated[Path | None, _in_pod()] = None,
    denials_socket: Annotated[Path | None, _in_pod()] = None,
    dns_listen: Annotated[str | None, _in_pod()] = None,
    ssh_agent_socket: Annotated[Path | None, _in_pod()] = None,
    candidates_file: Annotated[Path | None, _in_pod()] = None,
    gateway: Annotated[str | None, _in_pod()] = None,
    gateway_token_file: Annotated[Path | None, _in_pod()] = None,
    pod_dir: Annotated[Path | None, _in_pod()] = None,
    settings_digest: Annotated[str | None, _in_pod()] = None,
) -> None:
    """Serve the model API: mask each request, and restore each reply.

    \b
    Example:
      doublure proxy --listen 127.0.0.1:8080 --state-dir ~/doublure-state &
      ANTHROPIC_BASE_URL=http://127.0.0.1:8080 claude

    Each flag can also be given as DOUBLURE_FLAG_NAME. GET /readyz is 200 once the proxy can serve.
    """
    from doublure.base import logs
    from doublure.base.errors import InputError
    from doublure.project.project import default_state_dir
    from doublure_cli.control import run_verb
    from doublure_cli.local_proxy import loaded_detector
    from doublure_cli.tls import is_loopback, optional_tls
    from doublure_proxy.control import parse_interval
    from doublure_proxy.listening import run_until_stopped
    from doublure_proxy.server import running
    from doublure_proxy.settings import Settings

    if not (token_file or is_loopback(listen)):
        raise InputError("the proxy gives real values to whoever asks: beyond loopback, give --token-file")
    if forward_listen and not is_loopback(forward_listen):
        raise InputError("the forward proxy adds real values and credentials for whoever asks: keep it on loopback")
    vault = None
    if vault_addr:
        from doublure.keys.vault import VaultSettings

        mounts = vault_auth_mount, vault_transit_mount, vault_anchor_mount
        vault = VaultSettings(
            vault_addr, vault_key, vault_role, vault_token_file, *mounts, vault_namespace, vault_ca_file
        )
    settings = Settings(
        upstream=upstream,
        state_dir=state_dir or default_state_dir(),
        listen=listen,
        token_file=token_file,
        tls=optional_tls(tls_cert, tls_key),
        policy=policy,
        upstream_ca_file=upstream_ca_file,
        credential_file=credential_file,
        credential_header=credential_header,
        cloud=cloud,
        forward_listen=forward_listen,
        dns_listen=dns_listen,
        ssh_agent_socket=ssh_agent_socket,
        trust_dir=trust_dir,
        credentials_dir=credentials_dir,
        status_listen=status_listen,
        control_socket=control_socket,
        denials_socket=denials_socket,
        candidates_file=candidates_file,
        detector_url=detector_url,
        detector_token_file=detector_token_file,
        gateway=gateway,
        gateway_token_file=gateway_token_file,
        ca_file=ca_file,
        pod_dir=pod_dir,
        settings_digest=settings_digest,
        vault=vault,
        rotate_every=parse_interval(rotate_every) if rotate_every else None,
        stream_access_log=stream_access_log,
    )
    detector = None if detector_url else loaded_detector()
    logs.set_up()
    run_until_stopped(running(settings, detector, run_verb))
