"""Where mail, chat and comments name a person. There even `Mark` or `sara` may be a name, whatever the lists say."""

from collections.abc import Iterator

from doublure.recognisers.prose.sentences import is_also_a_name
from doublure.text.lexicon import any_of, is_common, is_software, words
from doublure.text.scanning import Scanner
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
    r"|(?:added|approved|fixed|reported|requested|reviewed|suggested|written) by"
)
_SPEAKS = "said|says|asked|wrote|told|thinks|mentioned|suggested|agreed|replied"
_ASKS = r"(?i:(?:can|could|would|will|do|did|are|have) you|please|thanks)"
_CAPITALISED = "([A-Z][a-z]+)"
_WORD = "([A-Za-z][a-z]+)"
_SHORT = 3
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
_SUBJECT = Scanner(rf"\b{_CAPITALISED}(?:['~]s| is| was| has| will| and I) [a-z]")
_SIGNED = Scanner(rf"(?m)^[> ]*(?i:{_CLOSINGS})[,.!]? *\r?\n(?:[> ]*\r?\n)?[> -]*{_WORD} *\r?$")


def addressed(view: View) -> Iterator[tuple[int, int]]:
    """The words that stand where a person is greeted, asked or quoted. It is for the model to say which are names."""
    found = (*_ADDRESSED.ranges(view.data), *_SIGNED.ranges(view.data))
    yield from (word for word in found if _could_be_a_name(view.folded[slice(*word)]))
    yield from _TITLED.ranges(view.data)
    yield from (word for word in _SUBJECT.ranges(view.data) if is_also_a_name(view.lower[slice(*word)]))


def signatures(view: View) -> Iterator[tuple[int, int]]:
    """A word under a mail's closing that can only be a name. The model reads a line at a time, and may not see it."""
    return (word for word in _SIGNED.ranges(view.data) if _could_be_a_name(view.lower[slice(*word)]))


def _could_be_a_name(word: str) -> bool:
    lower = word.lower()
    if lower in any_of("products", "roles", "placeholders"):
        return False
    if is_also_a_name(lower) or word == lower:
        return is_also_a_name(lower) or not (is_common(lower) or is_software(lower))
    return len(word) <= _SHORT or not is_common(lower) or lower in words("name-words")
