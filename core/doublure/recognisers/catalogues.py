"""Lists whose items only sound like people and places: a stack of fonts, and a language's months or days."""

from collections.abc import Iterator

from doublure.text.edits import Coverage
from doublure.text.scanning import Scanner
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import PROPER_NOUNS

_FONT = r"""["']?[A-Za-z][\w -]*["']?"""
_ITEMS = r"""(?:,\s*["'][A-Za-z-]+["'])"""
_CATALOGUE = Scanner(
    rf"(?:font-family|fontFamily|--font-\w+)[\"']? ?[:=] ?\[?{_FONT}(?:, ?{_FONT})*"
    rf"""|["'](?i:enero|gennaio|janeiro|janvier|januar[iy]?)["'],\s*["'](?i:fe[bv]b?r?[aeiu][a-z]*)["']{_ITEMS}{{1,10}}"""
    rf"""|["'](?i:domingo|domenica)["'],\s*["'](?i:lune|segunda)[a-z-]*["']{_ITEMS}{{5}}"""
)


def ranges(view: View) -> Iterator[tuple[int, int]]:
    return _CATALOGUE.ranges(view.data)


def outside(view: View, found: list[Finding]) -> list[Finding]:
    """Less the names in such a list, unless a key has named them."""
    doubtful = [one for one in found if one.kind in PROPER_NOUNS and one.evidence <= Evidence.POSITION]
    listed = Coverage(ranges(view) if doubtful else ())
    items = {one for one in doubtful if listed.covers(one.start, one.end)}
    return [one for one in found if one not in items] if items else found
