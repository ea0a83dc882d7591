"""How a session's proxy signs in to the provider: with a key, or as a cloud's own library does."""

from doublure.agents.providers import PROVIDERS
from doublure_operator.manifests.containers import RUN_DIR, flags
from doublure_operator.names import Manifest
from doublure_operator.resources.session import Provider
from doublure_operator.resources.values import Upstream

_CREDENTIAL = f"{RUN_DIR}/provider/credential"
_TOKEN = f"{RUN_DIR}/tokens/cloud"


def variables(upstream: Upstream, secret: Provider) -> list[Manifest]:
    if upstream.sign_in == "key":
        return _literal(flags(credential_file=_CREDENTIAL))
    cloud, is_federated = PROVIDERS[upstream.provider].cloud, bool(upstream.token_audience)
    match cloud:
        case "aws":
            source = (
                {"AWS_WEB_IDENTITY_TOKEN_FILE": _TOKEN}
                if is_federated
                else {"AWS_SHARED_CREDENTIALS_FILE": _CREDENTIAL}
            )
            found = _literal(source | {"AWS_EC2_METADATA_DISABLED": "true"})
        case "google":
            found = _literal({"GOOGLE_APPLICATION_CREDENTIALS": _CREDENTIAL})
        case _ if is_federated:
            found = _literal({"AZURE_FEDERATED_TOKEN_FILE": _TOKEN})
        case _:
            reference = {"secretKeyRef": {"name": secret.secret_name, "key": secret.key}}
            found = [{"name": "AZURE_CLIENT_SECRET", "valueFrom": reference}]
    return [*_literal(flags(cloud=cloud)), *found]


def audiences(upstream: Upstream) -> dict[str, str]:
    return {"cloud": upstream.token_audience} if upstream.token_audience else {}


def volume(upstream: Upstream, secret: Provider) -> Manifest:
    """With a token of the pod's own, only Google's library still needs a file, which says where that token is."""
    needs_none = (
        upstream.sign_in == "cloud" and upstream.token_audience and PROVIDERS[upstream.provider].cloud != "google"
    )
    items = [{"key": secret.key, "path": "credential"}]
    return {"secret": {"secretName": secret.secret_name, "items": items, **({"optional": True} if needs_none else {})}}


def _literal(values: dict[str, str]) -> list[Manifest]:
    return [{"name": name, "value": value} for name, value in values.items()]
