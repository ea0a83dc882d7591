"""Log lines, counted by what is left of them when their values are taken out."""

import re
from collections import Counter
from typing import Any

from pydantic import Field

from doublure_hooks.broker.groups import folded, is_plain
from doublure_hooks.broker.reach import Arguments, Reach

_SLOT = "<*>"
_MAX_TEMPLATES = 10_000
_LINE_START = 400
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CALENDAR = re.compile(r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b")
# A value is known by its key, whatever word it is. A level and a message are not values.
_KEYED = re.compile(
    r"""(?i)\b(?!(?:level|lvl|severity|msg|message|event|error|err|reason|method|status)\b)(\w+(?:=|": ?))"""
    r"""(?:"[^"]*"|[^\s,;{}\[\]"]+)|\b(user|password|token|secret|for(?= \S+ from\b))(:? )(?!for\b)\S+"""
)
_STATUS = r'(?:(?<=HTTP/\d\.\d" )|(?<=status=)|(?<="status":)|(?<="status": ))[1-5]\d\d\b'
_TOKEN = re.compile(rf"""(?P<status>{_STATUS})|[^\s"'=,;:()\[\]{{}}<>*|]+""")
_WORD = re.compile(r"[A-Za-z]+(?:[_-][A-Za-z]+)?[.!?]*|\W+")
_SLOTS = re.compile(r"<\*>(?:[\s:,.-]*<\*>)+")


class LogTemplates(Arguments):
    """Count a log's lines by template, with values shown as <*>. Use this in place of reading a long log."""

    path: str
    """A file in the workspace, plain or gzipped."""
    containing: str = ""
    """Only lines with this text, in any case."""
    most: int = Field(20, ge=1, le=100)


def log_templates(asked: LogTemplates, reach: Reach) -> dict[str, Any]:
    templates: Counter[str] = Counter()
    wanted, overflow = asked.containing.casefold(), 0
    for line in reach.lines(asked.path):
        if line.strip() and wanted in line.casefold():
            if (found := template(line)) in templates or len(templates) < _MAX_TEMPLATES:
                templates[found] += 1
            else:
                overflow += 1
    summary = {"lines": templates.total() + overflow, **folded(templates, reach.min_group_size, asked.most)}
    return summary | ({"lines_too_varied_to_group": overflow} if overflow else {})


def template(line: str) -> str:
    line = _CALENDAR.sub(_SLOT, _COLOUR.sub("", line[:_LINE_START]))
    line = _KEYED.sub(rf"\1\2\3{_SLOT}", line)
    return _SLOTS.sub(_SLOT, " ".join(_TOKEN.sub(_kept, line).split()))


def _kept(token: re.Match[str]) -> str:
    return token[0] if token["status"] or (_WORD.fullmatch(token[0]) and is_plain(token[0])) else _SLOT
