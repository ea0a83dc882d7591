"""What a project knows of a text, and the same carried out of a session's proxy, whose image cannot run the audit."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

import msgspec

from doublure.base.errors import InputError
from doublure.project.sent import Sent
from doublure.recognisers import encoded
from doublure.text.disguises import undisguised
from doublure.text.spans import Span
from doublure.text.view import View

_WHOLE_NUMBER = re.compile(r"(\d+)\.0+")


class Vocabulary(Protocol):
    """What a project knows: its masker."""

    def known(self, text: str) -> list[Span]: ...

    def surrogates(self, text: str) -> list[Span]: ...


def as_read(value: str) -> str:
    """Escapes and disguises are undone, and a number that a spreadsheet gave a decimal point loses it."""
    text = (value if value.isalnum() and value.isascii() else undisguised(View(value).text)).strip()
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


class _Marks(msgspec.Struct):
    known: list[Span]
    surrogates: list[Span]


class _Line(msgspec.Struct):
    """One text that was sent. `marks` has it, and each text encoded in it, by digest: no mapping leaves the proxy."""

    sent: Sent
    marks: dict[str, _Marks]


def exported(texts: Iterable[Sent], vocabulary_of: Callable[[str], Vocabulary]) -> Iterator[bytes]:
    for sent in texts:
        sent = sent._replace(text=sent.text.encode(errors="replace").decode())
        vocabulary = vocabulary_of(sent.conversation)
        marks = {_digest(text): _Marks(vocabulary.known(text), vocabulary.surrogates(text)) for text in _readings(sent)}
        yield msgspec.json.encode(_Line(sent, marks)) + b"\n"


class _Marked:
    """The vocabulary of one conversation, as far as its texts have been read."""

    def __init__(self) -> None:
        self.marks: dict[str, _Marks] = {}

    def known(self, text: str) -> list[Span]:
        return marks.known if (marks := self.marks.get(_digest(text))) else []

    def surrogates(self, text: str) -> list[Span]:
        return marks.surrogates if (marks := self.marks.get(_digest(text))) else []


class Imported:
    """What `exported` wrote."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._lines = lines
        self._conversations: defaultdict[str | None, _Marked] = defaultdict(_Marked)

    def texts(self) -> Iterator[Sent]:
        for raw in self._lines:
            try:
                line = msgspec.json.decode(raw, type=_Line)
            except msgspec.DecodeError:
                raise InputError("the session's proxy and this program are different versions of Doublure") from None
            marked = ((key, marks) for key, marks in line.marks.items() if marks.known or marks.surrogates)
            self._conversations[line.sent.conversation].marks.update(marked)
            yield line.sent

    def of(self, conversation: str | None) -> Vocabulary:
        return self._conversations[conversation]


def _readings(sent: Sent) -> Iterator[str]:
    waiting = [as_read(sent.text)]
    while waiting:
        yield (text := waiting.pop())
        waiting += (hidden.text.strip() for hidden in encoded.find(View(text)) if hidden.text)


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()
