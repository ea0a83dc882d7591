"""`user: UserProfile` is a setting in YAML. In a class, an interface or a signature, it gives a member its type."""

import re

from doublure.reading.values import Field, Form

_A_TYPE = re.compile(r"(?:[A-Z]+[a-z]+)+")
_OPENS_MEMBERS = re.compile(
    r"(?:(?:export|default|declare|abstract|public|private|pub|async|data) )*+"
    r"(?:(?:class|interface|struct|type) \w.*[:{(]|(?:def|function|func?|fn) \w+\(|constructor\()\r?"
)
_MARGIN = "+- \t\r"  # a diff's too
_LONGEST_BODY = 2000


def is_a_type(text: str, field: Field) -> bool:
    if field.form is not Form.SETTING or not text.endswith(": ", 0, field.start):
        return False
    if not _A_TYPE.fullmatch(text, field.start, field.end):
        return False
    *above, own = text[max(0, field.start - _LONGEST_BODY) : field.start].split("\n")
    is_in_a_string = False
    for line in reversed(above):
        if line.strip(_MARGIN) and _indent(line) < _indent(own):
            return not is_in_a_string and _OPENS_MEMBERS.fullmatch(line.lstrip(_MARGIN)) is not None
        is_in_a_string ^= line.count('"""') % 2 == 1
    return False


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(_MARGIN))
