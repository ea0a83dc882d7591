"""What each JSON-RPC message becomes on its way between an MCP client and a wrapped server.

All that the server says is masked, whatever its method, and all that the client says is resolved. No method is
listed, so one that a later revision adds is covered too.
"""

import json
import logging
from typing import Any, NamedTuple

from doublure.api import Run
from doublure.api.fragments import takes_only_labels
from doublure.api.run import Given
from doublure.base.errors import DoublureError, InputError
from doublure.base.logs import describe

Message = dict[str, Any]

_log = logging.getLogger(__name__)

_INVALID_REQUEST, _INVALID_PARAMS, _INTERNAL_ERROR = -32600, -32602, -32603
_BODIES = ("method", "params", "result", "error")
# The client's program writes these, not its model, and they describe the client.
_HANDSHAKES = ("initialize", "server/discover")
# The server's own state, which may hold anything and must come back as it was: the client gets a handle.
_STATE_GIVEN = ("nextCursor", "requestState", "requestId")
_STATE_RETURNED = ("cursor", "requestState")
_OF_A_REAL_VALUE = ("format", "pattern", "enum", "minLength", "maxLength", "$ref", "allOf")
_UNREADABLE = "[Doublure withheld binary content, which it cannot mask.]"


class Routed(NamedTuple):
    to_client: Message | None = None
    to_server: Message | None = None


class _Request(NamedTuple):
    meta: Message
    given: Given


class Exchange:
    """One connection. Each direction may have a thread of its own."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._waiting: dict[str, _Request] = {}
        """The client's requests that have no reply yet, by their ids."""
        self._handles: dict[str, str] = {}
        self._held: dict[str, Any] = {}

    def from_client(self, message: Any) -> Routed:
        if not isinstance(message, dict):
            return Routed(_error(None, _INVALID_REQUEST, "a line must be one JSON-RPC object"))
        try:
            return Routed(to_server=self._resolved(message))
        except Exception as error:
            reason = _reason(error)
        if "method" not in message:
            return Routed(to_server=_error(self._held.get(str(message.get("id"))), _INVALID_PARAMS, reason))
        if "id" not in message:
            return Routed()
        if message["method"] == "tools/call":
            # As a result, so that the model reads it and can try again.
            result = {"content": [{"type": "text", "text": reason}], "isError": True, "resultType": "complete"}
            return Routed({"jsonrpc": "2.0", "id": message["id"], "result": result})
        return Routed(_error(message["id"], _INVALID_PARAMS, reason))

    def from_server(self, message: Message) -> Routed:
        is_reply = "method" not in message
        given = tuple(value for request in list(self._waiting.values()) for value in request.given)
        if is_reply and self._waiting.pop(json.dumps(message.get("id")), None) is None:
            # An id that the client never chose is the server's own text.
            message = message | {"id": None}
        try:
            return Routed(self._masked(message, given))
        except Exception as error:
            failure = _error(message.get("id"), _INTERNAL_ERROR, f"Doublure withheld a message: {_reason(error)}")
        return Routed(failure) if is_reply else Routed(to_server=failure if "id" in message else None)

    def _resolved(self, message: Message) -> Message:
        if "method" not in message:
            answer: Message = self._run.resolve({key: message[key] for key in ("result", "error") if key in message})
            return message | answer | {"id": self._taken_back(message.get("id"))}
        params = message.get("params")
        given: Given = ()
        meta = params.get("_meta") if isinstance(params, dict) else None
        if isinstance(params, dict) and message["method"] not in _HANDSHAKES:
            kept = {key: params[key] for key in ("_meta", "requestId") if key in params}
            kept |= {key: self._taken_back(params[key]) for key in _STATE_RETURNED if params.get(key) is not None}
            params, given = self._run.resolve_call({key: value for key, value in params.items() if key not in kept})
            params |= kept
        elif isinstance(params, list):
            params, given = self._run.resolve_call(params)
        if "id" in message:
            self._waiting[json.dumps(message["id"])] = _Request(meta if isinstance(meta, dict) else {}, given)
        return message | ({"params": params} if "params" in message else {})

    def _masked(self, message: Message, given: Given) -> Message:
        body = {key: _readable(message[key]) for key in _BODIES if key in message}
        kept = {key: self._set_aside(part) for key, part in body.items() if isinstance(part, dict)}
        masked: Message = {"jsonrpc": "2.0"} | self._run.mask_answer(body, given)
        if "id" in message:
            masked["id"] = self._handle(message["id"]) if "method" in message else message["id"]
        for key, members in kept.items():
            masked[key] |= members
        return masked

    def _set_aside(self, part: Message) -> Message:
        """Take out of `part` the members that masking must not change, and give what stands for them."""
        kept = {key: self._handle(part.pop(key)) for key in _STATE_GIVEN if part.get(key) is not None}
        tokens = [request.meta.get("progressToken") for request in list(self._waiting.values())]
        if "progressToken" in part and part["progressToken"] in tokens:
            kept["progressToken"] = part.pop("progressToken")
        # A coordinate's label is no number, and a client would refuse a result that broke this schema.
        for tool in part["tools"] if isinstance(part.get("tools"), list) else ():
            if isinstance(tool, dict):
                tool.pop("outputSchema", None)
                _admit_labels(tool.get("inputSchema"))
        return kept

    def _handle(self, value: Any) -> str:
        handle = self._handles.setdefault(json.dumps(value), f"doublure-{len(self._handles)}")
        self._held[handle] = value
        return handle

    def _taken_back(self, handle: Any) -> Any:
        if str(handle) not in self._held:
            raise InputError("the server gave no such cursor, state or id")
        return self._held[handle]


def _admit_labels(schema: Any) -> None:
    """Takes out what a label cannot meet. The server still checks the real value."""
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        _admit_labels(inner)
    properties = schema.get("properties") if isinstance(schema, dict) else None
    for name, parameter in properties.items() if isinstance(properties, dict) else ():
        if takes_only_labels(name):
            _unconstrain(parameter)


def _unconstrain(schema: Any) -> None:
    for inner in schema if isinstance(schema, list) else ():
        _unconstrain(inner)
    if isinstance(schema, dict):
        for key in _OF_A_REAL_VALUE:
            schema.pop(key, None)
        _unconstrain([schema.get(key) for key in ("items", "anyOf", "oneOf")])


def _readable(value: Any) -> Any:
    """`value` with a notice for each image, sound and binary resource."""
    match value:
        case {"type": "image" | "audio", "data": str()}:
            return {"type": "text", "text": _UNREADABLE}
        case {"uri": uri, "blob": str()}:
            return {"uri": uri, "mimeType": "text/plain", "text": _UNREADABLE}
        case dict():
            return {key: _readable(member) for key, member in value.items()}
        case list():
            return [_readable(item) for item in value]
    return value


def _reason(error: Exception) -> str:
    if not isinstance(error, DoublureError):
        _log.error("a message could not be read", exc_info=error)
    return describe(error)


def _error(id_: Any, code: int, text: str) -> Message:
    return {"jsonrpc": "2.0", "id": id_, "error": {"code": code, "message": text}}
