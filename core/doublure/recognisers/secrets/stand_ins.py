"""What stands in for a secret in one language and is a password in the next: `$vault_key`, but `$uperman`.

The shape alone does not settle it. Either the name inside reads as a variable's, or the text before shows the language.
"""

import re
from typing import NamedTuple

from doublure.reading.keys import words
from doublure.recognisers.keys import built_in
from doublure.text.lexicon import is_code_like, is_everyday, is_generic
from doublure.values.classes import Kind

REACH = 2000
"""How much of the text before a value is looked at."""

_NAMED = {
    "variable": r"\\?\$([A-Z_][A-Z0-9_]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|[a-z][a-z0-9]*(?:_[a-z0-9]+)+)",
    "variable of PowerShell": r"\$((?:[A-Z][a-z]+)*(?:Pass(?:word)?|Credential)|(?:[A-Z][a-z]+)+(?:Token|Secret|Key))",
    "variable of Make or Compose": r"\$\$([A-Z]+(?:_[A-Z]+)+|[a-z][a-z0-9]*(?:_[a-z]+)+)",
    "between signs": r"%%?(\w+)%%?|__(\w+)__|@(\w+)@",
    "in brackets": r"\{(\w+)\}|<(\w+)>|\[([A-Za-z]+)\]|\(([a-z]+)\)|\(\(([a-z_.-]+)\)\)",
    "parameter or symbol": r"[:@*&]([a-z_]+)",
    "alias": r"\*([a-z]+\d{0,2}(?:[_-][\w-]*)?|[A-Za-z][a-z]+\d?(?:[A-Z][a-z]+)*\d?|[A-Z]*_\w+)",
    "flag": r"-([a-z-]+)|--([a-z\d-]+)(?:=\d+[a-z]?)?",
}
_HAS_A_NAME = re.compile("|".join(_NAMED.values()))
_SAYS_WHAT_IT_HOLDS = re.compile(r"(?i)pass|pw|secret|token|key|cred|auth|hash|redact|hidden|mask|filter|omit|remov")
_IN_CAPITALS = re.compile(r"\\?[$%][A-Z0-9]+(?:_[A-Z0-9]+)+%?")
# As a weak password starts. A script has such a name too, but then the text shows that it is a script.
_BOASTS = re.compile(r"\$(?:My|Super|Very|Top|Ultra|Strong)[A-Z]")
_UNQUOTED_IN_CODE = re.compile(r"(?:(?:\s=>?|\(|, |[(\[][^\n]*,) *|\s-\w+ +)\Z")
# A language that writes `$name` puts that sign before its own variables too.
_SET_IN_AN_INI_FILE = re.compile(r"(?m)^[a-z][\w.-]* = \Z")
_LONGEST_ABBREVIATION = 3


class _Idiom(NamedTuple):
    value: str
    follows: str


_IDIOMS = {
    "rule of a form": _Idiom(
        r"nullable|sometimes|confirmed|current_password|(?:min|max):\d{1,3}", r"""["'] *=> *(?:\[[^\]]*)?["']"""
    ),
    "Laravel's table of accounts": _Idiom(r"users", r"""passwords["'] *=> *(?:env\('\w+', )?["']"""),
    "Angular's reference to a control": _Idiom(r"ngModel", r'#\w+="'),
    "call in a formatted string": _Idiom(r"\{[a-z_]{3,}(?:[.(\[][a-z_]+)*[(\[]", r"""\bf["'][^\n]*"""),
    "member in a string of C#'s": _Idiom(r"\{[a-z_]+(?:\.[A-Za-z_]+)+\}", r'\$@?"[^\n"]*'),
    "the inside of one": _Idiom(r"[a-z_]+(?:\.[A-Za-z_]+)+", r'\$@?"[^\n"]*\{'),
    "redirection": _Idiom(r"""[12]?>>?["']?(?:\$\{?[A-Za-z_]+\}?)?/.*""", r"""[^:=\s] +"""),
    "a command's next option": _Idiom(r"--[a-z]+(?:-[a-z]+)*=[a-z][a-z\d./_-]*", r"[a-z][\s\\]+"),
    "commit under a stash": _Idiom(r"[0-9a-f]{7,12}", r"WIP on \S+: "),
    "comparison": _Idiom(r"=[A-Za-z_.=]*+\W*", r"(?:[^A-Z\d_]|^)="),
}
_COMPILED = [(re.compile(one.value), re.compile(rf"(?:{one.follows})\Z")) for one in _IDIOMS.values()]
_IDIOMS_REACH = 200


def may_stand_in(value: str) -> bool:
    return _HAS_A_NAME.fullmatch(value) is not None


def stands_in(value: str, before: str) -> bool:
    near = before[-_IDIOMS_REACH:]
    if named := _HAS_A_NAME.fullmatch(value):
        name = named[named.lastindex or 0]
        is_in_code = _UNQUOTED_IN_CODE.search(near) and not (value[0] == "$" and _SET_IN_AN_INI_FILE.search(near))
        return _is_named_as_one(value, name) or bool(is_in_code) or _is_defined(name, before)
    return any(shape.fullmatch(value) and follows.search(near) for shape, follows in _COMPILED)


def calls_a_function(value: str, before: str) -> bool:
    """Ruby needs no brackets for that: `secret = secure_token`, under `def secure_token`."""
    return "_" in value and f"def {value}\n" in before.replace("\r", "")


def _is_named_as_one(value: str, name: str) -> bool:
    # In Compose, `$$` is also how a password's own `$` is written.
    if value.startswith("$$"):
        return _SAYS_WHAT_IT_HOLDS.search(name) is not None
    return bool(_IN_CAPITALS.fullmatch(value)) or (_reads_as_a_variable(name) and not _BOASTS.match(value))


def _is_defined(name: str, before: str) -> bool:
    """By an assignment, a loop, a prompt or YAML's anchor."""
    written = re.escape(name)
    definition = rf"{written} ?[:?]?=[^=]|(?:: &|\b(?:for|as|read(?: -\w+)?) \$?){written}"
    return name in before and re.search(definition, before) is not None


def _reads_as_a_variable(name: str) -> bool:
    if _SAYS_WHAT_IT_HOLDS.search(name) or built_in().kind_of(name) == Kind.SECRET:
        return True
    parts = [part.lower() for part in words(name) if part.isalpha()]
    if len(name) <= _LONGEST_ABBREVIATION:
        return True
    return all(is_everyday(part) or is_generic(part) or is_code_like(part) for part in parts)
