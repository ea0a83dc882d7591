"""Which key stands under which: by indentation between lines, and by brackets and tags within one.

That serves YAML, JSON, HCL, XML, INI and the literals of most languages, whole or cut anywhere. Lines are outlined
together, and the inside of one only when it is asked about.
"""

import re
import sys
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from doublure.reading.values import quoted, width
from doublure.text.allowance import counted, spend
from doublure.text.view import View

_NAME = r"""(?:"[^"\n]{1,200}+"|'[^'\n]{1,200}+'|:?\w(?:[\w./@-]|::(?=\w)){0,200}+)"""
_LINE = re.compile(
    rf"""(?:[\w./-]{{1,120}}?\.\w{{1,12}}[:-]\d{{1,7}}[:-])?  # grep's margin
    (?P<indent>(?:[+-](?!-|[ ]\S))?[ \t]*+(?:[+~][ ]++)?)
    (?:(?P<item>-(?:[ \t]++|(?=\r?\n)))?
      (?:(?P<key>{_NAME})(?:[ \t]*+(?::(?=[\s"'\[{{]|\Z)|=>|=(?!=))[ \t]*+)
        |(?P<block>(?:[\w:-]++[ ]){{0,3}}(?:"[^"\n]{{1,200}}+"[ ]){{0,2}})(?<=[\w"][ ])(?=\{{)
        |\[\[?(?P<section>[\w.-]++)(?:[ ][^\]\n]{{1,80}})?\]\]?(?=\r?\n)
        |(?P<break>---(?=\s|\Z))
      )?
    )(?P<rest>[^\n]*+)\n?""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    r"""(?P<key>"[^"\n]{1,200}+"|'[^'\n]{1,200}+'|(?<![\w.-])[A-Za-z_][\w.-]*+)(?:[ ]?(?::(?!//)|=>|=(?!=))[ \t]*+)
    |(?P<string>"|(?<=[\[{,:=\s])')|(?P<opens>[\[{])|<(?:\w+:)?(?P<tag>[A-Za-z][\w.-]*+)|(?P<closes>[\]}]|</|/>)""",
    re.VERBOSE,
)
_NO_ENTRY = ("#", "//", "]", "}", ")", "</", "\r", "<!")
# Strings that hold documents that hold strings.
_DEEPEST_QUOTING = 3
_FARTHEST_UP = 12


class Node:
    """A key with its value, or with no key an item of a list."""

    __slots__ = ("children", "key", "key_at", "parent", "value_at")

    def __init__(self, parent: "Node | None", key: str = "", key_at: int = -1, value_at: int = -1) -> None:
        self.parent, self.key, self.key_at, self.value_at = parent, key, key_at, value_at
        # Most nodes have none, and a list each would keep the garbage collector busy.
        self.children: list[Node] | tuple[()] = ()
        if parent is not None:
            parent.children = parent.children or []
            parent.children.append(self)

    @classmethod
    def at_path(cls, path: tuple[str, ...]) -> "Node":
        node = cls(None)
        for key in path[-_FARTHEST_UP:]:
            node = cls(node, key)
        return node

    def ancestors(self) -> Iterator["Node"]:
        """The nearest first."""
        node = self.parent
        for _ in range(2 * _FARTHEST_UP):
            if node is None:
                return
            yield node
            node = node.parent

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(node.key for node in (self, *self.ancestors()) if node.key)[::-1]


class Outline:
    def __init__(self, view: View, root: Node, start: int, end: int, quoting: int = 0) -> None:
        self._view, self._end, self._quoting = view, end, quoting
        self._starts = array("q")
        self._heads: list[Node] = []
        """The node that each line opens."""
        self._insides: dict[int, list[tuple[int, Node]]] = {}
        self._strings: dict[int, int] = {}
        """Where each string ends, by its start."""
        self._inner: dict[int, Outline] = {}
        self._read_lines(root, start, end)

    def node_at(self, at: int) -> Node | None:
        """The node whose key, or else whose value, holds this offset."""
        line = bisect_right(self._starts, at) - 1
        if line < 0:
            return None
        if at < self._heads[line].value_at:
            return self._heads[line]
        inside = self._inside(line)
        start, node = inside[max(0, bisect_right(inside, at, key=lambda entry: entry[0]) - 1)]
        if start in self._strings and at < self._strings[start] and self._quoting < _DEEPEST_QUOTING:
            if start not in self._inner:
                self._inner[start] = Outline(self._view, node, start, self._strings[start], self._quoting + 1)
            return self._inner[start].node_at(at) or node
        return node

    def members(self, node: Node) -> Sequence[Node]:
        """Its children, those on its own line too."""
        if node.value_at >= 0 and not self._view.text.startswith("\n", node.value_at):
            self.node_at(node.value_at)
        return node.children

    def _read_lines(self, root: Node, start: int, end: int) -> None:
        view, escaped = self._view, len(self._view.raw) != len(self._view.text)
        own_width = width(view, start - 1) * 2 if self._quoting else 1
        stack: list[tuple[float, Node]] = [(-2, root)]
        for line in counted(_LINE.finditer(view.text, start, end)):
            at = line.start()
            # A line break that is written `\n` belongs to a string, and is outlined with it.
            if escaped and at > start and width(view, at - 1) > own_width:
                continue
            if line["break"]:
                stack = [(-2, Node(root))]
            elif node := self._head(line, stack):
                self._starts.append(at)
                self._heads.append(node)

    def _head(self, line: re.Match[str], stack: list[tuple[float, Node]]) -> Node | None:
        indent, item, key, block, section, _, rest = line.groups()
        at, value_at, column = line.end("indent"), line.start("rest"), float(len(indent.expandtabs()))
        if item:
            # YAML lets a list stand in the column of its key.
            node, at, column = (
                _push(stack, column + 0.5, "", at, line.end("item")),
                line.end("item"),
                column + len(item),
            )
            if not key:
                return node
        if key:
            return _push(stack, column, sys.intern(key.strip("\"':")), at, value_at)
        if block:
            return _push(stack, column, _block_key(block), at, value_at)
        if section:
            return _push(stack, -1, section, at, value_at)
        if rest.startswith(_NO_ENTRY) or not rest:
            return Node(None, value_at=value_at) if len(rest) > 2 else None
        if tag := rest.startswith("<") and _TOKEN.match(rest):
            return _push(stack, column, tag["tag"] or "", at, value_at + tag.end())
        return _push(stack, column, "", at, value_at)

    def _inside(self, line: int) -> list[tuple[int, Node]]:
        """In order, where each key and each string of a line starts, with its node."""
        if line not in self._insides:
            end = self._starts[line + 1] if line + 1 < len(self._starts) else self._end
            self._insides[line] = list(self._read_inside(self._heads[line], end))
        return self._insides[line]

    def _read_inside(self, head: Node, end: int) -> Iterator[tuple[int, Node]]:
        text, at = self._view.text, head.value_at
        yield at - 1, head
        # `latest` is the node that a bracket or a string would be the value of.
        holders, latest = [head], head
        while token := _TOKEN.search(text, at, end):
            spend()
            at, is_its_value = token.end(), latest.value_at == token.start()
            if key := token["key"] or token["tag"]:
                latest = Node(holders[-1], key.strip("\"'"), token.start(), at)
                holders += [latest] if token["tag"] else []
                yield token.start(), latest
            elif token["closes"]:
                del holders[max(1, len(holders) - 1) :]
            else:
                node = latest if is_its_value else Node(holders[-1], value_at=token.start())
                if token["opens"]:
                    holders.append(node)
                elif inside := quoted(self._view, token.start(), end):
                    self._strings[inside[0]], at = inside[1], inside[1] + 1
                    yield inside[0], node


def _push(stack: list[tuple[float, Node]], column: float, key: str, key_at: int, value_at: int) -> Node:
    while stack[-1][0] >= column:
        stack.pop()
    node = Node(stack[-1][1], key, key_at, value_at)
    stack.append((column, node))
    return node


def _block_key(heading: str) -> str:
    """`resource "aws_iam_user" "ci" {` is known by its type, and `variable "host" {` by its label."""
    labels = heading.split('"')
    return labels[1] if len(labels) > 1 else heading.split()[0]
