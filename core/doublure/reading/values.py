"""Where a value ends: at its closing quote, at the delimiter of its syntax, or with its line or block."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from doublure.text.allowance import spend
from doublure.text.view import View


class Form(Enum):
    """How sure the syntax makes it that a value is data, and not code or the rest of a sentence."""

    QUOTED = auto()
    ENVIRONMENT = auto()
    """`KEY=value`."""
    SETTING = auto()
    """`key: value` on a line of its own, a cell, a parameter."""
    DIRECTIVE = auto()
    """`key value` on a line of its own, as routers and servers are configured."""
    LOOSE = auto()
    """Unquoted, where code could stand."""
    PROSE = auto()
    NESTED = auto()
    """The key holds a mapping, a list or a block. The field itself is empty."""


class Field(NamedTuple):
    """`text[start:end]` is the value of `key`, which is in lower case with `_` between its words."""

    key: str
    start: int
    end: int
    form: Form
    key_at: int
    """Where the key stands. For a cell, that is in the header."""


Value = tuple[int, int, Form]

# What a diff, grep, `cat -n` or Compose puts before a line.
MARGIN = r"(?:(?:[^\s:]{1,120}?[:-])?\d{1,7}[:\t-]|[\w./-]{1,120}\.\w{1,12}:|[\w.-]{1,60} +\|)?"

_OPENING_QUOTE = re.compile(r"""(?:[bBuUrRNE@]{1,2}(?=["']))?(\"\"\"|'''|["'`])""")
_QUOTE_OR_LINE_END = {quote: re.compile(f"[{quote}\r\n]") for quote in "\"'`"}
# YAML folds a string over indented lines, none of which has a key.
_GOES_ON = {
    quote: re.compile(
        rf"(?:(?:\r?\n)++ ++(?![\w-]++:\s)(?:[^\r\n{quote}]|'')++){{1,20}}+(?={quote}[ \t]*+(?:\r?\n|\Z))"
    )
    for quote in "\"'`"
}
_LINE_END = re.compile(r"[\r\n]|[ \t]#|$")
_PAIRS = {")": "(", "]": "[", "}": "{", ">": "<"}
_INDENT = re.compile(r"(?:[+-](?!--))?[ \t]*")
_NUMBERED_MARGIN = re.compile(r" *\d{1,7}\t|(?:[^\s:]{1,120}?[:-])?\d{1,7}[:-](?= )")
_LONGEST_LINE = 400
_NEW_ENTRY = re.compile(r"\s*(?:[\w.-]+ ?[=:]|[#\"'-]|$)")
_LONGEST_BLOCK = 16_384


def width(view: View, index: int) -> int:
    """How many characters the original spends on `text[index]`: more for each layer of escaping."""
    start, end = view.raw_range(index, index + 1)
    return end - start


def quoted(view: View, at: int, limit: int) -> tuple[int, int] | None:
    """The inside of the string that opens at `at`. One that is cut off ends with its line."""
    text = view.text
    opening = _OPENING_QUOTE.match(text, at)
    if not opening:
        return None
    quote, start = opening[1], opening.end()
    if len(quote) == 3:
        return start, max(start, text.find(quote, start, min(limit, start + _LONGEST_BLOCK)))
    depth = width(view, start - 1)
    doubled = -1
    for stop in _QUOTE_OR_LINE_END[quote].finditer(text, start, limit):
        end = stop.start()
        if end == doubled or width(view, end) > depth or (stop[0] != quote and _is_deeper(view, end, start - 1)):
            continue
        if end > start and text[end : end + 2] == "''":
            doubled = end + 1
            continue
        if stop[0] != quote and text.endswith(": ", 0, at) and (folded := _GOES_ON[quote].match(text, end, limit)):
            return start, folded.end()
        return start, end if stop[0] == quote else _end_of_unclosed(text, quote, start, end)
    return start, _end_of_unclosed(text, quote, start, limit)


def _is_deeper(view: View, line_break: int, quote: int) -> bool:
    """Where markup or CSV has escaped the quotes, a backslash is the string's own."""
    break_at, quote_at = (view.raw_range(at, at + 1)[0] for at in (line_break, quote))
    return view.raw[break_at] == "\\" and view.raw[quote_at] in "&\"'" and view.was_escaped(quote)


def _end_of_unclosed(text: str, quote: str, start: int, end: int) -> int:
    """Where a backslash escapes nothing, as in the single quotes of YAML, SQL and the shell, a value may end in one."""
    last = text.rfind(quote, start, end)
    return last if quote == "'" and last > start and text[last + 1 : end][:1] in ("", " ", ",", ")") else end


def bare_end(view: View, start: int, stops: re.Pattern[str], limit: int) -> int:
    """Where an unquoted value ends. A delimiter that is percent-encoded more deeply than its `=` is part of it."""
    end = limit
    for stop in stops.finditer(view.text, start, limit):
        at, after = view.raw_range(stop.start(), stop.start() + 1)
        depth = len("%20") if view.raw[at] == "+" and stop[0] == " " else (after - at) * (view.raw[at] == "%")
        if depth <= width(view, start - 1):
            end = stop.start()
            break
    return trimmed_end(view.text, start, end)


def trimmed_end(text: str, start: int, end: int, punctuation: str = ",;") -> int:
    """Give back the punctuation and the closing brackets that belong to what surrounds a value."""
    for _ in range(8):
        last = text[end - 1] if end > start else " "
        unopened = last in _PAIRS and text.count(last, start, end) > text.count(_PAIRS[last], start, end)
        if not (unopened or last in punctuation):
            break
        end -= 1
    return end


def line_end(view: View, start: int, limit: int) -> int:
    """The end of the line, before any comment and trailing space. A `\\n` inside a real line does not end it."""
    text = view.text
    opening = text.rfind("\n", max(0, start - 300), start)
    is_plain = opening < 0 or not view.was_escaped(opening)
    end = limit
    for stop in _LINE_END.finditer(text, start, limit):
        if not (is_plain and view.was_escaped(stop.start())) or _NEW_ENTRY.match(text, stop.end(), stop.end() + 80):
            end = stop.start()
            break
    return start + len(text[start:end].rstrip())


def block_lines(text: str, start: int, indent: int, limit: int) -> Iterator[tuple[int, int]]:
    """The content of each line after that of `start`, while they are indented by more than `indent`."""
    at = text.find("\n", start, limit) + 1
    # Line numbers differ in width, so an indent is counted from the end of each.
    numbered = _NUMBERED_MARGIN.match(text, text.rfind("\n", max(0, start - _LONGEST_LINE), start) + 1)
    indent -= len(numbered[0]) if numbered else 0
    while at:
        if numbered and (number := _NUMBERED_MARGIN.match(text, at, limit)):
            at = number.end()
        margin = _INDENT.match(text, at, limit)
        after = text.find("\n", at, limit) + 1
        content = margin.end() if margin else at
        end = content + len(text[content : after or limit].rstrip())
        if end > content:
            if content - at <= indent:
                return
            spend()
            yield content, end
        at = after
