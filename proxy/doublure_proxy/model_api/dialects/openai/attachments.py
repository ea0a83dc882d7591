"""Finds the parts of a message that are not text. Responses has their fields flat, and Chat one level down."""

import re
from collections.abc import Callable
from typing import Any

from doublure_proxy.model_api.attachments import PDF, Attachments, Replacement, is_mcp_blob
from doublure_proxy.model_api.wire import Json, Verbatim

_DATA_URL = re.compile(r"data:([^;,]*)(?:;[^;,]*)*;base64,")
_OTHER_MEDIA = frozenset({"input_audio", "audio_url", "video_url", "audio", "frames", "source"})


def screen(text_type: str) -> Callable[[Json, Attachments], Json]:
    """`text_type` is what the API calls a part of text."""

    def screened(part: Json, attachments: Attachments) -> Json:
        outcome = _read(part, attachments)
        return {"type": text_type, "text": outcome.text} if isinstance(outcome, Replacement) else outcome

    return screened


def _read(part: Json, attachments: Attachments) -> Json | Replacement:
    for outer, key in (("image_url", "url"), ("file", "file_data")):
        if isinstance(inner := part.get(outer), dict):
            outcome = _link(inner, key, attachments) if inner.get(key) else _read(inner, attachments)
            return outcome if isinstance(outcome, Replacement) else part | {outer: outcome}
    if key := next((key for key in ("image_url", "file_data", "file_url") if part.get(key)), ""):
        return _link(part, key, attachments)
    if any(map(part.get, _OTHER_MEDIA)) or is_mcp_blob(part):
        return attachments.other()
    if part.get("file_id"):
        attachments.uploaded()
    return part


def _link(holder: Json, key: str, attachments: Attachments) -> Json | Replacement:
    link: Any = holder[key]
    if not isinstance(link, str):
        return attachments.other()
    if inline := _DATA_URL.match(link):
        media_type, data = inline[1], link[inline.end() :]
        replacement = attachments.inline(media_type, data)
        # Without its parameters, which can hold the file's name.
        link = f"data:{media_type};base64,{data}"
    elif key == "file_data":
        replacement = attachments.document(PDF if link.startswith("JVBER") else None, link)
    elif link.lower().startswith(("http://", "https://")):
        return attachments.by_url() or holder
    else:
        return attachments.other()
    return replacement or holder | {key: Verbatim.of(link)}
