import socket

import httpx
import pytest

from doublure_proxy.forward.tcp import listeners
from tests.support.logins import free_port
from tests.support.sites import read_all, running_site


@pytest.fixture(scope="module")
def site():
    with running_site() as running:
        yield running


def get(address, port):
    return httpx.get(f"http://{address}:{port}/", trust_env=False).text


def test_a_declared_name_resolves_and_its_port_connects(pod, site):
    pod.declare("cache.test", site.port, "tunnel")
    pod.declare("*.zone.test", site.port, "tunnel")
    addresses = [pod.resolve(name) for name in ("CACHE.test.", "a.zone.test", "b.zone.test")]
    assert (len(set(addresses)), pod.resolve("cache.test"), pod.resolve("cache.test", "AAAA")) == (
        3,
        addresses[0],
        "NOERROR",
    )
    assert pod.network.lookups == []
    assert [get(address, site.port) for address in addresses] == ["ok"] * 3
    assert pod.network.lookups == ["cache.test", "a.zone.test", "b.zone.test"]
    assert pod.decisions()[f"cache.test:{site.port}", "tunnel", "allowed"] == 1


def test_no_other_name_resolves_and_no_query_leaves(pod, site):
    pod.declare("vendor.zone.test", site.port, "masked")
    pod.declare("*.zone.test", site.port, "tunnel")
    pod.declare("cache.test", site.port, "tunnel")
    names = ("data.elsewhere.test", "data.cache.test", "vendor.zone.test", "a\\000b.zone.test", ".")
    assert {pod.resolve(name) for name in names} == {"NXDOMAIN"}
    assert pod.resolve("data.elsewhere.test", "TXT") == "NOERROR"
    assert (pod.network.lookups, pod.network.connections) == ([], [])
    assert pod.decisions()["data.elsewhere.test", "-", "undeclared"] == 1


def test_packets_that_are_no_queries_do_not_stop_the_name_server(pod):
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        for packet in (b"", b"\0", bytes(12), b"\xff" * 600, b"\0\1\1\0\0\1" + bytes(6) + b"\xc0\x0c\0\1\0\1"):
            sender.sendto(packet, ("127.0.0.1", pod.dns_port))
    assert pod.resolve("a.test") == "NXDOMAIN"


@pytest.mark.parametrize(("now", "decision"), [(None, "undeclared"), ("masked", "method-or-path")])
def test_an_address_that_was_kept_is_no_way_round_a_new_policy(pod, site, now, decision):
    pod.declare("cache.test", site.port, "tunnel")
    address = pod.resolve("cache.test")
    pod.destinations.clear()
    pod.declare("cache.test" if now else "other.test", site.port, now or "tunnel")
    with socket.create_connection((address, site.port), 30) as connection:
        assert read_all(connection) == b""
    assert pod.network.connections == []
    assert pod.decisions()[f"cache.test:{site.port}", now or "-", decision] == 1


def test_a_name_does_not_lead_to_another_program_that_holds_its_port(pod):
    pod.declare("cache.test", first := free_port(), "tunnel")
    with socket.create_server((pod.resolve("cache.test"), 0)) as own, socket.create_server(("127.0.0.1", first)):
        pod.declare("cache.test", own.getsockname()[1], "tunnel")
        assert pod.resolve("cache.test") == "SERVFAIL"
    assert pod.resolve("cache.test").startswith("127.")


def test_a_wildcards_names_share_a_bounded_number_of_listeners(pod, site, monkeypatch):
    monkeypatch.setattr(listeners, "MOST_LISTENERS", 2)
    pod.declare("*.zone.test", site.port, "tunnel")
    first, *_, last = (pod.resolve(f"{name}.zone.test") for name in "abc")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((first, site.port))
    assert [get(address, site.port) for address in (last, pod.resolve("a.zone.test"))] == ["ok"] * 2
