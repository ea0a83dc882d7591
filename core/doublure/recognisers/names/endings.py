"""How likely a dotted name is to be a host, going by the name alone.

`norvik.info` is a domain and `logger.info` is code, so the less an ending says, the more the rest must. The ending has
points in `endings.tsv`, each sign in `_SIGNS` adds or takes some, and the sum is the likelihood.
"""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from doublure.text.lexicon import (
    any_of,
    as_its_siblings,
    is_code_like,
    is_distinctive,
    is_technical,
    is_unknown_in_english,
    long_list,
    split_words,
    words,
)
from doublure.text.scanning import data_rows
from doublure.values.classes import Kind
from doublure.values.domains import INTERNAL_SUFFIXES, is_hosted, is_top_level, public_suffix

_FAMOUS = ("public-domains", "catalogue-domains", "mail-domains")
ENDING = re.compile(r"xn--[a-z0-9-]+|[A-Za-z]+(?=[_-]|$)")
INDEXED = re.compile(r"[a-z]-[a-z0-9]|[a-z]{2}[0-9]{1,3}$")
MOST_LABELS = 24

_CODED = re.compile(r"[a-z][A-Z]|[^.]_")
_NUMBERED = re.compile(r"[a-z]{2}-?[0-9]{1,3}(?:-|$)")
# As short domains are spelt: `2q4c`, `q0s`. Terms, versions and sizes are too.
_DIGIT_BEFORE_A_LETTER = re.compile(r"(?=.{3,6}\Z)[a-z]{0,2}\d{1,2}[a-z][a-z\d]*")
_A_TERM_WITH_A_DIGIT = re.compile(r"k[0389]s|[a-z]1\dn|a11y|[a-z]2[a-z]|v?\d+(?:[a-z]{1,2}|(?:rc|[abx])\d+)")
_LETTER = re.compile(r"[A-Za-z]")
_JVM_FLAG = re.compile(r"-D(?=[a-z])")
_CONTAINERS_LABEL = re.compile(r"traefik\.(?:(?:http|tcp|udp)\.(?:routers|services|middlewares)|docker|swarm)\.")
_OVERRIDDEN = re.compile(r"env|jail|(?:make|docker|gem|vagrant)file|(?:[bz]a?sh|g?vim|input)rc|gitconfig")
_SECOND_LEVELS = frozenset("co com org ac gov net gouv".split())
# Companies end their Windows domains so.
_USED_INSIDE = frozenset({"int", "loc", "dom", "ad", "ads", "priv", "office", "lab", "intern"})
_OPEN_METHODS = ("to", "is", "as", "by", "in", "do", "at")
_OF_ANY_OBJECT = ("id", "name", "host", "ip", "data", "zone", "email", "zip", "md", "py")
_RECEIVERS = frozenset(
    "self this cls super java javax jakarta jdk sun scala kotlin android androidx Values Chart".split()
)
_PACKAGE_ROOTS = frozenset("com org net io co pl fr de uk nl ch se dk fi es eu ca au br jp cz ru cn nz ie pt".split())
_A_MEMBER = re.compile(r"\.[A-Z][a-z]")
_SETTINGS = frozenset("env config settings var local data module".split())
_INSIDE = INTERNAL_SUFFIXES | {"svc", "consul", "example"}


class Likelihood(IntEnum):
    """The points that a name needs, to be taken for a host in each kind of place."""

    WITH_A_PORT = -1
    FAR_FROM_CODE = 4
    """In quotes, or anywhere but in an expression."""
    OUTSIDE_CODE = 5
    """Unless it is called, assigned to or imported."""
    SURE = 7


class DottedName(NamedTuple):
    start: int
    end: int
    kind: str
    likelihood: Likelihood


class _Name(NamedTuple):
    labels: list[str]
    """In lower case."""
    written: str
    """Less its ending."""
    rest: str
    """What the token has after the ending."""

    @property
    def owner(self) -> str:
        return self.labels[-2]

    @property
    def is_deep(self) -> bool:
        return len(self.labels) > 2

    @property
    def has_a_role(self) -> bool:
        return self.labels[0] in any_of("roles", "machines", "products")


@lru_cache(maxsize=8192)
def _is_coined(label: str) -> bool:
    """A rare word, or words and numbers joined as no program joins them."""
    parts = split_words(label)
    is_joined = "-" in label and any("-".join(pair) not in long_list("common/pairs") for pair in pairwise(parts))
    is_numbered = len(label) > 4 and _NUMBERED.search(label) is not None
    is_a_cipher = _DIGIT_BEFORE_A_LETTER.fullmatch(label) is not None and not _A_TERM_WITH_A_DIGIT.fullmatch(label)
    return any(map(is_unknown_in_english, parts)) or is_joined or is_numbered or is_a_cipher


_SIGNS: tuple[tuple[int, str, Callable[[_Name], object]], ...] = (
    (2, "its owner's name is coined", lambda name: _is_coined(name.owner)),
    (1, "that name is no word of the trade", lambda name: _is_coined(name.owner) or _is_untechnical(name.owner)),
    (2, "its first label is a machine's", lambda name: name.is_deep and _is_a_machines(name)),
    (4, "it is a site's", lambda name: name.is_deep and name.labels[0] == "www"),
    (4, "everyone knows its domain", lambda name: ".".join(name.labels[-2:]) in any_of(*_FAMOUS) and not name.rest),
    (1, "a label below its owner is rare", lambda name: any(map(is_unknown_in_english, name.labels[:-2]))),
    (2, "it is a role inside a network", lambda name: name.labels[-1] in _INSIDE and _is_a_role_or_a_stage(name)),
    (1, "no code ends so", lambda name: name.labels[-1] == "internal"),
    (
        -1,
        "both are words, as `cliente.casa`",
        lambda name: name.owner in long_list("common/teams-words") and _ends_in_a_word(name),
    ),
    (-2, "it has capitals or underscores inside", lambda name: _CODED.search(name.written)),
    (-4, "it is the name of a module, or its start", lambda name: _is_a_module(name)),
    (-2, "more follows its ending", lambda name: name.rest),
    (-2, "it only starts like a host, as `code.co_name`", lambda name: _opens_a_member(name)),
    (-2, "it opens as a setting does", lambda name: name.labels[0] in _SETTINGS or name.owner in ("env", "config")),
    (-6, "it is a file's sample", lambda name: name.labels[-1] == "example" and _is_a_file(name.labels[:-1])),
    (-4, "it is a file of settings", lambda name: _OVERRIDDEN.fullmatch(name.labels[0]) and name.labels[-1] == "local"),
)


def _opens_a_member(name: _Name) -> bool:
    return name.rest[:1] == "_" and (not name.is_deep or name.labels[-1] in _OPEN_METHODS)


def _is_a_module(name: _Name) -> bool:
    is_all_jargon = name.is_deep and name.written.istitle() and all(map(is_code_like, name.labels))
    return is_all_jargon or (name.written[0].isupper() and _A_MEMBER.match(name.rest) is not None)


def _ends_in_a_word(name: _Name) -> bool:
    return name.labels[-1] not in _listed_points() or name.labels[-1] in ("store", "site", "info")


def _is_a_file(labels: list[str]) -> bool:
    has_an_extension = len(labels) > 1 and labels[-1] in words("file-extensions") and not is_top_level(labels[-1])
    return has_an_extension or labels[0] == "env"


def _is_untechnical(label: str) -> bool:
    return any(len(word) > 2 and not is_technical(word) for word in split_words(label))


def _is_a_machines(name: _Name) -> bool:
    first = name.labels[0]
    is_a_role = name.has_a_role and (_is_untechnical(name.owner) or name.labels[-1] in _PACKAGE_ROOTS)
    return bool(_NUMBERED.search(first) or ("-" in first and _is_coined(first)) or is_a_role)


def _is_a_role_or_a_stage(name: _Name) -> bool:
    return name.has_a_role or name.owner in words("environments")


@lru_cache(maxsize=32768)
def read(token: str) -> DottedName | None:
    """The host or package in a dotted token, which may go on after it: `norvik.fr.conf`."""
    return _read(as_its_siblings(token))


@lru_cache(maxsize=4096)
def _read(token: str) -> DottedName | None:
    labels = token[2 if _JVM_FLAG.match(token) else 0 :].rsplit(".", MOST_LABELS)[-MOST_LABELS:]
    if labels[0] in _RECEIVERS and (len(labels) < 3 or _points_of(labels[-1]) < Likelihood.SURE):
        return None
    if _CONTAINERS_LABEL.match(token) and _points_of(labels[-1]) < 3:
        return None
    if len(labels) < MOST_LABELS and _is_a_package(labels):
        return _package(labels, len(token) - len(".".join(labels)))
    # `dump_pg-main.norvik.fr`: a host name has no underscore, so what is before one is something else.
    after_underscore = labels[0].rpartition("_")[2]
    labels[0] = (after_underscore if "-" in after_underscore else labels[0]).lstrip("-")
    labels = labels if labels[0] else labels[1:]
    start, doubtful = len(token) - len(".".join(labels)), None
    for count in range(len(labels), 1, -1):
        if ending := ENDING.match(labels[count - 1]):
            host = [*labels[: count - 1], ending[0]]
            end = start + len(".".join(host))
            likelihood = _likelihood(host, token[end:])
            if likelihood is Likelihood.WITH_A_PORT and count == len(labels):
                doubtful = DottedName(start, end, Kind.HOST, likelihood)
            elif likelihood and likelihood > Likelihood.WITH_A_PORT:
                # In `backplane.net.qv.is`, `net` is a label of a longer name.
                goes_on = doubtful and len(labels) > count + 1 and _points_of(labels[-1]) > 1
                return DottedName(start, doubtful.end if doubtful and goes_on else end, Kind.HOST, likelihood)
    return doubtful


def could_be_a_domain(name: str) -> bool:
    """For a name that a key calls a host: whether it has a domain's ending, and nothing of code about it."""
    labels = name.split(".")
    is_a_countrys = len(labels[-1]) == 2 and _points_of(labels[-1]) > 1
    # Any other ending is as often an attribute, but then of something that programs have.
    has_an_ending = labels[-1] in _USED_INSIDE or (is_top_level(labels[-1]) and labels[-1] not in _OF_ANY_OBJECT)
    is_named = has_an_ending and _is_untechnical(labels[-2]) and labels[-2] not in long_list("common/teams-words")
    return (
        (is_a_countrys or is_named) and name.islower() and "_" not in name and labels[0] not in _RECEIVERS | _SETTINGS
    )


def _is_a_package(labels: list[str]) -> bool:
    """`fr.norvik.ledger.Pool` is a domain written backwards."""
    root, last = labels[0], labels[-1]
    ends_as_a_host = last not in ("io", "net", "app") and _points_of(last) >= 3
    return len(labels) > 2 and root in _PACKAGE_ROOTS and not ends_as_a_host


def _package(labels: list[str], start: int) -> DottedName | None:
    at = 2 if labels[1] in _SECOND_LEVELS else 1
    # After a word that only says what the program is, as `com.intranet` has, the next label may be the name.
    if labels[at] in words("descriptive-words") and len(labels) > at + 1:
        at += 1
    owner = labels[at]
    is_named = not is_technical(owner) if labels[0] in ("com", "org") else is_distinctive(owner) and owner.isalpha()
    if not (is_named and owner.isalnum() and owner.islower()) or owner in any_of("placeholders", "descriptive-words"):
        return None
    # The label after the owner is the product, unless it is a word of the trade such as `util`.
    product = labels[at + 1] if len(labels) > at + 1 else ""
    private = f"{owner}.{product}" if product.isalnum() and product.islower() and _names_a_product(product) else owner
    start += len(".".join(labels[:at])) + 1
    return DottedName(start, start + len(private), Kind.PROJECT, Likelihood.SURE)


def _names_a_product(label: str) -> bool:
    """A program's layers are called in the plural: `services`, `repositories`, `dtos`."""
    one = re.sub("ies$", "y", label).removesuffix("s")
    is_a_layer = one != label and (is_code_like(one) or one.endswith(("dto", "dao")))
    return _is_untechnical(label) and not is_a_layer


def _likelihood(labels: list[str], rest: str) -> Likelihood | None:
    name = _Name([label.lower() for label in labels], ".".join(labels[:-1]), rest)
    ending, whole = name.labels[-1], ".".join(name.labels)
    points = _points_of(ending)
    # `secrets.GOV_API_KEY`.
    if rest.startswith("_") and labels[-1].isupper() and name.written.islower():
        return None
    is_a_member = rest.startswith(".") and "_" in name.written
    if is_a_member and ending not in ("com", "edu", "gov"):
        return None
    if points >= Likelihood.SURE or (name.owner in _SECOND_LEVELS and "." in (public_suffix(whole) or "")):
        return Likelihood.SURE
    if not _CODED.search(name.written) and ending not in ("internal", "local", "svc") and is_hosted(whole):
        return Likelihood.SURE
    # `status.IO` and `node.Info` are members.
    is_in_one_case = labels[-1] == ending or name.written.istitle() or (labels[-1] + name.written).isupper()
    is_a_file = points < 0 and ending in words("file-extensions")
    if is_a_file or not (is_in_one_case and _LETTER.search(name.written)):
        return None
    points += sum(worth for worth, _, holds in _SIGNS if holds(name))
    return max((likelihood for likelihood in Likelihood if points >= likelihood), default=None)


@cache
def _listed_points() -> dict[str, int]:
    rows = data_rows(__package__, "endings.tsv")
    return {ending: int(points) for points, _, endings in rows for ending in endings.split()}


@lru_cache(maxsize=4096)
def _points_of(ending: str) -> int:
    if ending in _listed_points():
        return _listed_points()[ending]
    if ending in words("file-extensions") or not is_top_level(ending):
        return -2
    return 0 if is_technical(ending) else 2
