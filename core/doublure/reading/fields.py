"""The values that a key names, in any syntax: assignments, elements, name and value pairs, columns and prose."""

import re
from collections.abc import Callable, Iterator

from doublure.reading import tables
from doublure.reading.assignments import ASSIGNS, NEXT_LINE, WORD_STOPS, after_a_colon, assigned
from doublure.reading.keys import normal_key
from doublure.reading.values import Field, Form, Value, bare_end, quoted
from doublure.text.scanning import Scanner
from doublure.text.view import View

# Words that may stand between a key and its value, as in `phone number is` or `call me on`.
_FILLER = (
    r"(?: (?:number|num|nr|no|id|code|key|name|hash|value|address|ending|is|was|me|us|him|her|them|back|at|on|to)\b\.?"
    r"| ?#| \(\w{1,12}\)){0,3}"
)
# Only these reach Python. A key's word in a sentence, as in `Failed password for`, does not.
_SYNTAX_FOLLOWS = r"""[ \t]*[:=<>,;|({~\t\r\n]|\[\d*\]| [ "'`]| \w+ =| \w+="| [?+]=|\) ?(?:values|from stdin|\n)"""
_PROSE_FOLLOWS = r" (?:[^\s/]*|\S*[a-z])[\d!@#$%&*+?]"
# The commonest case by far in logs, and one that needs no thought.
_JSON_MEMBER = re.compile(r'(?<=[{,]")([\w.-]+)": ?"([^"\n]+)"[,}]')
_KEY = re.compile(rf"""(?i)(?P<name>[\w.-]+)(?P<filler>{_FILLER})(?:\[\d*\]| \d\d?(?=: ))?(?P<close>\*\*|["'`]?\]?)""")
# Matched backwards from the key, which is many times faster than searching for where they start.
_WORDS_BEFORE = re.compile(r"\n?((?:[ /][A-Za-z']{1,20}){1,2})")
# `session-4821` and `session-4822` are judged once. A shorter number may have a meaning: `phone_e164`.
_LONG_NUMBER = re.compile(r"[0-9]{4,}")
_PAIRED_VALUE = re.compile(
    rf"""(?i)(?:</\w+>|\s?:?\s?\{{|[,;]|:(?=\r?\n))?{NEXT_LINE}"""
    r"""(?:["']?(?:type|description|sensitive|nullable|secure|masked|protected)["']? *[:=] *"""
    rf"""(?:"[^"\n]{{0,200}}"|[^\n,]{{1,80}}+),?{NEXT_LINE}){{0,4}}"""
    r"""(?P<open>[<"']?)(?:parameter_?|string_?|default_?)?(?:value|default)\b["']?(?: *[:=] *|>)"""
)
_NAMES_AN_ELEMENT = re.compile(r"""(?:<(?:\w+:)?| (?:name|key)=["'])\Z""")
_ELEMENT = re.compile(r"(?: [^<>\n]{0,200})?>\s*+(?:<!\[CDATA\[(.{0,4096}?)\]\]>|([^<]{1,8192}+)</)")
_ARGUMENT = re.compile(r"""(?:, ?|\(| +)(?=[bu]?["'`])""")
_APART = re.compile(r"[ \t]++[|│]?[ \t]*+|[|│][ \t]*+")
# A value inside another one is read no further than this, or a text of nested keys would be read once for each.
_NESTED_LIMIT = 256


class Keys:
    """Finds the values of the keys that hold one of `words` (an RE2 pattern) and that `wanted` accepts.

    Where the syntax leaves a doubt, a key has several fields that overlap: the whole line, and its first word.
    """

    def __init__(self, words: str, wanted: Callable[[str], object], *, in_prose: bool = True) -> None:
        follows = f"{_SYNTAX_FOLLOWS}|{_PROSE_FOLLOWS}" if in_prose else _SYNTAX_FOLLOWS
        self._scanner = Scanner(rf"""(?i)[\w.-]*(?:{words})[\w.-]*{_FILLER}["'`\]*]*(?:{follows})""")
        self._wanted = wanted

    def fields(self, view: View) -> Iterator[Field]:
        at = read = tabled = 0
        while hit := self._scanner.first(view.data, at):
            if (member := _JSON_MEMBER.match(view.folded, hit[0])) and view.is_verbatim(*member.span()):
                at, name = member.end(1), normal_key(member[1])
                yield from [Field(name, *member.span(2), Form.QUOTED)] if self._wanted(name) else ()
                continue
            if not (key := _KEY.match(view.folded, hit[0])):
                return
            at = key.end("name")
            name = normal_key(_words_before(view.folded, key.start()) + key["name"] + key["filler"])
            if not self._wanted(_LONG_NUMBER.sub("0000", name)):
                continue
            limit = min(len(view.text), at + _NESTED_LIMIT) if at < read else len(view.text)
            for start, end, form in _values(view, key, limit):
                read = max(read, end)
                if end > start:
                    yield Field(name, start, end, form)
            if at > tabled and not ASSIGNS.match(view.text, key.end()):
                cells, tabled = tables.columns(view.text, key.start())
                yield from (cell for cell in cells if cell.end > cell.start and self._wanted(cell.key))


def _words_before(folded: str, at: int) -> str:
    before = _WORDS_BEFORE.match(folded[max(0, at - 42) : at][::-1])
    return before[1][::-1] if before else ""


def _values(view: View, key: re.Match[str], limit: int) -> Iterator[Value]:
    text, at = view.text, key.end()
    if pair := _PAIRED_VALUE.match(text, at):
        yield from _paired(view, pair, limit)
    elif assigns := ASSIGNS.match(text, at):
        yield from assigned(view, key, assigns, limit)
    elif _NAMES_AN_ELEMENT.search(text, max(0, key.start() - 24), key.start()):
        yield from _element(text, at)
    elif argument := _ARGUMENT.match(text, at):
        is_setter = argument[0] == "(" and key["name"].rpartition(".")[2].lower().startswith(("set", "with"))
        if (is_setter or argument[0] != "(") and (inside := quoted(view, argument.end(), limit)):
            yield *inside, Form.QUOTED if is_setter else Form.PROSE
    elif (apart := _APART.match(text, at)) and key["close"] in ("", "`", "**"):
        yield apart.end(), bare_end(view, apart.end(), WORD_STOPS, limit), Form.PROSE


def _paired(view: View, pair: re.Match[str], limit: int) -> Iterator[Value]:
    """The key is itself a value, as in `name: DB_PASSWORD`, and its own value stands under `value`."""
    start = pair.end()
    if pair["open"] == "<":
        yield from _element(view.text, start - 1)
    elif inside := quoted(view, start, limit):
        yield *inside, Form.QUOTED
    elif pair[0].endswith("="):
        yield start, bare_end(view, start, WORD_STOPS, limit), Form.SETTING
    else:
        yield from after_a_colon(view, start, pair.start("open"), limit)


def _element(text: str, at: int) -> Iterator[Value]:
    if element := _ELEMENT.match(text, at):
        group = element.lastindex or 0
        yield element.start(group), element.start(group) + len(element[group].rstrip()), Form.QUOTED
