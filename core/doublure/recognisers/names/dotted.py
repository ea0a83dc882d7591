"""Domains, e-mail addresses and package names among everything else that has dots in it.

`norvik.info` is a domain and `logger.info` is code, so the less an ending says, the more the rest must.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from doublure.domains import INTERNAL_SUFFIXES, anatomy, is_top_level, public_suffix
from doublure.lexicon import is_code_like, is_distinctive, is_technical, split_words, words
from doublure.recognisers.names.judging import Evidence, named
from doublure.recognisers.reading.scanning import Scanner
from doublure.references import holds_reference
from doublure.spans import Kind, Span
from doublure.view import View

_DOTTED = Scanner(r"[\w-]+(?:\.[\w-]+)*\.[A-Za-z][\w-]+(?:\.[\w-]+)*")
# Matched backwards from the domain, which is many times faster than searching for where it starts.
_MAILBOX = re.compile(r"""(?:@| ?[\])]ta[\[(] ?)([\w.+'-]{0,63}\w|"[^"\n@]{1,64}")""")
_LOGIN_BEFORE = re.compile(r"(?://(?:[^\s/@:]*:[^\s/@]*)?|\b(?:ssh|scp|sftp|rsync|mosh)\b[^\n@]{0,60} )\Z")
_LOGIN_HINTS = ("//", "ssh ", "scp ", "sftp ", "rsync ", "mosh ")
_PATH_AFTER = re.compile(r":[~/]|:[\w.-]{1,80}/")
_IMPORT = re.compile(r"[\s+-]*(?:from|import|package|using|use|require)\b[ \w]{0,8}\Z")
_CODE_LINE = re.compile(r"\w[(\[]| [=!<>]?= |[{}]|[;:,]\s*$|^\s*(?:return|if|for|while|del|assert|import|from)\b")
_ENDING = re.compile(r"[A-Za-z]+(?=[_-]|$)|xn--[a-z0-9-]+")
_INDEXED = re.compile(r"[a-z]-[a-z0-9]|[a-z]{2}[0-9]{1,3}$")
_AT_SIGNS = ("@", "[at]", "(at)", "[at] ", "(at) ")
_MOST_LABELS = 24

_SURE = frozenset("com edu gov corp lan intranet intra localdomain".split())
_LIKELY = frozenset("org net mil io internal local svc consul example cloud biz arpa".split())
_FASHIONABLE = frozenset(
    "app dev ai co info me it at be no us in is to pl rs sh cc ml tech site online store shop test home "
    "private int network systems services group team tools space digital global pro".split()
)
_COUNTRIES = frozenset(
    "fr de uk nl ch se dk fi es eu ca au br jp cz ru cn nz ie pt lu hu ro gr tr ua za mx kr sg".split()
)
_NOT_A_COUNTRY = frozenset("id ip as do so my py md ok am pm ms mm cm ps ax dt fn tz".split())
_RECEIVERS = frozenset("self this cls super java javax jakarta jdk sun scala kotlin android androidx".split())
_PACKAGE_ROOTS = frozenset("com org net io fr de nl ch uk se dk fi es eu ca au br jp pl cz co".split())


class Likelihood(Enum):
    SURE = auto()
    OUTSIDE_CODE = auto()
    """Unless it is called, assigned to or imported."""
    FAR_FROM_CODE = auto()
    """In quotes, or on a line that is not code."""
    WITH_A_PORT = auto()


class Reading(NamedTuple):
    start: int
    end: int
    kind: str
    likelihood: Likelihood


def find(view: View) -> Iterator[Span]:
    folded = view.folded
    for start, end in _DOTTED.ranges(view.data):
        if folded.endswith(_AT_SIGNS, 0, start) and (spans := _after_an_at_sign(view, start, end)) is not None:
            yield from spans
        elif (reading := _read(folded[start:end])) and _is_meant(folded, start, end, reading):
            yield Span(start + reading.start, start + reading.end, reading.kind)


def _after_an_at_sign(view: View, start: int, end: int) -> list[Span] | None:
    """An e-mail address, or an account on a host."""
    folded = view.folded
    mailbox = _MAILBOX.match(folded[max(0, start - 70) : start][::-1])
    domain = _mail_domain(folded[start:end])
    if not mailbox or not domain:
        return None
    first, at, end = start - mailbox.end(), start - mailbox.start(1), start + domain
    local, before = folded[first:at].lower(), folded[max(0, first - 200) : first]
    is_login = any(hint in before for hint in _LOGIN_HINTS) and _LOGIN_BEFORE.search(before)
    if is_login or _PATH_AFTER.match(folded, end) or holds_reference(local):
        has_password = before.endswith(":") and not before.endswith("mailto:")
        account = [] if has_password else named(view, first, at, Kind.USER, Evidence.SURE)
        return [*account, *named(view, start, end, Kind.HOST, Evidence.SURE)]
    impersonal = local in words("shared-accounts") or local in words("placeholders")
    return [] if impersonal and not anatomy(view.text[start:end].lower()).private else [Span(first, end, Kind.EMAIL)]


@lru_cache(maxsize=4096)
def _mail_domain(name: str) -> int:
    """How much of `name` is a mail domain."""
    labels = name.split(".")[:_MOST_LABELS]
    for count in range(len(labels), 1, -1):
        ending = _ENDING.match(labels[count - 1])
        if ending and is_top_level(ending[0].lower()) and not (count == 2 and re.fullmatch(r"\dx|\d+", labels[0])):
            return len(".".join(labels[: count - 1])) + 1 + ending.end()
    last = labels[-1]
    unlisted = last.isalpha() and last.islower() and last not in words("file-extensions") and not is_technical(last)
    return len(name) if unlisted or (_INDEXED.search(labels[0]) and last not in words("file-extensions")) else 0


@lru_cache(maxsize=32768)
def _read(name: str) -> Reading | None:
    labels = name.split(".")
    if len(labels) > _MOST_LABELS or labels[0] in _RECEIVERS:
        return None
    if package := _package(labels):
        return package
    # `dump_pg-main.norvik.fr`: a host name has no underscore, so what is before one is something else.
    start = labels[0].rfind("_") + 1 if "-" in labels[0].rpartition("_")[2] else 0
    start += len(labels[0][start:]) - len(labels[0][start:].lstrip("-"))
    labels[0] = labels[0][start:]
    doubtful = None
    for count in range(len(labels), 1 if labels[0] else len(labels), -1):
        ending = _ENDING.match(labels[count - 1])
        host = [*labels[: count - 1], ending[0]] if ending else []
        if host and (likelihood := _likelihood(host, rest=name[start + len(".".join(host)) :])):
            reading = Reading(start, start + len(".".join(host)), Kind.HOST, likelihood)
            reading = reading if anatomy(".".join(host).lower()).private else reading._replace(kind="")
            if likelihood is not Likelihood.WITH_A_PORT:
                return reading if reading.kind else None
            doubtful = doubtful or (reading if reading.kind and count == len(labels) else None)
    return doubtful


def _package(labels: list[str]) -> Reading | None:
    """`fr.norvik.ledger.Pool` is a domain written backwards."""
    if (
        len(labels) < 3
        or labels[0] not in _PACKAGE_ROOTS
        or labels[-1] in _SURE | _LIKELY | _PACKAGE_ROOTS - {"io", "net"}
    ):
        return None
    at = 2 if labels[1] in ("co", "com", "gov", "ac") else 1
    owner = labels[at]
    if not (owner.isalnum() and owner.islower()) or is_technical(owner) or owner in words("placeholders"):
        return None
    if not anatomy(".".join(labels[at::-1])).private or (labels[0] not in ("com", "org") and is_code_like(owner)):
        return None
    if labels[0] in ("net", "io") and not owner.isalpha():
        return None
    start = len(".".join(labels[:at])) + 1
    # The label after the owner is the product, unless it is a word of the trade such as `util`.
    product = labels[at + 1] if len(labels) > at + 1 else ""
    named = f"{owner}.{product}" if product.isalpha() and product.islower() and not is_technical(product) else owner
    return Reading(start, start + len(named), Kind.PROJECT, Likelihood.SURE)


def _likelihood(labels: list[str], rest: str) -> Likelihood | None:
    written, ending = labels[-1], labels[-1].lower()
    body = ".".join(labels[:-1])
    if written not in (ending, ending.upper()) and not body.istitle() and ending not in _SURE:
        return None
    if written != ending and body.islower() and ending not in _SURE:
        return None
    if rest[:1] == "_" and ending not in _SURE and not _INDEXED.search(labels[0]) and len(labels) < 4:
        return None
    parts = split_words(body)
    shaped = _INDEXED.search(labels[0].lower()) is not None
    roled = len(labels) > 2 and _is_a_role(labels[0].lower())
    suffix = public_suffix(".".join(labels).lower()) or ""
    extension = rest[1:].partition(".")[0].lower() in words("file-extensions")
    if ending in _SURE or ("." in suffix and labels[-2].lower() in ("co", "com", "org", "ac", "gov", "net", "gouv")):
        return Likelihood.SURE if parts else None
    if not parts or not (is_top_level(ending) or ending in _LIKELY):
        unlisted = ending not in words("file-extensions") and not rest and "_" not in body
        return Likelihood.WITH_A_PORT if unlisted and parts and (shaped or len(labels) > 2) else None
    coded = "_" in body.lstrip("_") or re.search(r"[a-z][A-Z]", body) is not None
    rare = not is_code_like(labels[-2].lower()) and not all(map(is_code_like, split_words(labels[-2])))
    distinctive = rare and any(map(is_distinctive, split_words(labels[-2])))
    is_file = ending in words("file-extensions") or (rest and not extension and rest[0] == ".")
    if ending in _LIKELY or (ending in _COUNTRIES and not is_file):
        if rest and (labels[-2].lower() in ("env", "config", "settings") or not (shaped or distinctive or roled)):
            return None
        if shaped or (not coded and (rare or _is_a_plain_host(labels, parts, roled))):
            return Likelihood.SURE if shaped or (len(labels) > 2 and rare) else Likelihood.OUTSIDE_CODE
    elif not (coded or (is_file and rest)):
        if (shaped or roled) and len(labels) > 2 and rare:
            return Likelihood.OUTSIDE_CODE if ending in _FASHIONABLE or not is_file else Likelihood.WITH_A_PORT
        popular = ending in _FASHIONABLE or not (is_technical(ending) or ending in _NOT_A_COUNTRY)
        if (
            distinctive
            and popular
            and not is_file
            and body.lower() in (body, body.swapcase(), body[0].lower() + body[1:])
        ):
            return Likelihood.OUTSIDE_CODE
        if rare and ending in _FASHIONABLE and (distinctive or not is_file) and body.islower():
            return Likelihood.FAR_FROM_CODE if not is_file or len(labels) > 2 else None
    return None if coded or ending in words("file-extensions") else Likelihood.WITH_A_PORT


def _is_a_role(label: str) -> bool:
    return any(label in words(name) for name in ("roles", "machines", "products"))


def _is_a_plain_host(labels: list[str], parts: list[str], roled: bool) -> bool:
    """`db.prod.internal` and `vault.internal`, but not `threading.local` or `torch.nn.internal`."""
    ending = labels[-1].lower()
    if ending in INTERNAL_SUFFIXES or ending in ("svc", "consul", "example"):
        return _is_a_role(labels[0].lower()) or labels[-2].lower() in words("environments")
    return roled or (len(labels) > 2 and not all(map(is_code_like, parts)))


def _is_meant(folded: str, start: int, end: int, reading: Reading) -> bool:
    if reading.likelihood is Likelihood.SURE:
        return True
    after = folded[end : end + 10]
    if re.match(r":[0-9]{2,5}(?![0-9):])", after):
        return True
    if reading.likelihood is Likelihood.WITH_A_PORT or re.match(r"\((?![0-9]+\.[0-9]+\.)|\[| [-+*/|]?= ", after):
        return False
    if reading.likelihood is Likelihood.FAR_FROM_CODE:
        around = folded[max(0, start - 80) : start].rpartition("\n")[2], folded[end : end + 80].partition("\n")[0]
        return around[0].endswith(('"', "'", "*.", "//")) or not _CODE_LINE.search(" ".join(around))
    line = folded.rfind("\n", max(0, start - 40), start) + 1
    is_member = folded[max(0, start - 2) : start] in (").", "].")
    return not (is_member or (start - line <= 40 and _IMPORT.match(folded, line, start) and "/" not in after[:1]))
