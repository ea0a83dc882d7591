"""Whether a place in a text takes the escapes that a word was written with: `Sj\\u00f6gren`, `Sj%C3%B6gren`."""

import re

# Only what comes before a word is read, and no more than this, so that a stream gives the same answer.
LOOK_BACK = 120

_OPENS_A_STRING = r"""(?:[:=\[({\t]|["'\]}0-9],|^[-+]?) *\\*"""
_PLACES = {
    "\\": re.compile(rf"""(?m)(?:{_OPENS_A_STRING}(?:"[^"\n]*|'[^'\n]*)|=[^\s"]*)\Z"""),
    "%": re.compile(r"[/?=&]\S*\Z"),
    "&": re.compile(r"""(?:[^\s=-]>[^<>\n]*|="[^"\n]*|='[^'\n]*)\Z"""),
}
_IN_A_STRING_OF_SQL = re.compile(r"""(?i)\b(?:where|and|set|values)\b[^\n]*[=(,] ?'[^'"\n]*\Z""")


def has_escapes(written: str) -> bool:
    return "\\" in written or "%" in written or "&" in written


def fits(written: str, text: str, at: int) -> bool:
    """Backslashes belong in a quoted string, percent signs in a URL, and entities in markup."""
    if "\\" in written and _IN_A_STRING_OF_SQL.search(text, max(0, at - LOOK_BACK), at):
        return False
    return any(place.search(text, max(0, at - LOOK_BACK), at) for mark, place in _PLACES.items() if mark in written)
