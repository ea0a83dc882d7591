"""Reads a git repository without running anything that it configures.

A repository's configuration can name programs in many ways: a pager, a signature checker, a remote to fetch missing
objects from. So git never sees it. It is given a bare repository of ours, which links to the real objects and refs.
"""

import os
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doublure.base.errors import InputError, UnavailableError
from doublure.base.untrusted import read_small

_LINKED = ("objects", "refs", "packed-refs", "reftable", "shallow")
_FORMATS = re.compile(r"^\s*(objectformat|refstorage)\s*=\s*(sha1|sha256|files|reftable)\s*$", re.I | re.M)
# By default git maps gigabytes of a pack, which would count against a sidecar's memory.
_CONFIG = """[core]
repositoryformatversion = 1
bare = true
quotePath = false
packedGitWindowSize = 8m
packedGitLimit = 16m
deltaBaseCacheLimit = 8m
[extensions]
"""
_MAX_LINE = 8192


class Repository:
    def __init__(self, top: Path) -> None:
        """`top` holds `.git`: a folder, or the file of a worktree or a submodule."""
        self.top = top
        self._own = top / ".git"
        if self._own.is_symlink():
            raise InputError("has a link for its .git")
        if not self._own.is_dir():
            self._own = _pointed_at(self._own)
        common = self._own / "commondir"
        self._common = _pointed_at(common) if os.path.exists(common) else self._own

    @classmethod
    def around(cls, folder: Path) -> "Repository | None":
        tops = (top for top in (folder, *folder.parents) if os.path.lexists(top / ".git"))
        return next(map(cls, tops), None)

    def config(self) -> str:
        return read_small(self._common / "config").decode(errors="replace")

    def log(self, *arguments: str, seconds: float) -> Iterator[str]:
        """The lines of `git log`."""
        with self._shadow() as shadow:
            env = {"GIT_DIR": shadow, "GIT_CONFIG_NOSYSTEM": "1", "GIT_LITERAL_PATHSPECS": "1", "TZ": "UTC"}
            quiet = subprocess.DEVNULL
            command = [self._program(), "log", *arguments]
            with subprocess.Popen(
                command, cwd=shadow, env=env, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet
            ) as git:
                timer = threading.Timer(seconds, git.kill)
                timer.start()
                try:
                    while git.stdout and (line := git.stdout.readline(_MAX_LINE)):
                        yield line.decode(errors="replace").removesuffix("\n")
                    status = git.wait()
                finally:
                    timer.cancel()
                    git.kill()
        if status < 0:
            raise InputError(f"takes git more than {seconds:.0f} s to read")
        if status:
            raise InputError("has no such revision, or a history that git cannot read")

    @contextmanager
    def _shadow(self) -> Iterator[str]:
        with tempfile.TemporaryDirectory(prefix="doublure-git-") as name:
            shadow = Path(name)
            formats = "".join(f"{key} = {value}\n" for key, value in _FORMATS.findall(self.config()))
            (shadow / "config").write_text(_CONFIG + formats)
            (shadow / "HEAD").write_bytes(read_small(self._own / "HEAD"))
            for part in _LINKED:
                if os.path.exists(self._common / part):
                    (shadow / part).symlink_to((self._common / part).absolute())
            yield name

    def _program(self) -> str:
        """Not a `git` that the workspace supplies, as it could through a virtual environment on the path."""
        top = os.path.realpath(self.top)
        folders = (folder for folder in os.get_exec_path() if os.path.isabs(folder))
        outside = (folder for folder in folders if not Path(os.path.realpath(folder)).is_relative_to(top))
        if program := shutil.which("git", path=os.pathsep.join((*os.defpath.split(os.pathsep), *outside))):
            return program
        raise UnavailableError("cannot be read, since git is not installed")


def _pointed_at(pointer: Path) -> Path:
    target = read_small(pointer).decode(errors="replace").removeprefix("gitdir:").strip()
    if not target.isprintable() or not os.path.isdir(pointer.parent / target):
        raise InputError("has a .git that leads to no repository")
    return pointer.parent / target
