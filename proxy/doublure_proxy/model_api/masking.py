"""Masks one request: replays what has been sent, masks what is new, and records it before it leaves."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from doublure.base.errors import DoublureError
from doublure.engine.engine import Masked, Masker, Piece
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.sent import Entry
from doublure.text.lexicon import is_distinctive
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.connections import refuse_connections
from doublure_proxy.model_api.conversations import conversation_of, hide_identifier
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import id_key, is_signed, signed_fields, signed_key, written_keys
from doublure_proxy.model_api.parts import Part, Parts, check_shape
from doublure_proxy.model_api.restoring import Reply
from doublure_proxy.model_api.shapes import Leaf
from doublure_proxy.model_api.toolnames import ToolNames
from doublure_proxy.model_api.walker import Slot, Walker, fill
from doublure_proxy.model_api.wire import Json, dump, load

_log = logging.getLogger(__name__)

_LETTERS = re.compile(r"[a-z]+")


@dataclass(frozen=True)
class MaskedRequest:
    conversation: str
    envelope: Json
    body: bytes
    new_keys: list[str]
    reply: Reply


def mask_request(
    project: Project, history: History, envelope: Json, request: Json | None, *, is_turn: bool = True
) -> MaskedRequest:
    """`envelope` has the headers, the query and a model named in the path. `request` is the body, if there is one."""
    if request is not None:
        check_shape(request)
        refuse_connections(request, project.engine.policy.model_api)
    conversation = conversation_of(envelope["headers"], request, project.store.subkey("conversation ids"))
    parts = Parts(conversation, envelope, request)
    sent = history.replay(conversation, parts.all)
    work = _Work(project, history, conversation)
    new = work.mask([part for key, part in parts.all.items() if key not in sent])
    turn = parts.last_turn()
    with project.store.transaction():
        # Another request may have sent the same parts meanwhile, and the provider must see only one form.
        sent |= history.replay(conversation, new)
        new = {key: entry for key, entry in new.items() if key not in sent}
        sent |= {key: entry.json for key, entry in new.items()}
        body = b"" if request is None else parts.join(sent)
        history.write(conversation, new | work.names.new | (turn.entries() if is_turn else {}))
        Counters(project.store).add(work.counts + Counter({"requests": 1, "bytes-sent": len(body)}))
    history.remember({key: sent[key] for key in new})
    reply = Reply(project, history, work.masker, conversation, parts.asked, turn)
    return MaskedRequest(conversation, load(sent[parts.envelope.key]), body, [*new, *work.names.new], reply)


class _Work:
    """The masking of what is new in one request."""

    def __init__(self, project: Project, history: History, conversation: str) -> None:
        self._history = history
        self._read = (lambda _: None) if history.is_new(conversation) else partial(history.read, conversation)
        self._walker = Walker(project.engine.policy.model_api)
        self.masker: Masker = project.engine.masker(conversation)
        self.names = ToolNames(self._read)
        self.counts = self._walker.counts

    def mask(self, parts: Sequence[Part]) -> dict[str, Entry]:
        echoes = {part.key: self._as_written(part) for part in parts if part.role == "assistant"}
        templates: dict[str, Any] = {}
        slots: list[tuple[Slot, Part]] = []
        for part in parts:
            if echoes.get(part.key) is None:
                templates[part.key] = self._walker.walk(part.value, part.shape)
                slots += ((slot, part) for slot in self._walker.slots)
                self._walker.slots.clear()
        self._fill_slots(slots)
        return {
            part.key: Entry("masked", dump(fill(templates[part.key])), part.role, part.where)
            if part.key in templates
            else Entry("echoed", echoes[part.key] or b"", part.role, part.where)
            for part in parts
        }

    def _as_written(self, part: Part) -> bytes | None:
        """A block as the model wrote it; empty if it must be left out; None if it is to be masked like any text."""
        if not is_signed(part.value):
            return next(
                (entry.json for key in written_keys(part.value, part.asked) if (entry := self._read(key))), None
            )
        if self._history.came_from_provider(signed_key(part.value)):
            return dump(signed_fields(part.value))
        self.counts["withheld:unsigned"] += 1
        return b""

    def _fill_slots(self, slots: list[tuple[Slot, Part]]) -> None:
        real = [slot.text for slot, _ in slots]
        self._mask([(slot, part) for slot, part in slots if not slot.exempt and slot.leaf is not Leaf.IDENTIFIER])
        # Only now is every value of this request known.
        suspect = {text for text in {slot.text for slot, _ in slots if slot.exempt} if self._is_private(text)}
        self._mask([(slot, part) for slot, part in slots if slot.exempt and slot.text in suspect])
        for text, (slot, _) in zip(real, slots, strict=True):
            if slot.leaf is Leaf.IDENTIFIER:
                slot.text = hide_identifier(text, self.masker.pseudonym)
            elif slot.leaf is Leaf.TOOL_NAME:
                slot.text = self.names.send(text, slot.text)
            elif "mcp__" in text:
                slot.text = self.names.send_in(text, slot.text)

    def _is_private(self, protocol: str) -> bool:
        # A host called `text-editor` must not break the protocol's own words.
        if not any(map(is_distinctive, _LETTERS.findall(protocol.lower()))):
            return False
        # Nor may a known word that stands by chance in one of the provider's random ids.
        return bool(self.masker.known(protocol)) and not self._read(id_key(protocol))

    def _mask(self, slots: list[tuple[Slot, Part]]) -> None:
        pieces = [
            Piece(slot.text, part.where, slot.leaf is Leaf.PROSE and part.where == "prompt", slot.path)
            for slot, part in slots
        ]
        for (slot, _), masked in zip(slots, self._mask_pieces(pieces), strict=True):
            slot.text = masked.text
            self.counts["withheld:check"] += masked.withheld
            for kind, count in masked.counts.items():
                self.counts[f"masked:{kind}"] += count

    def _mask_pieces(self, pieces: list[Piece]) -> list[Masked]:
        """A text that the engine trips over stays in the client's history, so it is withheld, not refused."""
        if (masked := self._attempt(pieces)) is not None:
            return masked
        sound = [piece for piece in dict.fromkeys(pieces) if self._attempt([piece]) is not None]
        results = dict(zip(sound, self.masker.mask_all(sound), strict=True))
        return [results.get(piece, Masked(notices.UNREADABLE, {}, withheld=True)) for piece in pieces]

    def _attempt(self, pieces: list[Piece]) -> list[Masked] | None:
        try:
            return self.masker.mask_all(pieces)
        except DoublureError:
            raise
        except Exception:
            _log.exception("a text could not be masked")
            return None
