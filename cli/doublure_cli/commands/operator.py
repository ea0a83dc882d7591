"""`doublure operator`, which the chart runs, and `doublure vault setup`, which its installer does."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()
vault = typer.Typer(no_args_is_help=True, help="Prepare a team's own Vault for the chart.")
app.add_typer(vault, name="vault")


@app.command(hidden=True)
def operator(
    values: Annotated[Path, typer.Option(envvar="DOUBLURE_VALUES", help="The chart's values.")],
    namespace: Annotated[str, typer.Option(envvar="DOUBLURE_NAMESPACE", help="The release's namespace.")],
    pod_name: Annotated[str, typer.Option(envvar="POD_NAME", help="Its own pod.")],
    address: Annotated[str, typer.Option(envvar="POD_IP", help="The address to listen on.")],
) -> None:
    """Run the Kubernetes operator."""
    from doublure_operator.main import run

    run(values, namespace, pod_name, address)


@vault.command()
def setup(
    address: Annotated[str, typer.Option(envvar="VAULT_ADDR", help="Vault's URL.")],
    ca_file: Annotated[Path | None, typer.Option(envvar="VAULT_CACERT", help="Vault's private CA.")] = None,
    vault_namespace: Annotated[str, typer.Option(envvar="VAULT_NAMESPACE", help="An Enterprise namespace.")] = "",
    namespace: Annotated[str, typer.Option(help="The Kubernetes namespace of the chart.")] = "doublure-system",
    session_namespace: Annotated[
        list[str] | None, typer.Option(help="A namespace whose sessions may log in. Repeat it. Default: any.")
    ] = None,
    issuer: Annotated[
        str | None, typer.Option(help="The issuer of the cluster's tokens. Vault checks them with its public keys.")
    ] = None,
    jwks_url: Annotated[
        str | None, typer.Option(help="Where those keys are, if Vault cannot reach the issuer.")
    ] = None,
    kubernetes_host: Annotated[
        str | None,
        typer.Option(help="Or the API server, for Vault to ask. With neither, the auth method stays as it is."),
    ] = None,
    kubernetes_ca_file: Annotated[Path | None, typer.Option(help="The CA of the issuer or the API server.")] = None,
    reviewer_token_file: Annotated[
        Path | None, typer.Option(help="A lasting token with which a Vault outside the cluster asks the API server.")
    ] = None,
    auth_mount: str = "kubernetes",
    transit_mount: str = "doublure-transit",
    anchor_mount: str = "doublure-anchors",
    credentials_path: Annotated[
        str, typer.Option(help="A session may read the secrets under PATH/ITS_NAMESPACE/.")
    ] = "secret/data/doublure",
) -> None:
    """Make the mounts, policies and roles that Doublure needs, with the token in $VAULT_TOKEN. Safe to run again.

    \b
    Example:
      doublure vault setup --address https://vault.corp.example:8200 --ca-file ca.pem \\
        --issuer "$(kubectl get --raw /.well-known/openid-configuration | jq -r .issuer)"
    """
    import os

    from doublure.base.errors import InputError
    from doublure.base.textfiles import read_text
    from doublure_operator.keys import vault_setup
    from doublure_operator.keys.vault import connect, explained
    from doublure_operator.resources.values import Vault

    if not (token := os.environ.get("VAULT_TOKEN")):
        raise InputError("set VAULT_TOKEN to a token that may enable mounts and write policies")
    ca, reviewer = (read_text(path).text.strip() if path else "" for path in (kubernetes_ca_file, reviewer_token_file))
    if (reviewer and not kubernetes_host) or (jwks_url and not issuer) or (issuer and kubernetes_host):
        raise InputError(
            "give --issuer, perhaps with --jwks-url, or --kubernetes-host, perhaps with a reviewer's token"
        )
    if issuer:
        keys = (
            {"jwks_url": jwks_url, "jwks_ca_pem": ca}
            if jwks_url
            else {"oidc_discovery_url": issuer, "oidc_discovery_ca_pem": ca}
        )
        login = vault_setup.Login("jwt", {"bound_issuer": issuer, "jwt_supported_algs": ["RS256", "ES256"], **keys})
    elif kubernetes_host:
        config = {"kubernetes_host": kubernetes_host, "kubernetes_ca_cert": ca, "token_reviewer_jwt": reviewer}
        login = vault_setup.Login("kubernetes", config)
    elif ca:
        raise InputError("--kubernetes-ca-file goes with --issuer or --kubernetes-host")
    else:
        login = None
    mounts = Vault.model_construct(auth_mount=auth_mount, transit_mount=transit_mount, anchor_mount=anchor_mount)
    with explained():
        vault_setup.set_up(
            connect(address, ca_file, vault_namespace, token),
            mounts,
            namespace,
            login,
            session_namespace or ["*"],
            credentials_path,
        )
    typer.echo("Vault is ready. Give the chart vault.address, and vault.caCert if its CA is private.")
