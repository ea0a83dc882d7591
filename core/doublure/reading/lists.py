"""A list of plain values, as each language writes one: `["a", "b"]`, `List.of("a")`, `[]string{"a"}`, `(a b)`."""

import re
from collections.abc import Iterator

from doublure.reading.values import MARGIN, Form, Value, quoted
from doublure.text.allowance import spend
from doublure.text.view import View

_CALLS = r"array|c|list|set|tuple|frozenset|(?:mutable)?[lL]istOf|setOf|arrayOf|(?:List|Set)\.of|Arrays\.asList|new Set"
_OPENS = re.compile(
    rf"(?:{_CALLS})\(\[?|@?\(|(?:&|vec!)?\[(?!\]\w)|\[\]string\{{|new(?: ?\w*\[\]| \w+<\w+>(?:\(\))?) ?\{{|\{{"
)
_BETWEEN = re.compile(rf"(?:[ \t,]++|(?:#|//)[^\n]{{0,200}}+|\r?\n{MARGIN}[+-]?+){{0,24}}+")
_WORDS = re.compile(r"""(?:(?<==)\(|%[wi][\[(]|qw[(/])((?:[\w.@ \t-]|\r?\n){1,2000}+)[\])/]""")
_BARE_ITEMS = re.compile(r"""\[ ?(?![^\]\n]{0,2000}+(?<=["'])\])([\w.@ ,-]{1,2000}+)\]""")
_ITEM = re.compile(r"[^\s,][^,]*(?<! )")
_WORD = re.compile(r"\S+")


def opens_at(view: View, start: int) -> bool:
    """Whether a list starts here that a bracket alone would not show. One string in brackets is only that string."""
    text = view.text
    if text.startswith(("[", "{"), start) and not text.startswith("[]string", start):
        return False
    items = items_at(view, start)
    return bool(next(items, None) and (text[start] != "(" or next(items, None)))


def items_at(view: View, start: int) -> Iterator[Value]:
    """Nothing, unless the list holds only such values."""
    text = view.text
    if bare := _BARE_ITEMS.match(text, start):
        yield from ((*item.span(), Form.LOOSE) for item in _ITEM.finditer(text, *bare.span(1)))
    elif words := _WORDS.match(text, start):
        yield from ((*item.span(), Form.QUOTED) for item in _WORD.finditer(text, *words.span(1)))
    elif opens := _OPENS.match(text, start):
        yield from _strings(view, opens.end())


def _strings(view: View, at: int) -> list[Value]:
    strings: list[Value] = []
    while between := _BETWEEN.match(view.text, at):
        spend()
        at = between.end()
        if not (inside := quoted(view, at, len(view.text))):
            break
        strings.append((*inside, Form.QUOTED))
        at = inside[1] + 1
    return strings if view.text[at : at + 1] in ("", "]", ")", "}") else []
