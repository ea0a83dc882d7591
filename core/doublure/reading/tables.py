"""Finds a table by its header: in CSV, and as SQL clients and CLIs print one."""

import re
from collections.abc import Callable
from functools import partial

from doublure.reading import aligned, pairs
from doublure.reading.cells import DELIMITERS, RECORD, RULE, Cell, bars_of, split, split_under, with_plain_bars
from doublure.reading.columns import Column, Table
from doublure.reading.keys import Vocabulary, normal_key
from doublure.reading.rows import TITLE, is_a_sentence, read_rows
from doublure.reading.sql import inserts
from doublure.text.lexicon import is_code_like, split_words

_LONGEST_HEADER = 2000
_LONGEST_NAME = 64
# People head a column with anything: `Driver's licence`, `Price (€)`, `2024`, or a form's whole question.
_ODD_TITLE = re.compile(r"""(?=.*[^\W\d_]|[#%]\Z|(?:19|20)\d\d\b)(?:(?!\w\()[^={}<>;@"`]){1,120}""")
_RULE_BELOW = re.compile(r"\n([ +|:=\u2500-\u257f-]++)\r?\n")
_OPENS_A_STRING = re.compile(r"(?<!\w)b?'\Z")
# git repeats a file's header at the head of a hunk. Zeek announces its own.
_BEFORE_THE_TITLES = re.compile(r"@@ -[\d, +]+ @@ (?=\S+[,;\t])|#fields\t")
_IMPORTS = re.compile(r"(?:from \S+ )?import [^\s,]+, ")
# psql's and MySQL's heading for one column. A document's heading is not indented, nor shorter than its rule.
_ONE_COLUMN = re.compile(r"(?: +\w+ *\r?\n-{3,}|\| \w+ +\|\r?\n\+-+\+)\r?\n")
# One word, or a few with capitals.
_LABEL_AND_VALUE = re.compile(
    r"(?m)[|│]?[^|│\n]{1,64}+[|│] *+[`*']{0,2}+([^\s|│`*']++(?:'\w++)?+"
    r"(?:(?: (?:am|an|de|del|der|di|do|da|la|le|van|von)(?= )){0,2}+"
    r" [^\W_a-zß-ÿа-я](?:[^\s|│`*']|'\w)*+){0,4}+)[`*']{0,2} *+[|│]? *+\r?$"
)
# Markdown has no table without a header, so a list of labels and values gets an empty one.
_UNTITLED_PAIR = re.compile(r"\| *\| *\|\s*")
_HAS_A_VALUE = re.compile(r"\|[^|]*+\|[^|]*?(?:\d\d|\w[.@]\w)")
# What `cut` leaves of a file: a title on the first line, and a short value on each of the others.
_ONE_CUT = re.compile(r"([^\n]{2,40}+)\n((?:[\w+][^\n:=,;<>{}()/]{0,60}+(?:\n|\Z)){2,8})")


def under(text: str, at: int, vocabulary: Vocabulary) -> tuple[Table | None, int]:
    """The table whose header holds `text[at]`, and how far the text has been read."""
    if statement := inserts.around(text, at):
        return statement
    window = max(0, at - _LONGEST_HEADER)
    start, end = text.rfind("\n", window, at) + 1, text.find("\n", at, at + _LONGEST_HEADER)
    if end < 0 or start < window:
        return None, at
    lead = _BEFORE_THE_TITLES.match(text, start, at)
    start = lead.end() if lead else _inside_a_string(text, start, at, end)
    if _follows_a_row(text, start):
        return None, end
    header = with_plain_bars(text[start:end].rstrip("\r"))
    # Jira doubles a header's bars.
    header = header.replace("||", "| ") if header.startswith("||") else header
    if _ONE_COLUMN.match(text, start):
        table = _titled(header, start, split(header, "|"))
        return table, read_rows(text, end, table, lambda line: split(line, "|") if line[:1] in (" ", "|") else [])
    if not start and _is_one_cut(text, vocabulary):
        table = _titled(header, start, split(header, ","))
        return table, read_rows(text, end, table, lambda line: split(line, ","))
    if (delimiter := max(DELIMITERS, key=header.count)) in header:
        return pairs.from_here(text, start, delimiter, vocabulary) or _delimited(text, header, start, end, delimiter)
    return _aligned(text, header, start, end, vocabulary.wants)


def _titled(header: str, start: int, titles: list[Cell]) -> Table:
    return Table("", [Column(header[left:right], start + left, []) for left, right in titles])


def _is_one_cut(text: str, vocabulary: Vocabulary) -> bool:
    """As against a list of a table's titles, or of files."""
    if not ((cut := _ONE_CUT.match(text)) and vocabulary.is_a_phrase(normal_key(cut[1]))):
        return False
    values = cut[2].splitlines()
    are_of_the_trade = all(one.islower() and all(map(is_code_like, split_words(one))) for one in values)
    return not are_of_the_trade and not any(vocabulary.is_a_phrase(normal_key(one)) for one in values)


def _delimited(text: str, header: str, start: int, end: int, delimiter: str) -> tuple[Table | None, int]:
    table = _titled(header, start, split(header, delimiter))
    above = text[text.rfind("\n", max(0, start - _LONGEST_HEADER), max(0, start - 1)) + 1 : start]
    rule = _RULE_BELOW.match(text, end) if delimiter in ("|", "│") else None
    is_plain = bool(rule) or not _may_be_something_else(header, delimiter)
    # Under a line with as many cells, an odd one is a row.
    is_first = above.count(delimiter) < header.count(delimiter) or above.startswith("@@ ")
    if not _is_header(header, table, delimiter, is_plain and is_first):
        return None, end
    if rule:
        bars = bars_of(rule[1])
        return table, read_rows(text, end, table, lambda row: split_under(bars, row, delimiter), delimiter)
    return table, read_rows(text, end, table, lambda row: split(row, delimiter), delimiter if is_plain else "")


def _may_be_something_else(line: str, delimiter: str) -> bool:
    """A sentence, code with bars in it, or settings that are padded with tabs."""
    has_loose_bars = delimiter == "|" and " " in line and not line.startswith("|")
    return is_a_sentence(line, delimiter) or has_loose_bars or "\t\t" in line


def _is_header(header: str, table: Table, delimiter: str, may_be_odd: bool) -> bool:
    names = [column.title for column in table.columns]
    if delimiter == "," and " " in header and (header[0].isspace() or _IMPORTS.match(header)):
        return False  # a list of arguments, or of imported names
    if delimiter in ("|", "│") or " " not in header or may_be_odd:
        names = [name for name in names if name]
    odd = [name for name in names if not TITLE.fullmatch(name)]
    return len(names) > 1 and (may_be_odd or not odd) and all(map(_ODD_TITLE.fullmatch, odd))


def _aligned(text: str, header: str, start: int, end: int, wants: Callable[[str], object]) -> tuple[Table | None, int]:
    underlines = aligned.underlined(text, end)
    table = _titled(header, start, aligned.over(underlines, header) if underlines else [])
    if table.columns and all(column.title for column in table.columns) and not _parts_a_title(header, table, wants):
        return table, read_rows(text, end, table, partial(aligned.over, underlines))
    by_words = aligned.reader_by_words(text, start, end)
    titles = aligned.spans(aligned.WORD if by_words else aligned.CELL, header)
    table = _titled(header, start, titles)
    names = [column.title for column in table.columns]
    if len(names) < 2 or names[0].endswith(":") or not all(map(TITLE.fullmatch, names)):
        return None, end
    if by_words:
        return table, read_rows(text, end, table, partial(by_words, titles))
    is_titled = len(titles) > 2 and all(name[0].isupper() for name in names)
    read = read_rows(
        text, end, table, lambda row: (is_titled and aligned.in_order(titles, row)) or aligned.under(titles, row)
    )
    return None if aligned.lists_settings(text, table, wants) else table, read


def _parts_a_title(header: str, table: Table, wants: Callable[[str], object]) -> bool:
    """Some programs underline each word of `Last name` by itself."""
    keys = (normal_key(header[slice(*title)]) for title in aligned.spans(aligned.CELL, header))
    found = {normal_key(column.title) for column in table.columns}
    return "  " in header and any(wants(key) and key.count("_") == 1 and found >= set(key.split("_")) for key in keys)


def _inside_a_string(text: str, start: int, at: int, end: int) -> int:
    """Where a header starts, if its table opens a string: `{"stdout": "name,phone`, `b'name,phone`."""
    for quote in "\"'":
        if text.count(quote, start, end) % 2 and text.find(quote, at, end) < 0:
            inside = text.rfind(quote, start, at) + 1
            if quote == '"' or _OPENS_A_STRING.search(text, start, inside):
                return inside
    return start


def beside_a_label(text: str, label: int, value: int) -> Cell | None:
    """The second cell, in a table that lists one record as rows of label and value. A description is no value."""
    start = text.rfind("\n", max(0, label - _LONGEST_NAME), label) + 1
    row = _LABEL_AND_VALUE.match(text, start)
    return row.span(1) if row and value <= row.start(1) and _follows_a_row(text, start) else None


def _follows_a_row(text: str, start: int) -> bool:
    """Whether the line at `start` is in the body of a table with bars, where words that could be titles are values."""
    line = text[start : start + _LONGEST_HEADER].partition("\n")[0]
    if not start or not (bars := line.count("|") + line.count("│")):
        return False
    *_, before, above = ["", *text[max(0, start - 2 * _LONGEST_HEADER) : start - 1].rsplit("\n", 2)]
    if RECORD.match(above):
        return True
    # Two tables that are printed one after the other have two rules between them.
    row = before if RULE.fullmatch(above) and above.strip() else above
    if _UNTITLED_PAIR.fullmatch(row) and _HAS_A_VALUE.match(line):
        return True
    if row.count("|") + row.count("│") != bars or RULE.fullmatch(row):
        return False
    # A command's pipe is a bar too, but does not line up with a table's.
    return line.startswith("|") or 0 <= row.find(" | ") == line.find(" | ")
