"""Chooses what to mask in a text: what was recognised or is known, less what the rules open. It changes nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from doublure.engine.masking.documents import LITERAL, Document
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.shapes import Shape, Target, shape_of
from doublure.policy.decisions import Decider
from doublure.surrogates.atoms import atoms
from doublure.text.edits import Coverage, Edit
from doublure.text.spans import Evidence, Finding, Span
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.notation import locate, locate_in_names
from doublure.values.references import REFERENCE

Surrogates = Callable[[], Sequence[Edit]]
"""Finds those of a text, if they turn out to be needed."""

_ALREADY_WITHHELD = re.compile(rf"(?i)(?:[\w.-]{{1,16}}[_.-]|[A-Z]{{4}})?{REFERENCE.pattern}")
_GUESSES = frozenset({Kind.PLACE, Kind.PERSON, Kind.ORGANISATION, Kind.HOST})
# Of two readings of one name, that of a host or an e-mail address knows its parts best. Other classes rank 1.
_RANKS: dict[str, int] = {Kind.HOST: 0, Kind.EMAIL: 0, Kind.RESOURCE: 2}

_Reading = tuple[int, int, Shape, int, str]
"""A start, a negated end, a shape, a rank and a class. Of two with one start, the outer and better one sorts first."""


class Chooser:
    """A value is known if any of `scopes` knows it."""

    def __init__(self, scopes: Iterable[Scope], decider: Decider) -> None:
        self.scopes, self.decider = list(dict.fromkeys(scopes)), decider
        self.shape = cache(self._choose_shape)

    def recognised(self, document: Document) -> list[Target]:
        text, choose, rank_of = document.view.text, self.shape, _RANKS.get
        findings = set(document.findings)
        if opened := self.opened(document):
            inside = Coverage(span[:2] for span in opened)
            findings -= {one for one in findings if one.evidence is Evidence.GUESS and inside.covers(*one[:2])}
            # A mailbox such as `jean.dupont` reads as a domain too.
            mailboxes = {(start, text.rfind("@", start, end)) for start, end, kind in opened if kind == Kind.EMAIL}
            findings -= {one for one in findings if one.kind == Kind.HOST and one[:2] in mailboxes}
        return _outermost(
            [
                (start, -end, shape, rank_of(kind, 1), kind)
                for start, end, kind, _ in findings
                if (shape := choose(kind, text[start:end])) is not None
            ]
        )

    def known_secrets(self, view: View) -> list[Target]:
        found = {Target(*span, Shape.SECRET) for scope in self.scopes for span in scope.secrets.find(view)}
        return [target for target in found if not self.is_overruled(view.text[target.start : target.end])]

    def is_a_known_name(self, secret: str) -> bool:
        """A team's own name, used as a password, is masked wherever it stands. To withhold it would break every URL."""
        return (
            secret.isascii()
            and secret.isalpha()
            and any(
                self.shape(kind, secret) is not None
                for scope in self.scopes
                for kind in scope.known.kinds_anywhere(secret)
            )
        )

    def is_overruled(self, secret: str) -> bool:
        """Whether a person has said that it is none, and the policy lets them."""
        is_locked = (rule := self.decider.policy.classes.get(Kind.SECRET)) is not None and rule.locked
        return not is_locked and any(scope.secrets.is_overruled(secret) for scope in self.scopes)

    def with_known_parts(self, document: Document, targets: list[Target]) -> list[Target]:
        view = document.view
        targets = targets + self._known_parts(view, [*targets, *self.opened(document)], document.public)
        targets += self._known_in_names(view, targets)
        return [self._with_known_class(view, target) for target in targets] if self.decider.uses_labels else targets

    def opened(self, document: Document) -> list[Span]:
        """The values that a rule names and opens. A class that is open vouches for nothing inside its values."""
        text, decide = document.view.text, self.decider.decide
        spans = document.findings if self.decider.opens_something else ()
        decisions = ((span, decide(span.kind, text[span.start : span.end])) for span in spans if span.kind != LITERAL)
        return [Span(*span[:3]) for span, decision in decisions if decision.action == "open" and not decision.by_class]

    def find(self, document: Document) -> list[Span]:
        """What would be masked, in the original's offsets."""
        view = document.view
        targets = self.with_known_parts(document, self.recognised(document) + self.known_secrets(view))
        spans = [Span(*target[:3]) for target in targets]
        spans += [Span(start, end, span.kind) for start, end, inner, _ in document.encoded for span in self.find(inner)]
        return sorted({Span(*view.raw_range(start, end), kind) for start, end, kind in spans if kind != LITERAL})

    def exposed(self, view: View, surrogates: Surrogates, opened: Sequence[Span] = ()) -> list[Span]:
        """Known values that stand outside the surrogates and what is `opened`, in the view's offsets."""
        secrets = self.known_secrets(view)
        if not (secrets or self._known_parts(view, ())):
            return []
        claimed = [*opened, *(Span(view.position(start), view.position(end), "") for start, end, _ in surrogates())]
        inside = Coverage(span[:2] for span in claimed)
        found = secrets + self._known_parts(view, claimed)
        return sorted(Span(start, end, kind) for start, end, kind, _ in found if not inside.covers(start, end))

    def known_addresses(self, view: View, surrogates: Surrogates) -> list[Span]:
        """An address is found by its shape when masking, so only a check has to look it up."""
        issued = cache(lambda: {edit.start for edit in surrogates()})
        return [
            Span(start, end, Kind.IP)
            for start, end, written in locate(view)
            if any(scope.known.has_address(written.net) for scope in self.scopes)
            and view.raw_range(start, end)[0] not in issued()
            and self.shape(Kind.IP, view.text[start:end]) is not None
        ]

    def _choose_shape(self, kind: str, value: str) -> Shape | None:
        """`None` for a value that stays as it is."""
        if kind == LITERAL:
            return Shape.LABEL
        if kind == Kind.SECRET:
            return None if _ALREADY_WITHHELD.fullmatch(value) or self.is_overruled(value) else Shape.SECRET
        decision = self.decider.decide(kind, value)
        if decision.action == "open":
            return None
        if decision.style == "labels":
            return Shape.LABEL
        shape = shape_of(kind, value)
        # A rule can name what has no private part by any list, such as a provider's own host.
        is_named = not (decision.asks or decision.by_class)
        has_no_part = shape is Shape.NAME and is_named and not atoms(kind, value, self.decider.policy.keep)
        return Shape.PART if has_no_part else shape

    def _known_parts(
        self, view: View, claimed: Sequence[Span | Target], public: Sequence[Finding] = ()
    ) -> list[Target]:
        parts: dict[tuple[int, int], Target] = {}
        hosts: dict[tuple[int, int], Target] = {}
        for scope in self.scopes:
            # A word known under several classes is masked as the first that is not open.
            found = scope.known.find(view, (span[:2] for span in claimed), (span[:2] for span in public))
            for start, end, kind in found:
                value = view.text[start:end]
                if (start, end) in parts or (shape := self.shape(kind, value)) is None:
                    continue
                if kind == Kind.HOST and "." in value and scope.known.has_its_domain(value):
                    hosts[start, end] = Target(start, end, kind, shape)
                else:
                    parts[start, end] = Target(start, end, kind, Shape.PART if shape is Shape.NAME else shape)
        # A reference's hex digits spell a known word now and then.
        references = Coverage(found.span() for found in REFERENCE.finditer(view.text)) if parts else Coverage()
        in_a_host = Coverage(hosts)
        apart = (part for at, part in parts.items() if not (references.covers(*at) or in_a_host.covers(*at)))
        return [*hosts.values(), *apart]

    def _known_in_names(self, view: View, targets: Sequence[Target]) -> list[Target]:
        """As in `allow_52_47_110_9`."""
        known = [
            Target(start, end, Kind.IP, shape)
            for start, end, written in locate_in_names(view)
            if any(scope.known.has_address(written.net) for scope in self.scopes)
            and (shape := self.shape(Kind.IP, view.text[start:end])) is not None
        ]
        taken = Coverage(target[:2] for target in (targets if known else ()))
        return [target for target in known if not taken.covers(*target[:2])]

    def _with_known_class(self, view: View, target: Target) -> Target:
        """A field says for sure what the name model only guesses, and one value must have one label."""
        if target.shape is Shape.LABEL and target.kind in _GUESSES:
            value = view.text[target.start : target.end]
            for kind in (scope.known.kind_of_place(value) for scope in self.scopes):
                if kind and self.shape(kind, value) is Shape.LABEL:
                    return target._replace(kind=kind)
        return target


def _outermost(readings: Iterable[_Reading]) -> list[Target]:
    """Drops what another target makes needless: two recognisers often find the same name."""
    kept: list[Target] = []
    reached, outer = 0, Shape.NAME
    for start, negated_end, shape, _, kind in sorted(readings):
        end = -negated_end
        if end > reached:
            reached, outer = end, shape
        elif outer.supersedes(shape):
            continue
        kept.append(Target(start, end, kind, shape))
    return kept
