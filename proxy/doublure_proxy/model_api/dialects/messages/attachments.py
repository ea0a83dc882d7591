"""Finds the blocks that are not text."""

from doublure_proxy.model_api.attachments import Attachments, Replacement, is_mcp_blob
from doublure_proxy.model_api.wire import Json, Verbatim, member


def screen(block: Json, attachments: Attachments) -> Json:
    kind, source = block.get("type"), block.get("source")
    origin = member(source, "type")
    if kind not in ("image", "document"):
        return _replaced(block, attachments.other()) if origin in ("base64", "url") or is_mcp_blob(block) else block
    if origin == "url":
        return _replaced(block, attachments.by_url())
    if origin == "file":
        attachments.uploaded()
        return block
    if kind == "document" and origin in ("text", "content"):
        return block
    data = member(source, "data") if origin == "base64" else None
    outcome = attachments.image(data) if kind == "image" else attachments.document(member(source, "media_type"), data)
    return _replaced(block, outcome) if outcome else block | {"source": block["source"] | {"data": Verbatim.of(data)}}


def _replaced(block: Json, replacement: Replacement | None) -> Json:
    if replacement is None:
        return block
    if isinstance(replacement.text, Verbatim):
        return {"type": "text", "text": replacement.text}
    return block | {"source": {"type": "text", "media_type": "text/plain", "data": replacement.text}}
