"""Finds a conversation's history again when the client has dropped its oldest turns, which changes every key.

Each exchange, a block that the model was given and the first that it answered with, is marked with where it stood.
"""

from collections.abc import Container, Iterator, Sequence

from doublure_proxy.model_api.conversations import Naming
from doublure_proxy.model_api.history import History
from doublure_proxy.model_api.identity import digest
from doublure_proxy.model_api.parts import MODEL, Part, Start
from doublure_proxy.model_api.wire import dump, load


def earlier_start(
    history: History, naming: Naming, start: Start, blocks: Sequence[Part], sent: Container[str]
) -> Start | None:
    """Where to cut the request from instead, if its first unknown exchange has been sent before."""
    for number, (index, answer) in enumerate(_exchanges(blocks)):
        if blocks[index].key in sent:
            continue
        if mark := history.read_mark(_key(naming, blocks[index], answer)):
            conversation, key = load(mark)
            # A conversation that is named by its first block has lost its name along with that block.
            if number == 0 or conversation == start.conversation:
                return Start(conversation, start.after, (index, key))
        return None
    return None


def new_marks(
    history: History, naming: Naming, conversation: str, blocks: Sequence[Part], new: Container[str]
) -> dict[str, bytes]:
    """An exchange that comes twice keeps its first mark, so that a request is always cut the same way."""
    marks: dict[str, bytes] = {}
    for index, answer in _exchanges(blocks):
        if answer.key in new and not history.is_marked_lately(key := _key(naming, blocks[index], answer)):
            marks.setdefault(key, dump([conversation, blocks[index].key]))
    return marks


def _exchanges(blocks: Sequence[Part]) -> Iterator[tuple[int, Part]]:
    first = None
    for index, block in enumerate(blocks):
        if block.role != MODEL:
            first = index if first is None else first
        elif first is not None and not block.is_reasoning:
            yield first, block
            first = None


def _key(naming: Naming, given: Part, answer: Part) -> str:
    return digest("exchange", naming.session or naming.user, given.role, given.value, answer.value)
