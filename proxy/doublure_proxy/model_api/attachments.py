"""Decides what becomes of an image, a PDF, or anything else that is not text. A dialect finds them."""

import os
import subprocess
import sys
from base64 import b64decode
from collections import Counter
from threading import Lock
from typing import Any, NamedTuple

from doublure.policy.model_api import ModelApi
from doublure_proxy.model_api import notices
from doublure_proxy.model_api.wire import Verbatim

PDF = "application/pdf"

_PDF_SECONDS = 60
_one_pdf_at_a_time = Lock()


class Replacement(NamedTuple):
    """What is sent as text in place of an attachment: a notice, or its own text, which is yet to be masked."""

    text: Verbatim | str


class Attachments:
    """Each method gives the replacement, or None if the attachment may pass unread."""

    def __init__(self, policy: ModelApi, counts: Counter[str]) -> None:
        self._policy, self._counts = policy, counts

    def inline(self, media_type: Any, data: Any) -> Replacement | None:
        if str(media_type).startswith("image/"):
            return self.image(data)
        return self.document(media_type, data) if media_type == PDF else self.other()

    def image(self, data: Any) -> Replacement | None:
        if self._policy.images == "pass" and isinstance(data, str):
            self._counts["unread:image"] += 1
            return None
        return self._withheld("image", notices.IMAGE)

    def document(self, media_type: Any, data: Any) -> Replacement | None:
        if isinstance(data, str) and self._policy.pdfs == "pass" and media_type == PDF:
            self._counts["unread:pdf"] += 1
            return None
        if isinstance(data, str) and self._policy.pdfs == "text" and (text := _pdf_text(data)):
            return Replacement(text)
        return self._withheld("document", notices.DOCUMENT)

    def by_url(self) -> Replacement | None:
        if not self._policy.url_sources:
            return self._withheld("url", notices.URL_SOURCE)
        self._counts["unread:url"] += 1
        return None

    def uploaded(self) -> None:
        """A file that the provider already has."""
        self._counts["unread:file"] += 1

    def other(self) -> Replacement:
        return self._withheld("attachment", notices.ATTACHMENT)

    def _withheld(self, what: str, notice: str) -> Replacement:
        self._counts[f"withheld:{what}"] += 1
        return Replacement(Verbatim.of(notice))


def is_mcp_blob(block: dict[str, Any]) -> bool:
    resource = block.get("resource")
    return ("data" in block and "mimeType" in block) or (isinstance(resource, dict) and "blob" in resource)


def _pdf_text(data: str) -> str:
    # In a process of its own, with no credential: a PDF can be made to take any time and memory.
    command = [sys.executable, "-P", "-m", "doublure_proxy.model_api.pdftext"]
    env = {name: value for name, value in os.environ.items() if name.startswith(("PYTHON", "LD_"))}
    try:
        with _one_pdf_at_a_time:
            pdf = b64decode(data, altchars=b"-_")
            done = subprocess.run(command, input=pdf, capture_output=True, env=env, timeout=_PDF_SECONDS, check=True)
    except (ValueError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode().strip()
