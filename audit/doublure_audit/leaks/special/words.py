"""The vocabulary in `special.txt`, and the patterns that `wordings.yaml` makes of it."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import yaml

from doublure_audit.leaks.categories import DATA
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import sections

_SPACE = "[ -]"
_HEADING = re.compile(r"<([a-z ]+)>")


def under(heading: str) -> frozenset[str]:
    return sections("special.txt")[heading]


def is_someone(word: str) -> bool:
    """Whether a word in lower case is one for a person."""
    return word in _people()


@cache
def wordings() -> dict[str, re.Pattern[str]]:
    """By category."""
    return {category: _compiled("|".join(listed)) for category, listed in _file()["wordings"].items()}


def follows(cue: str, before: str) -> bool:
    """Whether a term stands straight after the cue, given the text before the term."""
    return _cue(cue).search(before) is not None


def shows(sign: str, text: str) -> bool:
    return _sign(sign).search(text) is not None


@cache
def _cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![a-z])(?:{_expanded(_file()['cues'][name])}){_expanded('<qualifiers>')} \Z")


@cache
def _sign(name: str) -> re.Pattern[str]:
    return _compiled(_file()["signs"][name])


def _compiled(wording: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![a-z\d])(?=[\w\]>])(?:{_expanded(wording)})(?![a-z])")


def _expanded(wording: str) -> str:
    """Every other piece is the name of a heading."""
    pieces = _HEADING.split(wording)
    return "".join(
        _heading(piece) if at % 2 else "".join(piece.split()).replace("_", _SPACE) for at, piece in enumerate(pieces)
    )


def _heading(name: str) -> str:
    if name in _file()["parts"]:
        return f"(?:{_expanded(_file()['parts'][name])})"
    if name == "someone":
        # Or a label that stands for a name, such as `[REDACTED]`.
        return rf"(?:{_any_of(_people())}|\w*[\]>])"
    return f"{_any_of(under(name))}s?"


def _any_of(words: Iterable[str]) -> str:
    """A word with a capital must be written with it."""
    pattern = "|".join(sorted(words, key=lambda word: (-len(word), word))).replace("_", _SPACE)
    return f"(?:{pattern})" if pattern.islower() else f"(?-i:{pattern})"


@cache
def _people() -> frozenset[str]:
    return under("people").union(grammar.listed("roles"), grammar.listed("kin")) - {"name", "surname", "ms", "miss"}


@cache
def _file() -> Any:
    return yaml.safe_load((DATA / "wordings.yaml").read_text("utf-8"))
