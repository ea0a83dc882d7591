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
    hosts: set[str] = set()
    for document, targets in found:
        hosts.update(document.view.lower[start:end] for start, end, kind, _ in targets if kind == Kind.HOST)
    words = (_masked_opening(host, keep) for host in hosts if _is_numbered(host))
    return frozenset(word for word in words if len(word) >= _SHORTEST and word.isalpha() and is_common(word))


def _is_numbered(host: str) -> bool:
    return host.partition(".")[0][-1:].isdigit()


def _masked_opening(host: str, keep: Keep) -> str:
    """Empty if the name opens with something that is kept."""
    masked = atoms(Kind.HOST, host, keep)
    return host[: masked[0].end] if masked and masked[0].start == 0 else ""


@lru_cache(maxsize=8)
def _scanner(words: frozenset[str]) -> Scanner:
    return Scanner(_IN_A_PATTERN_OR_A_KEY.replace(r"\0", "|".join(sorted(words))))


def in_patterns(document: Document, words: frozenset[str], taken: list[Target]) -> Iterator[Target]:
    ours = list(_scanner(words).finds(document.view.data)) if words else []
    claimed = Coverage(target[:2] for target in taken) if ours else Coverage()
    return (Target(*span, Kind.HOST, Shape.PART) for span in ours if not claimed.touches(*span))
