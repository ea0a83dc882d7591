"""Every value under `data` and `stringData` of a Kubernetes Secret, whatever its key, in YAML and in JSON."""

import re
from collections.abc import Iterator

from doublure.reading.values import block_lines, line_end, quoted
from doublure.recognisers.secrets.grades import Grade, grade
from doublure.text.allowance import spend
from doublure.text.scanning import Scanner
from doublure.text.view import View
from doublure.values.references import holds_reference

_IS_SECRET = r"""(?:kind["']? ?[:=] ?["']?Secret(?:List)?\b|type["']? ?[:=] ?["']?(?:Opaque|kubernetes\.io/))"""
_ANY_SECRET = Scanner(_IS_SECRET + r"|stringData|kubernetes_secret")
_SECRET = re.compile(_IS_SECRET)
_YAML_DATA = re.compile(r"^([+-]?[ \t]*+(?:- )?)(data|stringData):[ \t]*+(?:#.*)?\r?$", re.MULTILINE)
_YAML_ENTRY = re.compile(r"""["']?[\w./-]++["']?:(?:[ \t]++|$)""")
_MARGIN = re.compile(r"(?:[+-](?!-| \w))?[ \t]*+(- )?")
_BLOCK = re.compile(r"[|>][+-]?\d?$")
_BRACED_DATA = re.compile(r"""\b(data|stringData)["']? ?[:=] ?\{""")
_BRACED_ENTRY = re.compile(r"""\s*+,?\s*+["']?[\w./-]++["']? *+[:=] *+""")
_BARE = re.compile(r"[^\s,{}]++")
_KIND = re.compile(r"""\bkind["']? ?: ?["']?(\w+)|"(kubernetes_secret|kubernetes_config_map)""")
# How far from its data an object's kind is looked for.
_REACH = 2000
_MOST_LINES = 400


def find(view: View) -> Iterator[tuple[int, int]]:
    if "ata" in view.text and _ANY_SECRET.first(view.data):
        for start, end in (*_in_yaml(view), *_in_braces(view)):
            value = view.text[start:end]
            is_plain = value.isalnum() or "\n" in value
            if value and not holds_reference(value) and (is_plain or "://" in value or grade(value) > Grade.NOTHING):
                yield start, end


def _in_yaml(view: View) -> Iterator[tuple[int, int]]:
    text, read = view.text, 0
    for data in _YAML_DATA.finditer(text):
        spend()
        if data.start() < read:
            continue
        lines = list(block_lines(text, data.start(2), len(data[1]), len(text)))
        if not lines:
            continue
        read = lines[-1][1]
        if data[2] == "stringData" or _belongs_to_a_secret(text, data.start(), read, len(data[1])):
            yield from _entries(view, lines)


def _belongs_to_a_secret(text: str, start: int, end: int, indent: int) -> bool:
    """Whether a sibling of the `data` that runs from `start` to `end` says that the object is a Secret."""
    above = text[max(0, start - 4 * _REACH) : start].splitlines()[::-1]
    below = text[end : end + _REACH].splitlines()[1:]
    for lines, upwards in ((above, True), (below, False)):
        for line in lines[:_MOST_LINES]:
            margin = _MARGIN.match(line)
            if not margin or margin.end() > indent or margin.end() == len(line):
                continue
            opens_item = bool(margin[1])
            if line.startswith("---") or margin.end() < indent or (opens_item and not upwards):
                break
            if line.startswith(("kind:", "type:"), margin.end()):
                return bool(_SECRET.match(line, margin.end()))
            if opens_item:
                break
    return False


def _entries(view: View, lines: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    text = view.text
    columns = [start - text.rfind("\n", 0, start) for start, _ in lines]
    heads = [index for index, column in enumerate(columns) if column <= columns[0]]
    for head, following in zip(heads, [*heads[1:], len(lines)], strict=True):
        entry = _YAML_ENTRY.match(text, *lines[head])
        if not entry:
            continue
        start, end = entry.end(), lines[following - 1][1]
        if start == lines[head][1] or _BLOCK.match(text, start, lines[head][1]):
            if following > head + 1:
                yield lines[head + 1][0], end
        else:
            yield quoted(view, start, len(text)) or (start, end if following > head + 1 else line_end(view, start, end))


def _in_braces(view: View) -> Iterator[tuple[int, int]]:
    text, at = view.text, 0
    while data := _BRACED_DATA.search(text, at):
        spend()
        at, values = data.end(), []
        while entry := _BRACED_ENTRY.match(text, at):
            spend()
            if inside := quoted(view, entry.end(), len(text)):
                values.append(inside)
                at = inside[1] + 1
            elif bare := _BARE.match(text, entry.end()):
                values += [bare.span()] if ":" in entry[0] else []
                at = bare.end()
            else:
                break
        if data[1] == "stringData" or _nearest_kind(text, data.start(), at) in ("Secret", "kubernetes_secret", ""):
            yield from values


def _nearest_kind(text: str, start: int, end: int) -> str:
    """The kind straight after the data, where sorted keys put it; else the last one before; else the first after."""
    after = _KIND.search(text, end, end + _REACH)
    before = list(_KIND.finditer(text, max(0, start - _REACH), start))
    adjacent = after and text.count("}", end, after.start()) <= 1 and "{" not in text[end : after.start()]
    kind = after if adjacent or not before else before[-1]
    return kind[kind.lastindex or 0] if kind else ""
