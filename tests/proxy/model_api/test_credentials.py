"""Who may use the proxy, and what it shows the provider in their place."""

import pytest
from typer.testing import CliRunner

from doublure.base.errors import InputError
from doublure_cli.main import build
from tests.support.clouds import ISSUED, workload_identity
from tests.support.gateway import running_gateway
from tests.support.proxy import Chat, running_proxy, user
from tests.support.sdks import ERRORS, KEY, SDKS
from tests.support.standin import running_standin

HOST = "pg-main-prod-01.par.norvik.internal"
ARN = "arn:aws:bedrock:eu-west-3:123456789012:application-inference-profile/a1b2c3"
TOKEN = "orchard-" + "lantern" * 2


@pytest.fixture
def identity(tmp_path, monkeypatch):
    with workload_identity(tmp_path / "identity", monkeypatch) as service:
        yield service


@pytest.fixture
def strict():
    with running_standin(api_key=ISSUED) as provider:
        yield provider


def talk_to(proxy, sdk, **options):
    talk, client, _ = SDKS[sdk]
    return talk(client(proxy.url), stream=True, **options)


@pytest.mark.parametrize(
    ("cloud", "sdk", "shown"),
    [
        ("aws", "bedrock", "/eu-west-3/bedrock/aws4_request"),
        ("aws", "mantle", "/eu-west-3/bedrock-mantle/aws4_request"),
        ("google", "vertex", "Bearer "),
        ("azure", "azure chat", "Bearer "),
    ],
)
def test_a_pods_identity_is_exchanged_once_through_the_gateway(identity, strict, tmp_path, cloud, sdk, shown):
    with running_gateway(tmp_path, services=[strict.url, identity.issuer]) as gateway:
        gateway.session()
        through = {"gateway": gateway.url, "ca_file": gateway.pki.ca_file}
        through["gateway_token_file"] = tmp_path / "doublure-one.token"
        with running_proxy(tmp_path / "state", strict.url, cloud=cloud, **through) as proxy:
            talk = talk_to(proxy, sdk, **({"model": ARN} if sdk == "bedrock" else {}))
            assert talk.say(HOST).text == HOST
            talk.say(f"the agent found {ISSUED}")
        assert ("127.0.0.1", identity.port) in gateway.network.connections
    assert len(identity.record) == 1
    assert shown in strict.record[0].headers["authorization"]
    assert KEY not in (strict.record[0].headers.get(name) for name in ("api-key", "x-api-key"))
    assert "norvik" not in strict.sent and ISSUED not in strict.record[-1].body


@pytest.mark.parametrize("cloud", ["aws", "google", "azure"])
def test_an_identity_that_is_refused_is_named_and_nothing_is_sent(identity, strict, tmp_path, cloud):
    identity.token_file.write_text("another")
    with running_proxy(tmp_path / "state", strict.url, cloud=cloud) as proxy:
        refused = Chat(proxy.url).post([user("hi")])
    assert (refused.status_code, strict.record) == (503, [])
    assert f"--cloud {cloud}" in refused.text and "norvik" not in refused.text
    assert identity.record


def test_the_stand_in_refuses_a_signature_by_another_key(identity, strict, tmp_path, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "MADEUP")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "another")
    with running_proxy(tmp_path / "state", strict.url, cloud="aws") as proxy, pytest.raises(ERRORS, match="401"):
        talk_to(proxy, "bedrock").say("hi")


def test_a_clients_own_signature_is_refused_with_what_to_do(proxy, provider):
    refused = Chat(proxy.url, {"authorization": "AWS4-HMAC-SHA256 Credential=x"}).post([user("hi")], "/model/m/invoke")
    assert (refused.status_code, provider.record) == (400, [])
    assert "--cloud aws" in refused.json()["message"]


def test_a_subscriptions_token_is_sent_as_one(provider, tmp_path):
    (tmp_path / "credential").write_text(token := "sk-ant-oat01-" + "made-up" * 3)
    with running_proxy(tmp_path, provider.url, credential_file=tmp_path / "credential") as proxy:
        Chat(proxy.url, {"x-api-key": "placeholder", "anthropic-beta": "claude-code-20250219"}).say("hi")
    headers = provider.record[0].headers
    assert (headers["authorization"], headers.get("x-api-key")) == (f"Bearer {token}", None)
    assert headers["anthropic-beta"] == "claude-code-20250219,oauth-2025-04-20"


def test_geminis_key_moves_from_the_query_to_its_header(proxy, provider):
    Chat.client.post(f"{proxy.url}/v1beta/models/m:countTokens?key={KEY}", json={"contents": {"parts": {"text": "hi"}}})
    assert (provider.record[0].target, provider.record[0].headers["x-goog-api-key"]) == (
        "/v1beta/models/m:countTokens",
        KEY,
    )


@pytest.mark.parametrize("address", ["0.0.0.0:0", "[::]:0", "*:0"])
@pytest.mark.parametrize(("flag", "advice"), [("--listen", "--token-file"), ("--forward-listen", "on loopback")])
def test_the_proxy_does_not_start_open_to_the_network(provider, tmp_path, flag, address, advice):
    arguments = ["proxy", flag, address, "--upstream", provider.url, "--state-dir", str(tmp_path)]
    error = CliRunner().invoke(build(), arguments).exception
    assert isinstance(error, InputError) and advice in str(error)


@pytest.mark.parametrize("has_own_key", [True, False])
def test_only_a_caller_with_the_token_is_served_and_it_never_reaches_the_provider(provider, tmp_path, has_own_key):
    (tmp_path / "token").write_bytes(f"\ufeff{TOKEN}\r\n".encode())
    (tmp_path / "key").write_text("the-proxys-own")
    files = {"token_file": tmp_path / "token", "credential_file": tmp_path / "key" if has_own_key else None}
    shown = [{}, {"x-doublure-token": TOKEN[:-1]}, {"x-doublure-token": TOKEN}, {"authorization": f"Bearer {TOKEN}"}]
    with running_proxy(tmp_path, provider.url, **files) as proxy:
        statuses = [Chat(proxy.url, headers).post([user("hi")]).status_code for headers in shown]
        assert Chat.client.get(f"{proxy.url}/readyz").status_code == 200
    assert statuses == [401, 401, 200, 200 if has_own_key else 401]
    assert TOKEN not in provider.sent
