"""SQL dumps, as a stream: the rows of `INSERT` and `COPY`, each numbered within its table.

No parser on offer streams a dump of any size, and only these two statements and `CREATE TABLE` need to be understood.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers.records import Table
from doublure_audit.leaks.readers.source import LONGEST_LINE, Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row

OPENING = re.compile(
    r"(?is)(?:\s|--[^\n]*\n|/\*.*?\*/;?|\\\w+[^\n]*\n)*+"
    r"(?:(?:INSERT(?: \w+){0,2}|REPLACE)\s+INTO\s+\S+\s*(?:\(|VALUES)|COPY\s[^;]+\sFROM stdin|USE \["
    r"|CREATE (?:TABLE|DATABASE|SCHEMA) |DROP TABLE |SET \S+ ?=[^\n]*;|PRAGMA \w+"
    r"|BEGIN(?: TRANSACTION)?;|START TRANSACTION;|LOCK TABLES )"
)
_MYSQL = re.compile(r"MySQL|MariaDB|(?:INTO|TABLE) `|\w\\'\w")
_TOKEN = r"""(?sx)\s*+(?:
    (?P<comment>--[^\n]*|/\*.*?\*/|^\\[^\n]*) | (?P<string>[Ee]'(?:[^'\\]|\\.|'')*+'|N?'(?:%s|'')*+')
    | (?P<body>(?P<tag>\$\w*\$).*?(?P=tag)) | (?P<name>"(?:[^"]|"")*+"|`[^`]*`|\[[A-Za-z_][^\]\n]*\])
    | (?P<open>[EeN]?'|["`]|/\*|\$\w*\$) | (?P<word>[-+]?\d[\w.]*|\w+) | (?P<mark>\S) )"""
_TOKENS = {False: re.compile(_TOKEN % "[^']"), True: re.compile(_TOKEN % r"[^'\\]|\\.")}
_ESCAPE = re.compile(r"\\(.)|''", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "", "N": ""}
_NOT_A_COLUMN = frozenset("PRIMARY KEY UNIQUE CONSTRAINT FOREIGN INDEX CHECK FULLTEXT SPATIAL EXCLUDE".split())
_UNREAD = frozenset({"UPDATE", "MERGE", "UPSERT", "LOAD"})
_BETWEEN_ROWS = Place(("(between the rows)",))


class Token(NamedTuple):
    kind: str
    text: str
    """Without its quotes and escapes."""

    @property
    def keyword(self) -> str:
        return self.text.upper() if self.kind in ("word", "mark") else ""


_END = Token("mark", ";")


def read(source: Source, declared: Declared) -> Iterator[Row]:
    return _Dump(source, declared).rows()


class _Dump:
    def __init__(self, source: Source, declared: Declared) -> None:
        self._source, self._declared = source, declared
        self._pattern = _TOKENS[bool(_MYSQL.search(source.opening()))]
        self._lines = self._counted(source.lines())
        self._line = 0
        self._starts_a_line = False
        self._pending: Token | None = None
        self._tokens = self._tokenised()
        self._columns: dict[str, list[str]] = {}
        self._numbers: Counter[str] = Counter()
        self._remarks: list[str] = []
        """Comments, and the strings of other statements."""

    def rows(self) -> Iterator[Row]:
        for token in self._tokens:
            if token.keyword in ("INSERT", "REPLACE"):
                yield from self._insert()
            elif token.keyword == "COPY":
                yield from self._copy()
            elif token.keyword == "CREATE":
                self._create()
            elif token.keyword in _UNREAD:
                yield Row(OUTSIDE, [], doubt=f"line {self._line} starts {token.keyword}, which the audit does not read")
                self._pass_over()
            elif self._pass_over(token):
                yield Row(OUTSIDE, [], doubt=f"line {self._line} has an INSERT inside another statement")
            yield from self._remarked()
        yield from self._remarked()

    def _counted(self, lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            self._line += 1
            yield line

    def _remarked(self) -> Iterator[Row]:
        if self._remarks:
            yield Row(OUTSIDE, [Cell(_BETWEEN_ROWS, remark) for remark in self._remarks])
            self._remarks = []

    def _note_strings(self, tokens: Iterable[Token]) -> None:
        self._remarks += (token.text for token in tokens if token.kind in ("string", "body"))

    def _insert(self) -> Iterator[Row]:
        name, columns, token = self._target(("VALUES", "VALUE", "SELECT", "SET", "DEFAULT"))
        if token.keyword not in ("VALUES", "VALUE") or not columns:
            doubt = "an INSERT with no VALUES" if columns else "an INSERT whose columns neither it nor a table names"
            yield Row(OUTSIDE, [], doubt=f"line {self._line} has {doubt}")
        table = Table(columns, self._declared, (name,))
        while (token := next(self._tokens, _END)).keyword == "(":
            yield self._row(name, table, list(map(_value, self._bracketed())), len(columns))
            if (token := next(self._tokens, _END)).keyword != ",":
                break
        self._pass_over(token)

    def _copy(self) -> Iterator[Row]:
        name, columns, _ = self._target(("FROM", "TO"))
        options = [token.keyword for token in takewhile(lambda token: token != _END, self._tokens)]
        if "STDIN" not in options:
            return
        if not columns or {"CSV", "BINARY", "DELIMITER"} & set(options):
            raise self._source.error(f"has a COPY at line {self._line} that names no columns, or is not tab-separated")
        table = Table(columns, self._declared, (name,))
        for line in self._lines:
            if line.rstrip() == "\\.":
                return
            values = [_unescaped(value, quoted=False) for value in line.rstrip("\n").split("\t")]
            yield self._row(name, table, values, len(columns))
        raise self._source.error("is cut short: a COPY has no closing line")

    def _create(self) -> None:
        name, token = "", next(self._tokens, _END)
        is_a_table = False
        while token.keyword not in ("(", ";", "AS"):
            is_a_table, name = is_a_table or token.keyword == "TABLE", token.text
            self._note_strings([token])
            token = next(self._tokens, _END)
        if is_a_table and token.keyword == "(":
            parts = self._bracketed()
            self._note_strings(chain.from_iterable(parts))
            self._columns[name] = [part[0].text for part in parts if part and part[0].keyword not in _NOT_A_COLUMN]
        self._pass_over(token)

    def _target(self, ends: tuple[str, ...]) -> tuple[str, list[str], Token]:
        """The table, its columns, and the word that came after them."""
        name, columns = "", None
        while (token := next(self._tokens, _END)).keyword not in (*ends, ";"):
            if token.keyword == "(":
                columns = [part[-1].text for part in self._bracketed() if part]
            elif columns is None:
                name = token.text
        return name, columns or self._columns.get(name, []), token

    def _bracketed(self) -> list[list[Token]]:
        """What stands between the commas, up to the bracket that closes the one just read."""
        parts: list[list[Token]] = [[]]
        depth = 1
        for token in self._tokens:
            depth += (token.keyword in ("(", "[")) - (token.keyword in (")", "]"))
            if not depth:
                return parts
            if depth == 1 and token.keyword == ",":
                parts.append([])
            else:
                parts[-1].append(token)
        raise self._source.error("is cut short: a bracket is not closed")

    def _row(self, name: str, table: Table, values: list[str], expected: int) -> Row:
        if expected and len(values) != expected:
            raise self._source.error(f"is broken at line {self._line}: {len(values)} values for {expected} columns")
        self._numbers[name] += 1
        return Row(self._numbers[name], table.cells(values))

    def _pass_over(self, token: Token | None = None) -> bool:
        """Whether rows were passed over too, as in `WITH … INSERT INTO`."""
        token, has_rows = token or next(self._tokens, _END), False
        while token.keyword not in (";", "GO"):
            # SQL Server's scripts have no semicolons.
            if token.keyword == "INSERT" and self._starts_a_line:
                self._pending = token
                break
            self._note_strings([token])
            previous, token = token, next(self._tokens, _END)
            has_rows = has_rows or (previous.keyword.endswith("INSERT") and token.keyword == "INTO")
        return has_rows

    def _tokenised(self) -> Iterator[Token]:
        for text in self._lines:
            at = 0
            while match := self._pattern.match(text, at):
                kind = match.lastgroup or ""
                if kind == "open":
                    text, at = self._with_more_lines(text[match.start(kind) :], match[kind]), 0
                    continue
                self._starts_a_line, at = at == 0, match.end()
                if kind == "comment":
                    self._remarks += [] if match[kind].startswith(("/*!", "\\")) else [match[kind]]
                    continue
                yield Token(kind, self._unquoted(kind, match[kind]))
                if self._pending:
                    again, self._pending = self._pending, None
                    yield again

    def _with_more_lines(self, text: str, opening: str) -> str:
        """Reads on to a line that could close a quote or a comment."""
        closing, parts, size = {"/*": "*/"}.get(opening, opening.lstrip("EeN")), [text], len(text)
        for line in self._lines:
            parts.append(line)
            if (size := size + len(line)) > LONGEST_LINE:
                break
            if closing in line.replace("\\'", "").replace("''", "") or line.rstrip().endswith((");", "),")):
                return "".join(parts)
        raise self._source.error(f"is broken before line {self._line}: a quote or a comment is not closed")

    def _unquoted(self, kind: str, text: str) -> str:
        if kind != "string":
            return text[1:-1] if kind == "name" else text
        inside = text[text.index("'") + 1 : -1]
        has_escapes = text[0] in "Ee" or self._pattern is _TOKENS[True]
        return _unescaped(inside, quoted=True) if has_escapes else inside.replace("''", "'")


def _unescaped(text: str, quoted: bool) -> str:
    return _ESCAPE.sub(lambda one: _ESCAPED.get(one[1], one[1]) if one[1] else "'" if quoted else "''", text)


def _value(tokens: list[Token]) -> str:
    """The literals of an expression, so `'1978-11-03'::date` and `ARRAY['a', 'b']` give their text."""
    if strings := [token.text for token in tokens if token.kind in ("string", "name", "body")]:
        return strings[0] if tokens[0].keyword.startswith("TO_") else ", ".join(strings)
    text = " ".join(token.text for token in tokens if token.kind == "word")
    return "" if text.upper() in ("NULL", "DEFAULT") else text
