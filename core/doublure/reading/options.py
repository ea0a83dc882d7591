"""A command's options as fields: `--db-host value`, on a command line or in a list of arguments."""

import re
from collections.abc import Callable, Iterator

from doublure.reading.keys import normal_key
from doublure.reading.values import Field, Form, quoted
from doublure.text.scanning import Scanner
from doublure.text.view import View

# A long option, or PowerShell's. With `=` after it, it is read as any assignment is.
_OPTION = Scanner(r"""(?:^|[\s"'\[])(--[a-z][\w.-]{1,60}|-[A-Z][a-z]\w{1,40})(?:[ \t]|["'],|["']?\r?\n)""")
_ON_THE_LINE = re.compile(r" ")
_IN_A_LIST = re.compile(r"""["'],\s{0,40}(?=["'])|["']?\r?\n[ \t]*+- """)
# A sentence about an option goes on with other words, and a command with another option or not at all.
_ARGUMENT = re.compile(
    r"""([^\s"'`<>|;&\\\[{(-][^\s"'`;]{0,500}+)(?=["'`;]|[ \t]*+(?:\r?\n|\Z|[\\|&>]|-{1,2}[A-Za-z]))"""
)
# These take no value, whatever word they end in. pip's and systemd's `--user` is one too.
_A_SWITCH = re.compile(r"(?:no|skip|ask|all|show|with|without|enable|disable|use|allow|ignore|include|exclude)_|user$")
_NAMES_AN_ARGUMENT = re.compile(r"[A-Z_-]+")
_OPENS_A_LINE = re.compile(r"(?<!\\)\n[ \t]*+(?:-\w, )?\Z")
_LONGEST_INDENT = 24


def fields_in(view: View, wants: Callable[[str], object]) -> Iterator[Field]:
    text = view.text
    for start, end in _OPTION.finds(view.data):
        key = normal_key(text[start:end])
        if wants(key) and not _A_SWITCH.match(key) and (gap := _gap(text, start, end)):
            if inside := quoted(view, gap.end(), len(text)):
                yield from [Field(key, *inside, Form.QUOTED, start)] if _is_a_value(text[slice(*inside)]) else ()
            elif (argument := _ARGUMENT.match(text, gap.end())) and _is_a_value(argument[1]):
                yield Field(key, *argument.span(1), Form.SETTING, start)


def _gap(text: str, start: int, end: int) -> re.Match[str] | None:
    """An option that opens a line, with no `\\` before it, is in a program's help."""
    is_explained = _OPENS_A_LINE.search(text, max(0, start - _LONGEST_INDENT), start)
    return _IN_A_LIST.match(text, end) or (None if is_explained else _ON_THE_LINE.match(text, end))


def _is_a_value(written: str) -> bool:
    return bool(written) and not written.startswith("-") and not _NAMES_AN_ARGUMENT.fullmatch(written)
