"""Whether a sentence shows that a name is a person's: it has a role, is dealt with, or does what only people do.

This outranks every sign of a thing.
"""

import re
from itertools import dropwhile

from doublure_audit.leaks import grammar
from doublure_audit.leaks.known_names import is_a_known_name
from doublure_audit.leaks.sightings import Sighting

_WORD_BEFORE = re.compile(r"(?i)([a-z]+)[.:,]? \(?\Z")
_VERB_BEFORE = re.compile(r"(?i)([a-z]+):? (?:(?:over |back )?(?:to|with|for) )?\Z")
_AGENT_BEFORE = re.compile(
    r"(?i)\b(?:seen|reviewed|signed|approved|witnessed|examined|written|authori[sz]ed)( \w+)? by \Z"
)
_ROLE_AFTER = re.compile(r"(?i)(?: \(|, )(?:the |our |his |her )?([a-z]+)[),]")
_BEFORE_THE_VERB = frozenset("not never also still just now very to been be".split())


def is_as_a_person(sighting: Sighting) -> bool:
    role, verb = _WORD_BEFORE.search(sighting.before), _VERB_BEFORE.search(sighting.before)
    role_after = _ROLE_AFTER.match(sighting.after)
    # The model may take the role into the name: `Neighbour Ivy`.
    first, *rest = sighting.value.split(" ")
    beside = (role[1] if role else "", role_after[1] if role_after else "", first if rest else "")
    if any(grammar.is_one_of(word.lower(), "roles", "kin") for word in beside):
        return True
    # An operation is discussed, and a person is discussed with. But patients are discussed too.
    is_a_topic = verb is not None and verb[0].lower().startswith("discuss") and not verb[0].endswith("with ")
    is_a_topic = is_a_topic and not is_a_known_name(first)
    if (verb and grammar.is_one_of(verb[1].lower(), "dealings") and not is_a_topic) or _AGENT_BEFORE.search(
        sighting.before
    ):
        return True
    return has_a_human_predicate(sighting.words_after)


def has_a_human_predicate(words: list[str]) -> bool:
    """`called`, `did not attend` or `is unhappy`."""
    rest = list(dropwhile(lambda word: word in _BEFORE_THE_VERB or grammar.is_listed(word, "auxiliaries"), words))
    if not rest:
        return False
    has_an_auxiliary = len(rest) < len(words)
    is_speech = grammar.is_one_of(rest[0], "speech") if has_an_auxiliary else grammar.is_speech(rest[0])
    return is_speech or grammar.is_listed(rest[0], "feelings")
