"""Photographs of people and biometrics, which the audit knows only by their first bytes or the words beside them."""

import re
from collections.abc import Iterator

from doublure_audit.leaks.hints import is_a_biometric
from doublure_audit.leaks.special.words import shows

_IMAGE = re.compile(r"(?:data:image/[\w+]+;base64,|(?<![\w+/])(?:/9j/|iVBORw0KGgo))[\w+/=]{20,}")
_IMAGE_FILE = re.compile(r"(?i)(?<![\w/\\:.-])[\w/\\:.-]{1,200}\.(?:jpe?g|png|heic|tiff?|webp|bmp|gif)\b")
# Words that are said to be someone's, or to have a number.
_OWNED = re.compile(
    r"(?i)\b(?:his|her) (\w+(?: \w+)?)|\b((?:[a-z]+ )??[a-z]+)(?: (?:id|ref|no|number))?[.:#]? #?(?=[\w-]{0,20}\d{4})"
)
# The records of ISO/IEC 19794 open with `FMR`, `FIR`, `IIR` or `FAC` and a NUL.
_TEMPLATE = re.compile(r"(?<![\w+/])(?:Rk1S|RklS|SUlS|RkFD)A[\w+/=]{20,}")


def photographs(text: str) -> Iterator[tuple[int, int]]:
    """An image itself, or its file where the text or the path says that it shows a person."""
    yield from (image.span() for image in _IMAGE.finditer(text))
    files = [file.span() for file in _IMAGE_FILE.finditer(text)] if "." in text else []
    if files and shows("a portrait", text.replace("_", " ")):
        yield from files


def biometrics(text: str) -> Iterator[tuple[int, int]]:
    """`her fingerprint` or `voiceprint ref 77310`, but not `fingerprint reader replaced`."""
    yield from (template.span() for template in _TEMPLATE.finditer(text))
    for owned in _OWNED.finditer(text) if " " in text else ():
        words = (owned[1] or owned[2]).lower().split()
        if is_a_biometric("_".join(words)) or is_a_biometric(words[0 if owned[1] else -1]):
            yield owned.span()
