"""Masks the documents of one request: learn from all of them, then substitute, then check."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import cache
from typing import NamedTuple

from doublure.edits import Coverage, Edit, apply
from doublure.lexicon import is_distinctive
from doublure.masking.documents import LITERAL, Document
from doublure.masking.scope import Scope
from doublure.masking.shapes import Change, Shape, Shaper, Target, shape_of
from doublure.masking.slicing import Writing, slices
from doublure.masking.substitution import Substituted, Substituter
from doublure.notation import locate, parse
from doublure.policy.decisions import Decider
from doublure.recognisers import encoded
from doublure.recognisers.addresses import is_everyones
from doublure.references import REFERENCE
from doublure.spans import Candidate, Kind, Span
from doublure.view import View

NOTICE = "[Doublure withheld this text: it could not be masked in a way that restores exactly.]"

_GUESSES = frozenset({Kind.PLACE, Kind.PERSON, Kind.ORGANISATION, Kind.HOST})


class Masked(NamedTuple):
    text: str
    counts: dict[str, int]
    """How many values of each class were masked."""
    withheld: bool = False
    """The check failed, and `text` is a notice."""


class Batch:
    """`issuer` gives the surrogates. All of `knowers` are searched for known values, and the first learns."""

    def __init__(
        self, issuer: Scope, knowers: Sequence[Scope], decider: Decider, writing: Writing = nullcontext
    ) -> None:
        self._scope, self._knowers, self._decider = issuer, list(dict.fromkeys(knowers)), decider
        self._shaper = Shaper(self._scope, decider)
        self._substituter = Substituter(self._scope, self._shaper, writing)
        self._writing = writing
        self._shape = cache(self._choose_shape)
        self.sightings: Counter[tuple[str, str, str]] = Counter()

    def mask(self, documents: Sequence[Document]) -> list[Masked]:
        everything = [inner for document in documents for inner in document.walk()]
        recognised = [self._recognised(document) for document in everything]
        self._learn(everything, recognised)
        targets = {id(doc): self._with_known(doc, found) for doc, found in zip(everything, recognised, strict=True)}
        return [self._mask(document, targets) for document in documents]

    def learn(self, candidates: Iterable[Candidate]) -> int:
        """Add values that were not found in a text, and return how many were new."""
        plain = (Candidate(kind, View(value).text.strip()) for kind, value in candidates)
        new = 0
        for part in slices(value for value in plain if value.value and self._shape(*value) is not None):
            with self._writing():
                new += sum(self._remember(kind, value) for kind, value in part)
        return new

    def find(self, document: Document) -> list[Span]:
        """What would be masked, in the original's offsets."""
        view = document.view
        spans = [Span(*target[:3]) for target in self._with_known(document, self._recognised(document))]
        spans += [Span(start, end, span.kind) for start, end, inner in document.encoded for span in self.find(inner)]
        return sorted({Span(*view.raw_range(start, end), kind) for start, end, kind in spans if kind != LITERAL})

    def exposed(self, view: View, surrogates: Sequence[Edit], opened: Sequence[Span] = ()) -> list[Span]:
        """Known values that stand outside the surrogates and what is `opened`, in the view's offsets."""
        if not self._known(view, ()):
            return []
        claimed = [*opened, *(Span(view.position(start), view.position(end), "") for start, end, _ in surrogates)]
        found = self._known(view, claimed)
        inside = Coverage(span[:2] for span in claimed)
        return sorted(Span(start, end, kind) for start, end, kind, _ in found if not inside.covers(start, end))

    def known_addresses(self, view: View, surrogates: Sequence[Edit]) -> list[Span]:
        """An address is found by its shape when masking, so only a check has to look it up."""
        issued = {edit.start for edit in surrogates}
        return [
            Span(start, end, Kind.IP)
            for start, end, written in locate(view)
            if any(scope.known.has_address(written.net) for scope in self._knowers)
            and view.raw_range(start, end)[0] not in issued
            and self._shape(Kind.IP, view.text[start:end]) is not None
        ]

    def opened(self, document: Document) -> list[Span]:
        """The values that a rule names and opens. A class that is open vouches for nothing inside its values."""
        text, decide = document.view.text, self._decider.decide
        spans = document.spans if self._decider.opens_something else ()
        decisions = ((span, decide(span.kind, text[span.start : span.end])) for span in spans if span.kind != LITERAL)
        return [span for span, decision in decisions if decision.action == "open" and not decision.by_class]

    def _remember(self, kind: str, value: str) -> bool:
        if kind == Kind.SECRET:
            self._knowers[0].secrets.remember(value)
            return False
        is_code = shape_of(kind, value) is Shape.CODE
        return self._knowers[0].known.learn(kind, value, self._decider.policy.keep, is_code=is_code)

    def _choose_shape(self, kind: str, value: str) -> Shape | None:
        if kind == LITERAL:
            return Shape.LABEL
        decision = self._decider.decide(kind, value)
        if decision.action == "open" or (kind == Kind.SECRET and REFERENCE.search(value) and len(value) < 48):
            return None
        return Shape.LABEL if decision.style == "labels" and kind != Kind.SECRET else shape_of(kind, value)

    def _recognised(self, document: Document) -> list[Target]:
        text, shape = document.view.text, self._shape
        shapes = ((span, shape(span.kind, text[span.start : span.end])) for span in set(document.spans))
        return list(_outermost(Target(*span, found) for span, found in shapes if found is not None))

    def _learn(self, documents: Sequence[Document], recognised: Sequence[list[Target]]) -> None:
        values: Counter[tuple[str, str, str]] = Counter()
        guesses: set[tuple[str, str, str]] = set()
        for document, targets in zip(documents, recognised, strict=True):
            text, where = document.view.text, document.piece.where
            values.update((kind, text[start:end], where) for start, end, kind, _ in targets if kind != LITERAL)
            guesses |= {(kind, text[start:end], where) for start, end, kind in document.guesses}
        for part in slices(value for value in values if value not in guesses):
            with self._writing():
                for kind, value, _ in part:
                    self._remember(kind, value)
        self.sightings.update({seen: count for seen, count in values.items() if self._decider.decide(*seen[:2]).asks})
        self._allot_networks(
            value for kind, value, _ in values if "/" in value and self._shape(kind, value) is Shape.ADDRESS
        )

    def _allot_networks(self, values: Iterable[str]) -> None:
        """The widest network is given its block first, so that those inside it nest."""
        keep, avoid = self._decider.policy.keep, self._decider.open_networks
        networks = (written.net.widened(written.net.length) for value in values if (written := parse(value)))
        owned = (net for net in networks if keep.network and not is_everyones(str(net)))
        for part in slices(sorted(owned, key=lambda net: net.length)):
            with self._writing():
                for net in part:
                    self._scope.addresses.mask(net, avoid, keep_private=keep.boundary)

    def _with_known(self, document: Document, recognised: list[Target]) -> list[Target]:
        targets = recognised + self._known(document.view, [*recognised, *self.opened(document)])
        return [self._settled(document.view, target) for target in targets] if self._decider.uses_labels else targets

    def _settled(self, view: View, target: Target) -> Target:
        """A field says for sure what the name model only guesses, and one value must have one label."""
        if target.shape is Shape.LABEL and target.kind in _GUESSES:
            value = view.text[target.start : target.end]
            for kind in (scope.known.kind_of_place(value) for scope in self._knowers):
                if kind and self._shape(kind, value) is Shape.LABEL:
                    return target._replace(kind=kind)
        return target

    def _known(self, view: View, claimed: Sequence[Span | Target]) -> list[Target]:
        text, secrets, parts = view.text, set(), {}
        for scope in self._knowers:
            secrets |= {Target(*span, Shape.SECRET) for span in scope.secrets.find(view)}
            # A word known under several classes is masked as the first that is not open.
            for start, end, kind in scope.known.find(view, (span[:2] for span in claimed)):
                if (start, end) not in parts and (shape := self._shape(kind, text[start:end])) is not None:
                    parts[start, end] = Target(start, end, kind, Shape.PART if shape is Shape.NAME else shape)
        return [*secrets, *parts.values()]

    def _mask(self, document: Document, targets: dict[int, list[Target]]) -> Masked:
        view, own = document.view, targets[id(document)]
        counts = Counter(_kinds_counted(own))
        recoded = []
        for start, end, inner in document.encoded:
            masked = self._mask(inner, targets)
            if masked.withheld or Kind.SECRET in masked.counts:
                own = [*own, Target(start, end, Kind.SECRET, Shape.SECRET)]
                counts[Kind.SECRET] += 1
            elif masked.text != inner.view.raw:
                # What looks like a value among encoded letters is chance.
                own = [t for t in own if t.shape is Shape.SECRET or t.end <= start or t.start >= end]
                recoded.append(self._recode(view, start, end, masked.text))
                counts.update(masked.counts)
        for attempt in self._substituter.attempts(document, own, recoded):
            if self._is_sound(attempt, document):
                return Masked(attempt.text, {str(kind): count for kind, count in counts.items()})
        return Masked(NOTICE, {}, withheld=True)

    def _recode(self, view: View, start: int, end: int, masked: str) -> Change:
        start, end = view.raw_range(start, end)
        # Two spellings of one encoded text, such as wrapped and not, are told apart by trailing spaces.
        with self._writing():
            new = self._scope.wholes.mask(view.raw[start:end], lambda attempt: encoded.encode(masked + " " * attempt))
            return Change(start, end, new or self._scope.words.mask(view.raw[start:end]))

    def _is_sound(self, attempt: Substituted, document: Document) -> bool:
        """It restores to the original, and no secret or distinctive part that is known was left in it."""
        view = View(attempt.text)
        surrogates = self._scope.surrogates(view)
        if apply(attempt.text, surrogates) != attempt.expected:
            return False
        if view.raw == document.view.raw:
            return True
        # Whether a dictionary word is masked depends on its neighbours, which have changed.
        left = {
            view.text[start:end]
            for start, end, kind in self.exposed(view, surrogates)
            if kind == Kind.SECRET or (view.lower[start:end].isalpha() and is_distinctive(view.lower[start:end]))
        }
        opened = "\n".join({document.view.text[start:end] for start, end, _ in self.opened(document)}) if left else ""
        return all(value in opened for value in left)


def _kinds_counted(targets: list[Target]) -> Iterator[str]:
    """A value counts once, however many targets lie in it."""
    reached = 0
    for start, end, kind, _ in sorted(targets):
        if start >= reached and kind != LITERAL:
            yield kind
        reached = max(reached, end)


def _outermost(targets: Iterable[Target]) -> Iterator[Target]:
    """Drops what another target makes needless: two recognisers often find the same name."""
    outer = Target(0, 0, "", Shape.NAME)
    for target in sorted(targets, key=_outer_first):
        if target.end > outer.end:
            outer = target
            yield target
        elif target.shape is not Shape.NAME and (target.shape < outer.shape or outer.shape > Shape.LABEL):
            yield target


def _outer_first(target: Target) -> tuple[int, int, int, int, str]:
    """Of two readings of one name, that of a host or an e-mail address knows its parts best."""
    rank = 0 if target.kind in (Kind.HOST, Kind.EMAIL) else 2 if target.kind == Kind.RESOURCE else 1
    return target.start, -target.end, target.shape, rank, target.kind
