"""A text's fields, read once for all the recognisers."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from doublure.reading import (
    answers,
    events,
    expressions,
    extended_logs,
    headless,
    idioms,
    indirect,
    labels,
    lists,
    options,
    page_tables,
    relatives,
    result_sets,
    seeds,
    signatures,
    tables,
    tuples,
)
from doublure.reading.assignments import ASSIGNS, PROPERTIES, WORD_STOPS, after_a_colon
from doublure.reading.columns import FIRST_TEXT, OTHER_TEXT, Table, key_of
from doublure.reading.keyed import values_after
from doublure.reading.keys import LONGEST_KEY, Vocabulary, normal_key
from doublure.reading.outline import Node, Outline
from doublure.reading.search import KEY, keys_in
from doublure.reading.sql import inline, inserts, parameters
from doublure.reading.values import Field, Form, Value, bare_end, quoted
from doublure.text.allowance import counted
from doublure.text.view import View

# The outline knows a key by its last word, which is not all of `New City=`.
_IN_A_TITLE = re.compile(r"[A-Z][a-z]+ [A-Z]\Z")
_VARIABLE = re.compile(r'variable "([\w-]{1,80})" \{')
_HOLDS_KEYS = re.compile(r"""\{?\r?\n[ \t]*+(?:- )?"?[\w./-]++"? *+[:=]\s""")
# Of a mapping on one line: `{ type: A, ttl: 60 }`.
_OPENS_A_MEMBER, _ENDS_A_MEMBER = re.compile(r"[,{] +\Z"), re.compile(r",\s| *+\}(?!\w)|[\r\n]")
# A value inside another one is read no further than this, or a text of nested keys would be read once for each.
_NESTED_LIMIT = 256
_MOST_NESTED, _MOST_PADDING = 16, 40
_LONGEST_IN_A_LINE = 8192
_UNTITLED = (normal_key(FIRST_TEXT), normal_key(OTHER_TEXT))
_FORMS_OF_TABLES = (result_sets, events, extended_logs, relatives, page_tables, seeds, inline, parameters)


class Reading:
    """`path` has the keys above the text, if it is a string of parsed JSON. Then the whole of it is a field too.

    `titles` are those of its columns, if it is the output of a command that names them.
    """

    def __init__(
        self, view: View, vocabulary: Vocabulary, path: tuple[str, ...] = (), titles: answers.Titles = ()
    ) -> None:
        self.view, self.path, self._vocabulary, self._titles = view, path, vocabulary, titles
        self._columns: dict[int, Node] = {}
        self._beside: dict[Node, dict[str, Node]] = {}

    @cached_property
    def fields(self) -> list[Field]:
        whole = [Field(normal_key(self.path[-1]), 0, len(self.view.text), Form.QUOTED, -1)] if self.path else []
        # Parsed JSON has thousands of strings that are one word, and so hold no key.
        if self.view.text.isascii() and self.view.text.isalnum() and not self._titles:
            return whole
        apart = (
            *([answers.table_of(self.view, self._titles)] if self._titles else ()),
            *inserts.by_position(self.view),
            *(table for form in _FORMS_OF_TABLES for table in form.tables_in(self.view)),
            *tuples.tables_in(self.view, self._vocabulary),
        )
        cells = (cell for table in apart for cell in self._cells(table))
        arguments = *options.fields_in(self.view, self._vocabulary.wants), *signatures.fields_in(self.view)
        idiomatic = idioms.fields_in(self.view, self._vocabulary)
        tied, misleading = expressions.fields_in(self.view, self._vocabulary.wants)
        beside = (field for field in self._read() if field.key_at not in misleading)
        keyed = [*(whole if self.view.text else ()), *beside, *cells, *arguments, *idiomatic, *tied, *self._defaults()]
        keyed += (*indirect.through_aliases(self.view, keyed), *indirect.under_two_labels(self.view, self._vocabulary))
        return [*keyed, *self._without_a_header(keyed)]

    def of(self, view: View) -> "Reading":
        """A reading of another view, for the same keys."""
        return Reading(view, self._vocabulary)

    def node(self, field: Field) -> Node | None:
        """Where the field's key stands among the others."""
        if field.key_at < 0:
            return self._root
        return self._columns.get(field.key_at) or self._outline.node_at(field.key_at)

    def path_of(self, field: Field) -> tuple[str, ...]:
        """The keys from the top down to the field's own, as they are written."""
        node = self.node(field)
        if node and relatives.part_of_a_place(field.key) and relatives.has_a_place(self.beside(node)):
            return relatives.BESIDE_A_PLACE, *self._path_as_written(field, node)
        return self._path_as_written(field, node)

    def _path_as_written(self, field: Field, node: Node | None) -> tuple[str, ...]:
        if node and _IN_A_TITLE.search(self.view.text, max(0, node.key_at - 20), node.key_at + 1):
            return *node.path[:-1], field.key
        if node and (node.value_at < 0 or node.key_at <= field.key_at < node.value_at):
            return node.path
        # The key is itself a value, as in `{"name": "geo.city", "value": …}`.
        name = KEY.match(self.view.text, field.key_at)
        return *(node.path[:-1] if node else ()), name["name"] if name else field.key

    def members(self, node: Node) -> Sequence[Node]:
        return self._outline.members(node) if node.value_at >= 0 else node.children

    def held_by(self, field: Field) -> Sequence[Node]:
        """The members of a field that holds others."""
        node = self.node(field)
        return self.members(node) if node and node.key_at <= field.key_at < node.value_at else ()

    def beside(self, node: Node) -> dict[str, Node]:
        """The node and its siblings, by their normal keys."""
        if node.parent is None:
            return {}
        if node.parent not in self._beside:
            self._beside[node.parent] = {normal_key(one.key): one for one in self.members(node.parent) if one.key}
        return self._beside[node.parent]

    def values(self, node: Node) -> Iterator[Value]:
        """What a node holds, unless that is other nodes."""
        view, at = self.view, node.value_at
        if at >= 0 and (properties := PROPERTIES.match(view.text, at)):
            at = properties.end()
        if at < 0 or view.text.startswith(("{", "["), at):
            return
        if inside := quoted(view, at, len(view.text)):
            yield *inside, Form.QUOTED
        elif _OPENS_A_MEMBER.search(view.text, max(0, node.key_at - _MOST_PADDING), node.key_at):
            yield at, bare_end(view, at, _ENDS_A_MEMBER, min(len(view.text), at + _NESTED_LIMIT)), Form.SETTING
        elif view.text[max(0, node.key_at - 1) : node.key_at] in " \t\n+-" and view.text[node.key_at] not in "\"'":
            # Each key of one long line would be read to its end.
            opens_its_line = node.key_at < _NESTED_LIMIT or "\n" in view.text[node.key_at - _NESTED_LIMIT : node.key_at]
            limit = len(view.text) if opens_its_line else min(len(view.text), at + _LONGEST_IN_A_LINE)
            yield from after_a_colon(view, at, node.key_at, limit)
        else:
            yield at, bare_end(view, at, WORD_STOPS, min(len(view.text), at + _NESTED_LIMIT)), Form.LOOSE

    def text_of(self, node: Node | None) -> str:
        value = next(self.values(node), None) if node else None
        return self.view.text[value[0] : min(value[1], value[0] + LONGEST_KEY)] if value else ""

    @cached_property
    def _root(self) -> Node:
        return Node.at_path(self.path)

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self.view, self._root, 0, len(self.view.text))

    def _read(self) -> Iterator[Field]:
        text, read, tabled, nested = self.view.text, 0, 0, 0
        for found in keys_in(self.view, self._vocabulary):
            if isinstance(found, Field):
                yield found
                continue
            name, key = found
            after = key.end("name")
            nested = nested + 1 if after < read else 0
            if nested > _MOST_NESTED:
                continue
            for field in self._fields_of(key, name, min(len(text), after + _NESTED_LIMIT) if nested else len(text)):
                read = max(read, field.end if field.form is not Form.NESTED and field.start < after + 80 else 0)
                yield field
            if after > tabled and not ASSIGNS.match(text, key.end()):
                table, tabled = tables.under(text, key.start(), self._vocabulary)
                yield from self._cells(table) if table else ()

    def _defaults(self) -> Iterator[Field]:
        """Of Terraform's variables, whatever else their blocks hold."""
        for block in counted(_VARIABLE.finditer(self.view.text)) if 'variable "' in self.view.text else ():
            node = self._outline.node_at(block.start()) if self._vocabulary.wants(key := normal_key(block[1])) else None
            for default in (member for member in (self.members(node) if node else ()) if member.key == "default"):
                if self.view.text.startswith(("[", "{"), default.value_at):
                    yield (field := Field(key, default.value_at, default.value_at, Form.NESTED, default.key_at))
                    yield from (Field(key, *item, default.key_at) for item in self._items(field) if item[1] > item[0])
                elif (inside := quoted(self.view, default.value_at, len(self.view.text))) and inside[1] > inside[0]:
                    yield Field(key, *inside, Form.QUOTED, block.start(1))

    def _without_a_header(self, keyed: list[Field]) -> Iterator[Field]:
        """A title that is written outranks one that is guessed."""
        guessed = [table for table in headless.tables_in(self.view) if table.columns]
        taken = {field.start for field in keyed if field.key not in _UNTITLED} if guessed else set()
        for table in guessed:
            yield from self._cells(table._replace(columns=[one for one in table.columns if one.at not in taken]))

    def _fields_of(self, key: re.Match[str], name: str, limit: int) -> Iterator[Field]:
        values = list(values_after(self.view, key, limit))
        is_settled = any(form in (Form.SETTING, Form.QUOTED) for _, _, form in values)
        if not is_settled and (labelled := labels.value_after(self.view.text, key, self._vocabulary.is_a_phrase)):
            values.append(labelled)
        for start, end, form in values:
            field = Field(name, start, end, form, key.start())
            if form is Form.NESTED:
                yield field
                yield from (Field(name, *item, key.start()) for item in self._items(field) if item[1] > item[0])
            elif end > start:
                yield field

    def _items(self, field: Field) -> Iterator[Value]:
        """The plain values of a list, and a value that stands alone on the next line."""
        text = self.view.text
        if items := list(lists.items_at(self.view, field.start)):
            yield from items
            return
        members = () if _HOLDS_KEYS.match(text, field.start) else self.held_by(field)
        # A formatter puts a long list's bracket on a line of its own.
        if len(members) == 1 and not members[0].key and text.startswith("[", members[0].value_at):
            members = self.members(members[0])
        for member in counted(members):
            is_listed = text[member.key_at if member.key_at >= 0 else member.value_at] in "-\"'0123456789"
            if not (member.key or member.children):
                if is_listed:
                    yield from self.values(member)
                elif len(members) == 1:
                    yield from ((start, end, Form.LOOSE) for start, end, _ in self.values(member))

    def _cells(self, table: Table) -> Iterator[Field]:
        holder = Node(self._root, table.name)
        for column in table.columns:
            self._columns[column.at] = Node(holder, column.title)
            if key := key_of(column.title, self._vocabulary.wants):
                yield from (Field(key, *cell, column.at) for cell in column.cells if cell[1] > cell[0])
