"""What to look for once a value is known: its words, its pairs of words, and the whole of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from doublure.policy.masking import Keep
from doublure.surrogates.atoms import Atom, atoms, pieces
from doublure.surrogates.codes.phones import national_part
from doublure.surrogates.known.reach import SHORT, Reach, WordInName, reaches
from doublure.text.compact import SHORTEST_CODE, compact
from doublure.text.lexicon import (
    any_of,
    is_coined,
    is_common,
    is_everyday,
    is_generic,
    is_technical,
    is_two_words,
    long_list,
    split_words,
    words,
)
from doublure.text.spans import Evidence
from doublure.text.view import VOWEL_SIGNS, fold
from doublure.values.classes import BUILT_IN, PROPER_NOUNS, Kind
from doublure.values.domains import AZURE_REGION, anatomy
from doublure.values.public import is_known_domain

_OTHER_LETTER = r"[^\W\d_a-zA-Z\u00c0-\u024f\u1e00-\u1eff]"
OTHER_SCRIPTS = re.compile(rf"{_OTHER_LETTER}(?:{_OTHER_LETTER}|[{VOWEL_SIGNS}])+")
"""Their words fold to nothing that tells one from another, so they are looked for as they are written."""

# Separators and indexes vary between the spellings of a name, and between its siblings.
_LEVELLED = bytes.maketrans(b"_123456789\n\t", b"-000000000  ")
_IN_TWO_LETTERS = str.maketrans({"ä": "ae", "æ": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa", "ß": "ss"})
_JOINED = re.compile(r"[\w-]{4,}")
_ACCOUNTS = frozenset({Kind.USER, Kind.SERVICE_ACCOUNT, Kind.EMAIL})
_MACHINES = frozenset({Kind.HOST, Kind.CLUSTER, Kind.BUCKET, Kind.PROJECT})
_TITLED = _MACHINES | {Kind.NAMESPACE}
_IMPERSONAL_NOUNS = PROPER_NOUNS - {Kind.PERSON}
_SPELT_IN_ONE_WORD = frozenset({Kind.USER, Kind.REPOSITORY, Kind.HOST, Kind.PROJECT})
# A repository with one of these in its name is about someone else's program: `bird-config`.
_FOR_A_PROGRAM = frozenset("config configs conf docker role chart exporter plugin theme ansible puppet".split())
_CAMEL_CASE = re.compile(r"\b(?:[A-Z][a-z]+){2}\b")
# What a provider calls a product, a size or a site. In a name it is masked, but it is not looked for elsewhere.
# A name that opens with a site may be all that a machine is called.
_NUMBERED_TERM = re.compile(
    r"(?i)(?<![a-z])(?:route53|k[0389]s|n8n|ed25519|base(?:16|32|64)|dn42|fail2ban|p2p|oauth2|x509"
    r"|rfc[0-9]+|ipv[46]|(?:eth|ether|vlan|bond)[0-9]+|[0-9]+(?:vcpu|[gm]b)"
    r"|(?<=[-_])(?:ams|nyc|sfo|sgp|lon|fra|tor|blr|syd|nbg|fsn|hel)[1-3])(?-i:(?![a-z0-9]))"
)
_EVERYONES_LABEL = re.compile(
    rf"(?<![^.-])(?:_(?:domainkey|dmarc|amazonses|acme-challenge|mta-sts|autodiscover)|{AZURE_REGION.pattern})(?![^.-])"
)
_OF_THE_TRADE = ("placeholders", "roles", "technical")
_WIDTHS = frozenset("32 64 86 128 256 386 512 686".split())
_SHORTEST_IDENTIFIER, _LONGEST_TERM = 6, 200
_MOST_WORDS = 40


class Term(NamedTuple):
    reach: str
    kind: str
    pattern: str


def levelled(data: bytes) -> bytes:
    return data.lower().translate(_LEVELLED)


def pattern_of(text: str) -> str:
    return levelled(fold(text).encode()).decode()


def code_terms(kind: str, value: str) -> Iterator[Term]:
    code = compact(fold(value)).lower()
    if SHORTEST_CODE <= len(code) <= _LONGEST_TERM:
        yield Term(Reach.CODE, kind, code)
        if kind == Kind.PHONE and SHORTEST_CODE <= len(national := national_part(value)) < len(code):
            yield Term(Reach.CODE, kind, national)


def name_terms(kind: str, value: str, evidence: Evidence, keep: Keep) -> Iterator[Term]:
    folded, found = fold(value), _telling_atoms(kind, value, keep)
    if found and " " in value and len(value) <= _LONGEST_TERM and not OTHER_SCRIPTS.search(value):
        yield Term(Reach.WHOLE, kind, pattern_of(value))
    if evidence is Evidence.TAUGHT and (kind in (Kind.PERSON, Kind.ORGANISATION) or kind not in BUILT_IN):
        yield from _as_an_identifier(kind, value)
    # The model takes words of any language for names, and the lists here can judge only English ones.
    if evidence <= Evidence.POSITION and kind in _IMPERSONAL_NOUNS and len(found) > 1:
        return
    at = folded.rfind("@") if kind == Kind.EMAIL else -1
    for start, end, suffix_end in found:
        if not OTHER_SCRIPTS.search(value, start, end):
            part_kind = kind if at < 0 else Kind.USER if start < at else Kind.HOST
            is_an_owners, is_a_title = suffix_end > 0 or kind in PROPER_NOUNS, _is_a_title(kind, value, start, end)
            is_a_prefix = start == 0 and value[end : end + 1] == "-"
            in_name = WordInName(len(found) == 1, is_an_owners, part_kind in _ACCOUNTS, is_a_title, is_a_prefix)
            is_a_particle = kind in PROPER_NOUNS and value[start].islower() and not value.islower()
            for word in () if is_a_particle else _spellings(value[start:end].lower(), folded[start:end].lower()):
                yield from _word_terms(part_kind, word, in_name, evidence)
    if evidence >= Evidence.FIELD and kind in _SPELT_IN_ONE_WORD:
        yield from (Term(Reach.ANYWHERE, kind, word) for word in _coined_in_camel_case(folded))
    if kind == Kind.REPOSITORY and evidence is Evidence.TAUGHT:
        yield from (term for name in _titles_of_a_repository(value) for term in _in_any_grouping(kind, name))
    if kind in _TITLED and evidence in (Evidence.FIELD, Evidence.TAUGHT):
        yield from (term for name in _titles(value, found) for term in _in_any_grouping(kind, name))
    yield from _as_a_whole(kind, value, evidence) if found else ()
    if found and found[-1].suffix_end and evidence > Evidence.POSITION:
        yield from _domain(value[value.rfind(".", 0, found[-1].start) + 1 : found[-1].suffix_end].rpartition("@")[2])
    if kind not in PROPER_NOUNS:
        runs = _runs(value, found, is_sure=evidence >= Evidence.FIELD and kind in _MACHINES)
        yield from (Term(Reach.WHOLE, kind if at < 0 else Kind.RESOURCE, run) for run in runs)


def _spellings(word: str, folded: str) -> Iterable[str]:
    """A login or an address writes `ä` as `ae` as often as it does `a`."""
    return (folded,) if word.isascii() else dict.fromkeys((folded, fold(word.translate(_IN_TWO_LETTERS))))


def _as_an_identifier(kind: str, value: str) -> Iterator[Term]:
    """A name of ordinary words is not looked for word by word, but `Blue Harbor` is also written `blue_harbor`."""
    parts = split_words(fold(value))
    joined = "".join(parts)
    is_everyones = "-".join(parts) in long_list("common/pairs") or is_common(joined)
    is_plain = len(parts) > 1 and any(map(is_common, parts)) and not OTHER_SCRIPTS.search(value)
    if is_plain and not is_everyones and _SHORTEST_IDENTIFIER <= len(joined) <= _LONGEST_TERM:
        yield Term(Reach.CODE, kind, joined)


def _domain(domain: str) -> Iterator[Term]:
    """`qv` and `harbor` are not looked for, but `qv.is` and `harbor.tools` are. `user.name` is left to code."""
    labels = domain.lower().split(".")
    if (len(labels[0]) < SHORT or not all(map(is_technical, labels))) and len(domain) <= _LONGEST_TERM:
        yield Term(Reach.DOMAIN, Kind.HOST, pattern_of(domain))


def _is_a_title(kind: str, value: str, start: int, end: int) -> bool:
    if not value[start:end].isalpha():
        return False
    if kind == Kind.HOST:
        return start == 0 and value[end : end + 1] in ("", ".")
    name_starts = value.rfind("/") + 1
    if kind != Kind.REPOSITORY or start < name_starts:
        return False
    return all(map(_says_little, split_words(value[name_starts:start]) + split_words(value[end:])))


def _says_little(word: str) -> bool:
    return word not in _FOR_A_PROGRAM and (is_generic(word) or not is_common(word))


def _coined_in_camel_case(folded: str) -> Iterator[str]:
    """`OakHack` is a name, though neither of its words is."""
    joined = (name.lower() for name in _CAMEL_CASE.findall(folded) if all(map(is_common, split_words(name))))
    return filter(is_coined, joined)


def in_other_scripts(kind: str, value: str, evidence: int) -> list[str]:
    """What to look for as it is written. An address, or a company that the model found, is largely ordinary words."""
    found = OTHER_SCRIPTS.findall(value)
    if kind == Kind.STREET_ADDRESS:
        return [word for word in found if len(word) > SHORT and not word.islower()]
    if evidence == Evidence.POSITION and kind in _IMPERSONAL_NOUNS and " " in value and found:
        return [value]
    return found


def own_terms(name: str) -> Iterator[Term]:
    """The team's own name is private even if it is famous. Only what every program says cannot be kept back."""
    owner = name.split(".")[max(0, anatomy(name).private - 1)] if "." in name else name
    pattern = pattern_of(owner)
    yield from _in_any_grouping(Kind.ORGANISATION, owner)
    yield from (term for part in filter(is_two_words, owner.split("-")) for term in code_terms(Kind.ORGANISATION, part))
    if is_everyday(owner) and name.count(".") == 1:
        # Only its ending sets such a name apart, and a Java package writes that first.
        yield from (Term(Reach.WHOLE, Kind.HOST, ".".join(order(name.split(".")))) for order in (iter, reversed))
    yield from _domain(name) if "." in name else ()
    if len(owner) < SHORT and name.count(".") == 1:
        # The ending is part of such a name, and stays on it where no dot can: `qv.is`, `qvis`.
        joined = name.replace(".", "")
        yield from () if is_common(joined) else [Term(Reach.ANYWHERE, Kind.ORGANISATION, pattern_of(joined))]
    elif "-" in pattern:
        yield Term(Reach.WHOLE, Kind.ORGANISATION, pattern)
    elif len(pattern) >= SHORT and pattern not in any_of("common/everyday-words", "placeholders", "roles"):
        is_descriptive = pattern in words("descriptive-words")
        reaches = (Reach.CAPITALISED, Reach.HYPHENATED) if is_descriptive else (Reach.ANYWHERE,)
        yield from (Term(reach, Kind.ORGANISATION, pattern) for reach in reaches)
        yield from [Term(Reach.PREFIX, Kind.ORGANISATION, pattern)] if not is_common(pattern) else ()
    elif len(pattern) == SHORT and not (pattern in long_list("english") or pattern in any_of(*_OF_THE_TRADE)):
        yield Term(Reach.CAPITALISED, Kind.ORGANISATION, pattern)


def _as_a_whole(kind: str, value: str, evidence: Evidence) -> Iterator[Term]:
    """A name of plain words tells nothing in its parts, and is still someone's: `cloud.lab`, `billing-terraform`."""
    name = value.rpartition("/")[2].lower()
    is_a_host = kind == Kind.HOST and evidence is Evidence.TAUGHT and name.count(".") == 1
    is_a_repository = kind == Kind.REPOSITORY and "-" in name and name not in long_list("common/pairs")
    if (is_a_host or is_a_repository) and (parts := split_words(name)) and all(map(is_common, parts)):
        yield Term(Reach.WHOLE, kind, pattern_of(name))


def _titles(value: str, found: Sequence[Atom]) -> Iterator[str]:
    """What reads as a title once it has spaces: `bluefin`, `find-local-growers`."""
    masked = [value[atom.start : atom.end].lower() for atom in found]
    yield from filter(is_two_words, masked)
    if len(parts := value.partition(".")[0].lower().split("-")) > 2 and masked[: len(parts)] == parts:
        yield from ["-".join(parts)] if all(map(is_common, parts)) else ()


def _titles_of_a_repository(value: str) -> Iterator[str]:
    """Prose leaves out what kind of program it is: `find-local-growers-api`, `Norvik.FindLocalGrowers`."""
    name = value.rpartition("/")[2]
    if not all(map(is_technical, re.split(r"[-_.]", name.lower()))):
        yield name
    for piece in name.split("."):
        parts = split_words(piece)
        while parts and is_generic(parts[-1]):
            parts.pop()
        if len(parts) > 2 and not all(map(is_technical, parts)):
            yield "-".join(parts)


def _in_any_grouping(kind: str, name: str) -> Iterator[Term]:
    """`bluefinlabs` and `blue-fin-labs` are written `Blue Fin Labs` in prose."""
    if name.lower().replace("_", "-") not in long_list("common/pairs") and not is_common(name.lower()):
        yield from code_terms(kind, name)


def reaches_too_far(term: Term) -> bool:
    """For a term that was stored with no evidence: whether even the best would not give it today."""
    reach, kind, pattern = term
    if reach in (Reach.WHOLE, Reach.CODE):
        return pattern in long_list("common/pairs")
    return reach not in reaches(kind, pattern, WordInName(True, True, True), Evidence.TAUGHT) and is_everyday(pattern)


def _telling_atoms(kind: str, value: str, keep: Keep) -> Sequence[Atom]:
    """A domain that everyone knows says nothing about the word in it, though a host under it may be private."""
    found = atoms(kind, value, keep)[:_MOST_WORDS]
    tokens = chain(_NUMBERED_TERM.finditer(value), _EVERYONES_LABEL.finditer(value))
    if kind not in _ACCOUNTS and (everyones := [token.span() for token in tokens]):
        found = tuple(atom for atom in found if not any(start <= atom.start < end for start, end in everyones))
    if found and found[-1].suffix_end:
        start = max(value.rfind(mark, 0, found[-1].start) for mark in ".@") + 1
        domain = value[start:].lower()
        if domain in words("mail-domains") or (kind == Kind.HOST and is_known_domain(domain)):
            return [atom for atom in found if atom.start < start]
    return found


@lru_cache(maxsize=4096)
def _word_terms(kind: str, word: str, in_name: WordInName, evidence: Evidence) -> list[Term]:
    # With its digits levelled, an id that is mostly digits would match any number of its length.
    if not word.isalpha() and len(word) >= SHORTEST_CODE:
        return list(code_terms(kind, word))
    if word[0].isalpha() and word.strip("x") and 1 < len(word) <= _LONGEST_TERM:
        return [Term(reach, kind, pattern_of(word)) for reach in reaches(kind, word, in_name, evidence)]
    return []


def _runs(value: str, found: Sequence[Atom], *, is_sure: bool) -> Iterator[str]:
    """Words side by side are telling where none is alone: `pg-main`, `web-01`."""
    masked = {atom.start for atom in found}
    for joined in _JOINED.finditer(value, 0, _LONGEST_TERM):
        at = joined.start()
        for one, other, pair, is_plain in _pairs_in(joined[0]):
            # Two plain words make a name only where they open a machine's, and something sure has shown it.
            counts = not is_plain or (one == 0 and is_sure)
            if counts and (at + one in masked or at + other in masked):
                yield pair


def _is_plain(word: str) -> bool:
    return not word.isdigit() and (is_everyday(word) or word in long_list("common/familiar-words"))


@lru_cache(maxsize=4096)
def _pairs_in(joined: str) -> list[tuple[int, int, str, bool]]:
    """Where each of two words starts, their pattern, and whether both are everyday words."""
    folded, pairs = fold(joined).lower(), []
    for (start, middle), (second, end) in pairwise(pieces(joined)):
        one, other = folded[start:middle], folded[second:end]
        adjoin = folded[middle:second] in ("-", "_") or (middle == second and other.isdigit())
        # `user-data`, `node-1` and `amd64` are everyone's.
        is_everyones = f"{one}-{other}" in long_list("common/pairs") or (
            is_everyday(one) and (len(other) == 1 or (middle == second and other in _WIDTHS))
        )
        # With its digits levelled, `x13` would match `x86`.
        is_everyones |= len(one) == 1 and other.isdigit() and len(other) < SHORT
        if adjoin and not one.isdigit() and end - start >= SHORT + (not other.isdigit()) and not is_everyones:
            pairs.append((start, second, pattern_of(folded[start:end]), _is_plain(one) and _is_plain(other)))
    return pairs
