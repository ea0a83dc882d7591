"""The installer names another provider or Vault. That restarts every proxy, so the shared sessions are done with."""

import json
from base64 import b64decode
from functools import partial
from urllib.parse import parse_qs, urlsplit

import hvac
import pytest
import yaml

from tests.support.clouds import ISSUED, assumed_role
from tests.support.cluster import STATE, apply, eventually, kubectl, run
from tests.support.faults import container_status, is_back, surrogate, vault_key
from tests.support.holes import working
from tests.support.planted import HOST, leaks
from tests.support.sessions import Team
from tests.support.sites import running_site
from tests.support.standin import running_standin
from tests.support.vault import RunningVault

ACCESS_KEY = "".join(["AKIA", "MADEUP", "0000000000"])


@pytest.fixture(scope="module", autouse=True)
def put_back(release):
    """Each test installs its own values over the last one's."""
    yield
    release.upgrade()


@pytest.fixture(scope="module")
def bedrock(outside):
    with running_standin(api_key=ISSUED) as standin:
        url = outside.expose(standin.url, "bedrock.test")
        standin.values = {"url": url, "provider": "bedrock", "signIn": "cloud", "cloudEnv": {"AWS_REGION": "eu-west-3"}}
        yield standin


def test_a_new_upstream_takes_effect_under_a_running_agent(team, release, provider, outside):
    busy = team.session("moving")
    pod, moved = busy.pod, outside.expose(provider.url, "moved.test")
    stand_in = surrogate(busy, provider, HOST)
    release.upgrade({"upstream": {"url": moved}})
    eventually(lambda: is_back(pod, "proxy"))
    eventually(lambda: surrogate(busy, provider, HOST) == stand_in and outside.connections[-1][0] == "moved.test")
    assert (
        container_status(busy.wait_until_ready().pod, "agent")["containerID"]
        == container_status(pod, "agent")["containerID"]
    )
    busy.delete()


def test_claude_code_reaches_bedrock_with_a_credential_that_only_the_proxy_holds(release, bedrock):
    team = Team()
    team.secret(
        "aws", {"credentials": f"[default]\naws_access_key_id = {ACCESS_KEY}\naws_secret_access_key = {ISSUED}\n"}
    )
    release.upgrade({"upstream": bedrock.values})

    session = team.session("ledger", provider={"secretName": "aws", "key": "credentials"})

    assert HOST in session.plugin("run", f"Is {HOST} up?").stdout
    assert ACCESS_KEY not in session.sh("env; cat /etc/claude-code/*")
    assert f"Credential={ACCESS_KEY}/" in json.dumps(bedrock.record[-1].headers)
    assert leaks(bedrock.sent) == []
    session.delete()


def test_the_pods_own_identity_is_exchanged_through_the_gateway_and_is_not_the_agents(release, team, bedrock, outside):
    with running_site(assumed_role) as tokens:
        url, audience = outside.expose(tokens.url, "sts.test"), "sts.test"
        role = {"AWS_ROLE_ARN": "arn:aws:iam::111122223333:role/doublure", "AWS_ENDPOINT_URL_STS": url}
        identity = {"cloudEnv": bedrock.values["cloudEnv"] | role, "tokenAudience": audience, "tokenUrls": [url]}
        release.upgrade({"upstream": bedrock.values | identity})
        session = team.session("federated", provider={"secretName": "none"})

        assert HOST in session.plugin("run", f"Is {HOST} up?").stdout
        assert session.exec("curl", "--silent", "--fail", "--insecure", url, check=False).returncode
    (token,) = {parse_qs(seen.body.decode())["WebIdentityToken"][0] for seen in tokens.record}
    review = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenReview"}
    review["spec"] = {"token": token, "audiences": [audience]}
    owner = kubectl("create", "--filename=-", "--output=jsonpath={.status.user.username}", input=json.dumps(review))

    assert owner == f"system:serviceaccount:{team.namespace}:{session.pod_name}"
    assert "Credential=MADEUP/" in json.dumps(bedrock.record[-1].headers)
    for container, expected in {"agent": set(), "proxy": {"token"}}.items():
        assert working(team.namespace, session.pod_name, container, {"token": ["holds", token]}) == expected
    session.delete()


def test_a_teams_own_vault_with_a_private_ca_is_set_up_as_the_manual_says(release, team, outside, provider, tmp_path):
    vault = RunningVault(tmp_path, reviews=None)
    vault.pki.issue = partial(vault.pki.issue, "vault.test")
    vault.start()
    try:
        # EKS, GKE and AKS publish these keys. A cluster of one's own does once it has this binding.
        group = "rbac.authorization.k8s.io"
        apply(
            {
                "apiVersion": f"{group}/v1",
                "kind": "ClusterRoleBinding",
                "metadata": {"name": "public-keys"},
                "roleRef": {
                    "apiGroup": group,
                    "kind": "ClusterRole",
                    "name": "system:service-account-issuer-discovery",
                },
                "subjects": [{"apiGroup": group, "kind": "Group", "name": "system:unauthenticated"}],
            }
        )
        issuer = json.loads(kubectl("get", "--raw", "/.well-known/openid-configuration"))["issuer"]
        cluster = yaml.safe_load((STATE / "kubeconfig").read_text())["clusters"][0]["cluster"]
        (tmp_path / "cluster-ca").write_bytes(b64decode(cluster["certificate-authority-data"]))
        run(
            *("doublure", "vault", "setup", "--address", vault.url, "--ca-file", vault.pki.ca_file),
            *("--issuer", issuer, "--jwks-url", f"{cluster['server']}/openid/v1/jwks"),
            *("--kubernetes-ca-file", tmp_path / "cluster-ca", "--transit-mount", "teams/transit"),
            env={"VAULT_TOKEN": vault.root.token},
        )
        port = urlsplit(outside.expose(f"http://127.0.0.1:{vault.port}", "vault.test", tls=False)).port
        settings = {"address": f"https://vault.test:{port}", "caCert": vault.pki.ca, "transitMount": "teams/transit"}
        release.upgrade({"vault": settings})

        own = team.session("own-vault", keyRotation="5s")
        assert surrogate(own, provider, HOST) not in (None, HOST)
        eventually(lambda: vault.root.read(f"teams/transit/keys/{vault_key(own)}")["data"]["latest_version"] > 1)
        jwt = own.exec("cat", "/run/doublure/tokens/vault", container="proxy").stdout
        own.delete()
        token = vault.root.write_data("auth/kubernetes/login", data={"role": "doublure-session", "jwt": jwt})["auth"][
            "client_token"
        ]
        for key, rights in {vault_key(own): ["update"], f"{team.namespace}.doublure-other": ["deny"]}.items():
            assert vault.root.sys.get_capabilities(f"teams/transit/decrypt/{key}", token)["capabilities"] == rights
        with pytest.raises(hvac.exceptions.InvalidRequest):
            vault.root.write_data("auth/kubernetes/login", data={"role": "doublure-operator", "jwt": jwt})
    finally:
        vault.stop()
