"""A second view of the lines whose layout may hide their syntax.

`grep` puts a margin before a line, a comment mark switches one off, and people pad with tabs. With that taken away,
each rule need know only the plain form. The first view is read too, since a margin can itself hold a name.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from doublure.reading import argument_lists, diffs
from doublure.text.allowance import counted
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import Rewrite, View

_PATH = r"(?:[\w.@+-]*/)*[\w.@+-]*(?:[A-Za-z]|\.[A-Za-z]*\d)"
_REVISION = r"(?:HEAD[~^\d]*|[0-9a-f]{7,40}|main|master|origin/[\w./-]+|v\d[\w.]*)"
_MARGINS = (
    rf"(?:{_REVISION}:)?{_PATH}:\d+:",  # grep -n, and git's with a revision
    r"[\w.@+-]*[./][\w./@+-]*[A-Za-z]-\d+-",  # its lines of context
    r"(?:[\w.@+-]*/)+[\w.@+-]+:",  # grep with no numbers
    r"[\w.-]+[-_]\d+ +\| ?",  # Compose
    r"\[pod/\S+\] ",
    r"(?:> ?)+|< |(?:[| ] )+\+|(?:\| )+-",  # a quotation, diff, and a patch in git's graph
    r"\^?[0-9a-f]{7,40} (?:\S+ +)?(?:\([^\n()]{1,80} )? *\d+\) ",  # git blame
    r" *\d{1,6} [~|] (?:>>> |    )?|E {7}",  # bat, whose bar is folded, compilers and pytest
)
# Most lines of a log open so. Only a setting or a row after it is worth a second view.
_TIME_BEFORE_DATA = (
    r"(?m)^((?:[^\t\n]{1,80}\t[^\t\n]{1,80}\t)?\d{4}-\d\d-\d\dT[\d:.]+Z |\d\d:\d\d:\d\d )"
    r"(?: *[\w.-]+(?: =|:) \S+\r?$|[^\s,]*,[^\s,]*,[^\n]*)"
)
# A comment or an empty line between a setting's name and its value.
_REMARK = r"(?:#|//|<!--|<description>)[^\n]*"
_GAP_BEFORE_A_VALUE = (
    r"(?i)\b(?:name|key|type|description|sensitive)\b[^\n#]{0,200}?[^\s#]"
    rf"((?: +{_REMARK}\n|\r?\n[ \t]*(?:{_REMARK}|\r)?\n)(?:[ \t]*(?:{_REMARK}|\r)?\n){{0,5}})"
    r"""[ \t]*(?:["']?(?:value|default)["']? *[:=]|<(?:value|string)>)"""
)
_COMMENT = r"[ \t]*(?:#\d+ \d+\.\d+ |#+|//|;+) ?"  # BuildKit opens each line as one
# What each pattern's group stands for.
_PLAINLY = (
    (Scanner(rf"(?m)^((?:{'|'.join(_MARGINS)})(?:# ?)?)"), ""),
    # A line's number, but not the start of a time or a date.
    (Scanner(r"(?m)^(?:(\d+[:-](?:# ?)?)(?:\D|$)|(\d+:)(?:\d\D|\d\d[^:])|(\+)[^+]|( +\d+\t))"), ""),
    (Scanner(r"(?m)\S([ \t]+)\r?$"), ""),
    (Scanner(r"\S([ \t]*\t[ \t]*)(?:=>?|:=)[ \t]"), " "),
    (Scanner(r"(?:[ \t](?:=>?|:=)|[\w\x22']:)([ \t]*\t[ \t]*)\S|[a-z\x22]:(  +)\S"), " "),
    (Scanner(r"\S([ \t]+\\\r?\n[ \t]*)"), " "),
    # YAML folds a long string that has escapes.
    (Scanner(r"(\\\r?\n[ \t]+\\) |[^\s\\](\\\r?\n[ \t]+)[A-Za-z~]"), ""),
    (Scanner(r"[a-z\d]( {2,3})--?[A-Za-z]"), " "),
    (Scanner(r"""\w\(( )["'$]|["']( )\)|"( ): """), ""),
    (Scanner(_TIME_BEFORE_DATA), ""),
    (Scanner(_GAP_BEFORE_A_VALUE), "\n"),
    # What `cat -A` and a diff of words add.
    (Scanner(r"(?m)((?:\^M)?\$|\^M)$|(\{\+|\+\}|^\[-|-\]$)"), ""),
    (Scanner(r"\S(\^I)"), "\t"),
    # The gutter of `diff -y`.
    (Scanner(r"(?m)(?:\S|^)([ \t]* (?:[|>]\t|<\r?$))"), "\n"),
    # A file as Python prints a list of its lines.
    (Scanner(r"\n(', b?')"), ""),
    # The same without their ends, where one is indented.
    (Scanner(r"(', ')  +[\w-]+: "), "\n"),
    # A notebook keeps a cell's lines as such a list.
    (Scanner(r'\n(",\s*")'), ""),
    (Scanner(r'"(?:source|text|text/plain)": ?(\[\s*")[^"\n]*\n'), "\n"),
    (Scanner(r'\n",\s*"[^"\n]*("\s*\])'), "\n"),
    # Lines that a program joins, or a page breaks.
    (Scanner(r'\n(" ?\+\s+")[ \w-]+[:=]'), ""),
    (Scanner(r"\S(<br ?/?>)[\w-]+(?:: |=)"), "\n"),
    # A file's first line, where the file is a string of JSON.
    (Scanner(r'": ?(")[^"\n]+\n'), "\n"),
)
_SWITCHED_OFF = Scanner(rf"(?m)^{_COMMENT}[ \t]*[\w<(\[$|/\x22'-][^\n]*")
_OPENS_A_FILE = Scanner(r"(?m)(?:\A|(?:: [|>][+-]?|:\r?\n|<<[-~]?['\x22]?[A-Z]{2,}['\x22]?|= ''|^ *```\w*)\r?\n)[ \t]")
_SIEVE = Sieve([*(scanner for scanner, _ in _PLAINLY), _SWITCHED_OFF, _OPENS_A_FILE, *argument_lists.SCANNERS])

_COMMENT_MARK = re.compile(_COMMENT)
_A_SENTENCE = re.compile(r"[A-Z][a-z]+[ ,](?!.*: )|.*? [a-z]+,? [a-z]+,? [a-z]+[ ,.]")
_INDENT = re.compile(r"[ \t]*+")
# A key may stand so many lines from its value.
_CONTEXT_LINES = 2
# Stands for the lines that are left out, so that a key before them takes no value from after them.
_GAP = "~"


class Plain(NamedTuple):
    view: View
    changed: list[int]
    """Where the lines that read differently start and end in the original, by turns."""

    def changes(self, raw_index: int) -> bool:
        return bisect_right(self.changed, raw_index) % 2 == 1


def plain(view: View) -> Iterator[Plain]:
    """None if the text has no such line. A diff of words holds two texts, and gives one for each."""
    for rewrites in (_rewrites(view), diffs.without_the_new(view)):
        if found := sorted(counted(rewrites)):
            yield _rewritten(view, found)


def _rewritten(view: View, rewrites: list[Rewrite]) -> Plain:
    text = view.text
    changed = _joined(_lines_of(text, rewrites))
    kept = _joined(_with_context(text, start, end) for start, end in changed)
    edges = [0, *(edge for lines in kept for edge in lines), len(text) + 1]
    gaps = ((start, end - 1, _GAP) for start, end in zip(edges[::2], edges[1::2], strict=True) if end - start > 1)
    longest_first = sorted((*rewrites, *gaps), key=lambda rewrite: (rewrite[0], -rewrite[1]))
    in_the_original = [(*view.raw_range(start, end), new) for start, end, new in longest_first]
    return Plain(View(view.raw, in_the_original), [edge for lines in changed for edge in view.raw_range(*lines)])


def _rewrites(view: View) -> Iterator[Rewrite]:
    yield from diffs.without_the_old(view)
    for index in _SIEVE.matching(view.data):
        if index < len(_PLAINLY):
            scanner, new = _PLAINLY[index]
            yield from ((start, end, new) for start, end in scanner.ranges(view.data))
        else:
            yield from _REWRITERS[index - len(_PLAINLY)](view)


def _comment_marks(view: View) -> Iterator[Rewrite]:
    for start, end in _SWITCHED_OFF.ranges(view.data):
        mark = _COMMENT_MARK.match(view.folded, start)
        if mark and not _A_SENTENCE.match(view.folded, mark.end(), end):
            yield start, mark.end(), ""


def _indents_of_files(view: View) -> Iterator[Rewrite]:
    """Of a file that stands in a block of YAML, Markdown, Nix or a script, or was pasted with its indent."""
    text, at = view.folded, 0
    for _, end in _OPENS_A_FILE.ranges(view.data):
        if end > at and (indent := _INDENT.match(text, end - 1)):
            at = end - 1
            while at < len(text) and text.startswith((indent[0], "\n", "\r\n"), at):
                yield from [(at, at + len(indent[0]), "")] if text[at] in " \t" else ()
                at = _line_end(text, at)


# For each of the sieve's scanners after those of `_PLAINLY`.
_REWRITERS: tuple[Callable[[View], Iterator[Rewrite]], ...] = (
    _comment_marks,
    _indents_of_files,
    *(partial(argument_lists.joined, form=form) for form in range(len(argument_lists.SCANNERS))),
)


def _lines_of(text: str, rewrites: list[Rewrite]) -> Iterator[tuple[int, int]]:
    """Each line once, however many rewrites it has."""
    done = 0
    for start, end, _ in rewrites:
        if end >= done:
            first = max(done, text.rfind("\n", done, start) + 1)
            done = _line_end(text, end)
            yield from [(first, done)] if done > first else ()


def _line_end(text: str, at: int) -> int:
    """Just past it."""
    return text.find("\n", at) + 1 or len(text)


def _with_context(text: str, start: int, end: int) -> tuple[int, int]:
    for _ in range(_CONTEXT_LINES):
        start, end = text.rfind("\n", 0, max(0, start - 1)) + 1, _line_end(text, end)
    return start, end


def _joined(ranges: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
    """They come in the order of their starts."""
    joined: list[tuple[int, int]] = []
    for start, end in ranges:
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined
