import asyncio
import errno
import json
import socket
import threading
from ipaddress import ip_address

import anyio
import pytest
import uvloop
from typer.testing import CliRunner

from doublure.base.errors import InputError
from doublure.policy.destinations import Endpoint
from doublure_cli.commands.fences import app
from doublure_proxy.pod import isolation
from doublure_proxy.pod.gate import pass_gate
from doublure_proxy.pod.guard import keep_guard
from doublure_proxy.pod.isolation import Probes, addresses, prove, watch_isolation
from doublure_proxy.pod.links import Links, Route
from doublure_proxy.pod.marks import Marks
from tests.support.gateway import running_gateway
from tests.support.sites import Pki, Says, read_all, running_site, running_socket


@pytest.fixture
def gateway(tmp_path):
    with running_gateway(tmp_path) as gateway:
        yield gateway


@pytest.fixture
def shut():
    """A port that is ours and takes no connection, as one behind a NetworkPolicy that rejects."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


def port_of(held):
    return held.getsockname()[1]


def probes(gateway, shut, **changes):
    address = f"127.0.0.1:{port_of(shut)}"
    settings = {"gateway_url": gateway.url, "gateway_ca": gateway.pki.ca_file, "canary_port": port_of(shut)}
    settings |= {"dns": [address], "api_servers": [address]} | changes
    servers = {name: addresses(settings[name], 53) for name in ("dns", "api_servers")}
    return Probes(Endpoint.of_url(settings.pop("gateway_url")), **settings | servers)


def links(*routes):
    """Default routes, each an interface and an unspecified address, with no next hop to probe."""
    return lambda: Links(tuple(Route(name, ip_address(zero), ip_address(zero)) for name, zero in routes))


def test_a_pod_that_reaches_only_the_gateway_is_isolated(gateway, shut):
    assert anyio.run(prove, probes(gateway, shut), 0)[:2] == (True, "Proved")


@pytest.mark.parametrize("run", [asyncio.run, uvloop.run], ids=["as the command runs it", "as the proxy does"])
def test_a_dropped_packet_counts_as_silence(gateway, shut, run):
    with socket.socket(type=socket.SOCK_DGRAM) as deaf:
        deaf.bind(shut.getsockname())
        assert run(prove(probes(gateway, shut), 0)).isolated


def test_a_canary_that_answers_disproves_it(gateway, shut):
    proof = anyio.run(prove, probes(gateway, shut, canary_port=gateway.ports.canary), 0)
    assert proof[:2] == (False, "NetworkPolicyNotEnforced")
    assert "canary" in proof.message


def test_an_api_server_that_answers_disproves_it(gateway, shut):
    with running_socket(read_all) as port:
        proof = anyio.run(prove, probes(gateway, shut, api_servers=[f"127.0.0.1:{port}"]), 0)
    assert proof.message.startswith("The pod reached the API server.")


def test_dns_that_answers_only_over_udp_disproves_it(gateway, shut):
    with socket.socket(type=socket.SOCK_DGRAM) as dns:
        dns.bind(shut.getsockname())
        threading.Thread(target=lambda: dns.sendto(*dns.recvfrom(512)), daemon=True).start()
        assert anyio.run(prove, probes(gateway, shut), 0).message.startswith("The pod reached the cluster's DNS.")


def test_silence_proves_nothing_without_the_real_gateway(gateway, shut, tmp_path):
    down = probes(gateway, shut, gateway_url=f"https://localhost:{port_of(shut)}")
    impostor = probes(gateway, shut, gateway_ca=Pki(tmp_path / "other").ca_file)
    for each in (down, impostor):
        assert anyio.run(prove, each, 0)[:2] == (False, "GatewayUnreachable")


def test_a_probe_that_could_not_be_made_is_not_silence(gateway, shut, monkeypatch):
    def exhausted(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(isolation, "_socket", exhausted)
    assert anyio.run(prove, probes(gateway, shut), 0)[:2] == (False, "ProbeFailed")


def test_a_pod_that_is_open_at_first_is_proved_once_it_closes(gateway, shut):
    canary = socket.create_server(("127.0.0.1", 0))
    closing = threading.Thread(target=lambda: (canary.accept()[0].close(), canary.close()))
    open_at_first = probes(gateway, shut, canary_port=port_of(canary))
    closing.start()
    assert anyio.run(prove, open_at_first, 60).isolated
    closing.join()


def test_the_watch_ends_on_an_answer_and_not_on_a_gateway_that_is_down(gateway, shut):
    down = probes(gateway, shut, gateway_url=f"https://localhost:{port_of(shut)}")

    async def run():
        with anyio.move_on_after(0.3):
            return await watch_isolation(down, 0.01)
        shut.listen()
        return "later", await watch_isolation(down, 0.01)

    when, proof = uvloop.run(run())
    assert (when, proof.isolated, proof.reason) == ("later", False, "IsolationLost")


@pytest.mark.parametrize(
    ("covered", "routes"),
    [
        ({}, ["node", "interface/net1", "ipv6"]),
        ({"accepted": ["node", "ipv6"]}, ["interface/net1"]),
        ({"accepted": ["node", "interface/net1"], "gateway_addresses": ["127.0.0.1", "::ffff:127.0.0.1"]}, []),
        ({"inner_fence": True}, []),
    ],
)
def test_a_side_route_disproves_it_unless_it_is_fenced_or_accepted(gateway, shut, covered, routes):
    with running_socket(read_all) as port:
        node = {"node_addresses": ["127.0.0.1"], "node_ports": [port], "gateway_addresses": ["127.0.0.1"]}
        joined = links(("eth0", "0.0.0.0"), ("eth0", "::"), ("net1", "0.0.0.0"))
        proof = anyio.run(prove, probes(gateway, shut, read_links=joined, **node | covered), 0)
    assert (proof.isolated, list(proof.routes)) == (not routes, routes)


def guard_until(condition, probed, marks):
    """Whether the guard is still at work when the condition is met."""

    async def run():
        guard = asyncio.create_task(keep_guard(probed, Endpoint("127.0.0.1", 0), marks))
        while not (condition() or guard.done()):
            await asyncio.sleep(0.01)
        return not guard.done()

    return asyncio.run(run())


def test_the_guard_leaves_its_finding_for_good_even_once_the_hole_is_shut(gateway, shut, tmp_path):
    marks, status = Marks(tmp_path), Endpoint("127.0.0.1", 0)
    assert guard_until(marks.proof.exists, probes(gateway, shut), marks)
    found = anyio.run(keep_guard, probes(gateway, shut, canary_port=gateway.ports.canary), status, marks)
    assert (found.reason, marks.isolated) == ("IsolationLost", False)
    assert anyio.run(keep_guard, probes(gateway, shut), status, marks) == found
    assert pass_gate(probes(gateway, shut), 0, marks, None) == found


def test_a_pod_that_is_open_before_any_proof_is_not_breached_and_not_let_through(gateway, shut, tmp_path):
    marks = Marks(tmp_path)
    with running_site() as canary:
        opened = probes(gateway, shut, canary_port=canary.port)
        assert guard_until(lambda: canary.connections > 1, opened, marks)
        assert pass_gate(opened, 0, marks, None).reason == "NetworkPolicyNotEnforced"
    assert marks.isolated is None


def test_the_gate_takes_the_guards_proof_once(gateway, shut, tmp_path):
    marks, unprovable = Marks(tmp_path), probes(gateway, shut, gateway_url=f"https://localhost:{port_of(shut)}")
    guard_until(marks.proof.exists, probes(gateway, shut), marks)
    assert [pass_gate(unprovable, 0, marks, None).reason for _ in range(2)] == ["Proved", "GatewayUnreachable"]


def test_the_gates_own_proof_arms_the_guard_and_it_waits_for_the_proxy(gateway, shut, tmp_path):
    marks, answers = Marks(tmp_path), [200, 503, 503]
    with running_site(lambda _: Says(status=answers.pop())) as proxy:
        assert pass_gate(probes(gateway, shut), 0, marks, Endpoint("127.0.0.1", proxy.port)).isolated
    assert (answers, marks.isolated) == ([], True)


def test_a_status_port_that_another_holds_is_a_hole(gateway, shut, tmp_path):
    found = anyio.run(keep_guard, probes(gateway, shut), Endpoint(*shut.getsockname()), Marks(tmp_path))
    assert "status port" in found.message


def test_a_server_given_by_name_is_a_mistake(gateway, shut):
    with pytest.raises(InputError, match="by address"):
        probes(gateway, shut, dns=["kube-dns.kube-system"])


@pytest.mark.parametrize("enforced", [True, False])
def test_the_command_leaves_its_result_in_the_termination_message(gateway, shut, tmp_path, enforced):
    log = tmp_path / "termination-log"
    log.touch()
    canary = port_of(shut) if enforced else gateway.ports.canary
    arguments = f"prove --gateway {gateway.url} --gateway-ca {gateway.pki.ca_file} --canary-port {canary} --timeout 0"
    result = CliRunner().invoke(app, [*arguments.split(), "--termination-log", str(log), "--fence-dir", str(tmp_path)])
    assert result.exit_code == (0 if enforced else 1)
    assert json.loads(log.read_text()) == json.loads(result.stdout)
    assert json.loads(result.stdout)["isolated"] is enforced
