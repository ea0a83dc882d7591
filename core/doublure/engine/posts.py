"""The last check before a text goes out as it is: which classes of real value does it hold, however they are spelt?"""

from collections.abc import Callable, Iterable, Sequence
from urllib.parse import unquote_plus

from doublure.base.memory import room_for
from doublure.engine.engine import Engine, Masker, Piece
from doublure.engine.labels import Labels
from doublure.engine.masking.documents import LITERAL
from doublure.policy import Policy
from doublure.policy.decisions import Decision
from doublure.text.disguises import undisguised
from doublure.text.lookalikes import readings
from doublure.text.spans import Span
from doublure.values.classes import Kind
from doublure.values.references import holds_reference

_BUILT_IN = Labels(Policy())


def post_kinds(masker: Masker, pieces: Sequence[Piece], labels: Labels = _BUILT_IN) -> set[str]:
    return found_kinds(masker, pieces, labels) | known_kinds(masker, (piece.text for piece in pieces))


def found_kinds(masker: Masker, pieces: Iterable[Piece], labels: Labels = _BUILT_IN) -> set[str]:
    """The classes that masking would find."""
    plain = list({piece._replace(text=reading) for piece in pieces for reading in _readings(piece.text)})
    found = zip(plain, masker.find_all(plain), strict=True)
    return {kind for piece, spans in found for kind in labels.kinds_beside(piece.text, spans)}


def recognised_kinds(
    engine: Engine, pieces: Iterable[Piece], counts: Callable[[str, Decision], bool], labels: Labels = _BUILT_IN
) -> set[str]:
    """The classes found by form and context alone, opened or not, for which `counts` is true."""
    decider, reader = engine.rules()
    plain = {piece._replace(text=reading) for piece in pieces for reading in _readings(piece.text)}
    with room_for(sum(len(piece.text) for piece in plain)):
        documents = [inner for piece in plain for inner in reader.read(piece).walk()]
        if engine.entities:
            engine.entities.add_to(documents)

    def is_counted(kind: str, value: str) -> bool:
        is_a_stand_in = kind == LITERAL or (kind == Kind.SECRET and holds_reference(value))
        return not is_a_stand_in and counts(kind, decider.decide(kind, value))

    kinds: set[str] = set()
    for document in documents:
        text = document.view.text
        spans = (Span(*one[:3]) for one in document.findings if is_counted(one.kind, text[one.start : one.end]))
        kinds |= labels.kinds_beside(text, spans)
    return kinds


def known_kinds(masker: Masker, texts: Iterable[str]) -> set[str]:
    """The classes of the values that are known already. Faster, and sure."""
    spellings = {reading for text in texts for plain in (text, unquote_plus(text)) for reading in _readings(plain)}
    return {span.kind for spelling in spellings if spelling for span in masker.known(spelling)}


def _readings(text: str) -> set[str]:
    """With look-alikes made plain, and with an address written as one where it was spelt out."""
    plain = readings(text)
    return plain | set(map(undisguised, plain))
