"""The store's keys in a real Vault. These need the `vault` program, and no cluster."""

import io
import time
from dataclasses import replace

import pytest

from doublure.base.errors import DoublureError, KeyAccessError
from doublure.keys.vault import VaultKeys
from doublure.project.accesslog import AccessLog
from doublure.store import Store
from doublure.store.backup import Backup, write_backup
from doublure.store.erase import erase
from doublure.store.rekey import key_status, replace_data_key, rotate_wrapping_key
from doublure_proxy.outbound import Outbound
from tests.support.commands import doublure
from tests.support.control import controlled_proxy
from tests.support.gateway import running_gateway
from tests.support.proxy import Chat
from tests.support.sites import Pki
from tests.support.standin import running_standin
from tests.support.stores import contents
from tests.support.vault import MOUNTS, environment, running_vault


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    with running_vault(tmp_path_factory.mktemp("vault")) as running:
        yield running


def keys_of(settings, token=None):
    return VaultKeys(settings, Outbound().session(), token)


@pytest.fixture
def store(vault, tmp_path):
    with Store.open(tmp_path / "state", keys_of(vault.session())) as opened:
        opened.put("atoms", "", "norvik", b"quenby")
        yield opened


def reopened(store, keys=None):
    with Store.open(store.state_dir, keys or keys_of(store.keys.settings)) as again:
        return again.seed(""), again.get("atoms", "", "norvik")


def test_no_key_is_on_disk_and_new_keys_change_nothing(vault, store):
    rotate_wrapping_key(store)
    replace_data_key(store)
    oldest = {"min_decryption_version": 2, "mount_point": MOUNTS.transit_mount}
    vault.root.secrets.transit.update_key_configuration(store.keys.settings.key, **oldest)
    assert key_status(store).version == 2
    assert reopened(store) == (store.seed(""), b"quenby")
    assert all(name.startswith("store.sqlite") for name in contents(store.state_dir))


def test_one_session_cannot_use_the_key_or_anchor_of_another(vault, store):
    for namespace in ("team-a", "team-b"):
        other = vault.session(namespace)
        with pytest.raises(KeyAccessError, match="wrong key"):
            reopened(store, keys_of(other))
        posing = keys_of(replace(other, key=store.keys.settings.key))
        for attempt in (lambda keys: reopened(store, keys), VaultKeys.rotate, VaultKeys.read_anchor):
            with pytest.raises(KeyAccessError, match="denied"):
                attempt(posing)


def test_a_store_names_the_kind_of_key_that_it_needs(store, tmp_path):
    with pytest.raises(KeyAccessError, match="key is in Vault"):
        Store.open(store.state_dir)
    Store.open(tmp_path / "local").close()
    with pytest.raises(KeyAccessError, match="key is a key file"):
        Store.open(tmp_path / "local", store.keys)


def test_each_mistake_in_the_settings_is_named_and_makes_no_store(vault, tmp_path):
    good = vault.session()
    mistakes = [
        (replace(good, ca_file=None), "not trusted"),
        (replace(good, ca_file=Pki(tmp_path / "other").ca_file), "not trusted"),
        (replace(good, ca_file=tmp_path / "absent"), "cannot read"),
        # Vault answers plain HTTP with a 400 and then resets the connection, and either may arrive first.
        (replace(good, addr=f"http://localhost:{vault.port}"), "refused the login|cannot be reached"),
        (replace(good, token_file=tmp_path / "absent"), "cannot read the token"),
        (replace(good, role="absent"), "refused the login"),
        (replace(good, auth_mount="absent"), "refused the login"),
        (replace(good, transit_mount="absent"), "denied"),
        (vault.session(audience="doublure-gateway"), "refused the login"),
    ]
    for settings, message in mistakes:
        with pytest.raises(DoublureError, match=message):
            Store.open(tmp_path / "state", keys_of(settings))
    assert contents(tmp_path / "state") == {}


def test_an_outage_is_named_spares_an_open_store_and_ends_alone(vault, store):
    log = AccessLog(store)
    for fail, mend, message in ((vault.root.sys.seal, vault.unseal, "sealed"), (vault.stop, vault.start, "reached")):
        fail()
        try:
            log.record("restore", "mara")
            for attempt in (lambda: reopened(store), lambda: rotate_wrapping_key(store), log.anchor):
                with pytest.raises(KeyAccessError, match=message):
                    attempt()
        finally:
            mend()
        log.anchor()
        assert (log.verify().intact, log.verify().unanchored) == (True, 0)


def test_a_revoked_login_is_made_again(vault, store):
    vault.root.sys.revoke_prefix("auth/kubernetes/login")
    rotate_wrapping_key(store)
    assert key_status(store).version == 2


def test_a_token_is_renewed_past_its_first_expiry(vault):
    settings = replace(vault.session(), role=None, token_file=None)
    kept, left = (keys_of(settings, vault.token("doublure-installer", ttl="6s")) for _ in range(2))
    wrapped = keys_of(settings, vault.root.token).wrap(bytes(32))
    assert left.unwrap(wrapped) == bytes(32)
    expiry = time.monotonic() + 8
    while time.monotonic() < expiry:
        kept.keep_alive()
        time.sleep(0.2)
    assert kept.unwrap(wrapped) == bytes(32)
    with pytest.raises(KeyAccessError, match="spent"):
        left.unwrap(wrapped)


def test_vault_is_reached_through_the_gateway(vault, store, tmp_path):
    with running_gateway(tmp_path, services=[vault.url]) as gateway:
        keys = VaultKeys(store.keys.settings, Outbound(gateway.session()).session())
        assert reopened(store, keys) == (store.seed(""), b"quenby")
        assert ("127.0.0.1", vault.port) in gateway.network.connections


def test_a_credential_is_read_from_the_sessions_namespace_only(vault, store):
    vault.root.sys.enable_secrets_engine("kv-v2", path="secret")
    for namespace in ("team-a", "team-b"):
        vault.root.secrets.kv.v2.create_or_update_secret(f"doublure/{namespace}/git", {"token": namespace})
    assert store.keys.read("secret/data/doublure/team-a/git")["data"]["data"] == {"token": "team-a"}
    for path, message in (("team-a/absent", "no secret"), ("team-b/git", "denied")):
        with pytest.raises(KeyAccessError, match=message):
            store.keys.read(f"secret/data/doublure/{path}")


def test_the_anchor_in_vault_shows_a_whole_volume_that_was_put_back(store):
    # Vault gives a key's age in whole seconds, so an anchor of the key's first second passes for an earlier project's.
    time.sleep(1)
    earlier, log = contents(store.state_dir), AccessLog(store)
    log.record("reveal", "olaf")
    log.anchor()
    store.close()
    for name, content in earlier.items():
        (store.state_dir / name).write_bytes(content)
    with Store.open(store.state_dir, store.keys) as again:
        assert AccessLog(again).verify().problems == [
            "the log was cut back: it ends at entry 0, and entry 1 was anchored"
        ]


def test_a_new_project_shows_that_one_of_its_name_was_erased_and_a_lost_volume_does_not_pass_for_that(
    vault, store, tmp_path
):
    def verified(folder):
        with Store.open(tmp_path / folder, keys_of(store.keys.settings)) as new:
            return AccessLog(new).verify(), AccessLog(new).verify()

    # Vault gives a key's age in whole seconds.
    time.sleep(1)
    log = AccessLog(store)
    for _ in range(3):
        log.record("reveal", "olaf")
    log.anchor()
    assert not verified("volume-lost")[0].intact

    erase(store.state_dir, store.keys.borrowed(store.keys.name, vault.token("doublure-installer")))
    vault.root.secrets.transit.create_key(store.keys.settings.key, mount_point=MOUNTS.transit_mount)
    first, again = verified("successor")
    assert (first.intact, first.erased_before, first.entries, again) == (True, 3, 1, first)


def test_only_the_installer_moves_or_destroys_a_project(vault, store, tmp_path):
    copy, new = io.BytesIO(), keys_of(vault.session())
    write_backup(store, copy)
    installer = vault.token("doublure-installer")

    def restore(token):
        backup = Backup(io.BytesIO(copy.getvalue()))
        backup.restore(tmp_path / "new", new.borrowed(backup.label.key, token), new, replace=True)

    with pytest.raises(KeyAccessError, match="denied"):
        restore(None)
    restore(installer)
    with pytest.raises(KeyAccessError, match="installer's Vault token"):
        erase(store.state_dir, store.keys)
    assert reopened(store)[1] == b"quenby"

    erase(store.state_dir, store.keys.borrowed(store.keys.name, installer))
    assert contents(store.state_dir) == {}
    with pytest.raises(KeyAccessError, match="missing"):
        restore(installer)
    with Store.open(tmp_path / "new", new) as moved:
        assert (moved.seed(""), moved.get("atoms", "", "norvik")) == (store.seed(""), b"quenby")


def test_a_project_on_a_workstation_moves_into_vault(vault, tmp_path):
    with Store.open(tmp_path / "local") as local:
        seed = local.seed("")
    settings = replace(vault.session(), role=None, token_file=None)
    env = environment(settings) | {"VAULT_TOKEN": vault.root.token}
    copy = doublure(tmp_path / "local", "backup").stdout_bytes
    doublure(tmp_path / "moved", "restore-backup", "-", "--from-key", tmp_path / "local/store.key", input=copy, env=env)
    assert settings.key in doublure(tmp_path / "moved", "keys", "rotate", env=env).stdout
    with Store.open(tmp_path / "moved", keys_of(settings, vault.root.token)) as moved:
        assert moved.seed("") == seed


def test_a_live_session_is_restored_into_another_and_destroyed_through_the_control_socket(vault, tmp_path):
    def sent(proxy):
        Chat(proxy.url).say("pg-main-prod-01.par.norvik.internal")
        return provider.requests[-1]["messages"]

    old_settings, token = vault.session(), vault.token("doublure-installer").encode() + b"\n"
    with (
        running_standin() as provider,
        controlled_proxy(tmp_path / "old", provider.url, env=environment(old_settings)) as old,
        controlled_proxy(tmp_path / "new", provider.url, env=environment(vault.session("team-b"))) as new,
    ):
        before = sent(old)
        assert sent(new) != before
        copy = old.control("backup")
        old.control("keys", "rotate", "--data-key")
        assert sent(old) == before

        restore = ("restore-backup", "-", "--replace")
        assert b"installer's token" in new.control(*restore, input=copy, exit_code=2)
        new.control(*restore, "--vault-token-stdin", input=token + copy)
        new.start_again()
        assert sent(new) == before
        assert b"intact" in new.control("log", "verify")

        destroy = ("destroy", "--confirm", old_settings.key)
        assert b"installer's Vault token" in old.control(*destroy, exit_code=3)
        old.control(*destroy, "--vault-token-stdin", input=token)
        assert old.process.wait(60) == 0
        assert b"missing" in new.control(*restore, "--vault-token-stdin", input=token + copy, exit_code=3)
        assert sent(new) == before
        assert token.strip().decode() not in old.log + new.log
