"""The last check before a text goes out as it is: which classes of real value does it hold, however they are spelt?"""

from collections.abc import Iterable, Sequence
from urllib.parse import unquote_plus

from doublure.engine import Masker, Piece
from doublure.labels import Labels
from doublure.lookalikes import readings
from doublure.policy import Policy

_BUILT_IN = Labels(Policy())


def post_kinds(masker: Masker, pieces: Sequence[Piece], labels: Labels = _BUILT_IN) -> set[str]:
    return found_kinds(masker, pieces, labels) | known_kinds(masker, (piece.text for piece in pieces))


def found_kinds(masker: Masker, pieces: Iterable[Piece], labels: Labels = _BUILT_IN) -> set[str]:
    """The classes that masking would find."""
    plain = list({piece._replace(text=reading) for piece in pieces for reading in readings(piece.text)})
    found = zip(plain, masker.find_all(plain), strict=True)
    return {kind for piece, spans in found for kind in labels.kinds_beside(piece.text, spans)}


def known_kinds(masker: Masker, texts: Iterable[str]) -> set[str]:
    """The classes of the values that are known already. Faster, and sure."""
    spellings = {reading for text in texts for plain in (text, unquote_plus(text)) for reading in readings(plain)}
    return {span.kind for spelling in spellings if spelling for span in masker.known(spelling)}
