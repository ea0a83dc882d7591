"""Whether a mention is about a person.

A note is about its row's person, and need not say so. So a term with one sense counts unless the sentence shows a thing
(`asthma leaflets`), and a term with several counts only if the sentence shows a person (`he had a stroke`).
"""

import re
from itertools import takewhile

from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.special.mentions import Mention, Needs
from doublure_audit.leaks.special.words import follows, is_someone, shows, under

_NEARBY = 80
_MOST_NOUNS = 2
_NEXT_WORDS = re.compile(r"(?: [A-Za-z]+\b){1,3}")


def is_about_someone(mention: Mention, text: str) -> bool:
    before = text[max(0, mention.start - _NEARBY) : mention.start]
    if follows("a thing has", before) or follows("a topic", before):
        return False
    is_of_a_thing = _names_a_thing(_nouns_after(mention, text))
    match mention.needs:
        case Needs.HAVING:
            return not is_of_a_thing and follows("someone has", before)
        case Needs.BEING:
            return not is_of_a_thing and follows("someone is", before)
    if follows("said outright", before):
        return True
    nearby = text[max(0, mention.start - _NEARBY) : mention.end + _NEARBY]
    shows_a_person = shows("a person", nearby)
    if is_of_a_thing or (shows("stock", nearby) and not shows_a_person):
        return False
    return mention.needs is Needs.NOTHING or shows_a_person or follows("someone has", before)


def _nouns_after(mention: Mention, text: str) -> list[str]:
    found = _NEXT_WORDS.match(text, mention.end)
    words = found[0].lower().split() if found else []
    return list(takewhile(lambda word: not grammar.is_listed(word, "function words"), words))[:_MOST_NOUNS]


def _names_a_thing(nouns: list[str]) -> bool:
    """`asthma leaflets` do, and `asthma meds` are someone's."""
    forms = {form for noun in nouns for form in (noun, noun.removesuffix("s"))}
    if not nouns or forms & under("of one's own") or any(map(is_someone, forms)):
        return False
    is_goods = grammar.is_a_kind_of(nouns[0], "goods") and grammar.is_a_noun(nouns[0], "".join(nouns[1:]))
    return is_goods or not forms.isdisjoint(under("topics"))
