"""A call whose input is a string: JSON under `arguments`, or a custom tool's own text under `input`."""

from functools import partial
from typing import Any

from doublure.base.errors import InputError
from doublure_proxy.model_api import javascript
from doublure_proxy.model_api.calls import REFUSED_TOOL, Call
from doublure_proxy.model_api.restoring import Reply
from doublure_proxy.model_api.wire import Json, dump, load_text

# Codex's tools that take a program, in which a value such as O'Neil must not end the string that it stands in.
_TAKE_JAVASCRIPT = ("exec", "js", "js_repl")
_MEMBERS = ("name", "namespace", "arguments", "input")


def read_call(identifier: Any, members: Json) -> Call:
    name, key = members.get("name"), _input_key(members)
    given = members.get(key)
    if isinstance(given, str) and (key == "arguments" or name == REFUSED_TOOL):
        try:
            return Call(identifier, name, load_text(given))
        except InputError:
            pass
    return Call(identifier, name, given)


def restore_call(reply: Reply, identifier: Any, members: Json) -> Json:
    """The members to give the client."""
    written, key = read_call(identifier, members), _input_key(members)
    is_program = key == "input" and written.name in _TAKE_JAVASCRIPT and isinstance(written.input, str)
    call = reply.restore_call(written, partial(javascript.restore, reply.masker.restore) if is_program else None)
    reply.keep_call(written, call, {key: members[key] for key in _MEMBERS if members.get(key) is not None})
    restored = members | {"name": call.name}
    if call.input != written.input:
        is_encoded = written.input is not members.get(key) or call.name == REFUSED_TOOL
        restored[key] = dump(call.input).decode() if is_encoded else call.input
    if call.name == REFUSED_TOOL:
        restored.pop("namespace", None)
    elif members.get("namespace"):
        restored["namespace"] = reply.restore_name(members["namespace"])
    return restored


def _input_key(members: Json) -> str:
    return "input" if "input" in members else "arguments"
