"""Where mail, chat and comments name a person. There even `Mark` or `sara` may be a name, whatever the lists say."""

import re
from collections.abc import Callable, Iterator

from doublure.recognisers.prose.given_names import ALSO_MONTHS, ALSO_WORDS
from doublure.recognisers.prose.sentences import is_also_a_name, is_written, line_around
from doublure.text.lexicon import any_of, is_code_like, is_coined, is_common, is_software
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import View

_GREETINGS = (
    "hi|hello|hey|dear|morning|afternoon|evening|sorry|hallo|lieber?|moin|bonjour|salut|hola|ola|oi|ciao|hej|hei|hoi"
)
_THANKS = "thanks|thank you|thx|cheers|danke|merci|gracias|obrigad[oa]|grazie|bedankt"
_CLOSINGS = (
    rf"(?:\w+ )?(?:{_THANKS})(?: again| a lot| in advance)?|(?:\w+ )?(?:regards|wishes)|(?:all the )?best"
    r"|(?:yours )?sincerely|yours(?: truly| faithfully)?|take care|(?:\w+ ){0,2}gru\w{1,4}|(?:bien )?cordialement"
    r"|(?:un )?saludos?|atentamente|atenciosamente|abracos?|(?:cordiali )?saluti|(?:\w+ ){0,2}(?:groet(?:en)?|hilsen)"
)
_TURNS_TO = (
    r"cc|attn|ask(?:ed)?|tell|told|ping(?:ed)?|remind|(?:speak|spoke|talk(?:ed)?) (?:to|with)"
    r"|(?:added|approved|fixed|posted|reported|requested|reviewed|suggested|written) by"
)
_SPEAKS = "said|says|asked|wrote|told|thinks|mentioned|suggested|agreed|replied"
# A past tense alone may be an adjective: `Mark deleted rows`.
_DOES = "is|was|has|had|will|would|does|did|[a-z]+ed (?:about|an?|me|my|our|the|us)"
_ASKS = r"(?i:(?:can|could|would|will|do|did|are|have) you|please|thanks)"
_CAPITALISED = "([A-Z][a-z]+)"
_WORD = "([A-Za-z][a-z]+)"
_QUOTED = "(?:> ?)*"

_POSITIONS = (
    rf"\b(?i:(?:{_GREETINGS}|{_THANKS}|regards),?|(?:{_TURNS_TO}):?) {_WORD}\b",
    rf"\b(?:TODO|FIXME|XXX|NOTE|HACK) ?\({_CAPITALISED}\)",
    rf"\b{_WORD} (?:{_SPEAKS})\b",
    rf"\b{_WORD}(?:[,:]| -) {_ASKS}\b",
    # A mail's first line, and its last.
    rf"^{_QUOTED}{_CAPITALISED}(?:,| -) *(?:\r?\n[> ]*(?:\r?\n|\z|[A-Za-z']+,? [a-z]+ [a-z])|\z)",
    rf"[a-z][.?!] *(?:\r?\n{_QUOTED}){{1,2}}(?:- )?{_CAPITALISED} *(?:\r?\n\r?\n|\s*\z)",
    rf"^{_QUOTED}(?:-- ?|-){_CAPITALISED} *\r?$",
    # A speaker in chat. A log's time has seconds.
    rf"^\[?\d\d?:\d\d(?: ?[AaPp][Mm])?\]? <?{_WORD}[:>] ",
    rf"^<{_WORD}> \w",
)
_ADDRESSED = Scanner(f"(?m){'|'.join(_POSITIONS)}")
_TITLED = Scanner(rf"\b(?:Mrs?|Ms|Dr|Prof)\.? {_CAPITALISED}\b")
_SUBJECT = Scanner(rf"\b{_CAPITALISED}(?:['~]s| (?:{_DOES})| and I| -) [a-z]")
# As a query for one field answers.
_WHOLE_TEXT = Scanner(rf"\A{_CAPITALISED}[.!]?\s*\z")
_SIGNED = Scanner(rf"(?m)^[> ]*(?i:{_CLOSINGS})[,.!]? *\r?\n(?:[> ]*\r?\n)?[> -]*{_WORD} *\r?$")
_WRAPPED = re.compile(r" ?\r?\n[ \t]{0,16}(?:(?:#|//|\*|>) {1,8})?([A-Z][a-z]+)(?=[,.;)!]*(?:\s|\Z))")
_NOBODY = ("products", "roles", "placeholders")
_FIRST_NAMES_IN_JARGON = frozenset("april athena august aurora cassandra hugo jackson julian june ruby".split())
_SHORT = 3


def addressed(view: View) -> Iterator[tuple[int, int]]:
    """The words that stand where a person is greeted, asked or quoted. It is for the model to say which are names."""
    for scanner, accepts in map(_RULES.__getitem__, _SIEVE.matching(view.data)):
        yield from (word for word in scanner.ranges(view.data) if accepts(view.folded[slice(*word)]))


def signatures(view: View) -> Iterator[tuple[int, int]]:
    """A name under a mail's closing. The model reads a line at a time, and may not see it."""
    found = _SIGNED.ranges(view.data) if "\n" in view.text else ()
    return (word for word in found if _reads_as_a_name(view.folded[slice(*word)]))


def wrapped_surname(view: View, end: int) -> tuple[int, int] | None:
    """The word that opens the next line, where a sentence has been wrapped just after the name that ends at `end`."""
    match = _WRAPPED.match(view.folded, end)
    if not match or not is_coined(match[1].lower()) or not is_written(line_around(view.folded, end, end)):
        return None
    return match.span(1)


def _reads_as_a_name(written: str) -> bool:
    word = written.lower()
    if word in _FIRST_NAMES_IN_JARGON:
        return written.istitle()
    if word in any_of(*_NOBODY):
        return False
    # The lists have almost every short word, and `Max` and `Jan` among them.
    if is_also_a_name(word) or (written.istitle() and len(word) <= _SHORT):
        return True
    return not (is_common(word) or is_software(word) or any(map(is_code_like, (word, word.removesuffix("s")))))


def _could_be_a_name(written: str) -> bool:
    """With a capital, a program's name may be a person's too: `Vince`."""
    return _reads_as_a_name(written) or (written.istitle() and not is_common(written.lower()))


def _is_a_listed_name(written: str) -> bool:
    word = written.lower()
    return word in ALSO_MONTHS or (is_also_a_name(word) and word not in any_of(*_NOBODY))


# The less a position says, the more its word must.
_RULES: tuple[tuple[Scanner, Callable[[str], bool]], ...] = (
    (_TITLED, str.istitle),
    (_ADDRESSED, _could_be_a_name),
    (_SIGNED, _could_be_a_name),
    (_SUBJECT, _is_a_listed_name),
    (_WHOLE_TEXT, lambda written: written.lower() in ALSO_WORDS),
)
_SIEVE = Sieve([scanner for scanner, _ in _RULES])
