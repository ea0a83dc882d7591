"""SQL's words, literals and bracketed lists. Masking reads them in a fragment, and the audit in a stream."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import cache

Token = re.Match[str]
"""`lastgroup` is its kind: `comment`, `string`, `body`, `name`, `word`, `comma`, `mark`, or `open` if not closed."""

_CONSTRAINTS = frozenset("PRIMARY UNIQUE CONSTRAINT FOREIGN CHECK FULLTEXT SPATIAL EXCLUDE".split())
# `KEY by_name (name)` is an index, and `key varchar(20)` a column.
_INDEX = re.compile(r"(?:KEY|INDEX) (?:\S* )?(?:USING \S+ )?\( \D")
# No statement nests deeper. Fragments that are never closed do, and each would be read to the end of the text.
_DEEPEST = 32
_DEPTHS = {"(": 1, "[": 1, ")": -1, "]": -1}


class Escapes(Enum):
    """What may stand inside a string, besides two quotes for one."""

    NONE = r"[^']++"
    BACKSLASH = r"[^'\\]++|\\."
    DECODED = r"[^']++|'(?=[^\W\d_])"
    r"""A view has made `'O'Brien'` of `'O\'Brien'`."""


@cache
def lexer(escapes: Escapes, longest_comment: int | None = None) -> re.Pattern[str]:
    """Where many fragments of one text are read, `longest_comment` keeps each from searching all of it."""
    inside = ".*?" if longest_comment is None else f".{{0,{longest_comment}}}?"
    with_an_e = Escapes.BACKSLASH if escapes is Escapes.NONE else escapes
    return re.compile(
        rf"""(?sx)\s*+(?:
          (?P<comma>,) | (?P<string>N?'(?:''|{escapes.value})*+'|[Ee]'(?:''|{with_an_e.value})*+')
        | (?P<comment>--[^\n]*+|/\*{inside}\*/|^\\[^\n]*) | (?P<body>(?P<tag>\$\w*\$){inside}(?P=tag))
        | (?P<name>"(?:[^"]|"")*+"|`[^`]*+`|\[[A-Za-z_][^\[\]\n]*+\])
        | (?P<open>[EeN]?'|["`]|/\*|\$\w*\$) | (?P<word>[-+]?\d[\w.]*|\w+) | (?P<mark>\S) )"""
    )


def bracketed(tokens: Iterable[Token]) -> tuple[list[list[Token]], Token | None]:
    """What stands between the commas, and the bracket that closes the one just read, if one does."""
    item: list[Token] = []
    items, depth = [item], 1
    for token in tokens:
        kind = token.lastgroup
        if kind == "comma" and depth == 1:
            items.append(item := [])
        elif kind == "mark":
            depth += _DEPTHS.get(token[kind], 0)
            if not 0 < depth <= _DEEPEST:
                return items, None if depth else token
            item.append(token)
        elif kind == "open":
            break
        elif kind != "comment":
            item.append(token)
    return items, None


def declared(items: Iterable[list[Token]]) -> list[Token]:
    """The names of the columns, among the items of a `CREATE TABLE`."""
    return [item[0] for item in items if item and not _is_a_constraint(item)]


def _is_a_constraint(item: list[Token]) -> bool:
    words = list(map(keyword, item[:6]))
    return words[0] in _CONSTRAINTS or _INDEX.match(" ".join(words) + " ") is not None


def keyword(token: Token) -> str:
    """In capitals. What is quoted is none."""
    return (token["word"] or token["comma"] or token["mark"] or "").upper()


def inside(token: Token) -> tuple[int, int]:
    """Where its text lies, without its quotes."""
    kind = token.lastgroup or 0
    start, end = token.span(kind)
    if kind in ("string", "name"):
        # A letter may stand before a string's quote.
        return start + 1 + token.string[start].isalpha(), end - 1
    return start, end
