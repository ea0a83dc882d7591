"""Text as a recogniser reads it: escapes decoded and decoration dropped, with the way back to the original.

Values are matched in the view and replaced in the original, so separators and escaping survive.
"""

import html
import quopri
import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from heapq import merge
from operator import itemgetter
from urllib.parse import unquote

from doublure.text import folding, nested
from doublure.text.allowance import counted
from doublure.text.lookalikes import ASCII_OF

Rewrite = tuple[int, int, str]

VOWEL_SIGNS = "\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0971-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e"
"""For a class in a pattern. Words of India and Thailand are full of these, which Python does not count as letters."""
RUN = re.compile(rf"[^\W_](?:[^\W_]++|[{VOWEL_SIGNS}]++)*+")
"""Of letters and digits, in any script."""

_START = itemgetter(0)
# Python shows bytes in hex, and git and the shell quote a file's name in octal.
_NEXT_BYTE = r"(?:\\{1,2}(?:x[89abAB][0-9a-fA-F]|2[0-7][0-7]))"
_ESCAPED_UTF_8 = re.compile(
    rf"\\{{1,2}}(?:(?:x[cdCD][0-9a-fA-F]|3[0-3][0-7]){_NEXT_BYTE}|(?:x[eE][0-9a-fA-F]|3[45][0-7]){_NEXT_BYTE}{{2}})"
)
_ESCAPE = re.compile(
    _ESCAPED_UTF_8.pattern
    + r"""
    |(?:\x1b|\\{1,2}(?:u001[bB]|x1[bB]|033|e))\[[0-9;]{0,24}[A-Za-z]
    |\\{1,4}(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}(?![0-9a-fA-F]{12})|x22(?=\w{1,80}\\x22)|[nrt./@:+-])
    |\\(?:\\\\)?["']  # an even number of backslashes escape each other, and not the quote
    |\\(?:&quot;|&\#34;)|%5[cC]%22|\^\\\^"  # a quote that is escaped twice, the last for cmd.exe
    |'(?:\\''|"'"')  # a shell's quote inside its quotes
    |\\\\
    |%(?:25)?[cdCD][0-9a-fA-F]%(?:25)?[89abAB][0-9a-fA-F]
    |%(?:25)?[eE][0-9a-fA-F](?:%(?:25)?[89abAB][0-9a-fA-F]){2}
    |%(?:25){0,2}(?:[2-7][0-9a-fA-F]|0[9aAdD])
    |&(?:\#[0-9]{2,5}|\#[xX][0-9a-fA-F]{2,4}|amp|lt|gt|quot|apos|commat|period|nbsp
        |[A-Za-z](?:uml|acute|grave|circ|tilde|cedil|ring|slash|caron)|(?:sz|ae|AE|oe)lig);
    |\[[.@]\]|(?<=[0-9a-f\]])\[:\](?=[0-9a-f:]|\[:\][0-9a-f])""",
    re.VERBOSE,
)
_ESCAPE_STARTS = ("\\", "%", "\x1b", "&", "'\"'", "[.]", "[@]", "[:]")
# UTF-16 that a command has printed has a NUL beside each Latin letter. One alone is a separator.
_NULS = ("\0", "\\u0000", "\\x00", "^@")
_NUL = re.compile("|".join(map(re.escape, _NULS)))
_UTF_16 = re.compile(rf"(?:{_NUL.pattern})(?:(?:\\u(?!0000)\w{{4}}|\\[nrt\"\\]|[^\0])(?:{_NUL.pattern})){{3,}}+")
_INVISIBLE = "\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufe00-\ufe0f\ufeff"
_COMBINING = "\u0300-\u036f"
_DISGUISE = re.compile(
    f"[^\\W\\d_][{_COMBINING}]{{1,8}}|[{_INVISIBLE}\u00a0\u2000-\u200a\u2010-\u2012\u2024\u202f\u2212\u3000\u3002"
    "\ufe52\ufe6b\uff01-\uff5e\uff61\U0001d400-\U0001d7ff\ud800-\udfff]"
    r"|[\u2013\u2014](?<=\d.)(?=\d)"  # a word processor's dash between the groups of a number
)
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]").match
_PLAIN_PUNCTUATION = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | dict.fromkeys("\u3002\uff61", ".")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}
# In `C:\Users\tokonkwo` and `\\nas\reports`, a backslash is a separator.
_WINDOWS_PATH = re.compile(
    r"""(?<![\w\\])(?:[A-Z]:\\(?![nt]\W)|\\\\(?!u0[0-9a-f]{3}|u[0-9a-f]{4}\\")[A-Za-z][\w.-]+\\(?!\\))[^\s"'<>|]*"""
)
_LINE_NUMBER = re.compile(r"^ *\d{1,6}[\t\u2192]", re.MULTILINE)
_HUNK = re.compile(r"^@@ -[0-9, +]+ @@.*\n((?:(?!--- [ab/])[ +-].*\n?)++)", re.MULTILINE)
_DIFF_MARK = re.compile(r"^[ +-]", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# UTF-8 that was read as Windows-1252 or Latin-1, as in an old dump or in a log with one damaged byte.
_CONTINUATION = f"[\x80-\x9f{bytes(range(0x80, 0xC0)).decode('cp1252', 'surrogateescape')}]"
_MISREAD = re.compile(f"[\u00c2-\u00c5\u00ce-\u00d1\u00d7-\u00d9]{_CONTINUATION}|[\u00e2-\u00ed]{_CONTINUATION}{{2}}")
# `cat -A` shows a byte over 127 as `M-` and the character, or the control key, that is 128 below it.
_META_BYTE = re.compile(r"M-(?:\^([@-_])|(.))")
_IN_META_NOTATION = re.compile(r"M-[B-_]M-(?:\^[@-_]|[ -?])|M-[`-o](?:M-(?:\^[@-_]|[ -?])){2}")
# As in `ps aux | grep '[n]orvik'`.
_GREP = re.compile(r"grep [^\n]{1,200}+")
_LETTER_IN_BRACKETS = re.compile(r"""\[(?<=[ '"|]\[)([A-Za-z])(?i:\1)?\](?=[a-z]{3,}+(?![\w-]{16}))""")
# A mail says that it is quoted-printable. In a piece of one, only the lines that are broken at full length show it.
_IS_QUOTED_PRINTABLE = re.compile(r"(?im)encoding(?:: |=)quoted-printable|^[^\n]{60,76}[^\n=]=\r?\n(?:.*\n){0,9}?.*=3D")
_QUOTED_PRINTABLE = re.compile(
    r"=\r?\n|=[CD][0-9A-F]=[89AB][0-9A-F]|=E[0-9A-F](?:=[89AB][0-9A-F]){2}|=(?:[2-7][0-9A-F]|09)"
)
# A mail header's words, in which `_` is a space.
_ENCODED_WORD = re.compile(r"(=\?(?i:utf-8|iso-8859-1|windows-1252)\?[Qq]\?)[^\s?]{1,300}(\?=)")
_IN_AN_ENCODED_WORD = re.compile(rf"_|{_QUOTED_PRINTABLE.pattern}|=[C-F][0-9A-F]")


class View:
    """`text`, `lower`, `folded` and `data` all have the same length, so one offset serves them all."""

    def __init__(self, raw: str, first: Sequence[Rewrite] = ()) -> None:
        """`first` is in order, and takes the place of any other rewrite that it overlaps."""
        self.raw = raw
        # For each rewritten piece: where it starts and ends in the view, and in the original.
        # Arrays, since a text may be little else.
        self._starts, self._ends, self._raw_starts, self._raw_ends = (array("q") for _ in range(4))
        parts: list[str] = []
        done = length = 0
        for start, end, plain in merge(first, _rewrites(raw), key=_START) if first else _rewrites(raw):
            if start < done:
                continue
            parts += raw[done:start], plain
            length += start - done
            self._starts.append(length)
            length += len(plain)
            self._ends.append(length)
            self._raw_starts.append(start)
            self._raw_ends.append(end)
            done = end
        self.text = "".join(parts) + raw[done:]

    @cached_property
    def folded(self) -> str:
        """ASCII only: `é` is `e`, another script's letter is `x` or `X`, and anything else is `~`."""
        return fold(self.text)

    @cached_property
    def lower(self) -> str:
        """`folded` in lower case."""
        return self.folded.lower()

    @cached_property
    def data(self) -> bytes:
        """`folded` as bytes, on which RE2 is fastest."""
        return self.folded.encode("ascii")

    def raw_range(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the original, less any decoration at its edges."""
        if not self._starts:
            return start, end
        return self._source(start)[0], self._source(end - 1)[1]

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether `text[start:end]` is written so in the original."""
        return not self._starts or self.raw[slice(*self.raw_range(start, end))] == self.text[start:end]

    def less_line_numbers(self, raw_start: int, raw_end: int) -> str:
        """A piece of the original as its file has it, if a client has numbered the lines."""
        first, *others = self.raw[raw_start:raw_end].split("\n")
        is_numbered = _LINE_NUMBER.match(self.raw)
        return "\n".join([first, *(_LINE_NUMBER.sub("", line) if is_numbered else line for line in others)])

    def was_escaped(self, index: int) -> bool:
        """Whether `text[index]` was written another way, as the `&` of `%26` or the quote of `\\"`."""
        piece = bisect_right(self._starts, index) - 1
        return piece >= 0 and index < self._ends[piece]

    def escaped_letters(self) -> Iterator[tuple[int, str]]:
        """Each `\\n`, `\\r` or `\\t` with its letter, which may after all be the first of a word: `.\\tools`."""
        for at, start, end in zip(self._starts, self._raw_starts, self._raw_ends, strict=True):
            if self.raw[start] == "\\" and self.raw[end - 1] in _CONTROLS:
                yield at, self.raw[end - 1]

    def position(self, raw_index: int) -> int:
        """The first offset in the view that is not before `raw_index` in the original."""
        piece = bisect_left(self._raw_starts, raw_index) - 1
        if piece < 0:
            return raw_index
        return self._ends[piece] + max(0, raw_index - self._raw_ends[piece])

    def _source(self, index: int) -> tuple[int, int]:
        piece = bisect_right(self._starts, index) - 1
        if piece < 0:
            return index, index + 1
        if index < self._ends[piece]:
            return self._raw_starts[piece], self._raw_ends[piece]
        at = self._raw_ends[piece] + index - self._ends[piece]
        return at, at + 1


def fold(text: str) -> str:
    return text if text.isascii() else _NOT_ASCII.sub(lambda match: _fold_character(match[0]), text)


@lru_cache(maxsize=8192)
def _fold_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    base = (character.isalpha() and ASCII_OF.get(character)) or unicodedata.normalize("NFD", character)[0]
    if base.isascii() and base.isalpha():
        return base
    return "X" if character.isupper() else "x" if character.islower() else "~"


def _rewrites(raw: str) -> Iterable[Rewrite]:
    """In order, each range of the original that the view shows as one character, or as none."""
    kinds = list(_of_lines(raw))
    if any(start in raw for start in _ESCAPE_STARTS):
        kinds.append(_escapes(raw))
    if ("=3D" in raw or "rintable" in raw or "RINTABLE" in raw) and _IS_QUOTED_PRINTABLE.search(raw):
        kinds.append((*match.span(), _unquote_printable(match[0])) for match in _QUOTED_PRINTABLE.finditer(raw))
    if "\0" in raw or "^" in raw or "\\" in raw:
        runs = (run.span() for run in _UTF_16.finditer(raw))
        kinds.append((*nul.span(), "") for run in runs for nul in _NUL.finditer(raw, *run))
    if "grep " in raw:
        commands = (command.span() for command in _GREP.finditer(raw))
        kinds.append((*one.span(), one[0][-2]) for span in commands for one in _LETTER_IN_BRACKETS.finditer(raw, *span))
    if "M-" in raw:
        kinds.append((*match.span(), _from_meta(match[0])) for match in _IN_META_NOTATION.finditer(raw))
    if "=?" in raw:
        kinds.append(_encoded_words(raw))
    if not raw.isascii():
        kinds.append((*match.span(), _read_again(match[0])) for match in _MISREAD.finditer(raw))
        kinds.append((*match.span(), _undisguise(match[0])) for match in _DISGUISE.finditer(raw))
    if inner := nested.escapes(raw):
        # Two quotes after a backslash outrank the escape that they open with.
        kinds = [merge(*inner, merge(*kinds), key=_START)]
    return counted(merge(*kinds)) if kinds else ()


def _of_lines(raw: str) -> Iterator[Iterator[Rewrite]]:
    """Their numbers, their breaks and their marks in a diff."""
    if _LINE_NUMBER.match(raw):
        yield ((*match.span(), "") for match in _LINE_NUMBER.finditer(raw))
    if "\n" in raw and folding.is_in_use(raw):
        yield ((*span, "") for span in folding.breaks(raw))
    if "\r" in raw and "\n" not in raw:
        yield ((*match.span(), "\n") for match in re.finditer("\r", raw))
    if "@@ -" in raw:
        hunks = (hunk.span(1) for hunk in _HUNK.finditer(raw))
        yield ((*mark.span(), "") for hunk in hunks for mark in _DIFF_MARK.finditer(raw, *hunk))


def _escapes(raw: str) -> Iterator[Rewrite]:
    paths = [edge for match in counted(_WINDOWS_PATH.finditer(raw)) for edge in match.span()] if "\\" in raw else []
    for match in _ESCAPE.finditer(raw):
        inside = bisect_right(paths, match.start())
        if not (match[0][0] == "\\" and inside % 2):
            yield (*match.span(), _decode(match[0]))
        elif match[0].startswith("\\\\") and match.start() != paths[inside - 1]:
            yield match.start(), match.start() + match[0].count("\\"), "\\"


def _encoded_words(raw: str) -> Iterator[Rewrite]:
    for word in _ENCODED_WORD.finditer(raw):
        yield *word.span(1), ""
        for escape in _IN_AN_ENCODED_WORD.finditer(raw, word.end(1), word.start(2)):
            data = quopri.decodestring(escape[0].encode(), header=True)
            yield *escape.span(), data.decode("utf-8" if len(data) > 1 else "latin-1", "replace")[:1]
        yield *word.span(2), ""


@lru_cache(maxsize=4096)
def _decode(escape: str) -> str:
    body = escape.lstrip("\\")
    if escape.startswith(("\\&", "%5C%", "%5c%", "^")):
        plain = '"'
    elif escape[0] == "'":
        plain = "'"
    elif escape[0] == "[":
        plain = escape[1]
    elif "[" in escape:
        plain = ""
    elif escape[0] == "%":
        plain = unquote(unquote(unquote(escape)))[:1]
    elif escape[0] == "&":
        plain = html.unescape(escape)[:1]
    elif _ESCAPED_UTF_8.match(escape):
        codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in body.split("\\") if code)
        plain = bytes(codes).decode(errors="replace")[0]
    elif len(body) > 1:
        plain = chr(int(body[1:], 16))
    else:
        plain = _CONTROLS.get(body, body or "\\")
    return _undisguise(plain) if _DISGUISE.match(plain) else plain


def _unquote_printable(escape: str) -> str:
    return quopri.decodestring(escape.encode()).decode(errors="replace")[:1]


def _from_meta(shown: str) -> str:
    data = bytes(ord(control) + 64 if control else ord(plain) + 128 for control, plain in _META_BYTE.findall(shown))
    plain = data.decode(errors="replace")[0]
    return _undisguise(plain) if _DISGUISE.match(plain) else plain


def _read_again(misread: str) -> str:
    data = (one.encode("latin-1" if one <= "\xff" else "cp1252", "surrogateescape") for one in misread)
    plain = b"".join(data).decode(errors="replace")[0]
    return _undisguise(plain) if _DISGUISE.match(plain) else plain


def _undisguise(piece: str) -> str:
    if _IS_INVISIBLE(piece):
        return ""
    if "\ud800" <= piece <= "\udfff":
        return "\ufffd"
    return _PLAIN_PUNCTUATION.get(piece) or unicodedata.normalize("NFKC", piece)[0]
