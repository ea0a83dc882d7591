"""Turns a document's targets into masked text, and checks the result."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from doublure.engine.masking.bare_numbers import BareNumbers
from doublure.engine.masking.documents import LITERAL, Document
from doublure.engine.masking.marks import marked
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.shapes import Change, Shape, Shaper, Target
from doublure.engine.masking.slicing import Writing, slices
from doublure.surrogates.escapes import has_escapes
from doublure.surrogates.suffixes import SUFFIX_AFTER_WORD
from doublure.surrogates.wholes import lower_bytes
from doublure.text.edits import Coverage, apply
from doublure.text.view import View
from doublure.values.notation import network_shown

Cluster = tuple[int, int, list[Target]]

_START, _END = attrgetter("start"), attrgetter("end")
_TOKEN = re.compile(r"\S+")
# What follows a value and has a say in how it is masked: a reserved suffix, or numbers that count on from it.
_BEARS_ON_A_VALUE = re.compile(rf"{SUFFIX_AFTER_WORD.pattern}|(?<=[0-9.])(?:-[0-9]|[(\[{{$%])")


class Substituted(NamedTuple):
    text: str
    expected: str
    """What `text` must restore to: the original, but for secrets and a label's other spellings."""


class Substituter:
    """Serves one request, in which the same few values stand many times."""

    def __init__(self, scope: Scope, shaper: Shaper, writing: Writing) -> None:
        self._scope, self._shaper, self._writing = scope, shaper, writing
        self._done: dict[object, list[tuple[int, int, str, str | None]]] = {}

    def allot_networks(self, found: Iterable[tuple[Document, list[Target]]]) -> None:
        """The widest network of a request is given its block first, so that those inside it nest."""
        addresses = (
            (doc.view, target) for doc, targets in found for target in targets if target.shape is Shape.ADDRESS
        )
        networks = dict.fromkeys(filter(None, (network_shown(view, *target[:2]) for view, target in addresses)))
        for part in slices(sorted(networks, key=lambda net: net.length)):
            with self._writing():
                for network in part:
                    self._shaper.allot(network)

    def attempts(self, document: Document, targets: list[Target], fixed: Sequence[Change]) -> Iterator[Substituted]:
        """Ever blunter ways to mask, for as long as the caller finds that the last did not restore."""
        view = document.view
        changes: list[Change] = []
        for clusters in slices(_clusters(targets)):
            with self._writing():
                changes += self._changes(view, clusters)
        changes = _merged(changes, fixed)
        yield self._finished(document, changes)
        for fallback in (self._with_surrogates_masked, self._misread_as_words, self._as_words, self._every_token):
            with self._writing():
                blunter = fallback(view, changes)
            yield self._finished(document, blunter)

    def _finished(self, document: Document, changes: list[Change]) -> Substituted:
        raw = document.view.raw
        if (numbers := BareNumbers(raw)).any_replaced(changes):
            with self._writing():
                changes = list(numbers.quoted(changes, self._scope))
        if document.untrusted or any(change.new.startswith("[") for change in changes):
            with self._writing():
                changes = marked(document, changes, self._scope.wholes)
        one_way = [(start, end, restored) for start, end, _, restored in changes if restored is not None]
        masked = apply(raw, [change[:3] for change in changes])
        return Substituted(self._fitted(masked, raw) if changes else masked, apply(raw, one_way))

    def _fitted(self, masked: str, raw: str) -> str:
        """Mends the surrogates whose meaning depends on the masked text around them."""
        words = self._scope.words
        if has_escapes(raw) and (misplaced := words.misplaced_escapes(masked, lower_bytes(masked))):
            with self._writing():
                literal = [(at, end, words.mask(written, is_a_name=True)) for at, end, written in misplaced]
            masked = apply(masked, literal)
        if ".(" in masked or ".{" in masked:
            masked = apply(masked, words.suffixes_in_patterns(masked, lower_bytes(masked)))
        return masked

    def _changes(self, view: View, clusters: list[Cluster]) -> list[Change]:
        raw, done, made = view.raw, self._done, list[Change]()
        for first, last, cluster in clusters:
            start, end = view.raw_range(first, last)
            layout = (
                cluster[0][2:]
                if len(cluster) == 1
                else tuple((t.start - first, t.end - first, *t[2:]) for t in cluster)
            )
            key = raw[start:end], layout, last - first
            if (relative := done.get(key)) is None or _BEARS_ON_A_VALUE.match(raw, end):
                changes = self._resolve(view, cluster)
                if changes and changes[-1].end > end:
                    made += changes
                    continue
                joined = _joined(raw, changes)
                relative = done[key] = [(at - start, until - start, new, old) for at, until, new, old in joined]
            for offset, until, new, restored in relative:
                made.append(Change(start + offset, start + until, new, restored))
        return made

    def _resolve(self, view: View, cluster: list[Target]) -> list[Change]:
        """Each target takes what those before it left. Where it loses part of an atom, the rest is still masked."""
        if len(cluster) == 1:
            return self._shaper.changes(view, cluster[0])
        taken = Coverage(origin=view.raw_range(cluster[0].start, cluster[0].end)[0])
        secrets = Coverage((t[:2] for t in cluster if t.shape is Shape.SECRET), origin=cluster[0].start)
        changes: list[Change] = []
        for target in sorted(cluster, key=lambda t: (t.shape, t.start - t.end, t.start, t.kind)):
            if taken.covers(*view.raw_range(target.start, target.end)):
                continue
            # A surrogate for the whole would put the secret in the store.
            holds_a_secret = target.shape is not Shape.SECRET and secrets.touches(target.start, target.end)
            whole = [Change(*view.raw_range(target.start, target.end), "")] if holds_a_secret else None
            for change in whole or self._shaper.changes(view, target):
                for part in self._untaken(view, change, taken):
                    changes.append(part)
                    taken.add(part.start, part.end)
        return sorted(changes)

    def _untaken(self, view: View, change: Change, taken: Coverage) -> list[Change]:
        if not taken.touches(change.start, change.end):
            return [change]
        gaps = ((view.position(start), view.position(end)) for start, end in taken.gaps(change.start, change.end))
        return [word for gap in gaps for word in self._shaper.as_words(view, *gap) if not taken.touches(*word[:2])]

    def _with_surrogates_masked(self, view: View, changes: list[Change]) -> list[Change]:
        """The text already held a surrogate, which must not be restored with the others."""
        addresses = {edit.start for edit in self._scope.addresses.find(view)}
        masked: list[Change] = []
        for start, end, _ in self._scope.surrogates(view):
            target = Target(view.position(start), view.position(end), LITERAL, Shape.ADDRESS)
            masked += self._shaper.changes(view, target) if start in addresses else [self._as_word(view, start, end)]
        return _merged(changes, masked)

    def _misread_as_words(self, view: View, changes: list[Change]) -> list[Change]:
        """A surrogate can read differently beside its neighbours, which a made-up word never does."""
        masked = apply(view.raw, (change[:3] for change in changes))
        edits, mended, shift = self._scope.surrogates(View(masked)), list[Change](), 0
        for change in changes:
            start, end = change.start + shift, change.start + shift + len(change.new)
            shift = end - change.end
            own = edits[bisect_right(edits, start, key=_END) : bisect_left(edits, end, key=_START)]
            is_alone = all(start <= edit.start and edit.end <= end for edit in own)
            comes_back = is_alone and apply(masked, own, start, end) == view.raw[change.start : change.end]
            is_sound = comes_back or change.restored is not None
            mended.append(change if is_sound else self._as_word(view, change.start, change.end))
        return self._with_surrogates_masked(view, mended)

    def _as_words(self, view: View, changes: list[Change]) -> list[Change]:
        words = [c if c.restored is not None else self._as_word(view, c.start, c.end) for c in changes]
        return _merged(words, [self._as_word(view, start, end) for start, end, _ in self._scope.surrogates(view)])

    def _as_word(self, view: View, start: int, end: int) -> Change:
        if reserved := SUFFIX_AFTER_WORD.match(view.raw, end):
            end = reserved.end()
        return Change(start, end, self._scope.words.mask(view.raw[start:end]))

    def _every_token(self, view: View, changes: list[Change]) -> list[Change]:
        """Whatever stands between two spaces and touches a change or a surrogate becomes one word."""
        one_way = [change for change in changes if change.restored is not None]
        kept = Coverage(change[:2] for change in one_way)
        hidden = Coverage([*(change[:2] for change in changes), *(edit[:2] for edit in self._scope.surrogates(view))])
        tokens = (token.span() for token in _TOKEN.finditer(view.raw) if hidden.touches(*token.span()))
        ranges = (gap for token in tokens for gap in kept.gaps(*token))
        words = (Change(start, end, self._scope.words.mask(view.raw[start:end])) for start, end in ranges)
        return sorted([*words, *one_way])


def _clusters(targets: list[Target]) -> Iterator[Cluster]:
    """Targets that overlap, with where they start and end."""
    cluster: list[Target] = []
    last = 0
    for target in sorted(_with_secrets_joined(targets)):
        start, end, _, _ = target
        if start >= last and cluster:
            yield cluster[0].start, last, cluster
            cluster = []
        cluster.append(target)
        last = end if end > last else last
    if cluster:
        yield cluster[0].start, last, cluster


def _with_secrets_joined(targets: list[Target]) -> list[Target]:
    """What is left of a secret that another overlaps must not get a surrogate, which would restore."""
    secrets: list[Target] = []
    for secret in sorted(target for target in targets if target.shape is Shape.SECRET):
        if secrets and secret.start < secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=max(secret.end, secrets[-1].end))
        else:
            secrets.append(secret)
    return [*secrets, *(target for target in targets if target.shape is not Shape.SECRET)] if secrets else targets


def _joined(raw: str, changes: list[Change]) -> list[Change]:
    """The changes as one, which is quicker to repeat, if they all restore to what they replace."""
    if len(changes) < 2 or any(change.restored is not None for change in changes):
        return changes
    start, end = changes[0].start, changes[-1].end
    return [Change(start, end, apply(raw, (change[:3] for change in changes), start, end))]


def _merged(changes: list[Change], others: Iterable[Change]) -> list[Change]:
    """`changes`, with those of `others` that overlap none of them."""
    others = list(others)
    if not others:
        return changes
    taken, merged = Coverage(), []
    for change in (*changes, *others):
        if not taken.touches(change.start, change.end):
            taken.add(change.start, change.end)
            merged.append(change)
    return sorted(merged)
