"""An illness that a note says someone has: `he is on Ritalin for ADHD`, but not `asthma leaflets restocked`.

An illness is what the dictionary or the table of keys takes for one.
"""

import re
from collections.abc import Iterator

from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hints import names_health
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.sightings import Sighting

# The bracket closes a label such as `[REDACTED]`.
_SOMEONE = rf"(?:\b(?:s?he|i|who|{'|'.join((*grammar.listed('roles'), *grammar.listed('kin')))})|[\]>])"
_SAID_OF_SOMEONE = re.compile(
    rf"(?i)(?:{_SOMEONE}(?: (?:also|now|still))?(?:['’][sm]| (?:is|am|was|has|have|had|got|developed|takes))"
    r"|(?:\A|[.;] )is|\b(?:has|his|her|my)"
    r"|\b(?:diagnosed (?:with|as)|suffer(?:s|ing|ed) (?:from|with)|living with|recovering from|tested positive for"
    r"|in remission from|undergoing|receiving|disclosed|(?:off|absent|sick|hospital|leave)(?: work| school)?"
    r"(?: (?:for )?[\w-]+ (?:days?|weeks?|months?))? (?:with|due to|for)"
    r"|(?:treatment|medication|meds|tablets|therapy|surgery|on [\w-]+|tak(?:es|ing) [\w-]+) for))(?= )"
)
_AS_A_CLINICIAN_WRITES = re.compile(
    r"(?i)\b(?:(?:pt|patient) (?:has|had|is|with)|(?:history|hx|diagnosis) of|h/o|dx:?|treated for)(?= )"
)
# A note is about its row's person, and need not say so.
_WITH_NO_SUBJECT = re.compile(
    r"(?i)(?:\A|[.;,] )(?:type [12] |\d+ weeks )?(diabetic|asthmatic|epileptic|pregnant|hiv(?:\+|[ -]positive))"
    r"(?=[,;.]|\Z| (?:since|and|so|on|with|due)\b)"
)
_WORDS = re.compile(r"(?: [\w'’-]+){1,5}")
_LEADS_IN = re.compile(
    r"an?|on|been|having|getting|type|stage|\d|severe|mild|chronic|acute|early|advanced|terminal|clinical"
    r"|postnatal|breast|lung|bowel|prostate|skin|ovarian|cervical|multiple|\d+|weeks|months"
)
_STATE = re.compile(
    r"diabetic|asthmatic|epileptic|autistic|dyslexic|schizophrenic|anorexic|alcoholic|depressed|suicidal|ivf|insulin"
    r"|methadone|dialysis|(?:radio|chemo)therapy|chemo|antidepressants?|antiretrovirals?|ocd|migraines?|leuka?emia|\w{4,}(?:itis|aemia|algia|pathy)"
)
_NAMED_AFTER_SOMEONE = re.compile(r"(?:alzheimer|parkinson|crohn|hodgkin|huntington|asperger|tourette)(?:['’]?s)?")
# These name a column of health data, but no illness.
_SAYS_NOTHING = re.compile(
    r"diagnos[ie]s|dx|diseases?|illness|sickness|disorder|infection|injury|symptoms?|medications?|meds|drugs?|aids"
    r"|prescriptions?|vaccin\w+|immuni[sz]ation|wheelchair|therapy|pathology|impairment|complaint"
    r"|smoking|smoker|sick_leave|(?:em|sym|a|anti)pathy|cold|trouble|upset|condition|disturbance|\w*ness"
)


def sightings(text: str, column: Column) -> Iterator[Sighting]:
    """Health is what an export about care is made of. Any other spec has not knowingly kept it."""
    is_expected = column.is_clinical or column.hint == "HEALTH" or _AS_A_CLINICIAN_WRITES.search(text)
    category = "HEALTH" if is_expected else "DIAGNOSIS"
    yield from (Sighting(category, *state.span(1), text, column) for state in _WITH_NO_SUBJECT.finditer(text))
    for cues in (_SAID_OF_SOMEONE, _AS_A_CLINICIAN_WRITES):
        for cue in cues.finditer(text):
            if end := _end_of_an_illness(text, cue.end(), eponyms=not is_expected):
                yield Sighting(category, cue.end() + 1, end, text, column)


def _end_of_an_illness(text: str, start: int, eponyms: bool) -> int | None:
    found = _WORDS.match(text, start)
    words = found[0].lower().split() if found else []
    end = start
    for word, following in zip(words, [*words[1:], ""], strict=False):
        end += len(word) + 1
        if following and _is_an_illness(f"{word}_{following}"):
            return end + len(following) + 1
        if _is_an_illness(word) or (eponyms and _NAMED_AFTER_SOMEONE.fullmatch(word)):
            return end
        if not (_LEADS_IN.fullmatch(word) or following == "and" or word == "and"):
            break
    return None


def _is_an_illness(term: str) -> bool:
    if _SAYS_NOTHING.fullmatch(term):
        return False
    return bool(_STATE.fullmatch(term)) or grammar.is_a_kind_of(term, "illnesses") or names_health(term)
