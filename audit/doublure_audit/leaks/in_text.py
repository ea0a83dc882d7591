"""Names, dates and handles that only the words before them explain: `Mr. Brown`, `admitted 3/14`."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from doublure.text import lexicon
from doublure.text.view import fold
from doublure_audit.leaks import body, codes, dates, harmless, spoken
from doublure_audit.leaks.columns import Column
from doublure_audit.leaks.hints import hint_for
from doublure_audit.leaks.naming import grammar
from doublure_audit.leaks.naming.lists import (
    is_a_common_name,
    is_a_given_name,
    is_a_known_name,
    is_a_surname,
    is_no_ones_name,
)
from doublure_audit.leaks.naming.standing import is_a_brand
from doublure_audit.leaks.sightings import Sighting

_NAME = r"[^\W\d_a-z][^\W\d_]*(?:['’-][^\W\d_]{2,})?"
_TITLES = "Mrs?|Ms|Mx|Miss|Dr|Prof|Sir|Herrn?|Hr|Frau|Mme|Mlle|Madame|Monsieur|Sra?|Señora?"
_TITLED = re.compile(rf"\b(?:{_TITLES})\.? (?:[A-Z]\. ?)?({_NAME})(?![\w*])")
# As a booking system writes it: `OKAFOR/TUNDE MR`.
_BOOKED = re.compile(r"\b[A-Z'-]{2,30}/[A-Z-]{2,30}(?: [A-Z]{1,30})?? ?(?:MRS?|MS|MISS|MSTR|DR)\b")
# With no capitals to go by, only a listed name or a word that the dictionary lacks.
_TITLED_IN_ONE_CASE = re.compile(r"\b(?:(?:mrs?|dr)\.? (?=[a-z])|(?:MRS?|DR)\.? (?=[A-Z]{2}))([A-Za-z]{4,})(?![\w*])")
_NO_SURNAME = ("brain", "head", "neck", "hand", "foot", "heart", "chest", "will", "said")
_TRAFFIC_LIGHTS = ("RED, AMBER", "GREEN, AMBER")
_SURNAME_FIRST = re.compile(r"\b([A-Z]{3,30}), ([A-Z]{3,30})\b")
# As people mistype them.
_HALF_AN_ADDRESS = re.compile(
    r"(?i)(?<![\w.*])[a-z][\w.]{3,40}@(?:gmail|hotmail|outlook|yahoo|icloud|gmx|aol)\b(?!\.\w)"
)
_JOINED_TO_ITS_LABEL = re.compile(r"(?i)\b(?:tel|cell|mob|phone|fax)(\d{9,13})\b")
_RELATED = re.compile(rf"\b(?i:{'|'.join(grammar.listed('kin'))}|pt|patient),? \(?({_NAME})(?![\w*])")
# A nickname may be any word.
_CALLED = re.compile(
    r"\b(?i:(?:(?:his|her|my|their|first|last|preferred|maiden) name|nickname)(?: is|['’]s|:)"
    r"|nicknamed|goes by|answers to"
    r"|(?:prefers|likes|wants|asked) (?:to be|being) (?:called|known as|addressed as)|calls? (?:him|her|me)(?:self)?"
    rf"|(?:s?he is|s?he['’]s|pt|patient) known as) [\"'“‘]?({_NAME})(?![\w*])"
)
_ALIAS = re.compile(rf"(?:\A|[.,;(\]] ?)(?i:known as|aka|a\.k\.a\.) [\"'“‘]?({_NAME})(?![\w*])")
_GREETED = re.compile(rf"\b(?i:thanks|thank you|regards|sincerely|cheers|dear|hi|hello),?\s({_NAME})(?![\w*])")
_SUBJECT = re.compile(rf"(?<![\w'’-])({_NAME}) ([a-z]+)\b")
_HOUSEHOLD = re.compile(
    r"(\b[Tt]he[ _-]?|(?<![A-Za-z]))([A-Z](?:['c][A-Z])?[a-z]{2,})[ _-]?(?:Family|Household)(?![a-z])"
)
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_DATE_WITHOUT_A_YEAR = re.compile(
    r"(?i)\b(?:admit(?:ted)?|discharged?|d/c|seen|born|d\.?o\.?b\.?|birthday|died|expired|surgery|operated|appt"
    r"|appointment|visit):? (?:(?:\w+ ){0,2}on |is |was )?(?:(?:mon|tue|wed|thu|fri|sat|sun)\w*,? )?(?!2/2 )"
    rf"({_DAY}/{_DAY}|{_DAY}[.-]{_DAY}[.-]\d\d|{dates.DAY_AND_MONTH})(?![\w/])"
)
_ICD_10 = re.compile(
    r"(?<![\w./-])(?:[A-UW-Z]\d[\dAB]\.\d[\dXA]{0,2}[ADS\d]?|(?<=ICD-10[: ]) ?[A-Z]\d\d\w{0,4})(?![\w-]|\.\d)"
)
_HANDLE = re.compile(
    r"(?:(?<!\S)(?=@)|\b(?i:handle|user ?name|(?:log|sign)(?:s|g?ed)? in (?:as|under|with))(?: is)? )"
    r"(@?[a-z]{2,}(?:[_.][a-z\d]+|\d+))(?![\w/-]|\.\w)"
)
# `Instagram: kt.bakes`. It is for the table of keys to say whether the label names an account.
_LABELLED_HANDLE = re.compile(
    r"\b([A-Za-z]{3,12})(?::| is)? (?=[a-z]{2}[\w.:#]*[_.#\d]\w)([a-z][\w.:#]{3,30}\w)(?![\w@/(-])"
)
_FILE = re.compile(r"(?<![\w-])([\w-]{5,80})\.(?i:jpe?g|png|heic|tiff?|pdf|docx?)\b")


def sightings(text: str, column: Column) -> Iterator[Sighting]:
    """These need no weighing."""
    found = [*codes.sightings(text, column), *_named(text)] if " " in text or ":" in text or "=" in text else []
    found += (("PHONE_NUMBER", span) for span in spoken.phone_numbers(text))
    if not column.is_traffic:
        found += (("DATE_TIME", date.span(1)) for date in _DATE_WITHOUT_A_YEAR.finditer(text))
        found += (("DATE_TIME", span) for span in dates.days_in(text) if column.holds_notes)
        found += (("PERSON", span) for span in chain(_speakers(text), _households(text)))
        found += (("PERSON", file.span()) for file in _FILE.finditer(text) if _is_named_for_someone(file[1]))
        found += (("USER", span) for span in _handles(text, column))
        found += (("PHOTOGRAPH", span) for span in body.photographs(text))
        found += (("BIOMETRIC", span) for span in body.biometrics(text))
        found += (("EMAIL_ADDRESS", half.span()) for half in _HALF_AN_ADDRESS.finditer(text))
        found += (("PHONE_NUMBER", number.span(1)) for number in _JOINED_TO_ITS_LABEL.finditer(text))
        found += (("PERSON", booked.span()) for booked in _BOOKED.finditer(text))
        is_a_catalogue = re.search(r"sku|version|part|model|product|item|room", column.words)
        found += (("HEALTH", code.span()) for code in _ICD_10.finditer(text) if not is_a_catalogue)
    yield from (Sighting(category, start, end, text, column) for category, (start, end) in found)


def _is_named_for_someone(stem: str) -> bool:
    """`passport_anneke_vos`: two known names in a row, and not both ordinary words."""
    pairs = pairwise(lexicon.split_words(fold(stem)))
    return any(all(map(is_a_known_name, pair)) and not all(map(lexicon.is_common, pair)) for pair in pairs)


def _handles(text: str, column: Column) -> Iterator[tuple[int, int]]:
    yield from (handle.span(1) for handle in _HANDLE.finditer(text) if not _is_a_token(handle[1]))
    for handle in _LABELLED_HANDLE.finditer(text) if column.holds_notes else ():
        if hint_for(handle[1]) == "USER" and not _is_a_token(handle[2]):
            yield handle.span(2)


def _is_a_token(handle: str) -> bool:
    return handle.startswith(("user", "anon")) or harmless.looks_transformed(handle)


def _speakers(text: str) -> Iterator[tuple[int, int]]:
    """`Grace called`: the model takes such a name for the ordinary word."""
    for subject in _SUBJECT.finditer(text):
        name, verb = subject.groups()
        # The list has `I`.
        is_also_a_word = name.istitle() and len(name) > 1 and name.lower() in lexicon.words("name-words")
        is_past = not verb.endswith(("s", "ing"))
        if is_also_a_word and is_past and grammar.is_speech(verb) and is_a_known_name(name):
            yield subject.span(1)


def _households(text: str) -> Iterator[tuple[int, int]]:
    """With a capital on `Family`, the model takes the whole for a company's or a product's name."""
    for household in _HOUSEHOLD.finditer(text):
        name = household[2].lower()
        # `The Young Family` is one, and `Young Family` a kind of customer.
        is_a_name = household[1] and is_a_surname(name) if lexicon.is_common(name) else not is_no_ones_name(name)
        if is_a_name:
            yield household.span(2)


def _names_someone(titled: re.Match[str]) -> bool:
    """In a clinic's shorthand, `dr will call` and `MR BRAIN` name no one."""
    word = titled[1].lower()
    if harmless.is_empty(word):
        return False
    if lexicon.is_common(word):
        return is_a_common_name(word) and titled[0][0] not in "dD" and word not in _NO_SURNAME
    return is_a_common_name(word) or titled[1].islower()


def _named(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    for titled in _TITLED.finditer(text):
        if len(titled[1]) > 1 and not harmless.is_empty(titled[1]) and not is_a_brand(titled[0]):
            yield "PERSON", titled.span(1)
    for titled in filter(_names_someone, _TITLED_IN_ONE_CASE.finditer(text)):
        yield "PERSON", titled.span(1)
    for listed in _SURNAME_FIRST.finditer(text):
        is_a_name = is_a_common_name(listed[1]) and listed[2].lower() in lexicon.words("given-names")
        if is_a_name and listed[0] not in _TRAFFIC_LIGHTS:
            yield "PERSON", listed.span()
    for called in _CALLED.finditer(text):
        if _may_be_a_nickname(called[1]):
            yield "PERSON", called.span(1)
    for related in chain(_RELATED.finditer(text), _GREETED.finditer(text), _ALIAS.finditer(text)):
        word = related[1].lower()
        is_also_a_name = word in lexicon.words("name-words") or is_a_given_name(word)
        is_also_a_name = is_also_a_name and not related[0].lower().startswith(("pt", "patient"))
        is_a_name = (is_also_a_name or not lexicon.is_common(word)) and word not in lexicon.words("products")
        if is_a_name and len(word) > 2 and _may_be_a_nickname(related[1]):
            yield "PERSON", related.span(1)


def _may_be_a_nickname(word: str) -> bool:
    """`Call her Monday` names no one."""
    is_a_title = grammar.is_listed(word.lower(), "roles", "kin")
    return word.istitle() and not (is_a_title or harmless.is_empty(word) or dates.is_a_day_or_a_month(word))
