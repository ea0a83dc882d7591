"""Says which conversation a request belongs to, and hides the ids by which the client says so."""

import re
from collections.abc import Callable, Mapping

from doublure.base.errors import InputError
from doublure.surrogates.draws import keyed_hash
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.parts import opening
from doublure_proxy.model_api.wire import Json, dump, load

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SESSION = re.compile(r'"session_id": ?"([^"]+)"|_session_([\w-]+)')
_ID_FIELDS = frozenset({"device_id", "account_uuid", "organization_uuid", "session_id", "parent_session_id"})


def conversation_of(headers: Mapping[str, str], request: Json | None, key: bytes) -> str:
    """The client's own id for it. For a client that gives none, an id made from how the conversation opens."""
    metadata = (request or {}).get("metadata")
    user = str(metadata.get("user_id")) if isinstance(metadata, dict) else ""
    in_metadata = _SESSION.search(user)
    session = headers.get("x-claude-code-session-id") or (in_metadata and (in_metadata[1] or in_metadata[2]))
    if session and _UUID.fullmatch(session):
        return session
    # The id is shown and logged, so it is keyed: what it is made from may be private.
    return keyed_hash(key, session or digest("", user, opening(request) if request else None), size=12).hex()


def hide_identifier(identifier: str, pseudonym: Callable[[str], str]) -> str:
    """Claude Code's `user_id` is a JSON object in a string. It keeps that form, with a pseudonym for each id."""
    try:
        fields = load(identifier.encode("utf-8", "replace"))
    except InputError:
        fields = None
    if not (isinstance(fields, dict) and fields.keys() & _ID_FIELDS):
        return pseudonym(identifier)
    return dump({key: value and pseudonym(str(value)) for key, value in fields.items() if key in _ID_FIELDS}).decode()
