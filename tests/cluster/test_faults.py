"""Each part fails while the real Claude Code is in mid-turn. Nothing leaks, no mapping is lost, and all recovers."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.claude import print_arguments
from tests.support.cluster import SYSTEM, eventually, kubectl
from tests.support.faults import (
    is_back,
    key_version,
    kill,
    message_command,
    recovering,
    restored,
    surrogate,
    system_pods,
    trial_vault,
    vault_key,
    wait_for_reason,
    wait_until_restores,
)
from tests.support.planted import FILE, HOST, leaks
from tests.support.sessions import Session

# The client would otherwise retry a dead proxy for minutes.
SPEC = {"agent": {"env": [{"name": "CLAUDE_CODE_MAX_RETRIES", "value": "1"}]}}


def script(path):
    """The first reply stalls in mid-stream, and then reads a file that the proxy has not seen."""
    reading = {"tool": "Read", "input": {"file_path": f"${{cwd}}/{path}"}}
    looking = [[{"thinking": "First the file."}, {"stall": 2}, reading], [{"text": "Read."}]]
    recalling = [[{"thinking": "It was ${host}."}, {"text": "It was ${host}."}]]
    # After a failed turn, the client sends both prompts as one message.
    recall = {"prompt": "Which host", "find": {"host": r"Look into (\S+) now"}, "turns": recalling}
    return {"scenes": [recall, {"prompt": "Look into", "turns": looking}]}


@pytest.fixture(scope="module")
def shaken(team):
    made = team.session("shaken", **SPEC)
    yield made
    made.delete()


@pytest.fixture(scope="module")
def stand_in(shaken, standin):
    return surrogate(shaken, standin, HOST)


@pytest.fixture
def in_mid_turn(shaken, stand_in, provider, request):
    """Runs a fault while a reply streams, then waits for `recovered`, and goes on with the same conversation."""

    def run(fault, recovered):
        path = f"{request.node.name}.yaml".translate(str.maketrans("[]", "--"))
        shaken.write(f"/workspace/{path}", f"# Ask Tobias Okonkwo about {path}.\n{FILE}")
        provider.record.clear()
        provider.script = script(path)
        with ThreadPoolExecutor(1) as thread:
            turn = thread.submit(shaken.exec, "claude", *print_arguments(f"Look into {HOST} now"), check=False)
            eventually(lambda: any("Look into" in exchange.body for exchange in provider.record))
            fault()
            with recovering():
                recovered()
                turn.result()
                wait_until_restores(shaken, provider, stand_in, HOST)
        provider.script = script(path)
        shaken.conversation = json.loads(turn.result().stdout.partition("\n")[0])["session_id"]
        assert shaken.ask("Which host was it?", resume=True).text == f"It was {HOST}."
        assert stand_in in provider.sent
        assert leaks(provider.sent) == []
        assert 400 not in [exchange.status for exchange in provider.record]

    return run


@pytest.mark.parametrize("part", ["proxy", "hook", "detector", "gateway", "operator"])
def test_a_part_is_killed(part, shaken, in_mid_turn):
    pod = shaken.pod if part in ("proxy", "hook") else system_pods(part)[0]
    agent = shaken.pod["status"]["containerStatuses"][0]["containerID"]
    in_mid_turn(lambda: kill(pod, part), lambda: eventually(lambda: is_back(pod, part)))
    assert shaken.pod["status"]["containerStatuses"][0]["containerID"] == agent


def test_the_pod_is_deleted(shaken, in_mid_turn):
    in_mid_turn(lambda: shaken.kubectl("delete", "pod", shaken.pod_name), shaken.wait_until_ready)


def test_a_sealed_vault_spares_a_running_session_and_a_new_one_waits_for_its_restart(team, shaken, in_mid_turn):
    def seal_then_restart():
        trial_vault("operator", "seal")
        waiting = team.session("patient", wait=False, deletionPolicy="Delete")
        assert "sealed" in wait_for_reason(waiting, "KeyReady", "VaultSealed")["message"]
        assert (waiting.status["phase"], waiting.condition("Ready")["reason"]) == ("Pending", "VaultSealed")
        assert shaken.exec(*message_command(HOST)).stdout.count(HOST) == 1
        kubectl("delete", "pod", "doublure-vault-0", "--namespace", SYSTEM)

    patient = Session(team.namespace, "patient")
    in_mid_turn(seal_then_restart, patient.wait_until_ready)


def test_keys_are_rotated_under_load(shaken, stand_in, provider):
    version = key_version(shaken)
    loop = 'until [ -e /tmp/rotated ]; do "$@" > /dev/null; done'
    with ThreadPoolExecutor(2) as threads:
        command = message_command(f"{HOST} and 10.42.9.9")
        load = [threads.submit(shaken.exec, "sh", "-ec", loop, "sh", *command) for _ in range(2)]
        try:
            eventually(lambda: provider.record)
            shaken.plugin("keys", "rotate")
            shaken.plugin("keys", "rotate", "--data-key")
            served = len(provider.record)
            eventually(lambda: len(provider.record) > served + 2)
        finally:
            shaken.exec("touch", "/tmp/rotated")
    assert [done.result().returncode for done in load] == [0, 0]
    assert key_version(shaken) > version
    assert all(stand_in in exchange.body for exchange in provider.record)
    assert leaks(provider.sent) == []


def test_a_backup_is_restored_into_a_new_session_with_the_installers_rights_and_then_destroyed(
    team, shaken, stand_in, provider, tmp_path
):
    heir, backup = team.session("patient", deletionPolicy="Delete"), tmp_path / "backup"
    shaken.plugin("backup", backup)
    assert leaks(backup.read_bytes().decode("latin-1")) == []
    refused = heir.plugin("restore-backup", backup, "--confirm", heir.name, check=False, env={"VAULT_TOKEN": ""})
    assert refused.returncode
    assert restored(heir, provider, stand_in) == stand_in

    made = trial_vault("token", "create", "-policy=doublure-installer", "-ttl=10m")
    installer = {"VAULT_TOKEN": json.loads(made.stdout)["auth"]["client_token"]}
    heir.plugin("restore-backup", backup, "--confirm", heir.name, env=installer)
    with recovering():
        wait_until_restores(heir, provider, stand_in, HOST)
    assert surrogate(heir, provider, HOST) == stand_in

    heir.plugin("destroy", "--confirm", heir.name, env=installer)
    with recovering():
        wait_until_restores(heir, provider, stand_in, stand_in)
    heir.delete()
    assert restored(shaken, provider, stand_in) == HOST


def test_one_sessions_account_cannot_unwrap_anothers_key(shaken, session):
    jwt = shaken.exec("cat", "/run/doublure/tokens/vault", container="proxy").stdout
    login = trial_vault("write", "auth/kubernetes/login", "role=doublure-session", f"jwt={jwt}")
    token = json.loads(login.stdout)["auth"]["client_token"]

    def unwraps(owner):
        wrapped = trial_vault("write", f"doublure-transit/encrypt/{vault_key(owner)}", "plaintext=AAAA")
        ciphertext = json.loads(wrapped.stdout)["data"]["ciphertext"]
        path = f"doublure-transit/decrypt/{vault_key(owner)}"
        return trial_vault("write", path, f"ciphertext={ciphertext}", token=token, check=False)

    assert unwraps(shaken).returncode == 0
    assert "permission denied" in unwraps(session).stderr
