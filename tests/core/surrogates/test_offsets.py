"""What a model computes on surrogate addresses comes back right, or is marked as unsure."""

import re
from ipaddress import ip_address, ip_interface, ip_network
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.engine.scopes import PROJECT
from doublure.policy import parse_policy
from tests.support.engines import scratch_project, streamed

NO_OFFSETS = "keep: {offsets: false}"
RANGES = {
    "10.0.0.0/8": (10, 30),
    "172.16.0.0/12": (13, 30),
    "192.168.0.0/16": (17, 30),
    "100.64.0.0/10": (11, 30),
    "52.0.0.0/8": (10, 30),
    "fd00::/8": (40, 64),
    "2a01::/16": (28, 64),
}


@pytest.fixture(scope="module", params=["", NO_OFFSETS, "keep: {network: false}"])
def engine(request):
    with scratch_project(request.param) as project:
        yield project.engine


def computations(network, random):
    """Each takes a network, real or not, and writes something that lies at a fixed place in it."""
    hosts = min(network.num_addresses, 2**16 if network.version == 6 else 2**32)
    first, last = sorted(random.randrange(hosts) for _ in range(2))
    length = random.randint(network.prefixlen + 1, 32 if network.version == 4 else 72)
    start = random.getrandbits(length - network.prefixlen) << network.max_prefixlen - length
    return [
        lambda net: f"{net[first]}",
        lambda net: f"{net[first]} - {net[last]}",
        lambda net: f"{net[first | 1]}/{net.prefixlen}",
        lambda net: f"{net[start]}/{length}",
        lambda net: f"{net[start + 1 - (length == 32)]}",
    ]


@given(root=st.sampled_from(sorted(RANGES)), seed=st.integers(0, 2**32), seen_before=st.sampled_from([0, 0, 1, 3]))
@settings(max_examples=60)
def test_a_computation_in_a_network_that_was_sent_is_right_or_unsure(engine, root, seed, seen_before):
    random, whole, name = Random(seed), ip_network(root), f"{root} {seed} {seen_before}"
    real = ip_network(f"{whole[random.randrange(whole.num_addresses)]}/{random.randint(*RANGES[root])}", strict=False)
    masker = engine.masker(name, isolated=True)
    sent = [masker.mask(str(real[random.randrange(1, real.num_addresses)])) for _ in range(seen_before)]
    surrogate = ip_network(masker.mask(str(real)))
    if engine.policy.keep.network:
        assert all(ip_address(address) in surrogate for address in sent)
    for compute in computations(real, random):
        written = compute(surrogate)
        restored = masker.restore(written)
        # An address that was sent means itself, however the model came by it.
        if not set(sent) & set(re.split("[ /]", written)):
            assert restored == compute(real) or "[unsure address: " in restored
    engine.forget(name)


@pytest.mark.parametrize(
    "real",
    ["10.64.0.0/16", "10.96.0.0/12", "172.20.0.0/14", "192.168.4.0/22", "52.47.0.0/16", "2a01:e0a:1f2:300::/56"],
)
def test_offsets_and_subnets_come_back_right(masker, real):
    real = ip_network(real)
    surrogate = ip_network(masker.mask(str(real)))
    for compute in (lambda net: net[2], lambda net: net[1000], lambda net: list(net.subnets(4))[9]):
        assert masker.restore(str(compute(surrogate))) == str(compute(real))


@pytest.mark.parametrize(
    ("real", "kept_bits"), [("10.42.7.15", 16), ("172.20.7.15", 16), ("192.168.7.15", 8), ("52.47.110.9", 8)]
)
def test_a_lone_address_keeps_its_place_and_no_more(real, kept_bits):
    with scratch_project("scope: conversation") as project:
        text = f"10.0.0.0/8 192.168.0.0 255.255.0.0 {real}"
        masked = [project.engine.masker(str(n)).mask(text).rpartition(" ") for n in range(24)]
    assert {ranges for ranges, _, _ in masked} == {"10.0.0.0/8 192.168.0.0 255.255.0.0"}
    changed = [int(ip_address(new)) ^ int(ip_address(real)) for _, _, new in masked]
    assert all(bits and not bits % 2**kept_bits for bits in changed)
    assert any(bits >> kept_bits & 3 for bits in changed)


def test_a_well_known_network_is_not_issued_while_there_is_another():
    with scratch_project("scope: conversation") as project:
        issued = {project.engine.masker(str(n)).mask("172.31.0.0/16") for n in range(20)}
    assert not issued & {"172.16.0.0/16", "172.17.0.0/16", "172.18.0.0/16"}


@pytest.mark.parametrize(
    "form",
    [
        *("{0}.7.10-20", r"{0}.7.(15|16)", "{0}.7.{{10..20}}", "{0}.(7|8).*", "startswith('{0}.')", "{0}.7.1[0-9]"),
        *("{0}.0.0 255.255.0.0", "{0}.0.0/255.255.0.0", "{0}.8.0 0.0.7.255", "{0}.8.0  netmask 255.255.248.0"),
    ],
)
def test_ranges_alternations_and_masks_carry_over(masker, form):
    prefix = masker.mask("10.42.1.1").removesuffix(".1.1")
    assert masker.restore(form.format(prefix)) == streamed(masker, form.format(prefix)) == form.format("10.42")
    assert masker.mask(form.format("10.42")) == form.format(prefix)


@pytest.mark.parametrize("policy", ["", NO_OFFSETS])
@pytest.mark.parametrize(
    "real", ["10.0.0.0 255.255.0.0", "10.64.0.0 0.15.255.255", "192.168.4.0/255.255.252.0", "52.47.8.0 255.255.248.0"]
)
def test_a_network_with_a_dotted_mask_keeps_zero_host_bits(policy, real):
    with scratch_project(policy) as project:
        masker = project.engine.masker()
        masked = masker.mask(real)
        network, surrogate = (ip_network(text.replace(" ", "/")) for text in (real, masked))
        assert surrogate != network
        assert masker.restore(f"{surrogate}") == f"{network}"
        assert streamed(masker, masked) == real


@pytest.mark.parametrize("form", ["inet {}/22", "ip address {} 255.255.252.0", "address: {}\n  netmask: 255.255.252.0"])
def test_a_host_shows_its_network_whole(masker, form):
    masked = masker.mask(form.format("192.168.5.7"))
    network = ip_interface(re.search(r"192[0-9.]+", masked)[0] + "/22").network
    assert masker.restore(str(network[-2])) == "192.168.7.254"


def test_ipv6_keeps_a_host_number_but_no_interface_id(masker):
    number, interface = masker.mask("2a01:e0a:1f2:3::53 2a01:e0a:1f2:3:3e22:fbff:fe9a:105e").split()
    assert number.endswith("::53")
    assert not {"3e22", "fbff", "fe9a"} <= set(interface.split(":"))
    assert not interface.endswith(":105e")
    assert masker.restore(number.replace("::53", "::54")) == "2a01:e0a:1f2:3::54"
    assert masker.restore(str(ip_address(interface) + 1)).startswith("[unsure address: 2a01:e0a:1f2:3:")


def test_a_summary_of_issued_networks_restores(masker):
    one, other = map(ip_network, masker.mask("52.47.110.0/24 52.47.111.0/24").split())
    assert one.supernet() == other.supernet()
    assert masker.restore(str(one.supernet())) == "52.47.110.0/23"


def test_without_offsets_only_what_was_sent_restores_unmarked():
    with scratch_project(NO_OFFSETS) as project:
        masker = project.engine.masker()
        text = "10.42.7.15, 10.42.7.10-20 and 10.42.7.(15|16)"
        masked = masker.mask(text)
        assert masker.restore(masked) == streamed(masker, masked) == text
        sent = masked.partition(",")[0]
        prefix, scope = sent.rpartition(".")[0], project.engine.scopes.get(PROJECT)
        assert scope.unsure(masked) == []
        assert masker.restore(f"{prefix}.0/24") == "10.42.7.0/24"
        for written in (f"{prefix}.200", f"{sent}-30", f"{prefix}.(3|4)", f"{prefix}.128/25", f"{prefix}.$host"):
            assert masker.restore(written).startswith("[unsure address: 10.42.7.")
            assert streamed(masker, written) == masker.restore(written)
            assert len(scope.unsure(f"ping {written}")) == 1


def test_a_tool_s_result_makes_an_unsure_address_sure():
    with scratch_project(NO_OFFSETS) as project:
        masker = project.engine.masker()
        masker.mask("10.64.0.0/16")
        assert masker.restore(masker.mask("10.64.9.0/24")) == "10.64.9.0/24"


@pytest.mark.parametrize(
    ("keep", "offsets"),
    [
        ("{}", True),
        ("{boundary: false}", False),
        ("{accountType: false}", False),
        ("{environment: false, offsets: true}", True),
    ],
)
def test_a_policy_that_gives_up_an_attribute_gives_up_offsets_unless_it_names_them(keep, offsets):
    assert parse_policy(f"keep: {keep}").keep.offsets is offsets


def test_a_late_network_holds_its_addresses_and_no_others_among_many(masker):
    random = Random(1)
    inside = ["52.47.110.9", "52.47.3.4", "52.47.200.77"]
    others = [f"{random.randrange(60, 99)}.{random.randrange(256)}.{random.randrange(256)}.9" for _ in range(200)]
    masked = masker.mask(" ".join(others + inside)).split()
    network = ip_network(masker.mask("52.47.0.0/16"))
    assert [address for address in masked if ip_address(address) in network] == masked[-3:]
