"""The installer names another provider or Vault. That restarts every proxy, so the shared sessions are done with."""

import json
from base64 import b64decode
from functools import partial
from urllib.parse import urlsplit

import hvac
import pytest
import yaml

from tests.support.cluster import STATE, apply, eventually, kubectl, run
from tests.support.faults import container_status, surrogate, vault_key
from tests.support.planted import HOST, leaks
from tests.support.sessions import Team
from tests.support.standin import running_standin
from tests.support.vault import RunningVault

ACCESS_KEY = "".join(["AKIA", "MADEUP", "0000000000"])


def test_a_new_upstream_takes_effect_under_a_running_agent(team, release, provider, outside):
    busy = team.session("moving")
    agent, moved = container_status(busy.pod, "agent")["containerID"], outside.expose(provider.url, "moved.test")
    stand_in = surrogate(busy, provider, HOST)
    try:
        release.upgrade({"upstream": {"url": moved}})
        eventually(lambda: surrogate(busy, provider, HOST) == stand_in and outside.connections[-1][0] == "moved.test")
        assert container_status(busy.wait_until_ready().pod, "agent")["containerID"] == agent
        busy.delete()
    finally:
        release.upgrade()


def test_claude_code_reaches_bedrock_with_a_credential_that_only_the_proxy_holds(release, outside):
    team = Team()
    credentials = f"[default]\naws_access_key_id = {ACCESS_KEY}\naws_secret_access_key = made-up\n"
    team.secret("aws", {"credentials": credentials})
    with running_standin(api_key="made-up") as bedrock:
        url = outside.expose(bedrock.url, "bedrock.test")
        try:
            release.upgrade(
                {
                    "upstream": {
                        "url": url,
                        "provider": "bedrock",
                        "signIn": "cloud",
                        "cloudEnv": {"AWS_REGION": "eu-west-3"},
                    }
                }
            )
            session = team.session("ledger", provider={"secretName": "aws", "key": "credentials"})
            assert HOST in session.plugin("run", f"Is {HOST} up?").stdout
            assert ACCESS_KEY not in session.sh("env; cat /etc/claude-code/*")
            session.delete()
        finally:
            release.upgrade()
        assert f"Credential={ACCESS_KEY}/" in json.dumps(bedrock.record[-1].headers)
        assert leaks(bedrock.sent) == []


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
        release.upgrade()
        vault.stop()
