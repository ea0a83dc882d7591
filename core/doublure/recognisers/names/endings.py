"""How likely a dotted name is to be a host, going by the name alone.

`norvik.info` is a domain and `logger.info` is code, so the less an ending says, the more the rest must.
"""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from doublure.text.lexicon import any_of, is_code_like, is_distinctive, is_technical, split_words, words
from doublure.values.classes import Kind
from doublure.values.domains import INTERNAL_SUFFIXES, anatomy, is_hosted, is_top_level, public_suffix

ENDING = re.compile(r"xn--[a-z0-9-]+|[A-Za-z]+(?=[_-]|$)")
INDEXED = re.compile(r"[a-z]-[a-z0-9]|[a-z]{2}[0-9]{1,3}$")
MOST_LABELS = 24

_CODED = re.compile(r"[a-z][A-Z]|[^.]_")
_UNLIKE_CODE = re.compile(r"[a-z]{3,}(?:-[a-z0-9-]+|[0-9]{2,})")
_LETTER = re.compile(r"[A-Za-z]")
_SURE = frozenset("com edu gov corp lan intranet intra localdomain".split())
_LIKELY = frozenset("org net mil io internal local svc consul example cloud biz arpa".split())
_COUNTRIES = frozenset(
    "fr de uk nl ch se dk fi es eu ca au br jp cz ru cn nz ie pt lu hu ro gr tr ua za mx kr sg".split()
)
# Much used for domains, and also as attributes or file extensions.
_AMBIGUOUS = frozenset(
    "app dev ai co info me it at be no us in is to pl rs sh cc ml tech site online store shop test home "
    "private int network systems services group team tools space digital global pro".split()
)
_FASHIONABLE = frozenset("app dev ai co tech xyz online it be at us".split())
_ZONES = frozenset("mgmt prd stg staging preprod qa uat lab infra dmz vpc vpn site k8s priv dc".split())
_MOSTLY_CODE = frozenset("id ip as do so my py md ok am pm ms mm cm ps ax dt fn tz".split())
_SECOND_LEVELS = frozenset("co com org ac gov net gouv".split())
_RECEIVERS = frozenset("self this cls super java javax jakarta jdk sun scala kotlin android androidx".split())
_PACKAGE_ROOTS = frozenset({"com", "org", "net", "io", "co", "pl"}) | _COUNTRIES


class Likelihood(Enum):
    SURE = auto()
    OUTSIDE_CODE = auto()
    """Unless it is called, assigned to or imported."""
    FAR_FROM_CODE = auto()
    """In quotes, or anywhere but in an expression."""
    WITH_A_PORT = auto()


class Reading(NamedTuple):
    start: int
    end: int
    kind: str
    likelihood: Likelihood


class _Name:
    """What can be said of `labels`, which `rest` follows."""

    def __init__(self, labels: list[str], rest: str) -> None:
        self.labels, self.rest = list(map(str.lower, labels)), rest
        self.body, self.ending = ".".join(labels[:-1]), self.labels[-1]
        self.shaped = INDEXED.search(self.labels[0]) is not None
        self.has_role = self.labels[0] in any_of("roles", "machines", "products")
        self.is_deep = len(labels) > 2
        self.is_coded = _CODED.search(self.body) is not None
        self.is_rare, self.is_compound, self.is_distinctive = _weigh_owner(labels[-2])
        goes_on = rest[:1] == "." and rest[1:].partition(".")[0].lower() not in words("file-extensions")
        self.is_file = self.ending in words("file-extensions") or goes_on

    @property
    def has_a_distinctive_label(self) -> bool:
        return any(is_distinctive(word) and not is_code_like(word) for word in self.labels[:-2])


@lru_cache(maxsize=4096)
def _weigh_owner(label: str) -> tuple[bool, bool, bool]:
    """Whether the label before the ending is rare, is made of words of the trade, and is distinctive."""
    if _UNLIKE_CODE.fullmatch(label.lower()):
        return True, False, True
    owner = split_words(label)
    is_compound = all(map(is_code_like, owner))
    is_rare = not all(len(word) < 3 or is_technical(word) for word in owner)
    return is_rare, is_compound, not is_compound and any(map(is_distinctive, owner))


@lru_cache(maxsize=32768)
def read(token: str) -> Reading | None:
    """The private host or package in a dotted token, which may go on after it: `norvik.fr.conf`."""
    labels = token.rsplit(".", MOST_LABELS)[-MOST_LABELS:]
    if labels[0] in _RECEIVERS and (len(labels) < 3 or labels[-1] not in _SURE):
        return None
    if len(labels) < MOST_LABELS and (package := _package(labels)):
        return package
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
            is_private = likelihood and anatomy(token[start:end].lower()).private
            reading = Reading(start, end, Kind.HOST, likelihood) if likelihood and is_private else None
            if likelihood and likelihood is not Likelihood.WITH_A_PORT:
                return reading
            doubtful = reading if count == len(labels) else doubtful
    return doubtful


def _package(labels: list[str]) -> Reading | None:
    """`fr.norvik.ledger.Pool` is a domain written backwards."""
    root, last = labels[0], labels[-1]
    if (
        len(labels) < 3
        or root not in _PACKAGE_ROOTS
        or (last in _SURE | _LIKELY | _COUNTRIES and last not in ("io", "net"))
    ):
        return None
    at = 2 if labels[1] in _SECOND_LEVELS else 1
    owner = labels[at]
    is_plain = is_technical(owner) if root in ("com", "org") else is_code_like(owner) or not owner.isalpha()
    if is_plain or not (owner.isalnum() and owner.islower()) or owner in words("placeholders"):
        return None
    if not anatomy(".".join(labels[at::-1])).private:
        return None
    # The label after the owner is the product, unless it is a word of the trade such as `util`.
    product = labels[at + 1] if len(labels) > at + 1 else ""
    private = f"{owner}.{product}" if product.isalpha() and product.islower() and not is_technical(product) else owner
    start = len(".".join(labels[:at])) + 1
    return Reading(start, start + len(private), Kind.PROJECT, Likelihood.SURE)


def _likelihood(labels: list[str], rest: str) -> Likelihood | None:
    name = _Name(labels, rest)
    if not _LETTER.search(name.body) and name.ending not in _SURE:
        return None
    if name.ending in _SURE or (
        name.labels[-2] in _SECOND_LEVELS and "." in (public_suffix(".".join(name.labels)) or "")
    ):
        return Likelihood.SURE
    if not name.is_coded and name.ending not in ("internal", "local", "svc") and is_hosted(".".join(name.labels)):
        return Likelihood.SURE
    # `status.IO` and `node.Info` are members, and `code.co_name` only starts like a domain.
    if labels[-1] != name.ending and not (name.body.istitle() or (labels[-1].isupper() and name.body.isupper())):
        return None
    is_a_prefix = rest[:1] == "_" and not (name.is_distinctive and not is_code_like(name.ending))
    if is_a_prefix and not (name.shaped or (name.is_deep and name.is_rare)) and len(labels) < 4:
        return None
    if name.ending in _LIKELY or (name.ending in _COUNTRIES and not name.is_file):
        return _with_a_likely_ending(name)
    if is_top_level(name.ending):
        return _with_a_doubtful_ending(name)
    is_unlisted = not (name.is_file or rest or name.is_coded) and (name.shaped or name.is_deep)
    if is_unlisted and name.is_deep and name.is_rare and (name.shaped or name.has_role) and name.ending in _ZONES:
        return Likelihood.OUTSIDE_CODE
    return Likelihood.WITH_A_PORT if is_unlisted else None


def _with_a_likely_ending(name: _Name) -> Likelihood | None:
    has_role = name.has_role and name.is_deep
    if name.rest and not (name.shaped or name.is_distinctive or has_role):
        return None
    if name.shaped or (name.is_rare and name.is_deep and not (name.is_coded or name.is_compound)):
        return Likelihood.SURE
    if name.is_coded:
        return Likelihood.FAR_FROM_CODE if name.is_distinctive else None
    inside = name.ending in INTERNAL_SUFFIXES or name.ending in ("svc", "consul", "example")
    staged = name.labels[-2] in words("environments") and name.labels[0] not in ("env", "config", "settings")
    if (
        (name.is_rare and not name.is_compound)
        or has_role
        or name.has_a_distinctive_label
        or (inside and (name.has_role or staged))
    ):
        return Likelihood.OUTSIDE_CODE
    is_a_variable = len(name.labels[-2]) < 3 or is_technical(name.labels[-2])
    reads_as_a_host = name.ending == "internal" or (name.is_deep and name.labels[0] not in words("code-words"))
    return Likelihood.WITH_A_PORT if is_a_variable and not reads_as_a_host else Likelihood.FAR_FROM_CODE


def _with_a_doubtful_ending(name: _Name) -> Likelihood | None:
    if name.is_coded or (name.is_file and name.rest[:1] == "."):
        return None
    ambiguous = name.ending in _AMBIGUOUS
    if (
        name.is_rare
        and name.is_deep
        and (name.shaped or name.has_role)
        and (ambiguous or (name.is_distinctive and not name.is_file))
    ):
        return Likelihood.OUTSIDE_CODE
    used = ambiguous or not (is_technical(name.ending) or name.ending in _MOSTLY_CODE)
    if name.is_distinctive and used and not name.is_file:
        return Likelihood.OUTSIDE_CODE
    if name.is_distinctive and ambiguous and name.ending != "sh" and (name.is_deep or name.ending == "pl"):
        return Likelihood.FAR_FROM_CODE
    if name.is_rare and not name.is_file and (name.ending in _FASHIONABLE or (name.is_deep and ambiguous)):
        return Likelihood.FAR_FROM_CODE
    return None if name.is_file else Likelihood.WITH_A_PORT
