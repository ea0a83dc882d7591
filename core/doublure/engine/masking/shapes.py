"""Gives one span its surrogate, in the shape of its class."""

import re
from collections.abc import Callable, Container, Iterator
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from doublure.engine.masking.documents import LITERAL
from doublure.engine.masking.scope import Scope
from doublure.policy.decisions import Decider, canonical
from doublure.recognisers.secrets import public_prefix
from doublure.surrogates.atoms import Atom, atoms, pieces, role_words
from doublure.surrogates.codes.postal import SHORT_ATTEMPTS, short_code
from doublure.surrogates.escapes import has_escapes
from doublure.surrogates.roles import named_by_rules
from doublure.surrogates.suffixes import SUFFIX_AFTER_WORD
from doublure.text.compact import SHORTEST_CODE, compact
from doublure.text.edits import apply, keeping_escapes, with_its_separators
from doublure.text.spans import Span
from doublure.text.view import RUN, View, fold
from doublure.values.classes import BUILT_IN, CODES, LOCATIONS, PROPER_NOUNS, Kind
from doublure.values.networks import Net
from doublure.values.notation import counting_after, has_a_mask, parse
from doublure.values.public import is_everyones

# A shorter whole surrogate could turn up in a reply by chance.
_SHORTEST_WHOLE = 7
_SHORTEST_POSTAL_CODE = 4
_NAMED_LIKE_PEOPLE = PROPER_NOUNS | {Kind.USER}
_LINE = re.compile(r"\S(?:[^\n]*\S)?")


class Shape(IntEnum):
    """Where spans overlap, the shape that comes first here wins."""

    SECRET = 0
    LABEL = 1
    ADDRESS = 2
    CODE = 3
    NAME = 4
    PART = 5
    """A known part of a name: all of it is masked, since what to keep was settled when it was learnt."""

    def supersedes(self, inner: "Shape") -> bool:
        """Whether a span of this shape makes it needless to mask a span of the `inner` shape that lies in it."""
        match inner:
            case Shape.NAME:
                return True
            case Shape.SECRET:
                return self is Shape.SECRET
            case _:
                return self in (Shape.SECRET, Shape.LABEL)


class Target(NamedTuple):
    """A span that is to be masked."""

    start: int
    end: int
    kind: str
    shape: Shape


class Change(NamedTuple):
    """An edit of the original, and what it restores to if that is not what it replaced."""

    start: int
    end: int
    new: str
    restored: str | None = None


def shape_of(kind: str, value: str) -> Shape:
    """The shape of a plausible surrogate."""
    if kind == Kind.SECRET:
        return Shape.SECRET
    if kind == Kind.IP:
        return Shape.ADDRESS
    is_own_code = kind not in BUILT_IN and kind != LITERAL and any(map(str.isdigit, value))
    return Shape.CODE if kind in CODES or kind in LOCATIONS or is_own_code else Shape.NAME


class Shaper:
    def __init__(self, scope: Scope, decider: Decider) -> None:
        self._scope, self._decider, self._keep = scope, decider, decider.policy.keep
        self._private_roles: list[Container[str]] = [named_by_rules(decider)]
        self._private_roles += [one.private_roles for one in scope.with_project()]
        self._shapes: dict[Shape, Callable[[View, Span], list[Change]]] = {
            Shape.SECRET: self._secret,
            Shape.LABEL: self._label,
            Shape.ADDRESS: self._address,
            Shape.CODE: self._code,
            Shape.NAME: self._name,
            Shape.PART: self._part,
        }

    def changes(self, view: View, target: Target) -> list[Change]:
        return self._shapes[target.shape](view, Span(*target[:3]))

    def allot(self, network: Net) -> None:
        if self._keep.network and not is_everyones(str(network)):
            self._scope.addresses.allot(network, self._decider.open_networks, self._keep)

    def as_words(self, view: View, start: int, end: int) -> Iterator[Change]:
        """The shape of last resort, which always restores: a made-up word for each run of letters and digits."""
        return (self._word(view, Atom(*run.span())) for run in RUN.finditer(view.text, start, end))

    def _secret(self, view: View, span: Span) -> list[Change]:
        secret = view.text[span.start : span.end]
        new = public_prefix(secret) + self._scope.secrets.reference(secret)
        return [Change(*view.raw_range(span.start, span.end), new, restored=new)]

    def _label(self, view: View, span: Span) -> list[Change]:
        value, (start, end) = view.text[span.start : span.end], view.raw_range(span.start, span.end)
        if span.kind == LITERAL:
            return [Change(start, end, *self._scope.wholes.label(LITERAL, view.raw[start:end], view.raw[start:end]))]
        fixed = self._decider.decide(span.kind, value).label
        label = self._scope.wholes.label(span.kind, canonical(span.kind, value), view.raw[start:end], fixed)
        return [Change(start, end, *label)]

    def _address(self, view: View, span: Span) -> list[Change]:
        value, addresses = view.text[span.start : span.end], self._scope.addresses
        if not (written := parse(value)):
            return self._part(view, span)
        if written.write and self._keep.network:
            net = written.net
            if net.host_mask and has_a_mask(value) and addresses.went_as_a_host(net, self._keep):
                net = net._replace(length=net.width)
            new = addresses.mask(net, self._decider.open_networks, self._keep, counting_after(view, span.end, written))
            text = written.write(new) if new else ""
            if _reads_back(text, written.net.value, value) and (
                edit := keeping_escapes(view, span.start, span.end, text)
            ):
                return [Change(*edit)]
        loose = self._whole(view, span, lambda attempt: addresses.loose(written, value, attempt, self._keep.boundary))
        addresses.note_loose(written.net, loose[0].new)
        return loose

    def _code(self, view: View, span: Span) -> list[Change]:
        value, codes = view.text[span.start : span.end], self._scope.codes
        wholes = self._scope.wholes
        if "\n" in value and not wholes.has_one_with_its_lines(view.raw[slice(*view.raw_range(span.start, span.end))]):
            # Each line by itself restores however the agent writes the breaks between them.
            lines = _LINE.finditer(view.text, span.start, span.end)
            return [change for line in lines for change in self._code(view, Span(*line.span(), span.kind))]
        code = compact(fold(value))
        if span.kind not in LOCATIONS and value.isascii() and len(code) >= SHORTEST_CODE:
            new = codes.mask(span.kind, value)
            if new and (edit := keeping_escapes(view, span.start, span.end, new)):
                return [Change(*edit)]
        if len(value) < _SHORTEST_WHOLE or (value.isdigit() and len(value) < SHORTEST_CODE):
            return [self._short_postal_code(view, span) or self._word(view, Atom(span.start, span.end))]
        return self._whole(view, span, lambda attempt: codes.invent(span.kind, value, attempt))

    def _short_postal_code(self, view: View, span: Span) -> Change | None:
        value, scope = view.text[span.start : span.end], self._scope
        is_plain = value.isascii() and view.is_verbatim(span.start, span.end)
        if (
            span.kind != Kind.POSTAL_CODE
            or not is_plain
            or len(value) < _SHORTEST_POSTAL_CODE
            or scope.words.has(value)
        ):
            return None
        new = scope.wholes.mask_short(value, map(partial(short_code, scope.journal.seed, value), range(SHORT_ATTEMPTS)))
        return Change(*view.raw_range(span.start, span.end), new) if new else None

    def _whole(self, view: View, span: Span, invent: Callable[[int], str]) -> list[Change]:
        start, end = view.raw_range(span.start, span.end)
        new = self._scope.wholes.mask(
            view.raw[start:end], lambda attempt: with_its_separators(view, span.start, span.end, invent(attempt))
        )
        return [Change(start, end, new) if new else self._word(view, Atom(span.start, span.end))]

    def _name(self, view: View, span: Span) -> list[Change]:
        at, value = span.start, view.text[span.start : span.end]
        roles = self._roles_to_mask(span.kind, value)
        # An e-mail address starts with someone's name.
        name_ends = len(value) if span.kind in _NAMED_LIKE_PEOPLE else value.rfind("@")
        return [
            self._word(view, Atom(at + start, at + end, suffix and at + suffix), is_a_name=start < name_ends)
            for start, end, suffix in sorted((*atoms(span.kind, value, self._keep), *roles))
        ]

    def _roles_to_mask(self, kind: str, value: str) -> Iterator[Atom]:
        """Those that are private, and those that the store masked before `keep.role` applied."""
        mapped = self._scope.words.mapped_roles
        for word, atom, is_needed in role_words(kind, value, self._keep) if mapped or any(self._private_roles) else ():
            if (is_needed and word in mapped) or any(word in private for private in self._private_roles):
                yield atom

    def _part(self, view: View, span: Span) -> list[Change]:
        value, at = view.text[span.start : span.end], span.start
        if " " not in value and not value.isalnum() and span.kind != LITERAL:
            return self._name(view, span if span.kind in _NAMED_LIKE_PEOPLE else span._replace(kind=Kind.RESOURCE))
        found = [piece for piece in pieces(value) if len(value) < 3 or not _is_index(value, *piece)]
        parts = (Atom(at + start, at + end) for start, end in found or [(0, len(value))])
        return [self._word(view, part, is_a_name=span.kind in _NAMED_LIKE_PEOPLE) for part in parts]

    def _word(self, view: View, atom: Atom, *, is_a_name: bool = False) -> Change:
        raw, words = view.raw, self._scope.words
        start, end = view.raw_range(atom.start, atom.end)
        last = view.raw_range(atom.start, atom.suffix_end)[1] if atom.suffix_end else end
        if "\n" in raw[start:last] and (broken := self._line_by_line(view, atom)):
            return broken
        if atom.suffix_end:
            suffix_start, suffix_end = view.raw_range(atom.end + 1, atom.suffix_end)
        elif reserved := SUFFIX_AFTER_WORD.match(raw, end):
            suffix_start, suffix_end = reserved.span(1)
        elif raw[start:end] != (plain := view.text[atom.start : atom.end]) and has_escapes(raw[start:end]):
            return Change(start, end, words.mask_escaped(raw[start:end], plain, is_a_name=is_a_name))
        else:
            return Change(start, end, words.mask(raw[start:end], is_a_name=is_a_name))
        if not SUFFIX_AFTER_WORD.fullmatch(f"{raw[end:suffix_start]}example"):
            return Change(start, suffix_end, words.mask(raw[start:suffix_end]))
        word, suffix = words.mask_domain(raw[start:end], raw[suffix_start:suffix_end])
        return Change(start, suffix_end, word + raw[end:suffix_start] + suffix)

    def _line_by_line(self, view: View, atom: Atom) -> Change | None:
        """A word that a format has folded keeps its break. Its halves restore apart, or joined."""
        start, end = view.raw_range(atom.start, atom.suffix_end or atom.end)
        if self._scope.words.has(view.raw[start:end]):
            return None
        halves: list[list[int]] = []
        for run in RUN.finditer(view.text, atom.start, atom.suffix_end or atom.end):
            for at in range(*run.span()):
                if at == run.start() or "\n" in view.raw[slice(*view.raw_range(at - 1, at + 1))]:
                    halves.append([at, at])
                halves[-1][1] = at + 1
        masked = (self._word(view, Atom(*half), is_a_name=True)[:3] for half in halves)
        return Change(start, end, apply(view.raw, masked, start, end))


def _is_index(value: str, start: int, end: int) -> bool:
    return start > 0 and end - start < 5 and value[start:end].isdigit()


def _reads_back(new: str, real: int, written: str) -> bool:
    """An IPv6 surrogate may happen to fit two notations, and be restored in the other one."""
    again = parse(new)
    return bool(new) and (
        ":" not in new or has_a_mask(new) or bool(again and again.write and again.write(real) == written)
    )
