"""Masks and restores for one conversation."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol

from doublure.base.memory import room_for
from doublure.engine.masking import json_values
from doublure.engine.masking.batch import Batch, Masked
from doublure.engine.masking.documents import Document, Piece, Reader
from doublure.engine.masking.entities import Entities
from doublure.engine.masking.scope import Scope
from doublure.engine.masking.slicing import Writing, slices
from doublure.engine.masking.stream import StreamRestorer
from doublure.engine.masking.targets import Chooser
from doublure.engine.scopes import PROJECT, Scopes
from doublure.policy import Policy
from doublure.policy.decisions import Decider
from doublure.recognisers import addresses
from doublure.recognisers.names import dotted
from doublure.surrogates.draws import Draw
from doublure.text.allowance import Checkpoint, Limits, allowance, check_time
from doublure.text.edits import Coverage
from doublure.text.spans import Candidate, Span
from doublure.text.view import View

# A text of its own takes as much memory as this many characters, however short it is.
_SIZE_OF_A_PIECE = 50
_LABEL = re.compile(r"\[[a-z][a-z-]*-[0-9]+\]")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_HEX = "0123456789abcdef"
_ALPHABETS = (_HEX[:10], "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")


class Asker(Protocol):
    def ask(self, sightings: Iterable[tuple[str, str, str, int]], conversation: str | None) -> None: ...


class RulesInForce(NamedTuple):
    """The policy and the answers in force for a conversation."""

    decider: Decider
    reader: Reader


class Shared(Protocol):
    """What the maskers of one project share. The engine is one."""

    scopes: Scopes
    entities: Entities | None
    limits: Limits | None

    @property
    def policy(self) -> Policy: ...
    @property
    def review(self) -> Asker | None: ...
    def rules(self, conversation: str | None = None, *, fresh: bool = True) -> RulesInForce: ...


class Masker:
    """Safe to use from several threads. Restoring never waits for masking."""

    def __init__(self, engine: Shared, conversation: str | None, isolated: bool, checkpoint: Checkpoint | None) -> None:
        self._engine, self._conversation, self._checkpoint = engine, conversation, checkpoint
        own = conversation or PROJECT
        self._name = own if isolated or engine.policy.scope == "conversation" else PROJECT
        self._learner = own if isolated else PROJECT

    def mask_all(self, pieces: Sequence[Piece], parsed: Sequence[Any] = ()) -> list[Masked]:
        """Learn from every piece, then mask each. The mappings are durable on return.

        `parsed` has the JSON values that pieces were taken from, which are their context.
        """
        distinct = list(dict.fromkeys(pieces))
        if not distinct:
            return []
        with allowance(self._engine.limits, self._checkpoint), room_for(_size(distinct), check_time):
            masked = dict(zip(distinct, self._mask_documents(self._read(distinct, parsed)), strict=True))
        return [masked[piece] for piece in pieces]

    def _mask_documents(self, documents: list[Document]) -> list[Masked]:
        engine = self._engine
        decider = engine.rules(self._conversation).decider

        def plan(scopes: Sequence[Scope], writing: Writing) -> tuple[Batch, list[Masked]]:
            batch = Batch(scopes[0], Chooser(scopes[1:], decider), writing)
            return batch, batch.mask(documents)

        batch, masked = engine.scopes.change((self._name, self._learner, PROJECT), plan)
        if engine.review:
            for sightings in slices((*seen, count) for seen, count in batch.sightings.items()):
                engine.review.ask(sightings, self._conversation)
        return masked

    def mask(self, text: str) -> str:
        return self.mask_all([Piece(text)])[0].text

    def mask_json(self, value: Any, where: str = "", echoes: tuple[Candidate, ...] = ()) -> Any:
        """Keys are content too. A masked number that is no longer one becomes a string."""
        # In an object only a key has no path, and a key that is a word is the tool's own.
        in_keys = tuple(one for one in echoes if not (isinstance(value, dict) and one.value.isalpha()))
        texts = json_values.texts(value)
        pieces = [Piece(text, where, path=path, echoes=echoes if path else in_keys) for text, path in texts]
        masked = iter(self.mask_all(pieces, [value]))
        return json_values.rebuilt(value, lambda *_: next(masked).text)

    def restore(self, text: str) -> str:
        return self._scope.restore(text)

    def restore_json(self, value: Any) -> Any:
        return json_values.rebuilt(value, lambda text, _: self.restore(text))

    def stream(self) -> StreamRestorer:
        return StreamRestorer(self._scope)

    def surrogates(self, text: str) -> list[Span]:
        """Where issued surrogates stand. Their class is not given."""
        return [Span(start, end, "") for start, end, _ in self._scope.surrogates(View(text))]

    def unrestored(self, text: str) -> int:
        """How many hosts, addresses and labels in a reply are no surrogate, and so stay as the model wrote them."""
        view = View(text)
        decider = self._engine.rules(self._conversation, fresh=False).decider
        # What is open was sent as it is, so it needs no restoring.
        found = [
            Span(start, end, kind)
            for start, end, kind, evidence in (*addresses.find(view), *dotted.find(view))
            if decider.decide_found(kind, view.text[start:end], evidence).action != "open"
        ]
        if decider.uses_labels:
            found += (Span(*label.span(), "") for label in _LABEL.finditer(view.text))
        issued = Coverage(edit[:2] for edit in (self._scope.surrogates(view) if found else ()))
        return sum(not issued.touches(*view.raw_range(start, end)) for start, end, _ in found)

    def unsure(self, text: str) -> list[str]:
        """The addresses of a reply that cannot come back right, as the model wrote them. `restore` marks them."""
        return self._scope.unsure(text)

    def find(self, text: str) -> list[Span]:
        """What would be masked. Nothing is learnt or issued."""
        return self.find_all([Piece(text)])[0]

    def find_all(self, pieces: Sequence[Piece]) -> list[list[Span]]:
        with room_for(_size(pieces)):
            documents = self._read(pieces)
            return list(map(self._chooser().find, documents))

    def known(self, text: str) -> list[Span]:
        """Known real values and secrets that stand outside any surrogate, less what the rules open."""
        with room_for(len(text)):
            return self._known(text)

    def _known(self, text: str) -> list[Span]:
        chooser, view = self._chooser(), View(text)
        # Most texts hold nothing that is known, and then it does not matter where their surrogates are.
        surrogates = cache(lambda: self._scope.surrogates(view))
        found = chooser.exposed(view, surrogates)
        if found and (rules := self._engine.rules(self._conversation)).decider.opens_something:
            found = chooser.exposed(view, surrogates, chooser.opened(rules.reader.read(Piece(text))))
        found += chooser.known_addresses(view, surrogates)
        return sorted(Span(*view.raw_range(start, end), kind) for start, end, kind in found)

    def pseudonym(self, identifier: str) -> str:
        """A stable, one-way stand-in of the same form."""
        draw = Draw(self._scope.journal.seed, "pseudonym", identifier)
        if _UUID.fullmatch(identifier):
            # The version and the variant stay, so that it is still a valid UUID.
            return "".join(c if c == "-" or at in (14, 19) else draw.choice(_HEX) for at, c in enumerate(identifier))
        if set(identifier) <= set(_HEX) and not identifier.isdigit():
            return draw.string(_HEX, len(identifier))
        return "".join(draw.choice(_ALPHABETS[c.isalpha() + c.isupper()]) if c.isalnum() else c for c in identifier)

    def remember_secret(self, value: str) -> None:
        """Withhold a credential wherever it turns up, in any conversation."""

        def plan(scopes: Sequence[Scope], writing: Writing) -> None:
            with writing():
                scopes[0].secrets.remember(View(value).text)

        self._engine.scopes.change([PROJECT], plan)

    @property
    def _scope(self) -> Scope:
        return self._engine.scopes.get(self._name)

    def _chooser(self) -> Chooser:
        scopes = [self._engine.scopes.get(name) for name in (self._learner, PROJECT)]
        return Chooser(scopes, self._engine.rules(self._conversation, fresh=False).decider)

    def _read(self, pieces: Sequence[Piece], parsed: Sequence[Any] = ()) -> list[Document]:
        rules = self._engine.rules(self._conversation)
        documents = rules.reader.read_all(pieces, parsed=parsed)
        if self._engine.entities:
            texts = [inner for document in documents for inner in document.walk()]
            counts = [len(text.findings) for text in texts]
            self._engine.entities.add_to(texts)
            for text, count in zip(texts, counts, strict=True):
                rules.reader.sift_guesses(text, count)
        return documents


def _size(pieces: Iterable[Piece]) -> int:
    return sum(len(piece.text) + _SIZE_OF_A_PIECE for piece in pieces)
