"""Made-up words, one for each private word. A surrogate keeps lower, upper or title case, and nothing else."""

import re
from collections.abc import Callable, Iterator
from itertools import count

from doublure.surrogates.draws import Draw
from doublure.surrogates.journal import Entry, Journal
from doublure.text.edits import Edit
from doublure.text.finder import Finder

# No word starts with a letter that would form an escape after `\` or `%`.
_FIRST, _VOWELS, _THIRD, _FOURTH = "ghjklmpsvz", "aeiou", "lmnrsd", "bdfgklmnprstvz"
# No English or technical word holds one of these, so a made-up word is never part of a real one.
_ENDINGS = (
    "bav bep buv dak dok duz faf fep fim fof fov foz gak gek gez gik gip gok gom goz gud guv kav kek kev kez kig kiz "
    "kod kog kom koz kur kut kuv kuz lez luz miv mof muv nek nez nok nuv paf pof poz puv rez ruk ruv ruz saz sez sik "
    "sok soz suv suz taz tez tuk tuv tuz vaf vak vav vaz vek vev vik vof von vov voz vud vuk vus vut zad zaf zak zam "
    "zav zeg zek zev zid zif zik zis ziv zof zog zok zol zov zud zuk zul zum zun zut zuv"
).split()
_LENGTH = 8

RESERVED_SUFFIX = "example"
_DOT = r"(?:\\{0,4}\.|%(?:25)?2[eE]|\[\.\]|&#46;|[\uff0e\u3002])"
SUFFIX_AFTER_WORD = re.compile(rf"{_DOT}(example|EXAMPLE|Example)(?![A-Za-z0-9])")
_SUFFIX_SO_FAR = re.compile(rf"(?i)(?:[\\%\[&#.0-9e]{{0,5}}|{_DOT}(?:e(?:x(?:a(?:m(?:p(?:le?)?)?)?)?)?)?)\Z")
_LONGEST_SUFFIX = 16

Case = Callable[[str], str]


def _as_is(word: str) -> str:
    return word


def spelling(written: str) -> tuple[str, Case]:
    """A key, and the case that gives `written` from it. Any other spelling is a key of its own."""
    lower = written.lower()
    if written != lower:
        for case in (str.capitalize, str.upper):
            if case(lower) == written:
                return lower, case
    return written, _as_is


class Words:
    """A word's surrogate restores wherever it stands, since nothing else looks like it."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._surrogates: dict[str, str] = {}
        self._domain_surrogates: dict[tuple[str, str], str] = {}
        self._suffixes: dict[str, str] = {}
        self._issued: Finder[str] = Finder()
        journal.readers |= {"word": self._read_word, "domain": self._read_domain}

    def mask(self, written: str) -> str:
        key, case = spelling(written)
        return case(self._surrogate(key))

    def mask_domain(self, written: str, suffix: str) -> tuple[str, str]:
        """The word before a public suffix, and that suffix, which becomes `example`.

        The word's first suffix shares its surrogate. Each later one needs another, to be told apart.
        """
        (key, case), (suffix_key, suffix_case) = spelling(written), spelling(suffix)
        if (key, suffix_key) not in self._domain_surrogates:
            surrogate = self._surrogate(key)
            if surrogate in self._suffixes:
                surrogate = self._invent(key, suffix_key)
            self._journal.write("domain", key, surrogate, note=suffix_key)
        return case(self._domain_surrogates[key, suffix_key]), suffix_case(RESERVED_SUFFIX)

    def find(self, text: str, lowered: bytes) -> Iterator[Edit]:
        for start, end, real in self._issued.find(lowered):
            if not (surrogate := text[start:end]).islower():
                surrogate, case = spelling(surrogate)
                if not surrogate.islower():
                    continue
                real = case(real)
            if surrogate in self._suffixes and (after := SUFFIX_AFTER_WORD.match(text, end)):
                real += text[end : after.start(1)] + spelling(after[1])[1](self._suffixes[surrogate])
                end = after.end()
            yield Edit(start, end, real)

    def unfinished(self, text: str, lowered: bytes, start: int) -> int:
        for end in range(max(start + _LENGTH, len(text) - _LONGEST_SUFFIX), len(text) + 1):
            if text[end - _LENGTH : end].lower() in self._suffixes and _SUFFIX_SO_FAR.match(text, end):
                return end - _LENGTH
        return self._issued.unfinished(lowered, start)

    def _surrogate(self, key: str) -> str:
        if key not in self._surrogates:
            self._journal.write("word", key, self._invent(key))
        return self._surrogates[key]

    def _invent(self, *subject: str) -> str:
        for attempt in count():
            draw = Draw(self._journal.seed, "word", str(attempt), *subject)
            word = "".join(map(draw.choice, (_FIRST, _VOWELS, _THIRD, _FOURTH, _VOWELS, _ENDINGS)))
            # Nearly full, the grammar would take ever longer to give a free word.
            if attempt > 50:
                word = word[:2] + draw.string("abcdefghijklmnopqrstuvwxyz", 3) + word[5:]
            if word.encode() not in self._issued.payloads:
                break
        return word

    def _read_word(self, entry: Entry) -> None:
        self._surrogates[entry.real] = entry.surrogate
        self._issued.add(entry.surrogate.encode(), entry.real)

    def _read_domain(self, entry: Entry) -> None:
        self._domain_surrogates[entry.real, entry.note] = entry.surrogate
        self._suffixes[entry.surrogate] = entry.note
        self._issued.add(entry.surrogate.encode(), entry.real)
