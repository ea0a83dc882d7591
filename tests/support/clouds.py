"""Each cloud's token service on loopback, and the variables that a pod's workload identity would set for it."""

import json
import os
from contextlib import contextmanager
from urllib.parse import parse_qs

from tests.support.sites import Pki, Says, running_site

# The secret key that AWS issues, and the token that the others do.
ISSUED = "issued-" + "lantern" * 4
POD_TOKEN = "the-pods-own-token"

_ROLE = f"""<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
<AccessKeyId>MADEUP</AccessKeyId><SecretAccessKey>{ISSUED}</SecretAccessKey><SessionToken>made-up</SessionToken>
<Expiration>2099-01-01T00:00:00Z</Expiration>
</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>"""


def assumed_role(_):
    return Says(_ROLE.encode())


def _exchange(seen):
    form = parse_qs(seen.body.decode())
    if [POD_TOKEN] not in form.values():
        return _json({"error": "invalid_grant", "error_description": f"not a pod of norvik: {form}"}, 400)
    if "RoleArn" in form:
        return assumed_role(seen)
    return _json({"access_token": ISSUED, "token_type": "Bearer", "expires_in": 3600})


def _json(value, status=200):
    return Says(json.dumps(value).encode(), {"Content-Type": "application/json"}, status)


@contextmanager
def workload_identity(folder, monkeypatch):
    """Gives the token service. Any other host leads to a dead end, and no library may ask a metadata service."""
    pki, token, google = Pki(folder), folder / "token", folder / "google.json"
    token.write_text(POD_TOKEN)
    with running_site(_exchange, pki.serving("localhost")) as service:
        url = f"https://localhost:{service.port}"
        federation = {
            "type": "external_account",
            "audience": "made-up",
            "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
            "token_url": f"{url}/v1/token",
            "credential_source": {"file": str(token)},
        }
        google.write_text(json.dumps(federation))
        for name in [name for name in os.environ if name.upper().startswith(("AWS_", "GOOGLE_", "AZURE_", "NO_PROXY"))]:
            monkeypatch.delenv(name)
        variables = {
            "HOME": folder,
            "https_proxy": "http://127.0.0.1:9",
            "SSL_CERT_FILE": pki.ca_file,
            "AWS_REGION": "eu-west-3",
            "AWS_ROLE_ARN": "arn:aws:iam::123456789012:role/proxy",
            "AWS_WEB_IDENTITY_TOKEN_FILE": token,
            "AWS_ENDPOINT_URL_STS": url,
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_MAX_ATTEMPTS": 1,
            "GOOGLE_APPLICATION_CREDENTIALS": google,
            "AZURE_TOKEN_CREDENTIALS": "WorkloadIdentityCredential",
            "AZURE_AUTHORITY_HOST": url,
            "AZURE_TENANT_ID": "made-up",
            "AZURE_CLIENT_ID": "proxy",
            "AZURE_FEDERATED_TOKEN_FILE": token,
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        service.issuer, service.token_file = url, token
        yield service
