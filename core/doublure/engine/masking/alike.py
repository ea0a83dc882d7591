"""Within one request, the word that a machine is named after is masked in a pattern and as a key too.

An everyday word spreads no farther than that. But `search*` in clear beside a masked `search-0` would match nothing,
and the pair would give the mapping away.
"""

from collections.abc import Iterable, Iterator

from doublure.engine.masking.documents import Document
from doublure.engine.masking.shapes import Shape, Target
from doublure.policy.masking import Keep
from doublure.surrogates.atoms import atoms
from doublure.text.edits import Coverage
from doublure.text.scanning import Scanner
from doublure.values.classes import Kind

_IN_A_PATTERN_OR_A_KEY = Scanner(
    r"(?m)\^([a-z]+)|(?:^|[^\w.-])([a-z]+)(?:\*(?:[^*]|$)|\.[*+]|-(?:[\[*%(]|\\d)|\[\d|\|[a-z|]*\)-|\)-)"
    r"|^\[([a-z]+)(?::\w+)?\]\r?$|^ {0,4}([a-z]+):\r?$"
)
_SHORTEST = 2


def leading_words(found: Iterable[tuple[Document, list[Target]]], keep: Keep) -> set[str]:
    """The word that opens each numbered host's name, where it is masked."""
    names = {doc.view.lower[t.start : t.end] for doc, own in found for t in own if t.kind == Kind.HOST}
    numbered = (name for name in names if name.partition(".")[0][-1:].isdigit())
    firsts = ((name, first) for name in numbered for first in atoms(Kind.HOST, name, keep)[:1])
    return {name[: first.end] for name, first in firsts if not first.start and first.end >= _SHORTEST}


def in_patterns(document: Document, words: set[str], taken: list[Target]) -> Iterator[Target]:
    found = _IN_A_PATTERN_OR_A_KEY.finds(document.view.data) if words else ()
    ours = [(start, end) for start, end in found if document.view.folded[start:end] in words]
    claimed = Coverage(target[:2] for target in taken) if ours else Coverage()
    return (Target(*span, Kind.HOST, Shape.PART) for span in ours if not claimed.touches(*span))
