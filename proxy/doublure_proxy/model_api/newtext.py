"""Masks the parts of a request that have not been sent before."""

import logging
import re
from collections.abc import Callable, Sequence
from typing import Any

from doublure.base.errors import DoublureError
from doublure.engine.engine import Masked, Masker, Piece
from doublure.policy.model_api import ModelApi
from doublure.project.sent import Entry
from doublure.text.allowance import TooMuchWorkError
from doublure.text.lexicon import is_distinctive
from doublure.values.classes import Kind
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.calls import Asked, asked_by
from doublure_proxy.model_api.conversations import hide_identifier
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import id_key, refusal_key, text_key
from doublure_proxy.model_api.names import Names
from doublure_proxy.model_api.parts import MODEL, Part, Parts
from doublure_proxy.model_api.recall import Recall
from doublure_proxy.model_api.shapes import Leaf
from doublure_proxy.model_api.walker import Slot, Walker, fill
from doublure_proxy.model_api.wire import Json, Verbatim, dump

_log = logging.getLogger(__name__)

_MCP_END = "__"
_LETTERS = re.compile(r"[a-z]+")


class NewText:
    def __init__(self, policy: ModelApi, masker: Masker, history: History, read: Callable[[str], Entry | None]) -> None:
        """`read` gives an entry of the conversation's history."""
        self._masker, self._read = masker, read
        self._walker = Walker(policy, lambda text: self._recall.was_issued(text))
        self.counts = self._walker.counts
        self._recall: Recall = Recall(history, self._read, self.counts)
        self.names = Names(self._read)

    def mask(self, parts: Parts, new: Sequence[Part]) -> dict[str, Entry]:
        templates: list[tuple[Part, Any, bool]] = []
        slots: list[tuple[Slot, Part]] = []
        for part in new:
            value = parts.as_written(part, self._recall) if part.role == MODEL else self._as_given(part)
            templates.append((part, self._walker.walk(value, part.shape), value != part.value))
            own_words = part.reason if part.reason and self._read(text_key(part.reason)) else None
            slots += ((slot, part) for slot in self._walker.slots if slot.text != own_words)
            self._walker.slots.clear()
        self._fill_slots(slots)
        self._walker.parsed.clear()
        return {
            part.key: Entry(
                "echoed" if is_echo else "masked",
                template.json if isinstance(template, Verbatim) else dump(fill(template)),
                part.role,
                part.where,
            )
            for part, template, is_echo in templates
        }

    def _as_given(self, part: Part) -> Json:
        if part.answers and (refusal := self._read(refusal_key(part.answers[0]))):
            return part.value | {part.answers[1]: Verbatim.of(refusal.value()["text"])}
        return part.value

    def _fill_slots(self, slots: list[tuple[Slot, Part]]) -> None:
        real = [slot.text for slot, _ in slots]
        self._mask([(slot, part) for slot, part in slots if not slot.exempt and slot.leaf is not Leaf.IDENTIFIER])
        # Only now is every value of this request known.
        exempt = {(slot.text, slot.leaf) for slot, _ in slots if slot.exempt}
        suspect = {(text, leaf) for text, leaf in exempt if self._must_mask(text, leaf)}
        self._mask([(slot, part) for slot, part in slots if slot.exempt and (slot.text, slot.leaf) in suspect])
        for text, (slot, _) in zip(real, slots, strict=True):
            if slot.leaf is Leaf.IDENTIFIER:
                slot.text = hide_identifier(text, self._masker.pseudonym)
            elif slot.leaf is Leaf.TOOL_NAME:
                slot.text = self.names.send(text, slot.text)
            elif slot.leaf is Leaf.PARAMETER:
                slot.text = self.names.send_parameter(text, slot.text)
            elif "mcp__" in text:
                slot.text = self.names.send_in(text, slot.text)

    def _must_mask(self, protocol: str, leaf: Leaf) -> bool:
        # A host called `text-editor` must not break the protocol's own words.
        if not any(map(is_distinctive, _LETTERS.findall(protocol.lower()))) and leaf is not Leaf.ROUTING:
            return False
        known = self._masker.known(protocol)
        if leaf is Leaf.ROUTING and not any(span.kind == Kind.SECRET for span in known):
            # An ARN holds the account's number.
            self.counts["unread:model"] += bool(known) or protocol.startswith("arn:")
            return False
        # Nor may a known word that stands by chance in one of the provider's random ids.
        return bool(known) and not self._read(id_key(protocol))

    def _mask(self, slots: list[tuple[Slot, Part]]) -> None:
        calls = {part.key: part.result_of for _, part in slots}
        asked = {key: asked_by(call) if call else Asked() for key, call in calls.items()}
        pieces = [_piece(slot, part, asked[part.key]) for slot, part in slots]
        results = self._mask_within_limits(list(dict.fromkeys(pieces)))
        told: set[str] = set()
        for (slot, part), piece in zip(slots, pieces, strict=True):
            masked = results.get(piece)
            if masked is None:
                slot.text = notices.TOO_MUCH_AGAIN if part.key in told else notices.TOO_MUCH
                self.counts["withheld:limit"] += part.key not in told
                told.add(part.key)
                continue
            slot.text = masked.text if piece.text == slot.text else masked.text.removesuffix(_MCP_END)
            self.counts["withheld:check"] += masked.withheld
            for kind, count in masked.counts.items():
                self.counts[f"masked:{kind}"] += count

    def _mask_within_limits(self, pieces: list[Piece]) -> dict[Piece, Masked]:
        """A refused text would stay in the client's history and end the conversation, so the largest are left out."""
        left_out: list[list[Piece]] = []
        while (results := self._mask_or_give_up(pieces)) is None:
            pieces, largest = _halved(pieces)
            left_out.append(largest)
        # Those that were left out last were to blame. The others may only have been long.
        return results | (self._mask_or_give_up([piece for batch in left_out[:-1] for piece in batch]) or {})

    def _mask_or_give_up(self, pieces: list[Piece]) -> dict[Piece, Masked] | None:
        try:
            return dict(zip(pieces, self._mask_pieces(pieces), strict=True)) if pieces else {}
        except TooMuchWorkError:
            return None

    def _mask_pieces(self, pieces: list[Piece]) -> list[Masked]:
        """A text that the engine trips over is withheld, for the same reason."""
        if (masked := self._attempt(pieces)) is not None:
            return masked
        sound = [piece for piece in pieces if self._attempt([piece]) is not None]
        results = dict(zip(sound, self._masker.mask_all(sound, self._walker.parsed), strict=True))
        return [results.get(piece, Masked(notices.UNREADABLE, {}, withheld=True)) for piece in pieces]

    def _attempt(self, pieces: list[Piece]) -> list[Masked] | None:
        try:
            return self._masker.mask_all(pieces, self._walker.parsed)
        except DoublureError:
            raise
        except Exception:
            _log.exception("a text could not be masked")
            return None


def _piece(slot: Slot, part: Part, asked: Asked) -> Piece:
    # Codex puts a server's tools in a namespace, which is recognised only when it ends as it does in a tool's name.
    is_server = slot.leaf is Leaf.TOOL_NAME and slot.text.startswith("mcp__") and slot.text.count(_MCP_END) == 1
    is_typed = slot.leaf is Leaf.PROSE and part.where == "prompt"
    text = slot.text + _MCP_END if is_server else slot.text
    return Piece(text, part.where, is_typed, slot.path, *(asked if _is_output(slot, part) else ()))


def _is_output(slot: Slot, part: Part) -> bool:
    is_protocol = slot.exempt or (part.result_of is not None and slot.text == part.result_of.id)
    return slot.leaf in (Leaf.CONTENT, Leaf.TEXT, Leaf.PROSE) and not is_protocol


def _halved(pieces: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """The smaller pieces, in their order, and the fewest others that make up half of the text."""
    largest: dict[Piece, None] = {}
    excess = sum(len(piece.text) for piece in pieces) / 2
    for piece in sorted(pieces, key=lambda piece: -len(piece.text)):
        largest[piece] = None
        excess -= len(piece.text)
        if excess <= 0:
            break
    return [piece for piece in pieces if piece not in largest], list(largest)
