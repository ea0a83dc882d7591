"""Reads infrastructure code and configuration of any syntax, with the recognisers that masking uses."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from doublure.project.learning.programs import published_paths
from doublure.project.learning.readings import Read
from doublure.project.learning.sifting import Found
from doublure.recognisers import names
from doublure.recognisers.codes import cloud
from doublure.recognisers.rules import Rules
from doublure.text.edits import Coverage
from doublure.text.lexicon import is_coined, split_words
from doublure.text.spans import Evidence
from doublure.text.view import View
from doublure.values.classes import Kind

_IS_CONFIGURATION = re.compile(
    r"\.(?:tf|tfvars|hcl|ya?ml|toml|ini|cfg|conf|properties|pp|nix|bicep|libsonnet|jsonnet|sls|rsc)$|^\.mailmap$"
    # Other JSON and XML is a program's data.
    r"|^(?:inventory|hosts|servers|machines|devices|users|accounts|staff|employees)[\w.-]*\.(?:jsonl?|xml)$",
    re.IGNORECASE,
)
_OF_ANSIBLE = re.compile(r"(?:^|/)(?:group|host)_vars/(?:[^/]+/)?[\w-]+$")
# These name the team's domains, but their other values are as often a framework's defaults.
_SHOWS_DOMAINS = re.compile(
    r"(?:^|/)(?:(?:config|conf|settings|deploy|etc|db)/.+\.(?:rb|py|php|[jt]s|exs|json|xml)|\.env[\w.-]*|Caddyfile"
    r"|(?:app)?settings[\w.-]*\.(?:py|json)|[^/]+\.j2|README(?:\.\w+)?)$"
)
_ZONE_FILE = re.compile(r"(?:^|/)(?:db\.[\w.-]+|[^/]+\.(?:zone|db)|(?:zones?|bind|named)/[^/]+)$")
_RECORD = re.compile(r"(?m)^([a-z][\w.-]*?)\.?[ \t]+(?:\d+[smhdw]?[ \t]+)?(?:IN[ \t]+)?(?:A|AAAA)[ \t]+[0-9a-f.:]{7}")
# These hold made-up values, other people's, or the captions of forms.
_NOT_THE_TEAMS = re.compile(
    r"(?i)tests?|specs?|fixtures?|testdata|examples?|samples?|mocks?|locales?|lang|translations|i18n|crds?"
)
# A file in one of these is named after a machine.
_OF_A_HOST = re.compile(r"(?:^|/)(?:host_vars|nodes|hosts)/([a-z][\w-]*(?:\.[\w-]+)*?)(?:\.ya?ml|\.json|/[^/]+)$")
# In one of these it may be named after anything, so only a coined or a numbered name counts.
_PERHAPS_OF = re.compile(
    r"(?:^|/)(?:(?P<cluster>clusters?)|node|machines|servers|routers|switches|devices)/"
    r"(?P<name>[a-z][a-z0-9-]*(?:\.[\w-]+)*?)(?:\.ya?ml|\.nix|/.+)$"
)
_OF_A_USER = re.compile(r"(?:^|/)(?:users|people|admins)/([a-z][\w.-]*?)(?:\.ya?ml|\.nix|\.sls|/default\.nix)$")
_HOST_AND_EXTENSION = re.compile(r"((?:[a-z0-9-]+\.){2,8}?[a-z]{2,})(?:\.(?:conf|cfg|txt|ya?ml|json|crt|pem|key|j2))?")
_NUMBERED = re.compile(r"[a-z]-?[a-z]*\d\d")
_LEARNT = {Kind.HOST, Kind.USER, Kind.SERVICE_ACCOUNT, Kind.BUCKET, Kind.CLUSTER, Kind.PROJECT, Kind.CLOUD_ID}
_PLAY = re.compile(r"(?m)^  (?:roles|tasks):")
_BEFORE_AN_AT_SIGN = re.compile(
    r"""(?<=[\s"'<=])([a-z][a-z.]{3,30}+\d{0,2}+)@(?!sha256|v\d|main|master|latest)[A-Za-z]"""
)
_OF_A_STORE = re.compile(
    r"\b(?:(?:s3a?|gs)://(?P<bucket>[a-z][a-z\d.-]{2,62}+)"
    r"|(?:postgres(?:ql)?|mysql|mariadb|sqlserver|mongodb|redis|amqp)://(?:[^\s/]{1,200}@)?(?P<host>[a-z][a-z\d-]{2,62}+))"
    r"(?=:\d|[/;\s\"']|\Z)(?![^\s/]{0,200}@)"
)
_SERVES = re.compile(r"domains|(?:\w+_)?domain_name|server_names?|zone_name")


def is_configuration(path: PurePath) -> bool:
    """`path` is relative to the workspace."""
    return bool(_IS_CONFIGURATION.search(path.name) or _OF_ANSIBLE.search(path.as_posix())) and is_the_teams(path)


def is_the_teams(path: PurePath) -> bool:
    return not any(map(_NOT_THE_TEAMS.fullmatch, path.parts[:-1]))


def is_of_settings(path: PurePath) -> bool:
    return is_configuration(path) or (shows_domains(path) and not path.name.startswith("README"))


def shows_domains(path: PurePath) -> bool:
    return bool(_SHOWS_DOMAINS.search(path.as_posix())) and is_the_teams(path)


def is_a_zone(path: PurePath) -> bool:
    return _ZONE_FILE.search(path.as_posix()) is not None


def machines_in_zone(text: str) -> Iterator[Found]:
    """Those that have an address. An alias is mostly named after a service."""
    return (Found(Kind.HOST, name) for name in _RECORD.findall(text))


def mail_domains(text: str) -> set[str]:
    """Those of a program's senders, administrators and made-up accounts."""
    view = View(text)
    found = (one for one in names.dotted.find(view) if one.kind == Kind.EMAIL or view.text[one.start - 1] == "@")
    return {view.lower[one.start : one.end].rpartition("@")[2] for one in found}


def host_named_by(file_name: str) -> str | None:
    """A device's configuration, a site's or a certificate is often kept under its host's name."""
    host = _HOST_AND_EXTENSION.fullmatch(file_name)
    return host[1] if host else None


def named_by(path: PurePath) -> Iterator[Found]:
    """The machine, the cluster or the user that a file of configuration, or its folder, is named after."""
    if host := _OF_A_HOST.search(path.as_posix()):
        yield Found(Kind.HOST, host[1])
    elif (user := _OF_A_USER.search(path.as_posix())) and _has_a_coined_word(user[1]):
        yield Found(Kind.USER, user[1])
    elif (one := _PERHAPS_OF.search(path.as_posix())) and (
        _has_a_coined_word(one["name"]) or _NUMBERED.search(one["name"])
    ):
        yield Found(Kind.CLUSTER if one["cluster"] else Kind.HOST, one["name"])


class Configured(NamedTuple):
    named: list[Found]
    """What a key names."""
    hosts: set[str]
    """Every dotted host. A link to a site does not make it the team's."""
    served: set[str]
    """The hosts that it sets up."""
    published: set[str]
    """The public images and repositories that it names."""


def read(file: Read) -> Configured:
    reading, classified, view = file.reading, file.classified, file.reading.view
    found = (*names.keyed.find(reading, classified), *_cloud_ids().find(view, classified))
    # A play is run on a group far more often than on one machine, which the inventory has anyway.
    groups = (
        Coverage(field[1:3] for field in reading.fields if field.key == "hosts")
        if _PLAY.search(file.text)
        else Coverage()
    )
    values = (
        Found(Kind.RESOURCE if groups.covers(start, end) and "." not in name else kind, name)
        for start, end, kind, evidence in found
        if evidence >= Evidence.FIELD and (name := view.text[start:end])
    )
    dotted = (one for one in names.dotted.find(view) if one.kind == Kind.HOST and one.evidence is Evidence.SHAPE)
    hosts = {view.lower[one.start : one.end] for one in dotted}
    served = {view.lower[field.start : field.end] for field in reading.fields if _SERVES.fullmatch(field.key)}
    named = [*filter(_is_worth_learning, values), *_accounts(view), *_in_urls(view)]
    return Configured(named, hosts, served & hosts, published_paths(view))


def _accounts(view: View) -> Iterator[Found]:
    """The login in an e-mail address or a key's comment is often written alone in another file."""
    logins = dict.fromkeys(_BEFORE_AN_AT_SIGN.findall(view.text) if "@" in view.text else ())
    return (Found(Kind.USER, login) for login in logins if _has_a_coined_word(login))


def _in_urls(view: View) -> Iterator[Found]:
    """A bucket, or a database's host with no domain."""
    for url in _OF_A_STORE.finditer(view.text) if "://" in view.text else ():
        if _has_a_coined_word(name := url["bucket"] or url["host"]):
            yield Found(Kind.BUCKET if url["bucket"] else Kind.HOST, name)


def _is_worth_learning(found: Found) -> bool:
    """Most workloads are named after their job or their program, and are masked only where they stand."""
    return found.kind in _LEARNT or (found.kind in (Kind.NAMESPACE, Kind.RESOURCE) and _has_a_coined_word(found.value))


def _has_a_coined_word(name: str) -> bool:
    return any(map(is_coined, split_words(name)))


@cache
def _cloud_ids() -> Rules:
    return Rules(cloud)
