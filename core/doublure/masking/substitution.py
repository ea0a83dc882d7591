"""Turns a document's targets into masked text, and checks the result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from doublure.edits import Edit, apply
from doublure.masking.documents import LITERAL, UNTRUSTED, Document
from doublure.masking.scope import Scope
from doublure.masking.shapes import Change, Shape, Shaper, Target
from doublure.surrogates.words import SUFFIX_AFTER_WORD
from doublure.view import View


class Substituted(NamedTuple):
    text: str
    expected: str
    """What `text` must restore to: the original, but for secrets, marks and a label's other spellings."""


class Substituter:
    """Serves one request, in which the same few values stand many times."""

    def __init__(self, scope: Scope, shaper: Shaper) -> None:
        self._scope, self._shaper = scope, shaper
        self._done: dict[object, list[Change]] = {}

    def attempts(self, document: Document, targets: list[Target], fixed: Sequence[Change]) -> Iterator[Substituted]:
        """Ever blunter ways to mask, for as long as the caller finds that the last did not restore."""
        view = document.view
        marks = [Change(at, at, f"{UNTRUSTED} ", f"{UNTRUSTED} ") for at in _raw_starts(view, document.untrusted)]
        changes = _merged(list(self._changes(view, targets)), fixed)
        yield _substituted(view.raw, changes, marks)
        # The text already held a surrogate, which must not be restored with the others.
        yield _substituted(view.raw, _merged(changes, self._escaped(view)), marks)
        # A surrogate reads differently beside its neighbours, which a made-up word never does.
        blunt = [c if c.restored is not None else self._as_word(view, c.start, c.end) for c in changes]
        surrogates = [self._as_word(view, edit.start, edit.end) for edit in self._scope.surrogates(view)]
        yield _substituted(view.raw, _merged(blunt, surrogates), marks)
        yield _substituted(view.raw, list(self._every_word(view, changes)), marks)

    def _changes(self, view: View, targets: list[Target]) -> Iterator[Change]:
        raw, done = view.raw, self._done
        for first, last, cluster in _clusters(targets):
            start, end = view.raw_range(first, last)
            layout = (
                cluster[0][2:]
                if len(cluster) == 1
                else tuple((t.start - first, t.end - first, *t[2:]) for t in cluster)
            )
            key = raw[start:end], layout, last - first
            if key not in done or SUFFIX_AFTER_WORD.match(raw, end):
                changes = self._resolve(view, cluster)
                if any(change.end > end for change in changes):
                    yield from changes
                    continue
                done[key] = [_joined(raw, changes, start)] if changes else []
            for offset, until, new, restored in done[key]:
                yield Change(start + offset, start + until, new, restored)

    def _resolve(self, view: View, cluster: list[Target]) -> list[Change]:
        """Each target takes what those before it left. Where it loses part of an atom, the rest is still masked."""
        if len(cluster) == 1:
            return self._shaper.changes(view, cluster[0])
        origin = view.raw_range(cluster[0].start, cluster[0].end)[0]
        taken = bytearray(view.raw_range(cluster[0].start, max(t.end for t in cluster))[1] - origin + 32)
        changes: list[Change] = []
        for target in sorted(cluster, key=lambda t: (t.shape, t.start - t.end, t.start, t.kind)):
            start, end = view.raw_range(target.start, target.end)
            if 0 not in taken[start - origin : end - origin]:
                continue
            for change in self._shaper.changes(view, target):
                for part in self._untaken(view, change, taken, origin):
                    changes.append(part)
                    taken[part.start - origin : part.end - origin] = b"\1" * (part.end - part.start)
        return sorted(changes)

    def _untaken(self, view: View, change: Change, taken: bytearray, origin: int) -> list[Change]:
        start, end = change.start - origin, change.end - origin
        if 1 not in taken[start:end]:
            return [change]
        parts: list[Change] = []
        while (start := taken.find(0, start, end)) >= 0:
            stop = end if (found := taken.find(1, start, end)) < 0 else found
            parts += self._shaper.as_words(view, view.position(origin + start), view.position(origin + stop))
            start = stop
        return [part for part in parts if 1 not in taken[part.start - origin : part.end - origin]]

    def _escaped(self, view: View) -> Iterator[Change]:
        addresses = {edit.start for edit in self._scope.addresses.find(view)}
        for start, end, _ in self._scope.surrogates(view):
            first, last = view.position(start), view.position(end)
            if start in addresses:
                yield from self._shaper.changes(view, Target(first, last, LITERAL, Shape.ADDRESS))
            else:
                yield self._as_word(view, start, end)

    def _as_word(self, view: View, start: int, end: int) -> Change:
        if reserved := SUFFIX_AFTER_WORD.match(view.raw, end):
            end = reserved.end()
        return Change(start, end, self._scope.words.mask(view.raw[start:end]))

    def _every_word(self, view: View, changes: list[Change]) -> Iterator[Change]:
        """Everything from white space to white space around each change and each surrogate, as one word."""
        raw = view.raw
        one_way = [change for change in changes if change.restored is not None]
        hidden = bytearray(len(raw))
        for start, end, *_ in (*changes, *self._scope.surrogates(view)):
            while start and not raw[start - 1].isspace() and not hidden[start - 1]:
                start -= 1
            while end < len(raw) and not raw[end].isspace() and not hidden[end]:
                end += 1
            hidden[start:end] = b"\1" * (end - start)
        for start, end, *_ in one_way:
            hidden[start:end] = bytes(end - start)
        words, start = [], 0
        while (start := hidden.find(1, start)) >= 0:
            end = len(raw) if (found := hidden.find(0, start)) < 0 else found
            words.append(Change(start, end, self._scope.words.mask(raw[start:end])))
            start = end
        yield from sorted([*words, *one_way])


def _raw_starts(view: View, offsets: Iterable[int]) -> list[int]:
    return [view.raw_range(offset, offset + 1)[0] for offset in offsets]


def _clusters(targets: list[Target]) -> Iterator[tuple[int, int, list[Target]]]:
    """Targets that overlap, with where they start and end. Secrets that overlap are made one."""
    cluster: list[Target] = []
    first = last = 0
    for target in sorted(targets):
        if target.start >= last and cluster:
            yield first, last, cluster
            cluster = []
        if not cluster:
            first = target.start
        elif target.shape is Shape.SECRET:
            for other in [t for t in cluster if t.shape is Shape.SECRET and t.end > target.start]:
                cluster.remove(other)
                target = other._replace(end=max(other.end, target.end))
            cluster = sorted([*cluster, target])
            last = max(last, target.end)
            continue
        cluster.append(target)
        last = max(last, target.end)
    if cluster:
        yield first, last, cluster


def _joined(raw: str, changes: list[Change], origin: int) -> Change:
    """The changes as one, counted from `origin`."""
    start, end = changes[0].start, changes[-1].end
    one_way = [Edit(c.start, c.end, c.restored) for c in changes if c.restored is not None]
    new = apply(raw, (Edit(*change[:3]) for change in changes), start, end)
    return Change(start - origin, end - origin, new, apply(raw, one_way, start, end) if one_way else None)


def _merged(changes: list[Change], others: Iterable[Change]) -> list[Change]:
    """`changes`, with those of `others` that overlap none of them."""
    others = list(others)
    if not others:
        return changes
    taken = bytearray(max(change.end for change in (*changes, *others)))
    merged = []
    for change in (*changes, *others):
        if 1 not in taken[change.start : change.end]:
            taken[change.start : change.end] = b"\1" * (change.end - change.start)
            merged.append(change)
    return sorted(merged)


def _substituted(raw: str, changes: list[Change], marks: list[Change]) -> Substituted:
    if marks:
        inside = {at for change in changes for at in range(change.start + 1, change.end)}
        changes = sorted([*changes, *(mark for mark in set(marks) if mark.start not in inside)])
    one_way = [(start, end, restored) for start, end, _, restored in changes if restored is not None]
    return Substituted(apply(raw, [change[:3] for change in changes]), apply(raw, one_way))
