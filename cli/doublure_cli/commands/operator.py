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
) -> None:
    """Run the Kubernetes operator."""
    from doublure_operator.main import run

    run(values, namespace)


@vault.command()
def setup(
    address: Annotated[str, typer.Option(envvar="VAULT_ADDR", help="Vault's URL.")],
    ca_file: Annotated[Path | None, typer.Option(envvar="VAULT_CACERT", help="Vault's private CA.")] = None,
    vault_namespace: Annotated[str, typer.Option(envvar="VAULT_NAMESPACE", help="An Enterprise namespace.")] = "",
    namespace: Annotated[str, typer.Option(help="The Kubernetes namespace of the chart.")] = "doublure-system",
    session_namespace: Annotated[
        list[str] | None, typer.Option(help="A namespace whose sessions may log in. Repeat it. Default: any.")
    ] = None,
    kubernetes_host: Annotated[
        str | None, typer.Option(help="The API server, as Vault reaches it. Unset, the auth method is left as it is.")
    ] = None,
    kubernetes_ca_file: Annotated[Path | None, typer.Option(help="The API server's CA.")] = None,
    reviewer_token_file: Annotated[
        Path | None, typer.Option(help="A token that may create TokenReviews, for a Vault outside the cluster.")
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
        --kubernetes-host https://k8s.corp.example:6443 --kubernetes-ca-file k8s-ca.pem \\
        --reviewer-token-file reviewer.jwt
    """
    import os

    from doublure.base.errors import InputError
    from doublure.base.textfiles import read_text
    from doublure_operator import vault_setup
    from doublure_operator.values import Vault
    from doublure_operator.vault import connect, explained

    if not (token := os.environ.get("VAULT_TOKEN")):
        raise InputError("set VAULT_TOKEN to a token that may enable mounts and write policies")
    files = {"kubernetes_ca_cert": kubernetes_ca_file, "token_reviewer_jwt": reviewer_token_file}
    cluster = {field: read_text(path).text.strip() for field, path in files.items() if path}
    if cluster and not kubernetes_host:
        raise InputError("--kubernetes-ca-file and --reviewer-token-file go with --kubernetes-host")
    mounts = Vault.model_construct(auth_mount=auth_mount, transit_mount=transit_mount, anchor_mount=anchor_mount)
    with explained():
        vault_setup.set_up(
            connect(address, ca_file, vault_namespace, token),
            mounts,
            namespace,
            {"kubernetes_host": kubernetes_host, **cluster} if kubernetes_host else None,
            session_namespace or ["*"],
            credentials_path,
        )
    typer.echo("Vault is ready. Give the chart vault.address, and vault.caCert if its CA is private.")
