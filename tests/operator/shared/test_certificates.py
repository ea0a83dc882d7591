from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store

from doublure_operator.shared.certificates import KeyPair, current_authority, current_server

NOW = datetime(2030, 1, 1, tzinfo=UTC)
HOSTS = ["doublure-gateway.system.svc"]


def verify(server, authority, when):
    store = Store([x509.load_pem_x509_certificate(authority.cert)])
    verifier = PolicyBuilder().store(store).time(when).build_server_verifier(x509.DNSName(HOSTS[0]))
    return verifier.verify(x509.load_pem_x509_certificate(server.cert), [])


def test_a_certificate_is_renewed_with_a_third_of_its_life_left():
    authority = current_authority(None, NOW)
    first = current_server(None, authority, HOSTS, NOW)
    assert current_server(first, authority, HOSTS, NOW + timedelta(days=59)) == first
    assert current_server(first, authority, HOSTS, NOW + timedelta(days=61)).expiry > first.expiry


def test_a_pod_that_still_holds_the_old_ca_trusts_what_the_renewed_one_signs():
    old, later = current_authority(None, NOW), NOW + timedelta(days=3000)
    renewed = current_authority(old, later)
    assert renewed.expiry > old.expiry
    assert verify(current_server(None, renewed, HOSTS, later), old, later)


def test_a_damaged_or_foreign_certificate_is_replaced():
    authority = current_authority(KeyPair(b"junk", b""), NOW)
    good, foreign = (current_server(None, signer, HOSTS, NOW) for signer in (authority, current_authority(None, NOW)))
    for held in (KeyPair(b"junk", b"junk"), foreign, KeyPair(good.cert, foreign.key)):
        made = current_server(held, authority, HOSTS, NOW)
        assert made != held
        assert verify(made, authority, NOW)
