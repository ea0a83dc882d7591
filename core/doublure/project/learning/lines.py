"""Readers of formats that go line by line: git, ssh, hosts files and Ansible's INI inventories."""

import re
from collections.abc import Iterable, Iterator

from doublure.project.learning.keys import SHAPED, kind_of
from doublure.project.learning.sifting import Found
from doublure.values.classes import Kind

AUTHORS_FORMAT = "--format=%an%n%ae%n%cn%n%ce"

_GIT_KEYS = {"url": Kind.REPOSITORY, "pushurl": Kind.REPOSITORY, "name": Kind.PERSON, "email": Kind.EMAIL}
_SSH_KEYS = {"host": Kind.HOST, "hostname": Kind.HOST, "hostkeyalias": Kind.HOST, "user": Kind.USER}
_GROUP, _SETTING = re.compile(r"\[[\w:-]+\]"), re.compile(r"[\w.]+ ?=")
_OF_AN_INVENTORY = re.compile(r"[\w.:\[\]-]+(?:\Z| \w+=| ?=)")
_RANGE = re.compile(r"\[([0-9]+|[a-z]):(?:[0-9]+|[a-z])(?::[0-9]+)?\]")


def git_config(text: str) -> Iterator[Found]:
    """Also `.gitmodules`. An `include` is not followed."""
    for key, *values in _settings(text):
        if kind := _GIT_KEYS.get(key.lower()):
            yield Found(kind, " ".join(values))


def git_authors(lines: Iterable[str]) -> Iterator[Found]:
    return (Found(Kind.PERSON, line) for line in lines)


def ssh_config(text: str) -> Iterator[Found]:
    for key, *values in _settings(text):
        if kind := _SSH_KEYS.get(key.lower()):
            yield from (Found(kind, re.sub(r"^!?(?:%h|\*)?[.-]?|[.-]?\*$", "", value)) for value in values)
        elif key.lower() == "proxyjump":
            for hop in ",".join(values).split(","):
                yield from _login(hop)


def known_hosts(text: str) -> Iterator[Found]:
    for words in _words(text):
        names = next((word for word in words if not word.startswith("@")), "")
        yield from (Found(Kind.HOST, re.sub(r"^\[(.*)\]:\d+$", r"\1", name)) for name in names.split(","))


def hosts(text: str) -> Iterator[Found]:
    """`/etc/hosts` or an Ansible inventory, which often has the same name."""
    section = ""
    for first, *rest in _words(text):
        if first.startswith("[") and first.endswith("]"):
            section = first
        elif section.endswith(":vars]"):
            yield from _variables(" ".join((first, *rest)))
        elif not section.endswith(":children]"):
            yield from ansible_host(first)
            if any("=" in word for word in rest):
                yield from _variables(" ".join(rest))
            else:
                yield from (Found(Kind.HOST, name) for name in rest if not name.startswith(("ip6-", "broadcasthost")))


def groups_of_hosts(text: str) -> Iterator[Found]:
    """A file deep in an inventory's folder may be anything, unless it has only groups and what they list."""
    lines = [" ".join(words) for words in _words(text)]
    is_one = any(map(_GROUP.fullmatch, lines)) and all(map(_OF_AN_INVENTORY.match, lines))
    return hosts(text if is_one and not _has_only_settings(lines) else "")


def _has_only_settings(lines: list[str]) -> bool:
    return all(_GROUP.fullmatch(line) or _SETTING.match(line) for line in lines)


def code_owners(text: str) -> Iterator[Found]:
    """A team is written with its organisation and a slash."""
    owners = (owner for _, *others in _words(text) for owner in others if "/" not in owner)
    return (Found(Kind.USER, owner.removeprefix("@")) for owner in owners if "@" in owner)


def ansible_host(pattern: str) -> Iterator[Found]:
    """The first host of a range such as `web-[01:50]` is enough: its siblings have the same parts."""
    return _login(_RANGE.sub(r"\1", pattern))


def _variables(text: str) -> Iterator[Found]:
    for key, value in re.findall(r"""(?<![\w])(\w+) ?= ?("[^"]*"|'[^']*'|\S+)""", text):
        if kind := kind_of(key) or (SHAPED if re.search(r"_(?:host|domain|fqdn|ip|url|server)$", key, re.I) else None):
            yield Found(kind, value.strip("\"'"))


def _login(text: str) -> Iterator[Found]:
    user, _, host = text.removeprefix("ssh://").rpartition("@")
    yield Found(Kind.HOST, host)
    yield Found(Kind.USER, user)


def _words(text: str) -> Iterator[list[str]]:
    return (words for line in text.splitlines() if (words := re.split(r"(?:^|\s)[#;]", line)[0].split()))


def _settings(text: str) -> Iterator[list[str]]:
    """`key value…` or `key = value`."""
    for words in _words(text):
        if setting := re.sub(r"^(\w+) ?=", r"\1 ", " ".join(words)).replace('"', "").split():
            yield setting
