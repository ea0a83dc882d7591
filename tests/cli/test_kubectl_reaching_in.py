"""The two ends of `ssh-config` and `port-forward`, joined with no cluster. tests/cluster/ has the rest."""

import socket
import subprocess

import pytest

from doublure.base.errors import InputError
from doublure_cli.kubectl.port_relay import own_addresses
from doublure_cli.kubectl.ports import relay_command
from doublure_cli.kubectl.ssh import host_block, refuse_forwarding
from tests.support.sites import read_all


@pytest.mark.parametrize(
    ("before", "refused"),
    [
        ("", None),
        ("Host *\n ForwardAgent yes", None),
        ("Host * !*.doublure\n RemoteForward 9000 127.0.0.1:9000", None),
        ("Host *\n RemoteForward 9000 127.0.0.1:9000", "RemoteForward"),
        ("Host *\n ForwardAgent yes\n IdentityAgent /tmp/agent", "ForwardAgent"),
        ("Host *\n ForwardX11 yes", "ForwardX11"),
    ],
)
def test_the_users_other_settings_cannot_turn_forwarding_on(tmp_path, before, refused):
    (tmp_path / "config").write_text(before + host_block("a.b.doublure", ["kubectl", "ssh-stdio"], tmp_path / "a key"))
    resolved = subprocess.check_output(["ssh", "-TG", "-F", tmp_path / "config", "a.b.doublure"], text=True)
    if refused:
        with pytest.raises(InputError, match=refused):
            refuse_forwarding(resolved)
    else:
        refuse_forwarding(resolved)
        assert "identityagent none" in resolved


@pytest.mark.parametrize(
    ("found", "addresses"),
    [
        ([("0.0.0.0", 1000)], ["127.0.0.1"]),
        ([("::", 1000)], ["::1", "127.0.0.1"]),
        ([("127.0.0.1", 10001)], []),
        ([("127.0.0.1", 10001), ("::", 1000)], ["::1"]),
        ([("127.130.4.9", 10001), ("127.0.0.1", 1000)], ["127.0.0.1"]),
    ],
)
def test_a_forwarded_port_leads_only_to_the_agents_own_listener(found, addresses):
    assert own_addresses(found, 1000) == addresses


def test_a_forwarded_connection_gets_its_whole_reply_after_it_has_finished_sending():
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = relay_command("relay", server.getsockname()[1])
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as relay:
            relay.stdin.write(b"question")
            relay.stdin.close()
            with server.accept()[0] as taken:
                taken.sendall(read_all(taken) * 1000)
            assert relay.stdout.read() == b"question" * 1000
    assert b"No program" in subprocess.run(command, input=b"", capture_output=True).stderr
