"""SQL dumps, as a stream: the rows of `INSERT` and `COPY`, each numbered within its table.

No parser on offer streams a dump of any size, and only these two statements and `CREATE TABLE` need to be understood.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, takewhile

from doublure.reading.sql import tokens as sql
from doublure.reading.sql.tokens import Escapes, Token, keyword
from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers.records import Table
from doublure_audit.leaks.readers.source import LONGEST_LINE, Source
from doublure_audit.leaks.readers.sql_remarks import Remarks, opens_a_statement
from doublure_audit.leaks.rows import OUTSIDE, Row

OPENING = re.compile(
    r"(?is)(?:\s|--[^\n]*\n|/\*.*?\*/;?|\\\w+[^\n]*\n)*+"
    r"(?:(?:INSERT(?: \w+){0,2}|REPLACE)\s+INTO\s+\S+\s*(?:\(|VALUES)|COPY\s[^;]+\sFROM stdin|USE \["
    r"|CREATE (?:TABLE|DATABASE|SCHEMA) |DROP TABLE |SET \S+ ?=[^\n]*;|PRAGMA \w+"
    r"|BEGIN(?: TRANSACTION)?;|START TRANSACTION;|LOCK TABLES )"
)
_MYSQL = re.compile(r"MySQL|MariaDB|(?:INTO|TABLE) `|\w\\'\w")
_ESCAPE = re.compile(r"\\(.)|''", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "", "N": ""}
_UNREAD = frozenset({"UPDATE", "MERGE", "UPSERT", "LOAD"})
_END = next(sql.lexer(Escapes.NONE).finditer(";"))


def read(source: Source, declared: Declared) -> Iterator[Row]:
    return _Dump(source, declared).rows()


class _Dump:
    def __init__(self, source: Source, declared: Declared) -> None:
        self._source, self._declared = source, declared
        self._escapes = Escapes.BACKSLASH if _MYSQL.search(source.opening()) else Escapes.NONE
        self._lines = self._counted(source.lines())
        self._line = 0
        self._pending: Token | None = None
        self._tokens = self._tokenised()
        self._columns: dict[str, list[str]] = {}
        self._numbers: Counter[str] = Counter()
        self._remarks = Remarks(self._text)

    def rows(self) -> Iterator[Row]:
        for token in self._tokens:
            if keyword(token) in ("INSERT", "REPLACE"):
                yield from self._insert()
            elif keyword(token) == "COPY":
                yield from self._copy()
            elif keyword(token) == "CREATE":
                self._create()
            elif keyword(token) in _UNREAD:
                yield Row(
                    OUTSIDE, [], doubt=f"line {self._line} starts {keyword(token)}, which the audit does not read"
                )
                self._pass_over()
            elif self._pass_over(token, is_sql=opens_a_statement(token)):
                yield Row(OUTSIDE, [], doubt=f"line {self._line} has an INSERT inside another statement")
            yield from self._remarks.rows()
        yield from self._remarks.rows()

    def _counted(self, lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            self._line += 1
            yield line

    def _insert(self) -> Iterator[Row]:
        name, columns, token = self._target(("VALUES", "VALUE", "SELECT", "SET", "DEFAULT"))
        if keyword(token) not in ("VALUES", "VALUE") or not columns:
            doubt = "an INSERT with no VALUES" if columns else "an INSERT whose columns neither it nor a table names"
            yield Row(OUTSIDE, [], doubt=f"line {self._line} has {doubt}")
        table = Table(columns, self._declared, (name,))
        while keyword(token := next(self._tokens, _END)) == "(":
            yield self._row(name, table, list(map(self._value, self._bracketed())), len(columns))
            if keyword(token := next(self._tokens, _END)) != ",":
                break
        self._pass_over(token)

    def _copy(self) -> Iterator[Row]:
        name, columns, _ = self._target(("FROM", "TO"))
        options = list(takewhile(lambda word: word != ";", map(keyword, self._tokens)))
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
        while keyword(token) not in ("(", ";", "AS"):
            is_a_table, name = is_a_table or keyword(token) == "TABLE", self._text(token)
            self._remarks.note([token])
            token = next(self._tokens, _END)
        if is_a_table and keyword(token) == "(":
            parts = self._bracketed()
            self._remarks.note(chain.from_iterable(parts))
            self._columns[name] = list(map(self._text, sql.declared(parts)))
        self._pass_over(token)

    def _target(self, ends: tuple[str, ...]) -> tuple[str, list[str], Token]:
        """The table, its columns, and the word that came after them."""
        name, columns = "", None
        while keyword(token := next(self._tokens, _END)) not in (*ends, ";"):
            if keyword(token) == "(":
                columns = [self._text(part[-1]) for part in self._bracketed() if part]
            elif columns is None:
                name = self._text(token)
        return name, columns or self._columns.get(name, []), token

    def _bracketed(self) -> list[list[Token]]:
        parts, closing = sql.bracketed(self._tokens)
        if not closing:
            raise self._source.error("is cut short: a bracket is not closed")
        return parts

    def _row(self, name: str, table: Table, values: list[str], expected: int) -> Row:
        if expected and len(values) != expected:
            raise self._source.error(f"is broken at line {self._line}: {len(values)} values for {expected} columns")
        self._numbers[name] += 1
        return Row(self._numbers[name], table.cells(values))

    def _pass_over(self, token: Token | None = None, *, is_sql: bool = True) -> bool:
        """Whether rows were passed over too, as in `WITH … INSERT INTO`."""
        token, has_rows = token or next(self._tokens, _END), False
        while keyword(token) not in (";", "GO"):
            # SQL Server's scripts have no semicolons.
            if keyword(token) == "INSERT" and token.start() == 0:
                self._pending = token
                break
            if is_sql:
                self._remarks.note([token])
            else:
                self._remarks.note_line(token)
            previous, token = token, next(self._tokens, _END)
            has_rows = has_rows or (keyword(previous).endswith("INSERT") and keyword(token) == "INTO")
        return has_rows

    def _tokenised(self) -> Iterator[Token]:
        lexer = sql.lexer(self._escapes)
        for text in self._lines:
            at = 0
            while match := lexer.match(text, at):
                kind = match.lastgroup or ""
                if kind == "open":
                    text, at = self._with_more_lines(text[match.start(kind) :], match[kind]), 0
                    continue
                at = match.end()
                if kind == "comment":
                    self._remarks.note_comment(match[kind])
                    continue
                yield match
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

    def _text(self, token: Token) -> str:
        """Without its quotes and escapes."""
        text = token.string[slice(*sql.inside(token))]
        if not (string := token["string"]):
            return text
        has_escapes = string[0] in "Ee" or self._escapes is Escapes.BACKSLASH
        return _unescaped(text, quoted=True) if has_escapes else text.replace("''", "'")

    def _value(self, tokens: list[Token]) -> str:
        """The literals of an expression, so `'1978-11-03'::date` and `ARRAY['a', 'b']` give their text."""
        if strings := [self._text(token) for token in tokens if token.lastgroup in ("string", "name", "body")]:
            return strings[0] if keyword(tokens[0]).startswith("TO_") else ", ".join(strings)
        text = " ".join(filter(None, (token["word"] for token in tokens)))
        return "" if text.upper() in ("NULL", "DEFAULT") else text


def _unescaped(text: str, quoted: bool) -> str:
    return _ESCAPE.sub(lambda one: _ESCAPED.get(one[1], one[1]) if one[1] else "'" if quoted else "''", text)
