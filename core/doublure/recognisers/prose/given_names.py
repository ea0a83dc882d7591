"""Which words are given names. The generated list leaves out those that programs use, and has few pet names."""

import re

from doublure.text.lexicon import is_an_application, is_everyday, words

# Written by a language model for this project.
ALSO_WORDS = frozenset(
    """al ann art barb bev bo cam chip deb dom drew ed grant guy jen jo ken len li lou marge mark matt max mo nat norm
    pat peg russ stew ty val vic wes will""".split()
)
ALSO_MONTHS = frozenset("jan april june august".split())

_DATE_BEFORE = re.compile(r"(?:\d\w{0,2}|\b(?i:in|on|of|since|until|last|next|this|early|late|mid)) \Z")
_DATE_AFTER = re.compile(r"\W{0,2}\d")
_NEARBY = 8


def is_a_name_in_any_case(word: str) -> bool:
    """A given name that needs no capital to stand out among the words of programs and their manuals."""
    if word in ALSO_WORDS:
        return not is_everyday(word)
    return word in words("given-names") and not is_an_application(word)


def is_a_month_as_a_name(folded: str, start: int, end: int) -> bool:
    if folded[start:end].lower() not in ALSO_MONTHS:
        return False
    return not (_DATE_BEFORE.search(folded, max(0, start - _NEARBY), start) or _DATE_AFTER.match(folded, end))
