"""What one server has handed out in order to get it back: session ids, cookies, cursors, tool names, its own URLs.

These look like secrets or private names, and masking them would break the protocol. Each goes back only to the
server that wrote it, only in its own place, and exactly as written, so that server learns nothing new.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from doublure.engine.masking import json_values
from doublure.reading.keys import normal_key
from doublure_proxy.net.peer import Headers

# The JSON-RPC parameter in which each field of a result comes back.
_PARAMETER_OF = {"name": "name", "uri": "uri", "nextCursor": "cursor", "requestState": "requestState"}
RETURNED_PARAMETERS = tuple(_PARAMETER_OF.values())
_PLACES_OF_HEADER = {"if-none-match": ("etag",), "if-match": ("etag",)}
# An API names these differently on the way out and on the way back: `nextPageToken`, then `pageToken`.
_COMES_BACK = re.compile(
    r"(?:^|_)(?:cursor|scroll_id|session_id|etag|marker|after|before"
    r"|(?:page|next|pagination|continuation|sync|csrf|xsrf)_token)$"
)
# For each place, so that a long list of results cannot push out a session.
_MOST_VALUES = 4096
_LONGEST_VALUE = 8192


def rpc_messages(value: Any) -> Iterator[tuple[int, dict[str, Any]]]:
    """The JSON-RPC messages of a body, one or a batch, each with its place."""
    for index, message in enumerate(value if isinstance(value, list) else [value]):
        if isinstance(message, dict) and message.get("jsonrpc") == "2.0":
            yield index, message


class Issued:
    def __init__(self) -> None:
        self._originals: dict[str, dict[str, str]] = defaultdict(dict)
        self._lock = threading.Lock()

    def note(self, place: str, original: str, shown: str) -> None:
        """`shown` is what the agent got, after restoring."""
        if len(original) <= _LONGEST_VALUE:
            with self._lock:
                originals = self._originals[place]
                originals.pop(shown, None)
                originals[shown] = original
                if len(originals) > _MOST_VALUES:
                    del originals[next(iter(originals))]

    def note_cookies(self, headers: Headers) -> None:
        """Of a reply that the agent gets as it came."""
        for cookie in (
            value.partition(b";")[0].decode("latin-1") for name, value in headers if name.lower() == b"set-cookie"
        ):
            self.note("cookie", cookie, cookie)

    def note_url(self, original: str, shown: str) -> None:
        try:
            targets = [urlsplit(url)._replace(scheme="", netloc="", fragment="").geturl() for url in (original, shown)]
        except ValueError:
            return
        self.note("target", *targets)

    def note_result(self, original: Any, shown: Any) -> None:
        """Takes the fields of a JSON-RPC result, and of the tools, prompts or resources that it lists."""
        for ours, theirs in zip(_entries(original), _entries(shown), strict=False):
            for field, parameter in _PARAMETER_OF.items():
                if isinstance(ours.get(field), str) and isinstance(theirs.get(field), str):
                    self.note(parameter, ours[field], theirs[field])

    def note_fields(self, original: Any, shown: Any) -> None:
        """Takes the cursors of any JSON."""
        for (ours, path), (theirs, _) in zip(json_values.texts(original), json_values.texts(shown), strict=False):
            if _comes_back(path):
                self.note("field", ours, theirs)

    def original_field(self, shown: str, path: json_values.Path) -> str | None:
        return self.original("field", shown) if _comes_back(path) else None

    def original(self, place: str, shown: str) -> str | None:
        return self._originals.get(place, {}).get(shown)

    def original_header(self, name: str, shown: str) -> str | None:
        places = _PLACES_OF_HEADER.get(name, (f"header {name}",))
        return next(filter(None, (self.original(place, shown) for place in places)), None)


def _comes_back(path: json_values.Path) -> bool:
    return bool(path) and _COMES_BACK.search(normal_key(path[-1])) is not None


def _entries(result: Any) -> list[dict[str, Any]]:
    if not isinstance(result, dict):
        return []
    listed = (result[key] for key in ("tools", "prompts", "resources") if isinstance(result.get(key), list))
    return [result, *(entry for entries in listed for entry in entries if isinstance(entry, dict))]
