"""Within one request, the word that a machine is named after is masked in a pattern and as a key too.

An everyday word spreads no farther than that. But `search*` in clear beside a masked `search-0` would match nothing,
and the pair would give the mapping away.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from doublure.engine.masking.documents import Document
from doublure.engine.masking.shapes import Shape, Target
from doublure.policy.masking import Keep
from doublure.surrogates.atoms import atoms
from doublure.text.edits import Coverage
from doublure.text.lexicon import is_common
from doublure.text.scanning import Scanner
from doublure.values.classes import Kind

# `\0` stands for the words.
_IN_A_PATTERN_OR_A_KEY = (
    r"(?m)\^(\0)\b|(?:^|[^\w.-])(\0)(?:\*(?:[^*]|$)|\.[*+]|-(?:[\[*%(]|\\d)|\[\d|\|[a-z|]*\)-|\)-)"
    r"|^\[(\0)(?::\w+)?\]\r?$|^ {0,4}(\0):\r?$"
)
_SHORTEST = 2


def leading_words(found: Iterable[tuple[Document, list[Target]]], keep: Keep) -> frozenset[str]:
    """The word that opens each numbered host's name, if it is masked there and too common to be sought anywhere."""
    names = {doc.view.lower[t.start : t.end] for doc, own in found for t in own if t.kind == Kind.HOST}
    numbered = (name for name in names if name.partition(".")[0][-1:].isdigit())
    firsts = ((name, first) for name in numbered for first in atoms(Kind.HOST, name, keep)[:1])
    words = (name[: first.end] for name, first in firsts if not first.start and first.end >= _SHORTEST)
    return frozenset(word for word in words if word.isalpha() and is_common(word))


@lru_cache(maxsize=8)
def _scanner(words: frozenset[str]) -> Scanner:
    return Scanner(_IN_A_PATTERN_OR_A_KEY.replace(r"\0", "|".join(sorted(words))))


def in_patterns(document: Document, words: frozenset[str], taken: list[Target]) -> Iterator[Target]:
    ours = list(_scanner(words).finds(document.view.data)) if words else []
    claimed = Coverage(target[:2] for target in taken) if ours else Coverage()
    return (Target(*span, Kind.HOST, Shape.PART) for span in ours if not claimed.touches(*span))
