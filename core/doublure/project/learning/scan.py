"""Finds the files worth reading and reads them, within bounds. Nothing that a workspace holds can make this fail."""

import math
import os
import time
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePath
from typing import BinaryIO, NamedTuple

from doublure.base.errors import DoublureError, InputError
from doublure.base.repository import Repository
from doublure.base.textfiles import decode
from doublure.base.untrusted import read_at_most, read_small
from doublure.project.learning import configuration, documents, lines, packages, programs, secrets, sources, tables
from doublure.project.learning.documents import UnknownDocumentError
from doublure.project.learning.formats import Reader, reader_in_folder, reader_of_named
from doublure.project.learning.full_names import spelt_out
from doublure.project.learning.handover import MAX_CANDIDATES
from doublure.project.learning.ownership import Ownership, is_akin
from doublure.project.learning.readings import Read
from doublure.project.learning.sifting import LISTED, Found, Sieve
from doublure.project.learning.vocabulary import Vocabulary
from doublure.text.spans import Candidate, Evidence
from doublure.values.classes import OWN, PROGRAM, PUBLIC, TERM, Kind
from doublure.values.public import is_public, owners

# An agent waits for this, so a huge workspace is read in part, from the top down.
SECONDS = 20.0
MAX_ENTRIES = 100_000
MAX_COMMITS = 50_000
MAX_FILE_BYTES = 16 * 2**20
# A larger table in a folder is a data set, not a list of the team's own machines or people.
_MAX_TABLE_BYTES = 2**20
# Configuration is read from the top down until this much has been, as an agent waits for it.
_MAX_CONFIGURATION_BYTES, _MAX_UNNAMED_FILE_BYTES = 4 * 2**20, 2**18
_MAX_SECRETS_OF_A_FILE = 5000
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
    _secrets: dict[str, None] = field(default_factory=dict)
    _public: dict[str, None] = field(default_factory=dict)
    _perhaps_hosts: set[str] = field(default_factory=set)
    """Files' names, which count only under a domain of the team's own."""
    _published: set[str] = field(default_factory=set)
    _given: set[str] = field(default_factory=set)
    """The values of the files that a person named, in lower case."""
    _ownership: Ownership = field(default_factory=Ownership)
    _vocabulary: Vocabulary = field(default_factory=Vocabulary)
    _sources: sources.Sources = field(default_factory=sources.Sources)
    _configuration_read: int = 0
    _searched_for_secrets: Counter[bool] = field(default_factory=Counter)
    _readme: str = ""
    _last_read: Read = field(default_factory=lambda: Read(""))

    @property
    def candidates(self) -> list[Candidate]:
        """What a list holds for public is left out, unless the workspace shows it to be the team's own."""
        own = dict.fromkeys(self._ownership.names())
        seen = (Candidate(Kind.HOST, host) for host in sorted(self._ownership.hosts | self._perhaps_hosts))
        ours = [one for one in (*self._found, *seen) if not own.keys().isdisjoint(owners(*one))]
        ours += (
            Candidate(Kind.ORGANISATION, name) for name in (*spelt_out(self._readme, own), *self._ownership.titles)
        )
        run = self._programs(own)
        private = [one for one in self._found if not is_public(*one, Evidence.FIELD) and one.value.lower() not in run]
        private += (Candidate(Kind.HOST, domain) for domain in self._sources.domains())
        # A forge holds private repositories too, so a path on one is another's only once the team's own are known.
        others = (name for name in self._public if (own or "/" not in name) and not is_akin(name, own))
        public = [*(Candidate(PROGRAM, name) for name in run), *(Candidate(PUBLIC, name) for name in others)]
        public += (Candidate(TERM, word) for word in self._vocabulary.terms() if not is_akin(word, own))
        return list(dict.fromkeys([*(Candidate(OWN, name) for name in own), *private, *ours, *public]))[:MAX_CANDIDATES]

    @property
    def with_secrets(self) -> list[Candidate]:
        """For the store alone, which keeps only their keyed hashes. One that is a name too is masked as that name."""
        candidates = self.candidates
        names = {part for _, value in candidates for part in value.lower().split("/")}
        found = (Candidate(Kind.SECRET, secret) for secret in self._secrets if secret.lower() not in names)
        return [*islice(found, MAX_CANDIDATES // 2), *candidates][:MAX_CANDIDATES]

    def _programs(self, own: Collection[str]) -> dict[str, None]:
        paths = (path for path in sorted(self._published) if not is_akin(path, own) and path.split("/")[0] not in own)
        return {name: None for path in paths for name in programs.names_of(path) if name not in self._given}

    def add_file(self, path: Path, file: BinaryIO, kind: str | None = None) -> None:
        """A file that a person has named, so a fault in it is an error. With `kind`, it is a list of that class."""
        held: list[str] = []
        try:
            text = _text(read_at_most(file, MAX_FILE_BYTES))
            alone = list(secrets.by_itself(text)) if secrets.is_named_for_one(path) and not kind else []
            held = alone or list(secrets.telling(self._read_once(text)))
            self._secrets |= dict.fromkeys(held)
            if not alone and not self._add_given(path, text, kind) and not held:
                self.skipped.append(Skipped(path, "holds nothing to learn"))
        except InputError as error:
            # One such as `.env` is named for its secrets alone.
            is_broken = reader_of_named(path, "") is documents.document and not isinstance(error, UnknownDocumentError)
            if kind or is_broken or not (held and secrets.is_kept_for_secrets(path)):
                raise InputError(f"{path} {error}") from None

    def _add_given(self, path: Path, text: str, kind: str | None) -> bool:
        """Whether it had any value."""
        reader = reader_of_named(path.absolute(), text)
        found = tables.plain_list(text) if kind and reader is not tables.json_list else reader(text)
        sieve = Sieve(self._read_once(text))
        given = [Found(kind or each.kind, each.value) for each in found]
        self._ownership.add_listed(each.value for each in given if kind or each.kind == LISTED)
        self._given.update(each.value.lower() for each in given)
        count = self._add(given, sieve)
        if sieve.left_out:
            line = text.count("\n", 0, max(0, text.find(sieve.left_out[0]))) + 1
            reason = (
                f"has values that are public, placeholders or could be secrets: {len(sieve.left_out)} left out, "
                f"the first on line {line}. A rule of the policy masks such a name"
            )
            self.skipped.append(Skipped(path, reason))
        return bool(count or sieve.left_out)

    def add_folder(self, root: Path, seconds: float = SECONDS) -> None:
        end = time.monotonic() + seconds
        with self._skipping(root):
            if repository := Repository.around(root.absolute()):
                self._add_repository(repository, end)
        with self._skipping(root):
            for path in self._walk(root, end):
                with self._skipping(path):
                    self._add_path(path, root, end)

    def _add_path(self, path: Path, root: Path, end: float) -> None:
        inside = path.relative_to(root)
        self._vocabulary.add_file(inside)
        reader = reader_in_folder(path)
        if configuration.is_the_teams(inside) and not secrets.is_a_model(inside):
            with self._skipping(path):
                self._add_secrets(path, inside, reader)
        if sources.is_source(inside) and not self._sources.is_full:
            self._sources.add(_unnamed_text(path))
        if host := configuration.host_named_by(path.name):
            self._perhaps_hosts.add(host)
        if path.name == ".git" and path.parent != root:
            self._add_repository(Repository(path.parent), end)
        elif reader:
            try:
                self._read(path, reader, end)
            except UnknownDocumentError:
                self._add_configuration(self._configuration_in(path), end)
        elif lister := packages.lister_of(path):
            self._public |= dict.fromkeys(packages.public_names(lister, _text(read_small(path, MAX_FILE_BYTES))))
        elif configuration.is_configuration(inside):
            self._add(configuration.named_by(inside), Sieve(), end)
            self._add_configuration(self._configuration_in(path), end)
        elif configuration.is_a_zone(inside):
            self._add(configuration.machines_in_zone(self._configuration_in(path)), Sieve(), end)
        elif configuration.shows_domains(inside):
            text = self._configuration_in(path)
            self._ownership.add_mail_domains(configuration.mail_domains(text))
            if path.parent == root and path.stem == "README":
                self._readme += f"{text}\n"

    def _add_secrets(self, path: Path, inside: PurePath, reader: Reader | None) -> None:
        """Tables have an allowance of their own, so that they leave room for the settings."""
        if secrets.is_named_for_one(inside):
            self._secrets |= dict.fromkeys(secrets.by_itself(_unnamed_text(path)))
        is_a_table = reader is tables.table
        is_read = reader or secrets.is_kept_for_secrets(inside) or configuration.is_of_settings(inside)
        if not is_read or self._searched_for_secrets[is_a_table] > _MAX_CONFIGURATION_BYTES:
            return
        text = _unnamed_text(path, _MAX_TABLE_BYTES)
        if not is_a_table or secrets.opens_with_one(text):
            self._searched_for_secrets[is_a_table] += len(text)
            found = dict.fromkeys(secrets.telling(self._read_once(text)))
            self._secrets |= dict.fromkeys(islice(found, _MAX_SECRETS_OF_A_FILE))
            if self._searched_for_secrets[is_a_table] > _MAX_CONFIGURATION_BYTES:
                raise InputError("is the last of its kind that is searched for secrets: name the folders one by one")
            if len(found) > _MAX_SECRETS_OF_A_FILE:
                raise InputError(f"has more than {_MAX_SECRETS_OF_A_FILE:,} secrets, and the rest are not learnt")

    def _read_once(self, text: str) -> Read:
        if text != self._last_read.text:
            self._last_read = Read(text)
        return self._last_read

    def _configuration_in(self, path: Path) -> str:
        text = _unnamed_text(path) if self._configuration_read < _MAX_CONFIGURATION_BYTES else ""
        self._configuration_read += len(text)
        return text

    def _add_configuration(self, text: str, end: float) -> None:
        file = self._read_once(text)
        found, hosts, served, published = configuration.read(file)
        self._published |= published
        self._ownership.hosts |= hosts
        self._ownership.add_served(served)
        self._ownership.add_mail_domains(configuration.mail_domains(text) if "@" in text else ())
        self._public |= dict.fromkeys(packages.published_in(text))
        with suppress(InputError):
            self._add(found, Sieve(file), end)

    def _walk(self, root: Path, end: float) -> Iterator[Path]:
        """Breadth first. No link is followed."""
        folders, seen = deque([root]), 0
        while folders:
            with self._skipping(folder := folders.popleft()), os.scandir(folder) as listing:
                entries = [entry for _, entry in zip(range(MAX_ENTRIES + 1 - seen), listing, strict=False)]
                for entry in sorted(entries, key=lambda entry: entry.name):
                    if entry.is_dir(follow_symlinks=False) and entry.name not in _OTHERS_FOLDERS:
                        folders.append(Path(entry.path))
                        self._ownership.add_folder(folders[-1])
                    elif time.monotonic() < end and (entry.name == ".git" or not entry.is_dir(follow_symlinks=False)):
                        yield Path(entry.path)
                seen += len(entries)
            if seen > MAX_ENTRIES or time.monotonic() >= end:
                raise InputError("is too large to be read whole: name its folders one by one")

    def _read(self, path: Path, reader: Reader, end: float) -> None:
        text = _text(read_small(path, _MAX_TABLE_BYTES if reader is tables.table else MAX_FILE_BYTES))
        self._add(reader(text), Sieve(self._read_once(text)), end)

    def _add_repository(self, repository: Repository, end: float) -> None:
        config = repository.config()
        self._ownership.add_git_config(config)
        self._add(lines.git_config(config), Sieve(Read(config)), end)
        seconds = max(0, end - time.monotonic()) / 2
        log = repository.log("--all", f"--max-count={MAX_COMMITS}", lines.AUTHORS_FORMAT, seconds=seconds)
        authors = dict.fromkeys(log)
        for author in authors:
            self._ownership.add_author(author)
        self._add(lines.git_authors(authors), Sieve(), end)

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


def _unnamed_text(path: Path, most_bytes: int = _MAX_UNNAMED_FILE_BYTES) -> str:
    """Nobody named the file, so one that is a link, too large or no text is passed over with no note."""
    with suppress(InputError):
        return _text(read_small(path, most_bytes))
    return ""


def _text(data: bytes) -> str:
    try:
        text = decode(data, "").text
    except InputError:
        raise InputError("is not text, or is cut short") from None
    if "\0" in text:
        raise InputError("is not text, or is cut short")
    return text
