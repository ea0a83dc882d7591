"""Says which conversation a request belongs to, and hides the ids by which the client says so."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from doublure.base.errors import InputError
from doublure.surrogates.draws import keyed_hash
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.wire import dump, load

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ID_FIELDS = frozenset({"device_id", "account_uuid", "organization_uuid", "session_id", "parent_session_id"})


class Naming(NamedTuple):
    """What a request says of its conversation."""

    session: str | None = None
    user: str = ""
    opening: Any = None
    """Its first block, which every later turn repeats."""
    previous: str = ""
    """The reply that it goes on from, when the provider holds the history."""

    def conversation(self, key: bytes) -> str:
        """The client's own id for it. For a client that gives none, an id made from how the conversation opens."""
        if self.session and _UUID.fullmatch(self.session):
            return self.session
        # The id is shown and logged, so it is keyed: what it is made from may be private.
        return keyed_hash(key, self.session or digest("", self.user, self.previous or self.opening), size=12).hex()


def hide_identifier(identifier: str, pseudonym: Callable[[str], str]) -> str:
    """Claude Code's `user_id` is a JSON object in a string. It keeps that form, with a pseudonym for each id."""
    try:
        fields = load(identifier.encode("utf-8", "replace"))
    except InputError:
        fields = None
    if not (isinstance(fields, dict) and fields.keys() & _ID_FIELDS):
        return pseudonym(identifier)
    return dump({key: value and pseudonym(str(value)) for key, value in fields.items() if key in _ID_FIELDS}).decode()
