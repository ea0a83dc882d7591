"""Commands for the agent's container that stay out of the cluster's audit log, which has the arguments of each exec."""

import secrets
import shlex
from collections.abc import Sequence

from doublure_cli.kubectl import seats
from doublure_cli.kubectl.session import Session

# Claude Code starts each tool in a session of its own, so what a job started is found by a variable that all inherit.
# When the caller goes, by a signal or a lost connection, stdin ends.
_JOB = """
signal_all() {
  found=1
  for process in /proc/[0-9]*; do
    while IFS= read -r variables || [ -n "$variables" ]; do
      case $variables in *"AGENT_JOB=$job"*) kill -"$1" "${process#/proc/}" && found=0; break ;; esac
    done < "$process/environ"
  done 2> /dev/null
  return $found
}
exec 3<&0
(
  read -r _ <&3
  trap '' TERM PIPE
  signal_all TERM
  sleep 1
  for _ in 1 2 3 4 5; do signal_all KILL || break; done
) > /dev/null 2>&1 &
watcher=$!
printf %s "$input" | AGENT_JOB=$job "$@" 3<&-
code=$?
kill $watcher 2> /dev/null
exit $code
"""


def staged(session: Session, command: Sequence[str]) -> list[str]:
    """Send `command` ahead on stdin, and give what to exec in its place. It runs in the caller's seat."""
    return _stage(session, f"exec {shlex.join(command)}")


def staged_job(session: Session, command: Sequence[str], input: str) -> list[str]:
    """The same for a command that reads `input`, and that must end, with all that it started, once stdin does."""
    return _stage(session, job_script(command, input))


def job_script(command: Sequence[str], input: str) -> str:
    return f"job={secrets.token_hex(8)} input={shlex.quote(input)}\nset -- {shlex.join(command)}{_JOB}"


def _stage(session: Session, script: str) -> list[str]:
    file, seat = f"/tmp/.doublure-{secrets.token_hex(8)}", seats.own_seat(session)
    text = f'rm -f "$0"\n{seats.entering(seat)}\n{script}\n'.encode(errors="surrogateescape")
    save = f'umask 077; cat > "$0" || exit; {seats.asking_if_new(seat)}'
    if session.kubectl.output(*session.exec_arguments(["sh", "-c", save, file]), input=text):
        seats.announce(session, seat)
    return ["sh", file]
