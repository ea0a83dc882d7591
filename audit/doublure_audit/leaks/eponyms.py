"""What medicine and science have named after people, and medicines, whose names only sound like people's."""

import re

from doublure.text.view import fold
from doublure_audit.leaks import grammar, usage
from doublure_audit.leaks.known_names import is_a_given_name, is_a_known_name
from doublure_audit.leaks.sightings import Sighting
from doublure_audit.leaks.usage import Sense

_OWN = r"(?:['’]s?)?(?:-\w+){0,2}(?: and [A-Z]\w+| [IV]{1,3})? "
# No patient's name stands before the first kind of noun, and seldom before the second. The third takes a listed eponym,
# and the fourth one that is listed with that very noun: `Allen test`, but not `Baker test`.
_ONLY_OF_EPONYMS = re.compile(
    rf"(?i){_OWN}(?:disease|syndrome|palsy|virus|scale|man(?:eu|oeu)v(?:er|re)s?|fundoplication|thyroiditis|o?esophagus"
    r"|neuroma|contracture|phenomenon|triad|criteria|diverticulum|encephalopathy|dystrophy|forceps"
    r"|retractor|stain"
    r"|classification|theorem|diagram|equations?|algorithm|distribution|simulation|modell?ing|paradox|coefficient"
    r"|(?:first|second|third) law|ratio|constant|correlation|regression|transform|assay|agar"
    r"|curves?|principle)\b"
)
_MOSTLY_OF_EPONYMS = re.compile(
    rf"(?i){_OWN}(?:lymphoma|sarcoma|fever|coma|score|signs?|reflex|catheter|cath|respirations?|index|correction"
    r"|technique|effect)\b"
)
_ALSO_OF_PEOPLE = re.compile(
    rf"(?i){_OWN}(?:protocol|sump|position|incision|clamp|node|angle|stage|class|grade|type|body|bodies|cognitive|pouch"
    r"|shunt|reservoir|traction|lactate|malformation|rules?|laws?|solution|splint|esophagectomy|myotomy|tit(?:er|re)s?"
    r"|serology|plot|analysis|curve|matrix|model|method)\b"
)
_WHAT_PATIENTS_HAVE = re.compile(
    rf"(?i){_OWN}(procedure|operation|surgery|repair|resection|bypass|test|fracture|drain|tube|line|lift|monitor|cyst"
    r"|tumou?r|tear|tendon|lesion|level|fall|risk|stool|depression|anxiety|ankle|positive|negative|chart|scan)s?\b"
)
_TWO_SURNAMES = re.compile(r"[A-Z][a-z]{2,}-[A-Z][a-z]{2,}")
_SCORE = re.compile(r" (?:\d{1,3}|I{1,3}|IV)\b")
# `Known Addison's, on steroids`
_NOUN_LEFT_OUT = re.compile(r"['’]s(?:[,.;?]|$| (?:on|in|with|and|since|\d))")
_DOSE = re.compile(
    r"(?i) (?:[A-Z]{2} )?(?:[\d./]+ ?(?:mg|mcg|µg|g|ml|iu|units?|%)|prn|[bt]id|qid|qd|qhs|po|iv|daily|inhaler)\b"
)
_PRESCRIBING = re.compile(
    r"(?i)\b(?:(?:started|stable|maintained|remains) on|start(?:ing)?|continue[sd]?|taking|prescribed|allergic to) $"
)
_MEDICINE = re.compile(
    r"(?i)(?:he|\w{3,})(?:mab|nib|pril|sartan|statin|olol|azole|mycin|cillin|formin|dipine|oxetine|azepam|parin)"
)


def as_a_medicine(name: Sighting) -> Sense:
    if " " in name.value:
        return Sense.NAME
    if _MEDICINE.fullmatch(name.value):
        return Sense.THING
    # `Taking Tunde to the dentist`, `continue Tunde on this dose`
    is_prescribed = _PRESCRIBING.search(name.before) and not name.after.startswith((" to ", " on ", " home", "'", "’"))
    if is_prescribed or _DOSE.match(name.after):
        return Sense.DOUBTFUL if usage.looks_like_a_name(name) else Sense.THING
    return Sense.NAME


def as_an_eponym(name: Sighting) -> Sense:
    words = [word for word in re.findall("[a-z]+", fold(name.value).lower()) if len(word) > 2]
    words = [word for word in words if word not in ("pre", "post", "non")]
    if not words:
        return Sense.NAME
    # The model may have taken the noun into the name.
    rest = f" {name.value.partition(' ')[2]}{name.after}" if " " in name.value else name.after
    if words[0] in listed("no one's name") or words[-1] in listed("no one's name"):
        return Sense.THING
    if _is_a_listed_eponym(name, words, rest) or _ONLY_OF_EPONYMS.match(rest):
        return Sense.THING
    if _ONLY_OF_EPONYMS.match(name.after):
        return Sense.DOUBTFUL if usage.is_a_full_name(name) else Sense.THING
    if (_MOSTLY_OF_EPONYMS.match(name.after) or _MOSTLY_OF_EPONYMS.match(rest)) and not usage.is_a_full_name(name):
        return Sense.DOUBTFUL if usage.looks_like_a_name(name) else Sense.THING
    # `Kaplan-Meier estimate`. A double surname seldom stands without a given name.
    is_two_surnames = _TWO_SURNAMES.fullmatch(name.value) and not is_a_given_name(words[0]) and not name.is_whole_cell
    return Sense.DOUBTFUL if is_two_surnames and usage.qualifies_a_noun(name) else Sense.NAME


def _is_a_listed_eponym(name: Sighting, words: list[str], rest: str) -> bool:
    alone, known = listed("alone"), listed("alone") | listed("before a noun")
    if set(words) <= alone:
        return True
    afters = [rest] * (words[0] in known) + [name.after] * (set(words) <= known)
    if any(pattern.match(after) for after in afters for pattern in (_MOSTLY_OF_EPONYMS, _ALSO_OF_PEOPLE)):
        return True
    if had := _WHAT_PATIENTS_HAVE.match(name.after):
        is_a_pair = len(words) > 1 and "-" in name.value and set(words) <= known
        return is_a_pair or (len(words) == 1 and f"{words[0]}_{had[1].lower()}" in listed("with its noun"))
    is_listed = set(words) <= known and " " not in name.value
    has_a_score = not is_a_known_name(name.value) and _SCORE.match(name.after)
    return is_listed and bool("-" in name.value or _NOUN_LEFT_OUT.match(name.after) or has_a_score)


def listed(heading: str) -> frozenset[str]:
    return grammar.sections("eponyms.txt")[heading]


def is_before_what_patients_have(name: Sighting) -> bool:
    return _WHAT_PATIENTS_HAVE.match(name.after) is not None
