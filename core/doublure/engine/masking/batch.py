"""Masks the documents of one request: learn from all of them, then substitute, then check."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from doublure.engine.masking.documents import LITERAL, Document
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.shapes import Change, Shape, Shaper, Target, shape_of
from doublure.engine.masking.slicing import Writing, slices
from doublure.engine.masking.substitution import Substituted, Substituter
from doublure.engine.masking.targets import Chooser
from doublure.recognisers import encoded
from doublure.text.edits import Coverage, apply
from doublure.text.lexicon import is_distinctive
from doublure.text.spans import Candidate, Evidence, Finding, Span
from doublure.text.view import View
from doublure.values.classes import Kind

NOTICE = "[Doublure withheld this text: it could not be masked in a way that restores exactly.]"


class Masked(NamedTuple):
    text: str
    counts: dict[str, int]
    """How many values of each class were masked."""
    withheld: bool = False
    """The check failed, and `text` is a notice."""


class Batch:
    """`issuer` gives the surrogates, and the first of the chooser's scopes learns."""

    def __init__(self, issuer: Scope, chooser: Chooser, writing: Writing) -> None:
        self._scope, self._chooser, self._writing = issuer, chooser, writing
        self._learner, self._decider = chooser.knowers[0], chooser.decider
        self._substituter = Substituter(issuer, Shaper(issuer, self._decider), writing)
        self.sightings: Counter[tuple[str, str, str]] = Counter()
        """The class, the value and the place of each value that no rule names."""

    def mask(self, documents: Sequence[Document]) -> list[Masked]:
        chooser = self._chooser
        found = [(inner, chooser.recognised(inner)) for document in documents for inner in document.walk()]
        # Secrets come first, so that nothing which holds one is learnt as a name.
        self._remember({v for doc, own in found for v in _values(doc, (t for t in own if t.shape is Shape.SECRET))})
        found = [(document, own + chooser.known_secrets(document.view)) for document, own in found]
        self._learn(found)
        targets = {id(document): chooser.with_known_parts(document, own) for document, own in found}
        return [self._mask(document, targets) for document in documents]

    def learn(self, candidates: Iterable[Candidate]) -> int:
        """Add values that were not found in a text, and return how many were new."""
        plain = ((kind, View(value).text.strip()) for kind, value in candidates)
        return self._remember(value for value in plain if value[1] and self._chooser.shape(*value) is not None)

    def _remember(self, values: Iterable[tuple[str, str]]) -> int:
        new, keep = 0, self._decider.policy.keep
        for part in slices(values):
            with self._writing():
                for kind, value in part:
                    if kind == Kind.SECRET:
                        self._learner.secrets.remember(value)
                    else:
                        new += self._learner.known.learn(kind, value, keep, is_code=shape_of(kind, value) is Shape.CODE)
        return new

    def _learn(self, found: Sequence[tuple[Document, list[Target]]]) -> None:
        seen: Counter[tuple[str, str, str]] = Counter()
        guesses: set[tuple[str, str]] = set()
        for document, targets in found:
            if secrets := [target[:2] for target in targets if target.shape is Shape.SECRET]:
                withheld = Coverage(secrets)
                targets = [target for target in targets if not withheld.touches(target.start, target.end)]
            seen.update((*value, document.piece.where) for value in _values(document, targets))
            guesses.update(_values(document, (one for one in document.findings if one.evidence is Evidence.GUESS)))
        values = dict.fromkeys(sighting[:2] for sighting in seen)
        self._remember(value for value in values if value not in guesses)
        self.sightings.update({one: count for one, count in seen.items() if self._decider.decide(*one[:2]).asks})
        self._substituter.allot_networks(found)

    def _mask(self, document: Document, targets: dict[int, list[Target]]) -> Masked:
        view, own = document.view, targets[id(document)]
        counts = Counter(_kinds_counted(own))
        recoded, replaced = [], Coverage()
        for start, end, inner in document.encoded:
            masked = self._mask(inner, targets)
            if masked.withheld or Kind.SECRET in masked.counts:
                own.append(Target(start, end, Kind.SECRET, Shape.SECRET))
                counts[Kind.SECRET] += 1
            elif masked.text != inner.view.raw:
                recoded.append(self._recode(view, start, end, masked.text))
                replaced.add(start, end)
                counts.update(masked.counts)
        if recoded:
            # What looks like a value among encoded letters is chance.
            own = [t for t in own if t.shape is Shape.SECRET or not replaced.covers(t.start, t.end)]
            # A value across the edge of encoded text would displace its surrogate, and leave the rest readable.
            taken = Coverage(target[:2] for target in own)
            own += (
                Target(start, end, Kind.SECRET, Shape.SECRET)
                for start, end, _ in document.encoded
                if replaced.covers(start, end) and taken.touches(start, end) and not taken.covers(start, end)
            )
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
            for start, end, kind in self._chooser.exposed(view, surrogates)
            if kind == Kind.SECRET or (view.lower[start:end].isalpha() and is_distinctive(view.lower[start:end]))
        }
        opened = "\n".join({value for _, value in _values(document, self._chooser.opened(document))}) if left else ""
        return all(value in opened for value in left)


def _values(document: Document, spans: Iterable[Span | Finding | Target]) -> Iterator[tuple[str, str]]:
    text = document.view.text
    return ((span.kind, text[span.start : span.end]) for span in spans if span.kind != LITERAL)


def _kinds_counted(targets: list[Target]) -> Iterator[str]:
    """A value counts once, however many targets lie in it."""
    reached = 0
    for start, end, kind, _ in sorted(targets):
        if start >= reached and kind != LITERAL:
            yield kind
        reached = max(reached, end)
