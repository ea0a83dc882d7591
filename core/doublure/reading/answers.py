"""Output with no titles, whose command says what it holds: `sqlite3 app.db "select login from users"`, `whoami`."""

import re
from collections.abc import Iterator

from doublure.reading import lists
from doublure.reading.cells import RULE, split
from doublure.reading.columns import Column, Table
from doublure.reading.keys import normal_key
from doublure.reading.sql.rows import selected
from doublure.reading.sql.tokens import inside
from doublure.reading.values import Form, Value
from doublure.text.allowance import counted
from doublure.text.view import View

Titles = tuple[str, ...]

BEFORE_OUTPUT = r'Output: |\{"(?:output|stdout)": ?"'
"""What a client puts before the first line that a command printed."""

_LONGEST_COMMAND = 4000
_RUNS_SQL = re.compile(r"\b(?:sqlite3?|psql|mysql|mariadb|duckdb|sqlcmd|clickhouse)\b|\.execute\(")
_SELECT = re.compile(r"(?i)(?<![(\w])select\s++(?:distinct\s++)?")
# Each is the whole of a command, and its group names what that prints.
_PRINTS_ONE_FIELD = (
    r"""(?:[^;&\n]*\| *)?[jy]q (?:-\w+ )*["']?[^;&\n"']*\.(\w+)(?:\[\])?["']?(?: [\w./-]+)?""",
    r"""printenv (\w+)|echo "?\$\{?(\w+)\}?"?""",
    r"(?:terraform|tofu) output (?:-raw )?(\w+)",
    r"""[^;&\n]* (?:-o ?jsonpath=|--query )["']?\{?[^;&\n"' ]*?(\w+)\}?["']?(?: --output text)?""",
    r"gcloud config get(?:-value)? (\w+)",
)
_PRINTS = {
    r"hostname(?: -[sf])?|uname -n|cat /etc/hostname": "hostname",
    r"whoami|logname|id -un": "username",
    r"git config (?:--\w+ )*user\.name|git log [^;&\n]*--(?:format|pretty)=\W?(?:format:)?\W?%[ac][nN]\W?": "full name",
    r"kubectl config current-context": "cluster",
}
_PRELUDE, _FILTERS = (
    r"\s*(?:(?:ba|z)?sh -l?c )?(?:cd \S+ && )?",
    r"(?: 2>\S+)?(?: ?\| ?(?:sort|uniq|head|tail)[\w -]*)*\s*",
)
_ONE_FIELD = re.compile(f"{_PRELUDE}(?:{'|'.join(_PRINTS_ONE_FIELD)}){_FILTERS}")
_KNOWN = {re.compile(f"{_PRELUDE}(?:{command}){_FILTERS}"): title for command, title in _PRINTS.items()}
_LINE = re.compile(rf'(?m)^(?:{BEFORE_OUTPUT})?(?!"[,}}](?:"\w+":| "|\Z))([^\r\n]{{1,2000}}+)')
# A client's other notes, an error and a count of rows are no values.
_SAYS_SOMETHING = re.compile(
    r"[^|\t,]*(?::\s|:\Z)|\(\d+ rows?\b|\d+ rows? |Exit code |Process exited |[\[\]{}<(]"
    r"|(?:BEGIN|COMMIT|ROLLBACK|SET|(?:INSERT|UPDATE|DELETE) [\d ]+|(?:CREATE|DROP|ALTER) [A-Z ]+)\Z"
)
_MOST_WORDS = 6


def titles_asked_for(command: str) -> Titles:
    """Of the columns that a command prints, if it shows them."""
    command = command[:_LONGEST_COMMAND]
    if field := _ONE_FIELD.fullmatch(command):
        return (field[field.lastindex or 0],)
    if _RUNS_SQL.search(command) and (select := _SELECT.search(command)):
        items = selected(command, select.end())
        names = tuple(command[slice(*inside(item[-1]))] if item else "" for item in items)
        return () if "*" in names else names
    return next(((title,) for known, title in _KNOWN.items() if known.fullmatch(command)), ())


def table_of(view: View, titles: Titles) -> Table:
    """It is empty if the output has the titles after all."""
    cells: list[list[Value]] = [[] for _ in titles]
    for position, cell in _cells(view, len(titles)):
        if normal_key(view.text[cell[0] : cell[1]]) == normal_key(titles[position]) != "":
            return Table("", [])
        cells[position].append(cell)
    return Table("", [Column(title, own[0][0], own) for title, own in zip(titles, cells, strict=True) if own])


def _cells(view: View, width: int) -> Iterator[tuple[int, Value]]:
    read = 0
    for line in counted(_LINE.finditer(view.text)):
        at, written = line.start(1), line[1]
        if at < read or RULE.fullmatch(written):
            continue
        if written.startswith(("(", "[(")):
            for row in lists.rows_at(view, at + written.startswith("[")):
                read = row.end
                yield from row.cells if row.width == width and "'" in written else ()
        elif not _SAYS_SOMETHING.match(written) and (width > 1 or written.count(" ") < _MOST_WORDS):
            rows = (split(written, delimiter) for delimiter in "|\t,")
            for position, (start, end) in enumerate(next((row for row in rows if len(row) == width), ())):
                yield position, (at + start, at + end, Form.SETTING)
