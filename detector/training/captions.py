"""What programs say to their users, in many languages, as examples of what holds no name.

A caption opens with a capital and has little context, so an untaught network takes it for a name.
"""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from training.examples import plain

_PACKAGES = ("django", "wagtail")
_ENTRY = re.compile(r'(?m)^msgid "(.+)"\nmsgstr "(.+)"$')
_PLACEHOLDER = re.compile(r"[%\\<{]")
_LONGEST = 60


class Translation(NamedTuple):
    language: str
    english: str
    translated: str


def translations() -> Iterator[Translation]:
    """The short messages of Django and Wagtail."""
    for package in _PACKAGES:
        folder = Path(str(distribution(package).locate_file(package)))
        for file in sorted(folder.rglob("LC_MESSAGES/*.po")):
            for english, translated in _ENTRY.findall(file.read_text("utf-8")):
                if len(translated) <= _LONGEST and not _PLACEHOLDER.search(translated) and plain(translated):
                    yield Translation(file.parts[-3], english, plain(translated))
