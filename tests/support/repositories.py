"""Generated git repositories."""

import random
import subprocess
from collections import Counter
from datetime import UTC, datetime
from typing import NamedTuple

_FIRST = ["Mara", "Theo", "Ines", "Tobias", "Priya", "Kwame", "Sanna", "Lucian"]
_LAST = ["Lindqvist", "Kerbrat", "Okonkwo", "Hvalby", "Raghunathan"]
PEOPLE = [(f"{first} {last}", f"{first}.{last}@norvik.fr".lower()) for last in _LAST for first in _FIRST]
BOT = ("release-bot", "release-bot@norvik.fr")


class Commit(NamedTuple):
    name: str
    email: str
    time: int
    path: str

    @property
    def month(self):
        return datetime.fromtimestamp(self.time, UTC).strftime("%Y-%m")


def git(folder, *arguments, stdin=b""):
    env = {"PATH": "/usr/local/bin:/usr/bin:/bin", "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.run(["git", *arguments], cwd=folder, env=env, input=stdin, capture_output=True, check=True).stdout


def make_repository(folder, count, *init_flags):
    """A year of commits by forty people and a bot."""
    draw = random.Random(count)
    commits = [
        Commit(
            *(BOT if draw.random() < 0.1 else draw.choice(PEOPLE)),
            time=1767225600 + int(365 * 86400 * draw.betavariate(2, 2)),
            path=f"{draw.choice(['api', 'api', 'web', 'docs'])}/file{draw.randrange(5)}.txt",
        )
        for _ in range(count)
    ]
    commits.sort(key=lambda commit: commit.time)
    stream = "".join(
        f"commit refs/heads/main\ncommitter {name} <{email}> {time} +0000\ndata <<END\nChange {index}\nEND\n"
        f"M 644 inline {path}\ndata <<END\n{index}\nEND\n"
        for index, (name, email, time, path) in enumerate(commits)
    )
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "--initial-branch=main", *init_flags)
    git(folder, "fast-import", stdin=stream.encode())
    git(folder, "reset", "--hard")
    return commits


def by_month(commits):
    return Counter(commit.month for commit in commits)


def plant_programs(folder, marker):
    """Configure the repository so that a plain `git log` runs a program, which makes `marker`."""
    program = folder / "bin" / "git"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\n: > {marker}\n")
    program.chmod(0o755)
    head, message = git(folder, "cat-file", "commit", "HEAD").split(b"\n\n", 1)
    signed = head + b"\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n" + message
    commit = git(folder, "hash-object", "-t", "commit", "-w", "--stdin", stdin=signed).strip()
    git(folder, "update-ref", "HEAD", commit)
    git(folder, "config", "log.showSignature", "true")
    for key in ("gpg.program", "core.pager", "core.fsmonitor", "diff.external", "core.sshCommand"):
        git(folder, "config", key, program)
    git(folder, "log", "-1")
    marker.unlink()
