import anyio
import pytest

from doublure.policy.destinations import Endpoint
from doublure_proxy.outbound import CorporateProxy, Outbound
from tests.support.gateway import Network
from tests.support.sites import Pki, corporate_proxy, running_site


@pytest.mark.parametrize(
    ("host", "proxied"),
    [
        *(
            (host, False)
            for host in ("localhost", "127.0.0.2", "::1", "corp.test", "git.corp.test", "10.1.2.3", "a.test")
        ),
        *((host, True) for host in ("notcorp.test", "b.test", "192.0.2.1")),
    ],
)
def test_loopback_and_no_proxy_go_directly(monkeypatch, host, proxied):
    monkeypatch.setenv("https_proxy", "proxy.test:3128")
    monkeypatch.setenv("no_proxy", ".corp.test, 10.0.0.0/8,a.test:443,b.test:22")
    assert CorporateProxy.from_environment().serves(Endpoint(host, 443)) is proxied


def test_the_provider_is_reached_by_a_proxy_that_itself_speaks_tls(tmp_path):
    pki, network = Pki(tmp_path), Network()

    async def get(corporate, url):
        async with Outbound(network.dialer(corporate=corporate)).client(pki.ca_file) as client:
            return (await client.get(url)).text

    with (
        running_site(tls=pki.serving("provider.test")) as provider,
        running_site(corporate_proxy(), pki.serving("proxy.test")) as proxy,
    ):
        corporate = CorporateProxy(f"https://proxy.test:{proxy.port}", ca_file=pki.ca_file)
        assert anyio.run(get, corporate, f"https://provider.test:{provider.port}") == "ok"
    assert network.lookups == ["proxy.test"]
