from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doublure.base.errors import InputError, PolicyError
from doublure.policy import parse_policy
from doublure.policy.destinations import Endpoint, Grant, allows, beyond_limits, how_to_declare, matching, presets
from doublure.policy.egress import Destination, Egress, Limit, Preset

LOGIN = "login: {username: deploy, secret: {name: a}}"
HOST_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "A" * 43


def egress(*destinations):
    return parse_policy(f"egress: {{destinations: [{', '.join(destinations)}]}}").egress


@pytest.mark.parametrize(
    ("pattern", "host", "matches"),
    [
        ("Git.Corp.Example.", "git.corp.EXAMPLE.", True),
        ("corp.example", "git.corp.example", False),
        ("*.corp.example", "a.b.corp.example", True),
        ("*.corp.example", "corp.example", False),
        ("*.corp.example", "notcorp.example", False),
        ("*.corp.example", "a.corp.example.other.test", False),
        ("*.corp.example", "other.test/.corp.example", False),
        ("*", "anything", True),
        *(("*", address, False) for address in ("192.0.2.1", "::1", "2130706433", "0x7f.1", "127.1")),
        ("2001:DB8:0::1", "[2001:db8::1]", True),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("k.test", "\u212a.test", False),
    ],
)
def test_hosts_match_by_whole_labels(pattern, host, matches):
    assert bool(matching(egress(f'{{host: "{pattern}", class: fetch}}'), host, 443)) is matches


def test_an_unset_port_means_the_webs_two():
    policy = egress("{host: a.test, class: fetch}", "{host: a.test, port: 22, class: tunnel}")
    kinds = [[rule.kind for rule in matching(policy, "a.test", port)] for port in (80, 443, 22, 8443, None)]
    assert kinds == [["fetch"], ["fetch"], ["tunnel"], [], ["fetch", "tunnel"]]


@pytest.mark.parametrize(
    ("target", "allowed"),
    [
        *((target, True) for target in ("/team", "/team/", "/team/a?b=/../", "/%74eam/a", "/x/y/info", "/team/..a")),
        *((target, False) for target in ("/", "/teams", "/other?/team", "/other#/info", "/x/info2")),
        *((f"/team/{up}/admin", False) for up in ("..", "%2e%2E", "%252e%252e", "..;", "a\\..\\..", "a%2f..%2f..")),
    ],
)
def test_a_path_cannot_climb_out_of_its_rule(target, allowed):
    assert allows(Destination(host="a.test", kind="internal", paths=("/team", "/*/info")), "GET", target) is allowed


@pytest.mark.parametrize(
    ("destination", "cause"),
    [
        ("{host: a.test}", "class"),
        ("{host: 'https://a.test', class: fetch}", "no scheme, port or path"),
        ("{host: 'a.*.test', class: fetch}", "no scheme, port or path"),
        ("{host: a.test, class: fetch, methods: [POST]}", "only GET and HEAD"),
        ("{host: a.test, class: tunnel, paths: [/a]}", "only a host and a port"),
        ("{host: a.test, class: masked, forbid: [ip]}", "goes with class guarded"),
        ("{host: a.test, class: guarded, forbid: [ips]}", "unknown class 'ips'"),
        ("{host: a.test, class: internal, ca: /etc/ca.pem}", "certificates in PEM"),
        ("{host: '*.a.test', class: internal, credential: {secret: {name: a}}}", "not a wildcard"),
        ("{host: a.test, class: postgres}", "take a login"),
        (f"{{host: a.test, class: tunnel, {LOGIN}}}", "take a login"),
        (f"{{host: a.test, class: ssh, {LOGIN}}}", "hostKeys"),
        (f"{{host: a.test, class: ssh, {LOGIN}, hostKeys: ['SHA256:Vf0Lr7aQ']}}", "not its fingerprint"),
        (f"{{host: a.test, class: ssh, {LOGIN}, hostKeys: ['{HOST_KEY[:-4]}']}}", "one whole public key"),
        (f'{{host: a.test, class: ssh, {LOGIN}, hostKeys: ["{HOST_KEY}\\n{HOST_KEY}"]}}', "one whole public key"),
        (f"{{host: a.test, class: ssh, {LOGIN.replace('deploy', 'de*')}, hostKeys: [{HOST_KEY}]}}", "ssh username"),
        (f"{{host: '*.a.test', class: postgres, {LOGIN}}}", "not a wildcard"),
        (f"{{host: 192.0.2.1, class: postgres, {LOGIN}}}", "not an address"),
        ("{host: a.test, class: internal, credential: {}}", "one of secret or vault"),
        ("{host: a.test, class: internal, credential: {type: basic, secret: {name: a}}}", "takes a username"),
        ("{host: a.test, class: internal, credential: {secret: {name: .., key: store.key}}}", "name"),
        ("{host: a.test, class: internal, credential: {vault: {path: secret/../sys}}}", "path"),
    ],
)
def test_a_mistake_is_named(destination, cause):
    with pytest.raises(PolicyError, match=cause):
        egress(destination)


@pytest.mark.parametrize("line", ["{}", "{} root@build", "[a.test]:2222 {}", " |1|c2FsdA==|aGFzaA== {}\\r\\n"])
def test_a_host_key_is_taken_as_its_usual_files_hold_it(line):
    (rule,) = egress(f'{{host: a.test, class: ssh, {LOGIN}, hostKeys: ["{line.format(HOST_KEY)}"]}}').destinations
    assert (rule.host_keys, rule.ports) == ((HOST_KEY,), (22,))


def test_a_login_is_beyond_the_limits_until_the_installer_names_its_class():
    policy = egress(
        f"{{host: a.test, class: ssh, {LOGIN}, hostKeys: [{HOST_KEY}]}}", f"{{host: a.test, class: postgres, {LOGIN}}}"
    )
    assert len(beyond_limits(policy, [Limit(host="*"), Limit(host="*", classes=("tunnel",))])) == 2
    assert len(beyond_limits(policy, [Limit(host="a.test", port=5432, classes=("ssh", "postgres"))])) == 1
    assert beyond_limits(policy, [Limit(host="a.test", classes=("ssh", "postgres"))]) == []


def test_presets_are_off_until_named_and_can_only_download():
    assert set(presets()) == set(get_args(Preset))
    for name, rules in presets().items():
        for rule in rules:
            assert not matching(Egress(), rule.host)
            assert rule in matching(Egress(presets=(name,)), rule.host, 443)
            assert not allows(rule, "POST", "/team/app.git/git-receive-pack")


@pytest.mark.parametrize(
    ("destination", "within"),
    [
        ("{host: git.corp.example, class: internal, port: 8443}", True),
        ("{host: '*.eu.corp.example', class: masked}", True),
        ("{host: '*.example', class: masked}", False),
        ("{host: '*', class: fetch}", False),
        ("{host: git.corp.example, class: tunnel, port: 22}", False),
        ("{host: ssh.corp.example, class: tunnel, port: 22}", True),
        ("{host: ssh.corp.example, class: tunnel}", False),
    ],
)
def test_a_session_gets_no_more_than_the_installer_allows(destination, within):
    limits = [Limit(host="*.corp.example"), Limit(host="ssh.corp.example", port=22, classes=("tunnel",))]
    reasons = beyond_limits(egress(destination), limits)
    assert (reasons == []) is within
    assert "example" not in str(reasons)


def test_presets_and_networks_are_held_to_the_limits_too():
    reasons = beyond_limits(Egress(presets=("pypi",), allow_networks=("127.0.0.0/8",)), [Limit(host="pypi.org")])
    assert ["preset pypi" in reasons[0], "allowNetworks" in reasons[1]] == [True, True]


names = st.lists(st.sampled_from(["a", "b", "ab", "test"]), min_size=1, max_size=3).map(".".join)


@given(
    st.lists(st.tuples(names | names.map("*.{}".format), st.sampled_from([None, 22]))), names, st.sampled_from([22, 80])
)
def test_the_gateway_and_the_proxy_agree(rules, host, port):
    policy = Egress(destinations=[Destination(host=pattern, port=on, kind="fetch") for pattern, on in rules])
    grant = Grant.model_validate_json(Grant.of(policy).model_dump_json())
    assert grant.allows(Endpoint(host, port)) == bool(matching(policy, host, port))


@given(st.text("aZ019.:[]%@/ \n-_xé", max_size=12), st.sampled_from(["", ":0", ":443", ":65536", ":٤"]))
def test_an_authority_has_one_spelling_or_is_refused(host, port):
    try:
        endpoint = Endpoint.parse(host + port, 80)
    except InputError:
        return
    assert Endpoint.parse(str(endpoint)) == endpoint
    assert set(endpoint.host) <= set("abcdefghijklmnopqrstuvwxyz0123456789.:-_")
    assert 0 < endpoint.port < 65536


def test_a_service_of_the_cluster_is_advised_as_internal():
    assert "{host: kubernetes.default.svc, class: internal}" in how_to_declare("kubernetes.default.svc", 443)
