"""Masks one request: replays what has been sent, masks what is new, and records it before it leaves."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.sent import TOOLLESS_TURN_KEY, TURN_KEY, Entry
from doublure_proxy.model_api import notices, rejoining
from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.dialect import Dialect
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import digest, reply_key
from doublure_proxy.model_api.newtext import NewText
from doublure_proxy.model_api.parts import Part, Parts, Start
from doublure_proxy.model_api.restoring import Reply, Restorer, Turn
from doublure_proxy.model_api.shapes import Leaf, each
from doublure_proxy.model_api.wire import Json, dump, load


@dataclass(frozen=True)
class RealRequest:
    dialect: Dialect
    envelope: Json
    """The headers, the query and the parameters of the path."""
    body: Json | None
    is_turn: bool = True
    provider: str = ""
    checkpoint: Callable[[], None] = lambda: None
    """Raises once the client has left."""


@dataclass(frozen=True)
class MaskedRequest:
    conversation: str
    envelope: Json
    body: bytes
    new_keys: list[str]
    restorer: Restorer


@dataclass(frozen=True)
class _Cut:
    conversation: str
    parts: Parts
    envelope: Part
    revision: int
    sent: dict[str, bytes]


def mask_request(project: Project, history: History, request: RealRequest) -> MaskedRequest:
    if request.body is not None:
        request.dialect.check(request.body, project.engine.policy.model_api)
    naming = request.dialect.naming(request.envelope["headers"], request.body or {})
    cut = _find_history(project, history, request, naming)
    conversation, parts, sent = cut.conversation, cut.parts, cut.sent
    masker = project.engine.masker(conversation, checkpoint=request.checkpoint)
    read = partial(history.read, conversation) if cut.revision else lambda _: None
    work = NewText(project.engine.policy.model_api, masker, history, read)
    new = work.mask(parts, [part for key, part in parts.all.items() if key not in sent])
    turn = Turn(TURN_KEY if parts.has_tools else TOOLLESS_TURN_KEY, parts.last_turn())
    request.checkpoint()
    with project.store.transaction():
        # Another request may have sent the same parts meanwhile, and the provider must see only one form.
        if history.revision(conversation) != cut.revision:
            sent |= history.replay(conversation, new)
        new = {key: entry for key, entry in new.items() if key not in sent}
        sent |= {key: entry.json for key, entry in new.items()}
        body = parts.join(sent, _system_note(history, conversation))
        history.write(conversation, new | work.names.new | (turn.entries() if request.is_turn else {}))
        history.write_marks(rejoining.new_marks(history, naming, conversation, parts.blocks, new))
        counts = {"requests": 1, f"provider:{request.provider}": 1, "bytes-sent": len(body)}
        Counters(project.store).add(work.counts + Counter(counts))
    history.remember({key: sent[key] for key in new})
    restorer = parts.restorer(
        Reply(project, history, project.engine.masker(conversation), conversation, parts.asked, turn), sent
    )
    return MaskedRequest(conversation, load(sent[cut.envelope.key]), body, [*new, *work.names.new], restorer)


def _system_note(history: History, conversation: str) -> str:
    key = digest(conversation, "system note")
    if kept := history.replay(conversation, [key]):
        return str(load(kept[key]))
    note = notices.SYSTEM_NOTE if history.is_new(conversation) else notices.FIRST_SYSTEM_NOTE
    history.write(conversation, {key: Entry("note", dump(note))})
    return note


def _find_history(project: Project, history: History, request: RealRequest, naming: Naming) -> _Cut:
    continued = history.read_mark(reply_key(naming.previous)) if naming.previous else None
    conversation = continued.decode() if continued else naming.conversation(project.store.subkey("conversation ids"))
    start = Start(conversation, naming.previous)
    cut = _cut(history, request, start)
    earlier = rejoining.earlier_start(history, naming, start, cut.parts.blocks, cut.sent)
    return _cut(history, request, earlier) if earlier else cut


def _cut(history: History, request: RealRequest, start: Start) -> _Cut:
    dialect = request.dialect
    parts = Parts(start) if request.body is None else dialect.cut(start, request.body)
    path = each("model project location", Leaf.ROUTING)
    envelope = parts.alone(
        request.envelope, {"headers": dialect.headers, "query": dialect.query, "path": path}, "headers"
    )
    revision = history.revision(start.conversation)
    return _Cut(start.conversation, parts, envelope, revision, history.replay(start.conversation, parts.all))
