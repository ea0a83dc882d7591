"""A call's arguments as fields, where a well-known library gives them their names."""

import re
from collections.abc import Iterator

from doublure.reading.values import Field, Form, quoted
from doublure.text.scanning import Scanner
from doublure.text.view import View

# `-` stands for an argument that says nothing, or that is found by its own form.
_SIGNATURES = {
    "user password": r"username_pw_set|[a-z)]\.auth|oci_(?:p|new_)?connect|new UserPass",
    "- user password": (
        r"new PDO|DBI->connect|R::setup|odbc_p?connect|db2_p?connect|ibase_connect|imap_open|ftp_login"
        r"|ssh2_auth_password|smtp\.PlainAuth|DriverManager\.getConnection"
    ),
    "- - password": r"ldap_bind",
    "host user password database": (
        r"m[sy]sqli?_p?connect|new mysqli|(?:MySQLdb|pymysql|pymssql)\.connect|(?:[Tt]ransport|[Ss]tore)\.connect"
        r"|new S(?:sh|ftp|cp)Client|Minio"
    ),
    "database user password": r"new Sequelize",
    "host - user password": r"mail\.New(?:Plain)?Dialer",
}
_CALL = Scanner(rf"(?:{'|'.join(_SIGNATURES.values())})\(")
_KEYS_OF = [(re.compile(rf"(?:{calls})\("), keys.split()) for keys, calls in _SIGNATURES.items()]
_SPACE = re.compile(r"\s{0,80}+")
_EXPRESSION = re.compile(r"""(?!\w+ ?=[^=])(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\n,()]|\([^\n()]{0,120}\)){1,400}+""")
_JOINED = re.compile(r" ?[.+] ?\$?\w")
_NEXT = re.compile(r"\s{0,80}+(?:(,)|\))")


def fields_in(view: View) -> Iterator[Field]:
    for start, end in _CALL.ranges(view.data):
        keys = next(keys for call, keys in _KEYS_OF if call.fullmatch(view.folded, start, end))
        arguments = list(zip(keys, _arguments(view, end), strict=False))
        # With fewer, it is another function of that name.
        if len(arguments) > keys.index("password"):
            yield from (Field(key, *string, Form.QUOTED, start) for key, string in arguments if string and key != "-")


def _arguments(view: View, at: int) -> Iterator[tuple[int, int] | None]:
    """The inside of the string that each is or opens with, up to the first that is given by name."""
    text = view.text
    while space := _SPACE.match(text, at):
        string = quoted(view, space.end(), len(text))
        if string and (after := _NEXT.match(text, string[1] + 1)):
            yield string if string[1] > string[0] else None
        elif (expression := _EXPRESSION.match(text, space.end())) and (after := _NEXT.match(text, expression.end())):
            yield string if string and _JOINED.match(text, string[1] + 1) and string[1] > string[0] else None
        else:
            return
        if not after[1]:
            return
        at = after.end()
