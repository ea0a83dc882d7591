"""Puts a command in the caller's own seat: their worktree, terminal, conversations and name."""

import json
import shlex
import shutil
import subprocess

from doublure.serving.seats import Seat
from doublure_cli.commands.control import ARGUMENTS_ON_STDIN
from doublure_cli.kubectl.session import Session, control_command

# A pod has these from its next restart after an upgrade. Until then, all share the workspace.
_ENTER = '[ -z "${AGENT_RUN:-}" ] || . "$AGENT_RUN/scripts/enter.sh"'
_IS_NEW = '[ -z "${{AGENT_RUN:-}}" ] || [ -e "$AGENT_RUN/seats/{mark}" ] || echo new'


def own_seat(session: Session) -> Seat:
    return Seat(session.kubectl.user(), _git_setting("user.name"), _git_setting("user.email"))


def entering(seat: Seat) -> str:
    """The lines of shell that move to the seat. A person keeps it when their name in git changes."""
    variables = shlex.join(f"{name}={value}" for name, value in seat.variables().items())
    return f"export {variables}\nperson={Seat(seat.person).mark}\n{_ENTER}"


def asking_if_new(seat: Seat) -> str:
    """A line of shell that prints a word if the proxy has not been told of this seat."""
    return _IS_NEW.format(mark=seat.mark)


def announce(session: Session, seat: Seat) -> None:
    command = control_command(seat.person, "agent", ARGUMENTS_ON_STDIN)
    arguments = json.dumps([f"--git-name={seat.git_name}", f"--git-email={seat.git_email}"])
    session.kubectl.output(*session.exec_arguments(command, "proxy"), input=f"{arguments}\n".encode())


def _git_setting(name: str) -> str:
    if not (git := shutil.which("git")):
        return ""
    done = subprocess.run([git, "config", "--get", name], stdin=subprocess.DEVNULL, capture_output=True)
    return done.stdout.decode(errors="replace").strip()
