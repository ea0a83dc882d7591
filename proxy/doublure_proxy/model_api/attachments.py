"""Decides what becomes of an image, a PDF, or any other block that is not text."""

import os
import subprocess
import sys
from base64 import b64decode
from threading import Lock
from typing import NamedTuple

from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.wire import Json

_PDF_SECONDS = 60
_one_pdf_at_a_time = Lock()


class Outcome(NamedTuple):
    """Either a notice to send instead, or a block to mask, with the data of its source that is to pass unread."""

    block: Json
    counters: tuple[str, ...] = ()
    notice: str | None = None
    unread_data: str | None = None


def read(block: Json, policy: ModelApi) -> Outcome:
    kind, source = block.get("type"), block.get("source")
    if kind not in ("image", "document"):
        encoded = isinstance(source, dict) and source.get("type") in ("base64", "url")
        return _withheld("attachment", notices.ATTACHMENT) if encoded or _is_blob(block) else Outcome(block)
    source = source if isinstance(source, dict) else {}
    if source.get("type") == "url":
        return Outcome(block, ("unread:url",)) if policy.url_sources else _withheld("url", notices.URL_SOURCE)
    if source.get("type") == "file":
        return Outcome(block, ("unread:file",))
    return _image(block, source, policy) if kind == "image" else _document(block, source, policy)


def _image(block: Json, source: Json, policy: ModelApi) -> Outcome:
    if policy.images == "pass" and _is_base64(source):
        return _unread("image", block, source)
    return _withheld("image", notices.IMAGE)


def _document(block: Json, source: Json, policy: ModelApi) -> Outcome:
    if source.get("type") in ("text", "content"):
        return Outcome(block)
    if _is_base64(source) and policy.pdfs == "pass" and source.get("media_type") == "application/pdf":
        return _unread("pdf", block, source)
    if _is_base64(source) and policy.pdfs == "text" and (text := _pdf_text(source["data"])):
        return Outcome(block | {"source": {"type": "text", "media_type": "text/plain", "data": text}})
    return _withheld("document", notices.DOCUMENT)


def _is_base64(source: Json) -> bool:
    return source.get("type") == "base64" and isinstance(source.get("data"), str)


def _is_blob(block: Json) -> bool:
    """Binary content in MCP's form."""
    resource = block.get("resource")
    return ("data" in block and "mimeType" in block) or (isinstance(resource, dict) and "blob" in resource)


def _withheld(what: str, notice: str) -> Outcome:
    return Outcome({}, (f"withheld:{what}",), notice)


def _unread(what: str, block: Json, source: Json) -> Outcome:
    described = {key: value for key, value in source.items() if key != "data"}
    return Outcome(block | {"source": described}, (f"unread:{what}",), unread_data=source["data"])


def _pdf_text(data: str) -> str:
    # In a process of its own, with no credential: a PDF can be made to take any time and memory.
    command = [sys.executable, "-P", "-m", "doublure_proxy.model_api.pdftext"]
    env = {name: value for name, value in os.environ.items() if name.startswith(("PYTHON", "LD_"))}
    try:
        with _one_pdf_at_a_time:
            done = subprocess.run(
                command, input=b64decode(data), capture_output=True, env=env, timeout=_PDF_SECONDS, check=True
            )
    except (ValueError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode().strip()
