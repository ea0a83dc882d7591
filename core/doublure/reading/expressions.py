"""Strings that code ties to a key other than by standing next to it: by position, by a comparison or by a choice."""

import re
from collections.abc import Callable, Iterator

from doublure.reading.keys import normal_key
from doublure.reading.values import Field, Form
from doublure.text.allowance import counted
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import View

_STRING = r"""(?:"[^"\n]{0,200}"|'[^'\n]{0,200}')"""
_ITEM = rf"(?:{_STRING}|[\w.$]{{1,60}})"
_NAME = r"\$?[A-Za-z_][\w.]*"
_AN_ITEM = re.compile(_ITEM)
_A_NAME = re.compile(r"[A-Za-z_]\w*")
_A_STRING = re.compile(_STRING)
# A pattern's alternatives, less its wildcards and variables.
_WRITTEN_OUT = re.compile(r"(?<![\w${])[\w@-](?:[\w@-]|\.(?![*+]))+")
# Anything else before a `?` may be the key's own value, with another key's choice after it.
_GIVEN_A_CONDITION = re.compile(rf"{_NAME} ?[:=] ?[\w.$!()]++(?: (?:[!=<>]==?|[<>]|&&|\|\|) !?{_ITEM}[()]*+)*+ \? ")
_GETTER = re.compile(r"\Aget(?=[A-Z_]|host|user|login)")

_UNPACKS = Scanner(rf"(?m)^[ \t\d~>+-]*[(\[]?{_NAME}(?:, ?{_NAME})+[)\]]? ?:?= ?[(\[]?{_ITEM}(?:, ?{_ITEM})+")
_LISTS = rf"""{_NAME} (?i:(?:not )?in) ?[(\[]{_STRING}(?:, ?{_STRING})*"""
_EQUALS = rf"""{_NAME}(?:\(\))?\.[Ee]quals(?:IgnoreCase)?\({_STRING}\)"""
_IN_A_TEST = rf""""\$[({{]?[A-Za-z_]+[)}}]?" (?:!=|==?) {_STRING}"""
_CHOOSES = rf"""{_NAME} ?[:=] ?[^\n?;,]{{1,80}}(?:\r?\n *)? \? {_ITEM}\s*: {_ITEM}"""
# A property of C#, a mock's answer, an assertion, what a getter is compared with, and React's state.
_IS_GIVEN = (
    rf"{_NAME}(?: \{{ get;(?: \w+ ?\w*;)? \}} = |\(\)\)\.(?:thenReturn|isEqualTo)\(|\(\) [!=]==? "
    rf"|\)\.to(?:Be|Equal)\(|, set\w+\] = useState(?:<\w+>)?\(){_STRING}"
)
_KEY_FIRST = Scanner(f"{_IS_GIVEN}|{_LISTS}|{_EQUALS}|{_IN_A_TEST}|{_CHOOSES}")
_KEY_LAST = Scanner(rf"""(?:{_STRING}\.[Ee]quals\(|\bassertEquals?\({_STRING}, ?){_NAME}(?:\(\))?\)""")
_MATCHES = Scanner(rf"""{_NAME}(?: (?:I?LIKE|i?like) | ?=~ ?){_STRING}""")


def _unpacked(view: View, start: int, end: int) -> Iterator[Field]:
    """`user, password = "mara", "…"`."""
    sign = view.text.index("=", start)
    keys = [key for key in _AN_ITEM.finditer(view.text, start, sign) if not key[0].isdigit()]
    for key, value in zip(keys, _AN_ITEM.finditer(view.text, sign, end), strict=False):
        yield from _field(key[0], key.start(), value)


def _after_its_key(view: View, start: int, end: int) -> Iterator[Field]:
    """Of a choice, only the two results are the key's."""
    name = _A_NAME.search(view.text, start, end)
    key = name and _AN_ITEM.match(view.text, name.start())
    if key:
        after_the_key = view.text.index(" ", key.end()) if view.text[start] == '"' else key.end()
        first = max(view.text.rfind(" ? ", start, end), after_the_key)
        for value in _A_STRING.finditer(view.text, first, end):
            yield from _field(re.sub(r"\.[Ee]quals\w*\Z", "", key[0]), key.start(), value)


def _before_its_key(view: View, start: int, end: int) -> Iterator[Field]:
    *_, key = _A_NAME.finditer(view.text, start, end)
    if value := _A_STRING.search(view.text, start, end):
        yield from _field(key[0], key.start(), value)


def _in_a_pattern(view: View, start: int, end: int) -> Iterator[Field]:
    key, value = _AN_ITEM.match(view.text, start), _A_STRING.search(view.text, start, end)
    if key and value:
        for piece in _WRITTEN_OUT.finditer(view.text, *value.span()):
            yield Field(_normal(key[0]), *piece.span(), Form.QUOTED, key.start())


def _field(key: str, key_at: int, value: re.Match[str]) -> Iterator[Field]:
    if value[0][0] in "\"'" and len(value[0]) > len('""'):
        yield Field(_normal(key), value.start() + 1, value.end() - 1, Form.QUOTED, key_at)


def _normal(key: str) -> str:
    return normal_key(_GETTER.sub("", key.rpartition(".")[2], count=1))


_FORMS = ((_UNPACKS, _unpacked), (_KEY_FIRST, _after_its_key), (_KEY_LAST, _before_its_key), (_MATCHES, _in_a_pattern))
_SIEVE = Sieve([scanner for scanner, _ in _FORMS])


def fields_in(view: View, wants: Callable[[str], object]) -> tuple[list[Field], set[int]]:
    """The fields, and where each key stands whose value is not the one beside it."""
    fields, misleading = list[Field](), set[int]()
    for scanner, read in (_FORMS[index] for index in _SIEVE.matching(view.data)):
        for found in counted(scanner.ranges(view.data)):
            wanted = [field for field in read(view, *found) if wants(field.key)]
            fields += wanted
            if scanner is _UNPACKS or _GIVEN_A_CONDITION.match(view.text, *found):
                misleading.update(field.key_at for field in wanted)
    return fields, misleading
