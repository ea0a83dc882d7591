"""A text on its way out, with what the recognisers find in it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

import re2

from doublure.engine.masking import echoes
from doublure.engine.masking.field_values import held
from doublure.engine.masking.json_context import Context
from doublure.engine.masking.policy_fields import Fields, Found, is_a_password
from doublure.policy.decisions import Decider
from doublure.reading.fields import Reading
from doublure.recognisers import encoded
from doublure.recognisers.everything import recognise, recognise_each
from doublure.recognisers.fields import read, things, vocabulary
from doublure.recognisers.secrets.asked import in_an_answer
from doublure.surrogates.known.standing import is_edge
from doublure.text.allowance import counted, counted_values, spend
from doublure.text.edits import Coverage
from doublure.text.finder import Finder
from doublure.text.lexicon import is_everyday
from doublure.text.spans import Candidate, Evidence, Finding, Span
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.notation import parse

# Text that only looks like a label or a surrogate. It is given one of its own, so that it cannot pass for the other.
LITERAL = "literal"
UNTRUSTED = "[untrusted]"

_LABEL = re.compile(r"\[([a-z][a-z-]{0,31}?)(-[0-9]{1,9})?\]")
# The field that holds a typed name also holds every real account's address, which is too short to carry an order.
_PLAIN_ADDRESS = re.compile(r"[^\W_]{1,20}(?:[._+-][^\W_]{1,20}){0,2}@[\w-]{1,24}(?:\.[\w-]{1,12}){1,3}")
_CELLS = re.compile(r"[0-9a-fA-F]{1,8}(?:\s+[0-9a-fA-F]{1,8})*")
# What is encoded more often than this is not read, so it is withheld.
_DEEPEST_ENCODING = 3
# A text of its own takes as much memory as this many matches, however short it is.
_MATCHES_A_TEXT = 8
_SHORTEST_WITH_A_PLURAL = 5


class Piece(NamedTuple):
    """A text to mask, and what is known of where it stands."""

    text: str
    where: str = ""
    """Shown with a question, so it holds no real value: `Read result`."""
    typed: bool = False
    """A person wrote it, so the name model reads all of it."""
    path: tuple[str, ...] = ()
    """The JSON keys above it."""
    asked_for_a_secret: bool = False
    """It is the output of a command that prints one."""
    titles: tuple[str, ...] = ()
    """It is the output of a command that names these columns."""
    echoes: tuple[Candidate, ...] = ()
    """It comes from a tool that was given these values, and may repeat them with nothing to show what they are."""


@dataclass
class Document:
    piece: Piece
    view: View
    findings: list[Finding]
    public: list[Finding] = field(default_factory=list)
    """What was found too, and is known to be public."""
    things: Callable[[], Iterable[tuple[int, int]]] = tuple
    """Gives the ranges that hold no one's name."""
    untrusted: list[int] = field(default_factory=list)
    encoded: list["Inner"] = field(default_factory=list)

    def walk(self) -> Iterator["Document"]:
        """The texts that are encoded in this one, and then itself."""
        for inner in self.encoded:
            yield from inner.document.walk()
        yield self


class Inner(NamedTuple):
    """A text that is encoded in another."""

    start: int
    end: int
    document: Document
    encode: Callable[[str], str]


class Reader:
    """The built-in recognisers, and those that the policy and the answers add."""

    def __init__(self, decider: Decider) -> None:
        policy = decider.policy
        self.fields = Fields(policy)
        self._decider, self._vocabulary = decider, vocabulary(self.fields.keys)
        self._locked = {kind for kind, rule in policy.classes.items() if rule.locked}
        self._patterns = [
            (re2.compile(pattern), Kind.SECRET if custom.secret else custom.name)
            for custom in policy.custom
            if custom.pattern
            for pattern in _with_anchors_at_lines(custom.pattern)
        ]
        rules = [(rule, rule.value) for rule in decider.rules if rule.value and not parse(rule.value)]
        listed = [Candidate(custom.name, value) for custom in policy.custom for value in custom.values]
        self.listed = listed + [
            Candidate(rule.kind or _guess_kind(value), value) for rule, value in rules if rule.action == "mask"
        ]
        opened = [Candidate(rule.kind or _guess_kind(value), value) for rule, value in rules if rule.action == "open"]
        self._named: Finder[Candidate] = Finder()
        self.listed += (
            Candidate(Kind.HOST, rule.zone.lstrip("*@."))
            for rule in decider.rules[: len(policy.rules)]
            if rule.zone and rule.action == "mask"
        )
        for kind, value in self.listed + opened:
            if plain := View(value).text.strip():
                self._named.add(View(plain).data.lower(), Candidate(kind, plain.lower()))
        self._label_kinds = (
            {*Kind, LITERAL, *(custom.name for custom in policy.custom)} if decider.uses_labels else set()
        )
        self._fixed_labels = {rule.label for rule in policy.rules if rule.label}
        if any(rule.untrusted for rule in policy.fields) or policy.field_presets:
            self._fixed_labels.add(UNTRUSTED[1:-1])

    def read(self, piece: Piece) -> Document:
        return self.read_all([piece])[0]

    def read_all(self, pieces: Sequence[Piece], depth: int = 0, parsed: Sequence[Any] = ()) -> list[Document]:
        """`parsed` has the JSON values whose keys, strings and numbers are among the pieces."""
        context = Context(parsed, {piece.text for piece in pieces}, self._vocabulary)
        spend(_MATCHES_A_TEXT * len(pieces))
        readings = [Reading(View(piece.text), self._vocabulary, piece.path, piece.titles) for piece in pieces]
        found = zip(pieces, readings, recognise_each(readings), strict=True)
        as_public = cache(self._decider.as_public)
        documents = []
        for piece, reading, findings in found:
            findings += list(context.more_in(reading.view, piece.path, findings))
            private, public = _private_and_public(reading.view.text, findings, as_public)
            document = Document(piece, reading.view, private, public, partial(things, reading))
            documents.append(self._completed(document, reading, depth))
        return documents

    def _completed(self, document: Document, reading: Reading, depth: int) -> Document:
        view = document.view
        hidden = list(encoded.find(view))
        if dumps := [one[:2] for one in hidden if one.is_a_dump]:
            document.findings = _less_the_cells_of(dumps, view.text, document.findings)
        named = counted_values(view.text, self._by_policy(view))
        document.findings += (Finding(*span, Evidence.TAUGHT) for span in named)
        if document.piece.asked_for_a_secret:
            document.findings += (Finding(*span, Kind.SECRET, Evidence.POSITION) for span in in_an_answer(view.text))
        document.findings += counted(echoes.find(view, document.piece.echoes))
        self._classify(document, list(counted(self.fields.find(reading))))
        readable = [(one, one.text) for one in hidden if one.text is not None and depth < _DEEPEST_ENCODING]
        unread = (one for one in hidden if one.text is None or depth >= _DEEPEST_ENCODING)
        document.findings += (Finding(one.start, one.end, Kind.SECRET, Evidence.SHAPE) for one in unread)
        if readable:
            inner = self.read_all([Piece(text, document.piece.where) for _, text in readable], depth + 1)
            found = zip(readable, inner, strict=True)
            document.encoded = [Inner(one.start, one.end, text, one.encode) for (one, _), text in found]
        return document

    def sift_guesses(self, document: Document, first: int) -> None:
        """Takes what is public, or the name of a thing, out of the findings that the name model has added."""
        if guesses := document.findings[first:]:
            unnamed = Coverage(document.things())
            named = (one for one in guesses if not unnamed.covers(one.start, one.end))
            document.findings[first:], public = _private_and_public(document.view.text, named, self._decider.as_public)
            document.public += public

    def _classify(self, document: Document, fields: list[Found]) -> None:
        """A classified field is that class whatever it holds, but it hides no secret and opens no locked class."""
        if not fields:
            return
        text = document.view.text
        values = (
            span for start, end, rule, quoted in fields for span in held(text, start, end, rule, is_quoted=quoted)
        )
        classified = list(counted_values(text, values))
        inside = Coverage(span[:2] for span in classified)
        masked = Coverage(
            s[:2] for s in classified if self._decider.decide(s.kind, text[s.start : s.end]).action == "mask"
        )
        document.findings = [Finding(*span, Evidence.TAUGHT) for span in classified] + [
            Finding(start, end, kind, evidence)
            for start, end, kind, evidence in document.findings
            if kind == Kind.SECRET or not (masked if kind in self._locked else inside).covers(start, end)
        ]
        typed = [(start, end) for start, end, rule, _ in fields if rule.untrusted]
        passwords = (span for span in typed if is_a_password(text[slice(*span)]))
        document.findings += (Finding(*span, Kind.SECRET, Evidence.TAUGHT) for span in passwords)
        document.untrusted = [start for start, end in typed if not _PLAIN_ADDRESS.fullmatch(text, start, end)]

    def _by_policy(self, view: View) -> Iterator[Span]:
        for pattern, kind in self._patterns:
            ranges = (match.span(1 if pattern.groups and match[1] else 0) for match in pattern.finditer(view.text))
            yield from (Span(start, end, kind) for start, end in ranges if end > start)
        for start, end, (kind, value) in self._named.find(view.data.lower()) if self._named.payloads else ():
            same = "~" not in view.folded[start:end] or view.text[start:end].lower() == value
            if same and is_edge(view.folded, start) and (is_edge(view.folded, end) or _is_a_plural(view, start, end)):
                yield Span(start, end, kind)
        for label in _LABEL.finditer(view.lower) if self._label_kinds or self._fixed_labels else ():
            if label[1] in (self._label_kinds if label[2] else self._fixed_labels):
                yield Span(*label.span(), LITERAL)


def _with_anchors_at_lines(pattern: str) -> list[str]:
    """Whoever writes `^TK\\d+$` means an id that is alone, on its line as well as in its text."""
    return [pattern, f"(?m){pattern}"] if pattern.startswith("^") or pattern.endswith("$") else [pattern]


def _is_a_plural(view: View, start: int, end: int) -> bool:
    """`Ospreys` is that of `Osprey`, but `canvas` is not that of `Canva`."""
    has_an_s = view.lower.startswith("s", end) and is_edge(view.folded, end + 1)
    return has_an_s and end - start >= _SHORTEST_WITH_A_PLURAL and not is_everyday(view.lower[start : end + 1])


def _less_the_cells_of(dumps: list[tuple[int, int]], text: str, findings: list[Finding]) -> list[Finding]:
    inside = Coverage(dumps)
    return [one for one in findings if not (inside.covers(*one[:2]) and _CELLS.fullmatch(text, *one[:2]))]


def _private_and_public(
    text: str, findings: Iterable[Finding], as_public: Callable[[str, str, Evidence], object]
) -> tuple[list[Finding], list[Finding]]:
    private: list[Finding] = []
    public: list[Finding] = []
    for one in findings:
        start, end, kind, evidence = one
        (public if as_public(kind, text[start:end], evidence) else private).append(one)
    return private, public


def _guess_kind(value: str) -> str:
    """The class of a value that was given with none."""
    reading = read(value)
    whole = (one.kind for one in recognise(reading) if one.end - one.start == len(reading.view.text))
    return next(whole, Kind.PERSON if " " in value and value.istitle() else Kind.RESOURCE)
