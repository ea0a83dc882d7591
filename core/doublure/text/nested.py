"""A document inside another one's string. Its escapes mean something else elsewhere, so the string must show it."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class _Nesting(NamedTuple):
    hint: re.Pattern[str]
    """Quick to look for."""
    string: re.Pattern[str]
    """Its group is the document."""
    escape: re.Pattern[str]
    meanings: dict[str, str]
    """By an escape's last character."""


def _doubled(quote: str) -> _Nesting:
    """As in a cell of CSV or a string of SQL. Only a key or a value shows that two quotes are no empty string."""
    pair = quote * 2
    key = rf"[\w$@][\w $@./-]{{0,60}}+{pair} ?(?::|=>)"
    value = rf"(?:(?<=\w={pair})|(?<=\w: {pair})|(?<=\w = {pair})|(?<=\({pair})|(?<=, {pair}))\w"
    return _Nesting(
        re.compile(rf"{pair}[\w$@]"),
        re.compile(rf"(?<!{quote}){quote}(?=[^{quote}]{{0,400}}+{pair}(?:{key}|{value}))((?:[^{quote}]++|{pair})*+)"),
        re.compile(rf"(?<!\\)\\*+{pair}"),
        {quote: quote},
    )


_NESTINGS = (
    _doubled('"'),
    _doubled("'"),
    # PowerShell
    _Nesting(
        re.compile(r'`"\w'),
        re.compile(r'(?<![`\w])"(?=[^"\n]{0,400}+(?<=`)"\w[^"`\n]{0,80}+`")((?:[^"`\n]++|`.)*+)'),
        re.compile('`["nrt]'),
        {'"': '"', "n": "\n", "r": "\r", "t": "\t"},
    ),
    # A form's field, where a plus is a space.
    _Nesting(
        re.compile(r"%(?:3[ADad]|2[Cc])\+"),
        re.compile(r"=(?=[^\s&=]{0,400}?%(?:3[ADad]|2[Cc])\+)([^\s&=]++)"),
        re.compile(r"\+"),
        {"+": " "},
    ),
    # A value in CEF.
    _Nesting(re.compile(r"\\="), re.compile(r"CEF: ?\d\|([^\n]++)"), re.compile(r"\\{1,2}="), {"=": "="}),
    # A message of several lines in rsyslog's.
    _Nesting(
        re.compile("#012"),
        re.compile(r"(?m)^[^\n]{0,40}?\d\d:\d\d:\d\d(?=(?>[^\n]*?#01[12]\D){2})([^\n]++)"),
        re.compile(r"#01[125](?!\d)"),
        {"1": "\t", "2": "\n", "5": "\r"},
    ),
)


def escapes(raw: str) -> list[Iterator[tuple[int, int, str]]]:
    """For each kind of nesting that the text may have: in order, each escape with what it stands for."""
    return [_escapes(raw, nesting) for nesting in _NESTINGS if nesting.hint.search(raw)]


def _escapes(raw: str, nesting: _Nesting) -> Iterator[tuple[int, int, str]]:
    for string in nesting.string.finditer(raw):
        for escape in nesting.escape.finditer(raw, *string.span(1)):
            yield *escape.span(), nesting.meanings[escape[0][-1]]
