"""Masks one request: replays what has been sent, masks what is new, and records it before it leaves."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from doublure.base.errors import InputError
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.project.sent import TOOLLESS_TURN_KEY, TURN_KEY, Entry
from doublure_proxy.model_api import notices, rejoining
from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.dialect import Dialect
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import digest, reply_key
from doublure_proxy.model_api.newtext import NewText
from doublure_proxy.model_api.openings import MOST_BYTES, Shortened
from doublure_proxy.model_api.parts import Part, Parts, Start
from doublure_proxy.model_api.restoring import Reply, Restorer, Turn
from doublure_proxy.model_api.shapes import Leaf, each
from doublure_proxy.model_api.wire import Json, dump, load, read_request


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
    naming: Naming
    start: Start
    parts: Parts
    envelope: Part
    revision: int
    sent: dict[str, bytes]


def mask_request(project: Project, history: History, request: RealRequest) -> MaskedRequest:
    return _mask(project, history, request, _find_history(project, history, request))


def mask_body(project: Project, history: History, request: RealRequest, body: bytes) -> MaskedRequest:
    """The same, for a body that has not been parsed. What it repeats of the last turn's is not read again."""
    terms = request.dialect, project.engine.policy.model_api
    shortened, cut = history.openings.shorten(body, terms), None
    if opening := shortened.opening:
        # An error must point into the body as it came.
        with suppress(InputError):
            cut = _cut_after(project, history, replace(request, body=read_request(shortened.text)), opening.start)
    if cut is None:
        shortened = Shortened(body)
        cut = _find_history(project, history, replace(request, body=read_request(body)))
    masked = _mask(project, history, request, cut)
    if len(body) <= MOST_BYTES and not cut.start.rejoin and (settled := cut.parts.settled(cut.sent)):
        count, head = settled
        if longer := shortened.opening_of(count, cut.start._replace(head=head), terms):
            history.openings.add(longer, replaced=opening)
    return masked


def _mask(project: Project, history: History, request: RealRequest, cut: _Cut) -> MaskedRequest:
    conversation, parts, sent = cut.start.conversation, cut.parts, cut.sent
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
        history.write_marks(rejoining.new_marks(history, cut.naming, conversation, parts.blocks, new))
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


def _find_history(project: Project, history: History, request: RealRequest) -> _Cut:
    naming, start = _checked_and_named(project, history, request)
    cut = _cut(history, request, naming, start)
    earlier = rejoining.earlier_start(history, naming, start, cut.parts.blocks, cut.sent)
    return _cut(history, request, naming, earlier) if earlier else cut


def _cut_after(project: Project, history: History, request: RealRequest, opened: Start) -> _Cut | None:
    """None unless the request simply goes on from that opening."""
    naming, start = _checked_and_named(project, history, request)
    if start != opened._replace(head=None):
        return None
    cut = _cut(history, request, naming, opened)
    has_a_gap = rejoining.earlier_start(history, naming, start, cut.parts.blocks, cut.sent)
    return cut if cut.revision and not has_a_gap else None


def _checked_and_named(project: Project, history: History, request: RealRequest) -> tuple[Naming, Start]:
    if request.body is not None:
        request.dialect.check(request.body, project.engine.policy.model_api)
    naming = request.dialect.naming(request.envelope["headers"], request.body or {})
    continued = history.read_mark(reply_key(naming.previous)) if naming.previous else None
    conversation = continued.decode() if continued else naming.conversation(project.store.subkey("conversation ids"))
    return naming, Start(conversation, naming.previous)


def _cut(history: History, request: RealRequest, naming: Naming, start: Start) -> _Cut:
    dialect = request.dialect
    parts = Parts(start) if request.body is None else dialect.cut(start, request.body)
    path = each("model project location", Leaf.ROUTING)
    envelope = parts.alone(
        request.envelope, {"headers": dialect.headers, "query": dialect.query, "path": path}, "headers"
    )
    revision = history.revision(start.conversation)
    return _Cut(naming, start, parts, envelope, revision, history.replay(start.conversation, parts.all))
