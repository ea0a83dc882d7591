import ssl

import pytest

from doublure_proxy.forward import upstream
from tests.support.forward import running_forward
from tests.support.sites import Pki, running_site


@pytest.fixture
def signing_in(tmp_path, monkeypatch):
    """A provider, which is reserved, that also serves a sign-in."""
    pki = Pki(tmp_path / "provider")
    monkeypatch.setattr(upstream, "client_context", lambda _: ssl.create_default_context(cadata=pki.ca))
    with running_site(tls=pki.serving("provider.test")) as site:
        url = f"https://provider.test:{site.port}"
        with running_forward(tmp_path, reserved=[url], sign_in=[f"POST {url}/oauth/token"]) as forward:
            forward.allow(["127.0.0.0/8"])
            yield forward, site, url


def test_a_sign_in_passes_as_it_is_and_nothing_else_on_its_host_does(signing_in):
    forward, site, url = signing_in
    assert forward.client.post(f"{url}/oauth/token", json={"refresh_token": "made-up"}).status_code == 200
    for method, path in [
        ("POST", "/v1/messages"),
        ("GET", "/oauth/token"),
        ("POST", "/oauth/token?x=1"),
        ("POST", "/oauth/token/more"),
    ]:
        assert forward.client.request(method, url + path).headers["Doublure-Decision"] == "reserved"
    assert forward.client.post(url.replace("https", "http") + "/oauth/token").status_code == 403
    assert [(seen.target, seen.body) for seen in site.record] == [("/oauth/token", b'{"refresh_token":"made-up"}')]
