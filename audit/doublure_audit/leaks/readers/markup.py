"""XML, as a stream. A record is an element that repeats, and its attributes and children are its columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler, LexicalHandler, property_lexical_handler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from doublure_audit.leaks.keys import Declared
from doublure_audit.leaks.readers.records import Members, Path, Records
from doublure_audit.leaks.readers.source import Source
from doublure_audit.leaks.rows import OUTSIDE, Cell, Place, Row

_CHUNK_CHARACTERS = 1 << 16
_DEEPEST = 200
_MOST_PATHS = 10_000
_COMMENT = Place(("(comment)",))
_NAMING_ATTRIBUTES = ("name", "key")


def read(source: Source, declared: Declared) -> Iterator[Row]:
    survey = _Survey(declared)
    for _ in _fed(source, survey):
        pass
    builder = _Builder(survey.record_paths(), Records(declared))
    for _ in _fed(source, builder):
        yield from builder.rows
        builder.rows.clear()


class _Handler(ContentHandler, LexicalHandler):
    """Tracks the path, without namespaces."""

    def __init__(self) -> None:
        super().__init__()
        self.path: Path = ()

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.path += (name.rpartition(":")[2],)
        if len(self.path) > _DEEPEST:
            raise RecursionError
        own = [(key, value) for key, value in attrs.items() if "@" in value or not key.startswith(("xmlns", "xsi:"))]
        self.opened([(key.rpartition(":")[2], value) for key, value in own])

    def endElement(self, name: str) -> None:
        self.closed()
        self.path = self.path[:-1]

    def opened(self, attributes: Members) -> None: ...

    def closed(self) -> None: ...


def _fed(source: Source, handler: _Handler) -> Iterator[None]:
    parser = create_parser()
    parser.setContentHandler(handler)
    parser.setProperty(property_lexical_handler, handler)
    try:
        with source.text() as text:
            parser.feed(text.read(_CHUNK_CHARACTERS).lstrip())
            while chunk := text.read(_CHUNK_CHARACTERS):
                yield
                parser.feed(chunk)
        parser.close()
        yield
    except SAXParseException as error:
        raise source.error(f"is not valid XML at line {error.getLineNumber()}: {error.getMessage()}") from None
    except DefusedXmlException:
        raise source.error("is XML that declares entities or refers to another file, which is not read") from None
    except RecursionError:
        raise source.error("is nested too deeply to read") from None


class _Survey(_Handler):
    def __init__(self, declared: Declared) -> None:
        super().__init__()
        self._declared = declared
        self._repeated: set[Path] = set()
        self._with_columns: set[Path] = set()
        self._with_declared: set[Path] = set()
        self._previous: Path = ()

    def opened(self, attributes: Members) -> None:
        path, parent = self.path, self.path[:-1]
        if len(self._with_columns) + len(self._repeated) > _MOST_PATHS:
            return
        if path == self._previous:
            self._repeated.add(path)
        self._with_columns.add(parent)
        labels = [value for key, value in attributes if key in _NAMING_ATTRIBUTES]
        if any(map(self._declared.has_column, (path[-1], *labels))):
            self._with_declared.add(parent)
        elif len(attributes) > len(labels):
            self._with_columns.add(path)
        if any(self._declared.has_column(key) for key, _ in attributes if key not in _NAMING_ATTRIBUTES):
            self._with_declared.add(path)

    def closed(self) -> None:
        self._previous = self.path

    def record_paths(self) -> set[Path]:
        """The elements that hold the spec's columns, or the nearest around them that repeat. Else any that repeat."""
        lists = self._repeated & (self._with_columns | self._with_declared)
        chosen = set()
        for path in self._with_declared:
            around = (path[:length] for length in range(len(path), 0, -1))
            chosen.add(next((outer for outer in around if outer in lists), path))
        return (chosen & lists) or (chosen - {()}) or lists


@dataclass
class _Element:
    members: Members
    text: list[str] = field(default_factory=list)
    has_children: bool = False

    def value(self) -> Any:
        text = "".join(self.text).strip()
        is_a_field = len(self.members) == 1 and self.members[0][0] in _NAMING_ATTRIBUTES and not self.has_children
        if not self.members:
            return text
        return [*self.members, ("value", text)] if text or is_a_field else self.members


class _Builder(_Handler):
    """What lies outside the records is row 0 if it stands directly in the root, and else a row of its own."""

    def __init__(self, record_paths: set[Path], reader: Records) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._around = {path[:length] for path in record_paths for length in range(len(path))}
        self._around -= {path for path in self._around if any(path[: len(one)] == one for one in record_paths)}
        self._record_paths, self._reader, self._numbers = record_paths, reader, count(1)
        self._open: list[_Element] = []

    def opened(self, attributes: Members) -> None:
        self._open.append(_Element(attributes))

    def characters(self, content: str) -> None:
        if content.strip() or self.path not in self._around:
            self._open[-1].text.append(content)

    def comment(self, content: str) -> None:
        self.rows.append(Row(OUTSIDE, [Cell(_COMMENT, content)]))

    def processingInstruction(self, target: str, data: str) -> None:
        self.comment(data)

    def closed(self) -> None:
        value, path = self._open.pop().value(), self.path
        if self._open and path[:-1] not in self._around:
            self._open[-1].members.append((path[-1], value))
            self._open[-1].has_children = True
        elif path in self._around or (self._open and path not in self._record_paths and len(path) == 2):
            self.rows.append(Row(OUTSIDE, list(self._reader.flattened(value, (), path[1:] or path))))
        elif isinstance(value, str):
            self.rows.append(Row(next(self._numbers), self._reader.cells([(path[-1], value)], path[1:-1])))
        else:
            self.rows.append(Row(next(self._numbers), self._reader.cells(value, path[-1:])))
