"""A program that reads a PDF on stdin and writes its text on stdout."""

import resource
import sys
from contextlib import suppress
from io import BytesIO

from pypdf import PdfReader

_MAX_MEMORY_BYTES = 384 * 2**20
_MAX_CHARACTERS = 8 * 2**20


def main() -> None:
    # macOS does not let this limit be set.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    text = "\n\n".join(page.extract_text() for page in PdfReader(BytesIO(sys.stdin.buffer.read())).pages)
    if len(text) > _MAX_CHARACTERS:
        sys.exit("the text is too long")
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))


if __name__ == "__main__":
    main()
