"""`kubectl doublure ssh-config`: ssh, rsync and editors reach the agent's container through `kubectl exec`."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_config_path

from doublure.base.errors import InputError
from doublure_cli.kubectl.client import Kubectl
from doublure_cli.kubectl.session import Name, Session
from doublure_cli.kubectl.staging import staged

app = typer.Typer()

_SSHD = Path(__file__).with_name("sshd.sh")
_CARRIER = "ssh-stdio"
# The agent could put a server of its own in the place of ours, so this end forwards nothing either. With no
# IdentityAgent, even `ssh -A` has nothing to offer.
_HOST = """Host {alias}
  ProxyCommand {command} %n
  User agent
  IdentityFile "{key}"
  IdentitiesOnly yes
  PreferredAuthentications publickey
  IdentityAgent none
  ForwardAgent no
  ForwardX11 no
  StrictHostKeyChecking no
  UserKnownHostsFile /dev/null
  LogLevel ERROR"""


@app.command()
def ssh_config(context: typer.Context, name: Name) -> None:
    """Print what ssh, rsync or an editor needs to reach the agent's container.

    The host is called NAME.NAMESPACE.doublure. Remote and agent forwarding are off.

    \b
      kubectl doublure ssh-config ledger -n payments >> ~/.ssh/config
      ssh ledger.payments.doublure
    """
    kubectl: Kubectl = context.obj
    namespace = Session(kubectl, name).read()["metadata"]["namespace"]
    # ssh runs it from any folder, and after the current context has changed.
    flags = [*kubectl.lasting_flags(), f"--namespace={namespace}"]
    files = os.pathsep.join(map(os.path.abspath, filter(None, os.environ.get("KUBECONFIG", "").split(os.pathsep))))
    command = [*(["env", f"KUBECONFIG={files}"] if files else []), "kubectl", "doublure", _CARRIER, *flags, name]
    print(host_block(f"{name}.{namespace}.doublure", command, _own_key()))


@app.command(_CARRIER, hidden=True)
def carry(context: typer.Context, name: Name, alias: Annotated[str, typer.Argument()]) -> None:
    """Carry one ssh connection on stdin and stdout."""
    refuse_forwarding(_openssh("ssh", "-G", "--", alias))
    session, public_key = Session(context.obj, name), _own_key().with_suffix(".pub").read_text(encoding="utf-8")
    with session.awake(attended=True):
        raise typer.Exit(session.exec(staged(session, sshd_command(public_key))))


def host_block(alias: str, command: Sequence[str], key: Path) -> str:
    """It starts with an empty line, since it may be added to a file that does not end in one."""
    line, path = (text.replace("%", "%%") for text in (shlex.join(command), str(key)))
    return "\n" + _HOST.format(alias=alias, command=line, key=path)


def sshd_command(public_key: str) -> list[str]:
    return ["sh", "-c", _SSHD.read_text(encoding="utf-8"), "sh", public_key.strip()]


def refuse_forwarding(resolved: str) -> None:
    """`resolved` is what `ssh -G` prints. Another part of the user's settings, such as `Host *`, can override ours."""
    settings = dict(line.partition(" ")[::2] for line in resolved.splitlines())
    if _CARRIER not in settings.get("proxycommand", ""):
        return
    forwards = {
        "RemoteForward": "remoteforward" in settings,
        "ForwardAgent": settings.get("forwardagent") != "no" and settings.get("identityagent") != "none",
        "ForwardX11": settings.get("forwardx11") != "no",
    }
    if found := [name for name, is_on in forwards.items() if is_on]:
        raise InputError(
            f"your ssh settings turn on {' and '.join(found)} for this host, which would give the agent a way out. "
            "Leave it out of them, as in `Host * !*.doublure`"
        )


def _own_key() -> Path:
    """sshd wants a key, though it is the cluster that decides who gets in. This one opens nothing else."""
    key = user_config_path("doublure") / "ssh" / "id_ed25519"
    if not key.exists():
        key.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _openssh("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "doublure", "-f", str(key))
    return key


def _openssh(name: str, *arguments: str) -> str:
    if not (program := shutil.which(name)):
        raise InputError(f"{name} is not on PATH: install OpenSSH's client")
    done = subprocess.run([program, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise InputError(f"{name} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace")
