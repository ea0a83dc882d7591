"""Masks the documents of one request: learn from all of them, then substitute, then check."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from doublure.engine.masking import alike
from doublure.engine.masking.documents import LITERAL, Document, Inner
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.shapes import Change, Shape, Shaper, Target, shape_of
from doublure.engine.masking.slicing import Writing, slices
from doublure.engine.masking.substitution import Substituted, Substituter
from doublure.engine.masking.targets import Chooser
from doublure.surrogates.atoms import atoms
from doublure.text.edits import Coverage, apply
from doublure.text.lexicon import is_coined
from doublure.text.spans import Candidate, Evidence, Finding, Span
from doublure.text.view import View
from doublure.values.classes import PROGRAM, PUBLIC, TERM, Kind
from doublure.values.public import owners

NOTICE = "[Doublure withheld this text: it could not be masked in a way that restores exactly.]"
# A text that is encoded again is kept for good as a mapping, at twice its size.
_LONGEST_RECODED = 256 * 2**10
_NO_PRIVATE_NAMES = (PROGRAM, PUBLIC, TERM, Kind.SECRET)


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
        self._learner, self._decider = chooser.scopes[0], chooser.decider
        self._substituter = Substituter(issuer, Shaper(issuer, self._decider), writing)
        self.sightings: Counter[tuple[str, str, str]] = Counter()
        """The class, the value and the place of each value that no rule names."""

    def mask(self, documents: Sequence[Document]) -> list[Masked]:
        chooser = self._chooser
        found = [(inner, chooser.recognised(inner)) for document in documents for inner in document.walk()]
        # Secrets come first, so that nothing which holds one is learnt as a name.
        secrets = (secret for secret in set(_secret_values(found)) if not chooser.is_a_known_name(secret[1]))
        self._remember(dict.fromkeys(sorted(secrets), Evidence.SHAPE))
        found = [(document, own + chooser.known_secrets(document.view)) for document, own in found]
        self._learn(found)
        targets = {id(document): chooser.with_known_parts(document, own) for document, own in found}
        # A label stands for a whole name, so no pattern could match one.
        words = frozenset() if self._decider.uses_labels else alike.leading_words(found, self._decider.policy.keep)
        for document, _ in found:
            targets[id(document)] += alike.in_patterns(document, words, targets[id(document)])
        return [self._mask(document, targets) for document in documents]

    def learn(self, candidates: Iterable[Candidate]) -> int:
        """Add values that were not found in a text, and return how many were new."""
        # A secret was found in a view, and would lose its own `%41` to a second one.
        plain = ((kind, value if kind == Kind.SECRET else View(value).text.strip()) for kind, value in candidates)
        unopened = [(kind, value) for kind, value in plain if value and self._chooser.shape(kind, value) is not None]
        for part in slices((kind, value) for kind, value in unopened if kind not in _NO_PRIVATE_NAMES):
            with self._writing():
                for kind, value in part:
                    self._learner.private_roles.learn(kind, value, self._decider.policy.keep)
        return self._remember(dict.fromkeys(unopened, Evidence.TAUGHT))

    def _remember(self, values: Mapping[tuple[str, str], Evidence]) -> int:
        new, keep, known = 0, self._decider.policy.keep, self._learner.known
        for part in slices(values.items()):
            with self._writing():
                for (kind, value), evidence in part:
                    if kind == Kind.SECRET:
                        new += self._learner.secrets.remember(value)
                    else:
                        new += known.learn(kind, value, evidence, keep, is_code=shape_of(kind, value) is Shape.CODE)
        return new

    def _learn(self, found: Sequence[tuple[Document, list[Target]]]) -> None:
        seen: Counter[tuple[str, str, str]] = Counter()
        strongest: dict[tuple[str, str], Evidence] = {}
        for document, targets in found:
            if secrets := [target[:2] for target in targets if target.shape is Shape.SECRET]:
                withheld = Coverage(secrets)
                targets = [target for target in targets if not withheld.touches(target.start, target.end)]
            seen.update((*value, document.piece.where) for value in _values(document, targets))
            text = document.view.text
            for start, end, kind, evidence in document.findings:
                if evidence > strongest.get(value := (kind, text[start:end]), Evidence.GUESS):
                    strongest[value] = evidence
        strongest |= {(kind, value): Evidence.TAUGHT for kind, value in strongest if self._is_ours(kind, value)}
        # Both steps split a name into its words, which stay cached for the length of a slice.
        for part in slices(seen):
            # A guess is masked where it stands and is not learnt, so that a wrong one does not spread.
            self._remember({sighting[:2]: strongest[sighting[:2]] for sighting in part if sighting[:2] in strongest})
            self.sightings.update({one: seen[one] for one in part if self._is_a_question(*one[:2])})
        self._substituter.allot_networks(found)

    def _is_ours(self, kind: str, value: str) -> bool:
        """A host in the team's own domain is as sure as one that `learn` has read."""
        workspace = self._chooser.scopes[-1].known.workspace
        return kind == Kind.HOST and "." in value and bool(workspace) and any(map(workspace.owns, owners(kind, value)))

    def _is_a_question(self, kind: str, value: str) -> bool:
        """A name made only of words that are kept passes whatever the answer would be, so nobody is asked."""
        if not self._decider.decide(kind, value).asks:
            return False
        return self._chooser.shape(kind, value) is not Shape.NAME or bool(atoms(kind, value, self._decider.policy.keep))

    def _mask(self, document: Document, targets: dict[int, list[Target]]) -> Masked:
        view, own = document.view, targets[id(document)]
        counts = Counter(_kinds_counted(own))
        recoded, replaced = [], Coverage()
        for inner in document.encoded:
            start, end, masked = inner.start, inner.end, self._mask(inner.document, targets)
            if masked.withheld or Kind.SECRET in masked.counts or (masked.counts and end - start > _LONGEST_RECODED):
                own.append(Target(start, end, Kind.SECRET, Shape.SECRET))
                counts[Kind.SECRET] += 1
            elif masked.text != inner.document.view.raw:
                recoded.append(self._recode(view, inner, masked.text))
                replaced.add(start, end)
                counts.update(masked.counts)
        if recoded:
            # What looks like a value among encoded letters is chance.
            own = [t for t in own if t.shape is Shape.SECRET or not replaced.covers(t.start, t.end)]
            # A value across the edge of encoded text would displace its surrogate, and leave the rest readable.
            taken = Coverage(target[:2] for target in own)
            own += (
                Target(start, end, Kind.SECRET, Shape.SECRET)
                for start, end, _, _ in document.encoded
                if replaced.covers(start, end) and taken.touches(start, end) and not taken.covers(start, end)
            )
        for attempt in self._substituter.attempts(document, own, recoded):
            if self._is_sound(attempt, document):
                return Masked(attempt.text, {str(kind): count for kind, count in counts.items()})
        return Masked(NOTICE, {}, withheld=True)

    def _recode(self, view: View, inner: Inner, masked: str) -> Change:
        start, end = view.raw_range(inner.start, inner.end)
        written = view.less_line_numbers(start, end)
        # Two spellings of one encoded text, such as wrapped and not, are told apart by trailing spaces.
        with self._writing():
            new = self._scope.wholes.mask(written, lambda attempt: inner.encode(masked + " " * attempt))
            new = new or self._scope.words.mask(written)
        return Change(start, end, new, None if written == view.raw[start:end] else written)

    def _is_sound(self, attempt: Substituted, document: Document) -> bool:
        """It restores to the original, and no secret or coined word that is known was left in it."""
        view = View(attempt.text)
        surrogates = self._scope.surrogates(view)
        if apply(attempt.text, surrogates) != attempt.expected:
            return False
        if view.raw == document.view.raw:
            return True
        # Whether any other word is masked depends on its neighbours, which have changed.
        left = {
            (kind, view.text[start:end])
            for start, end, kind in self._chooser.exposed(view, lambda: surrogates)
            if kind == Kind.SECRET or (view.lower[start:end].isalpha() and is_coined(view.lower[start:end]))
        }
        if not left:
            return True
        opened, public = _joined(document, self._chooser.opened(document)), _joined(document, document.public)
        return all(value in opened or (kind != Kind.SECRET and value in public) for kind, value in left)


def _values(document: Document, spans: Iterable[Span | Finding | Target]) -> Iterator[tuple[str, str]]:
    text = document.view.text
    return ((span.kind, text[span.start : span.end]) for span in spans if span.kind != LITERAL)


def _joined(document: Document, spans: Iterable[Span | Finding]) -> str:
    return "\n".join({value for _, value in _values(document, spans)})


def _secret_values(found: Iterable[tuple[Document, list[Target]]]) -> Iterator[tuple[str, str]]:
    """Less the guesses, which are withheld only where they stand."""
    for document, targets in found:
        if secrets := [target for target in targets if target.shape is Shape.SECRET]:
            sure = {one[:2] for one in document.findings if one.kind == Kind.SECRET and one.evidence > Evidence.GUESS}
            guesses = {one[:2] for one in document.findings if one.kind == Kind.SECRET} - sure
            yield from _values(document, (target for target in secrets if target[:2] not in guesses))


def _kinds_counted(targets: list[Target]) -> Iterator[str]:
    """A value counts once, however many targets lie in it. A secret counts even inside another value."""
    reached = secrets_end = 0
    for start, end, kind, shape in sorted(targets, key=lambda target: (target.start, target.shape)):
        if shape is Shape.SECRET:
            yield from [kind] if start >= secrets_end else ()
            secrets_end = max(end, secrets_end)
        elif start >= reached and kind != LITERAL:
            yield kind
        reached = end if end > reached else reached
