from ipaddress import IPv4Address, IPv6Address, ip_address, ip_interface, ip_network

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doublure.base.errors import PolicyError
from doublure.policy import parse_policy
from doublure.policy.masking import Keep
from doublure.surrogates.addresses import Addresses
from doublure.surrogates.journal import Journal
from doublure.values.networks import Net, NetIndex
from tests.support.engines import ADDRESS, scratch_project

RESERVED = [ip_network(pool) for pool in ("198.18.0.0/15", "240.0.0.0/4")]


def shared_bits(one, other):
    return one.max_prefixlen - (int(one) ^ int(other)).bit_length()


@pytest.mark.parametrize(
    ("root", "lengths"),
    [
        ("10.0.0.0/8", range(9, 33)),
        ("52.0.0.0/8", range(12, 33)),
        ("fd00::/8", range(9, 129)),
        ("2a01::/16", range(24, 129)),
    ],
)
@given(seed=st.binary(min_size=32, max_size=32), bits=st.integers(0, 2**128 - 1), offsets=st.booleans())
@settings(max_examples=8)
def test_a_network_keeps_zero_host_bits_and_never_shares_a_surrogate_with_a_host(root, lengths, seed, bits, offsets):
    root, keep = Net.parse(root), Keep(offsets=offsets)
    for length in lengths:
        table, nothing = Addresses(Journal(seed), lambda _: False), NetIndex()
        network = Net(root.width, root.value | bits & root.host_mask, 0).widened(length)
        surrogate = network._replace(value=table.mask(network, nothing, keep))
        assert not surrogate.value & surrogate.host_mask
        assert surrogate != network
        assert table.restore(surrogate) == (network.value, True)
        # The host that the bare permutation sends to the network's own surrogate is the one at risk.
        at_risk = table.restore(surrogate._replace(length=root.width)).value
        for value in {at_risk, network.value | bits & network.host_mask} - {network.value}:
            if new := table.mask(network._replace(value=value), nothing, keep):
                host = surrogate._replace(value=new)
                assert host != surrogate
                assert host.widened(length) == surrogate
                assert table.restore(host) == (value, True)


@pytest.fixture(scope="module")
def shared_masker():
    with scratch_project() as project:
        yield project.engine.masker()


@given(st.lists(st.ip_addresses(network="10.0.0.0/8").filter(lambda a: int(a) & 0xFFFFFF), min_size=2, max_size=2))
def test_private_addresses_share_as_many_bits_as_before(shared_masker, pair):
    masked = [IPv4Address(shared_masker.mask(str(address))) for address in pair]
    assert shared_bits(*masked) == shared_bits(*pair)
    assert all(new in ip_network("10.0.0.0/8") and new != old for new, old in zip(masked, pair, strict=True))


@pytest.mark.parametrize("prefix", ["10.42", "172.20", "52.47"])
def test_networks_still_nest(masker, prefix):
    gateway, small, middle, large = masker.mask(f"{prefix}.7.1 {prefix}.7.0/24 {prefix}.4.0/22 {prefix}.0.0/16").split()
    assert ip_network(small).subnet_of(ip_network(middle))
    assert ip_network(middle).subnet_of(ip_network(large))
    assert ip_address(gateway) == ip_network(small)[1]


def test_public_addresses_come_from_reserved_space(masker):
    four, six = masker.mask("52.47.110.9 2a01:e0a:1f2:3::7").split()
    assert IPv4Address(four) in RESERVED[1]
    assert IPv6Address(six) in ip_network("3fff::/20")


def test_nothing_runs_out(masker):
    real = [f"10.42.7.{host}" for host in range(1, 255)] + [f"{31 + n % 60}.{n // 60}.{n % 251}.9" for n in range(5000)]
    masked = masker.mask("\n".join(real)).split()
    assert len(set(masked)) == len(real)
    assert all(any(ip_address(new) in pool for pool in RESERVED) for new in masked[254:])
    assert masker.restore("\n".join(masked)).split() == real


@pytest.mark.parametrize("real", [ADDRESS, "52.47.110.9"])
def test_any_address_of_an_issued_network_restores_as_a_whole(masker, real):
    network = ip_interface(f"{masker.mask(real)}/24").network
    assert masker.restore(str(network)) == str(ip_interface(f"{real}/24").network)
    for invented in (f"{network[4]}", f"{network[44]}"):
        assert masker.mask(masker.restore(invented)) == invented


def test_an_invented_address_stays_and_is_counted(masker):
    masker.mask(ADDRESS)
    reply = "Use 192.168.77.0/24 and db.quenby.internal, or 127.0.0.1."
    assert masker.restore(reply) == reply
    assert masker.unrestored(reply) == 2


@pytest.mark.parametrize(
    "form", ["{}.{}.{}.*", "ip-{}-{}-{}-{}", "{3}.{2}.{1}.{0}.in-addr.arpa", r"{}\.{}\.{}\.{}", "{}.{}.{}.{}.5432"]
)
def test_each_notation_gives_the_same_surrogate(masker, form):
    new = masker.mask(ADDRESS).split(".")
    assert masker.mask(form.format(*ADDRESS.split("."))) == form.format(*new)


@pytest.mark.parametrize("form", ["{0}-{1}", "{0}_{1}.log", "2026-12-01_{0}-{1}", "{0}:{1}", "{0},{1}", "{0}.{1}"])
def test_addresses_side_by_side_are_each_masked(masker, form):
    real = [ADDRESS, "10.42.7.90"]
    assert masker.mask(form.format(*real)) == form.format(*map(masker.mask, real))


def test_three_octets_alone_restore_only_if_that_network_was_issued(masker):
    prefix = masker.mask(f"{ADDRESS} 10.42.0.0/16").split()[0].rpartition(".")[0]
    version = f"{prefix.rpartition('.')[0]}.{int(prefix.rpartition('.')[2]) ^ 128}"
    assert masker.restore(f"grep {prefix} in macOS {version}") == f"grep 10.42.7 in macOS {version}"


def test_an_open_network_passes_and_is_never_issued():
    with scratch_project("rules: [{network: 10.128.0.0/9, action: open}]") as project:
        masker = project.engine.masker()
        opened, masked = masker.mask(f"10.200.1.5 {ADDRESS}").split()
        assert opened == "10.200.1.5"
        assert ip_address(masked) not in ip_network("10.128.0.0/9")
        assert masker.restore(f"{opened} {masked}") == f"10.200.1.5 {ADDRESS}"


def test_a_policy_that_opens_a_network_still_applies_after_use():
    policy = "rules: [{network: 10.200.5.0/24, action: open}]"
    with scratch_project(policy) as project:
        masker = project.engine.masker()
        assert masker.restore(masker.mask("10.0.0.0/9")) == "10.0.0.0/9"
        project.engine.set_policy(parse_policy(policy))
        assert masker.mask("10.200.5.7") == "10.200.5.7"


def test_opening_a_network_that_overlaps_issued_surrogates_is_refused():
    with scratch_project() as project:
        issued = ip_interface(f"{project.engine.masker().mask(ADDRESS)}/16").network
        with pytest.raises(PolicyError, match="overlaps surrogates"):
            project.engine.set_policy(parse_policy(f"rules: [{{network: {issued}, action: open}}]"))
        assert not project.engine.policy.rules
