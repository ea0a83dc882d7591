"""Splits a name into the words that are masked one by one.

What is not an atom is kept: separators, an index such as `-02`, a cloud region, a public domain, and, as the
policy allows, the environment and the marks of a service account and the words for roles (`db`, `eu`). Without
`keep.role`, a word for a role or a product is kept only where something else in the name is masked.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from doublure.policy.masking import Keep
from doublure.text.lexicon import words
from doublure.text.view import RUN, fold
from doublure.values.classes import INFRASTRUCTURE, PROPER_NOUNS, Kind
from doublure.values.domains import INTERNAL_SUFFIXES, REGION, Anatomy, anatomy, is_shared_label, mail_anatomy

_PIECE = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z~]+|[A-Z]|[0-9]+")
_ONE_PIECE = re.compile(r"[A-Z]?[a-z]+|[0-9]+")
# A generated id, or a number too long to be an index, is one atom.
_OPAQUE = re.compile(r"[0-9]{5}|[0-9][A-Za-z]+[0-9]|^[A-Za-z]{1,2}[0-9]+[A-Za-z]|^[0-9]+[A-Za-z]{1,2}$")
_LABEL = re.compile(r"[^./:]+")
_NAMED_BY_ADDRESS = re.compile(r"(?:ip|ec2)(?:-[0-9]{1,3}){4}")
_LEGAL_FORMS = frozenset("inc ltd llc plc gmbh ag sa sas sarl bv ab corp".split())


class Atom(NamedTuple):
    """A word to mask. If `suffix_end` is set, a dot and a public suffix follow it, up to there."""

    start: int
    end: int
    suffix_end: int = 0


class RoleWord(NamedTuple):
    """A word for a role or a product that `atoms` leaves. It `is_needed` if only `keep.role` leaves it."""

    word: str
    atom: Atom
    is_needed: bool


def is_role_word(word: str) -> bool:
    return word in words("role-words") or (len(word) == 1 and word.isascii() and word.isalpha())


def pieces(value: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """The words and numbers of `value[start:end]`."""
    end = len(value) if end is None else end
    if whole := _ONE_PIECE.fullmatch(value, start, end):
        return [whole.span()]
    folded = fold(value)
    found: list[tuple[int, int]] = []
    for run in RUN.finditer(value, start, end):
        if _ONE_PIECE.fullmatch(run[0]) or _OPAQUE.search(run[0]):
            found.append(run.span())
        else:
            found += map(re.Match.span, _PIECE.finditer(folded, *run.span()))
    return found


@lru_cache(maxsize=16384)
def atoms(kind: str, value: str, keep: Keep) -> tuple[Atom, ...]:
    if kind == Kind.EMAIL and "@" in value:
        at = value.rindex("@")
        return (*_mailbox_atoms(value[:at], keep), *_host_atoms(value, at + 1, keep, is_mail=True))
    if kind == Kind.HOST and "." in value:
        return tuple(_host_atoms(value, 0, keep))
    return tuple(_name_atoms(kind, value, 0, len(value), keep))


@lru_cache(maxsize=16384)
def role_words(kind: str, value: str, keep: Keep) -> tuple[RoleWord, ...]:
    found = [Atom(start, end) for start, end in pieces(value) if may_be_left(value[start:end].lower())]
    if not found:
        return ()
    masked, needed = atoms(kind, value, keep), atoms(kind, value, _without_role(keep))
    left = (one for one in found if not any(start <= one.start < (suffix or end) for start, end, suffix in masked))
    return tuple(RoleWord(value[one.start : one.end].lower(), one, one in needed) for one in left)


def may_be_left(word: str) -> bool:
    return is_role_word(word) or word in words("products")


@cache
def _without_role(keep: Keep) -> Keep:
    return keep.model_copy(update={"role": False})


def _every_piece(value: str, start: int, end: int) -> list[Atom]:
    return [Atom(*piece) for piece in pieces(value, start, end)]


def _mailbox_atoms(mailbox: str, keep: Keep) -> list[Atom]:
    """Only a shared account's name is kept whole."""
    if mailbox.lower() in words("shared-accounts"):
        return []
    return _name_atoms(Kind.USER, mailbox, 0, len(mailbox), keep) or _every_piece(mailbox, 0, len(mailbox))


def _host_atoms(value: str, start: int, keep: Keep, *, is_mail: bool = False) -> list[Atom]:
    labels = value[start:].split(".")
    name = value[start:].lower()
    private, registered = mail_anatomy(name) if is_mail else anatomy(name)
    if not keep.boundary and private == len(labels) - 1 and labels[-1].lower() in INTERNAL_SUFFIXES:
        private, registered = Anatomy(private, registered=True)
    if not private:
        return []
    end = start + len(".".join(labels[:private]))
    owner_start = end - len(labels[private - 1])
    if not registered:
        return _name_atoms(Kind.HOST, value, start, end, keep)
    # All of a registered name is its owner's. Its last word carries the suffix, with any number after it.
    owner = _every_piece(value, owner_start, end) or [Atom(owner_start, end)]
    while len(owner) > 1 and value[owner[-1].start : owner[-1].end].isdigit():
        owner.pop()
    named = [atom for atom in owner[:-1] if not value[atom.start : atom.end].isdigit()]
    below = _name_atoms(Kind.HOST, value, start, owner_start, keep, masked_beside=True)
    return [*below, *named, Atom(owner[-1].start, end, len(value))]


def _name_atoms(kind: str, value: str, start: int, end: int, keep: Keep, *, masked_beside: bool = False) -> list[Atom]:
    found: list[Atom] = []
    lone_roles: list[Atom] = []
    for label in _LABEL.finditer(value, start, end):
        ranges, is_a_lone_role = _label_atoms(kind, label[0], keep)
        at = label.start()
        for first, last in ranges:
            (lone_roles if is_a_lone_role else found).append(Atom(at + first, at + last))
    found = found if found or masked_beside else lone_roles
    if keep.role and kind in INFRASTRUCTURE:
        return [atom for atom in found if not is_role_word(value[atom.start : atom.end].lower())]
    return found


@lru_cache(maxsize=4096)
def _label_atoms(kind: str, label: str, keep: Keep) -> tuple[list[tuple[int, int]], bool]:
    """What to mask of one label, and whether that is only a word for a role. An estate's names share their labels."""
    lower = label.lower()
    if kind in INFRASTRUCTURE and (_NAMED_BY_ADDRESS.fullmatch(lower) or (kind == Kind.HOST and _is_shared(lower))):
        return [], False
    regions = [region.span() for region in REGION.finditer(lower)] if "-" in lower else []
    private: list[tuple[int, int]] = []
    roles: list[tuple[int, int]] = []
    for start, end in pieces(label):
        word = label[start:end].lower()
        if not (_is_kept(kind, word, keep) or (regions and any(a <= start < b for a, b in regions))):
            (roles if _is_role(kind, word) else private).append((start, end))
    return private or roles, not private and lower.isalpha()


def _is_shared(label: str) -> bool:
    return label in ("default", "localhost") or ("-" in label and is_shared_label(label))


def _is_kept(kind: str, word: str, keep: Keep) -> bool:
    if word.isdigit():
        return len(word) < 5 and (kind in INFRASTRUCTURE or (kind == Kind.USER and len(word) < 3))
    if kind in PROPER_NOUNS:
        return False
    return (keep.environment and word in words("environments")) or (
        keep.account_type and word in words("service-words")
    )


def _is_role(kind: str, word: str) -> bool:
    if kind not in INFRASTRUCTURE:
        return kind == Kind.ORGANISATION and word in _LEGAL_FORMS
    if word in words("service-words"):
        return False
    return len(word) == 1 or word in words("roles") or word in words("products")
