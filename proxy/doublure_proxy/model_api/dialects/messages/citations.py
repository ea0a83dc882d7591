"""Points a citation at the document that the client has, which is not the one that the provider read."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from doublure.engine.engine import Masker
from doublure_proxy.model_api.offsets import Offsets
from doublure_proxy.model_api.wire import Json, load, member, objects


def holds_document(block: Json) -> bool:
    if block.get("type") == "tool_result" and isinstance(block.get("content"), list):
        return any(map(holds_document, objects(block["content"])))
    return block.get("type") == "document"


class Documents:
    def __init__(self, masker: Masker, holders: list[tuple[Json, bytes]]) -> None:
        """`holders` has each block with a document in it, as the client gave it and as it was sent."""
        self._masker, self._holders = masker, holders
        self._offsets: dict[int, Offsets] = {}

    def relocate(self, citation: Any) -> Any:
        index = member(citation, "document_index")
        if not (isinstance(index, int) and 0 <= index < len(self._sent)):
            return citation
        real_index, real, masked = self._sent[index]
        citation = citation | {"document_index": real_index}
        if "start_char_index" not in citation or masked is None:
            return citation
        if index not in self._offsets:
            self._offsets[index] = Offsets(self._masker, masked, real or self._masker.restore(masked))
        return self._offsets[index].move(citation, ["start_char_index"], ["end_char_index"])

    @cached_property
    def _sent(self) -> list[tuple[int, Any, Any]]:
        """For each document that was sent, and not withheld: its index for the client, and its two texts."""
        pairs = (pair for real, sent in self._holders for pair in _pairs(real, load(sent or b"{}")))
        return [
            (index, _text(real), _text(sent))
            for index, (real, sent) in enumerate(pairs)
            if sent.get("type") == "document"
        ]


def _pairs(real: Json, sent: Json) -> Iterator[tuple[Json, Json]]:
    if real.get("type") == "document":
        yield real, sent
    elif real.get("type") == "tool_result":
        for inner in zip(objects(real.get("content")), objects(sent.get("content")), strict=False):
            yield from _pairs(*inner)


def _text(document: Json) -> str | None:
    data = member(document, "source", "data")
    return data if isinstance(data, str) and member(document, "source", "type") == "text" else None
