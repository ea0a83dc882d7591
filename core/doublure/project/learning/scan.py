"""Finds the files worth reading and reads them, within bounds. Nothing that a workspace holds can make this fail."""

import math
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple

from doublure.base.errors import DoublureError, InputError
from doublure.base.repository import Repository
from doublure.base.textfiles import decode
from doublure.base.untrusted import read_at_most, read_small
from doublure.project.learning import lines, tables
from doublure.project.learning.formats import Reader, reader_in_folder, reader_of_named
from doublure.project.learning.handover import MAX_CANDIDATES
from doublure.project.learning.sifting import Found, Sieve
from doublure.text.spans import Candidate

# An agent waits for this, so a huge workspace is read in part, from the top down.
SECONDS = 20.0
MAX_ENTRIES = 100_000
MAX_COMMITS = 50_000
MAX_FILE_BYTES = 16 * 2**20
# A larger table in a folder is a data set, not a list of the team's own machines or people.
_MAX_TABLE_BYTES = 2**20
_OTHERS_FOLDERS = frozenset((".git", "node_modules", "site-packages", "vendor", ".terraform", "__pycache__", ".cache"))


class Skipped(NamedTuple):
    path: Path
    """May be private: for the person who gave it, never for a log."""
    reason: str

    def __str__(self) -> str:
        return f"{self.path} {self.reason}"


@dataclass
class Scan:
    skipped: list[Skipped] = field(default_factory=list)
    _found: dict[Candidate, None] = field(default_factory=dict)

    @property
    def candidates(self) -> list[Candidate]:
        return list(self._found)

    def add_file(self, path: Path, file: BinaryIO, kind: str | None = None) -> None:
        """A file that a person has named, so a fault in it is an error. With `kind`, it is a list of that class."""
        try:
            text = _text(read_at_most(file, MAX_FILE_BYTES))
            found = tables.plain_list(text) if kind else reader_of_named(path.absolute(), text)(text)
            sieve = Sieve(text)
            count = self._add((Found(kind or each.kind, each.value) for each in found), sieve)
        except InputError as error:
            raise InputError(f"{path} {error}") from None
        if sieve.left_out:
            reason = f"has values that are public, placeholders or could be secrets: {sieve.left_out} left out"
            self.skipped.append(Skipped(path, reason))
        elif not count:
            self.skipped.append(Skipped(path, "holds nothing to learn"))

    def add_folder(self, root: Path, seconds: float = SECONDS) -> None:
        end = time.monotonic() + seconds
        with self._skipping(root):
            if repository := Repository.around(root.absolute()):
                self._add_repository(repository, end)
        with self._skipping(root):
            for path in self._walk(root, end):
                with self._skipping(path):
                    if path.name == ".git" and path.parent != root:
                        self._add_repository(Repository(path.parent), end)
                    elif reader := reader_in_folder(path):
                        self._read(path, reader, end)

    def _walk(self, root: Path, end: float) -> Iterator[Path]:
        """Breadth first. No link is followed."""
        folders, seen = deque([root]), 0
        while folders:
            with self._skipping(folder := folders.popleft()), os.scandir(folder) as listing:
                entries = [entry for _, entry in zip(range(MAX_ENTRIES + 1 - seen), listing, strict=False)]
                for entry in sorted(entries, key=lambda entry: entry.name):
                    if entry.is_dir(follow_symlinks=False) and entry.name not in _OTHERS_FOLDERS:
                        folders.append(Path(entry.path))
                    elif time.monotonic() < end and (entry.name == ".git" or not entry.is_dir(follow_symlinks=False)):
                        yield Path(entry.path)
                seen += len(entries)
            if seen > MAX_ENTRIES or time.monotonic() >= end:
                raise InputError("is too large to be read whole: name its folders one by one")

    def _read(self, path: Path, reader: Reader, end: float) -> None:
        text = _text(read_small(path, _MAX_TABLE_BYTES if reader is tables.table else MAX_FILE_BYTES))
        self._add(reader(text), Sieve(text), end)

    def _add_repository(self, repository: Repository, end: float) -> None:
        config = repository.config()
        self._add(lines.git_config(config), Sieve(config), end)
        seconds = max(0, end - time.monotonic()) / 2
        log = repository.log("--all", f"--max-count={MAX_COMMITS}", lines.AUTHORS_FORMAT, seconds=seconds)
        self._add(lines.git_authors(log), Sieve(), end)

    def _add(self, found: Iterable[Found], sieve: Sieve, end: float = math.inf) -> int:
        count = 0
        for each in found:
            if time.monotonic() >= end:
                raise InputError("takes too long to read")
            for candidate in sieve.sift(each):
                if len(self._found) >= MAX_CANDIDATES:
                    raise InputError(f"brings the values to more than {MAX_CANDIDATES:,}")
                self._found[candidate] = None
                count += 1
        return count

    @contextmanager
    def _skipping(self, path: Path) -> Iterator[None]:
        try:
            yield
        except DoublureError as error:
            self.skipped.append(Skipped(path, str(error)))
        except OSError as error:
            self.skipped.append(Skipped(path, f"cannot be read: {error.strerror}"))
        except RecursionError:
            self.skipped.append(Skipped(path, "is nested too deeply"))


def _text(data: bytes) -> str:
    try:
        text = decode(data, "").text
    except InputError:
        raise InputError("is not text, or is cut short") from None
    if "\0" in text:
        raise InputError("is not text, or is cut short")
    return text
