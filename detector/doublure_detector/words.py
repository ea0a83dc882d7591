"""From the model's view of each word to whole names."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doublure.text import lexicon
from doublure.text.view import VOWEL_SIGNS
from doublure.values.classes import Kind
from doublure_detector.passages import Name

KINDS = (Kind.PERSON, Kind.ORGANISATION, Kind.PLACE)

# Chinese characters and hiragana. Nothing shows where their words end, so each counts as a word.
UNSPACED = "\u3005\u3006\u3041-\u309f\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
has_kana = re.compile(f"[\u3041-\u309f{KATAKANA}]").search
# Accents and vowel signs, which Python does not count as letters.
_MARKS = f"\u0300-\u036f{VOWEL_SIGNS}"
# A timestamp, a host, a path or a row of dashes is one word, so that it costs the model next to nothing.
WORD = re.compile(
    r"\d[\d:.,/TZ+-]*\d(?![^\W_])"
    r"|(?<![\w.@/-])[a-z][a-z0-9_-]*+(?:[.@/][a-z0-9_-]++){2,}+(?!\w)"
    rf"|[{UNSPACED}]|[{KATAKANA}]+|(?:[^\W_{UNSPACED}{KATAKANA}]|[{_MARKS}])+|([^\s\ud800-\udfff])\1*"
)

# A word this likely to be part of a name joins it. The likeliest word gives the name its score.
FLOOR = 0.25
# Any longer is a key or a hash.
_LONGEST_WITH_DIGITS = 12
_IN_A_PATH = frozenset(".@/")
# As in `kubeadm` and `systemctl`. No language ends a name so.
_COMMAND_ENDINGS = ("adm", "cfg", "cmd", "ctl", "mgr", "svc")
_JOINERS = frozenset("-‐‑'’·・•")
_PARTICLES = frozenset("al bin bint da das de del della den der di do dos du el ibn la le ten ter van von zu".split())
_END_NO_NAME = _PARTICLES | {"las", "los"}
_ARABIC_ARTICLES = ("al", "el")
_PARTICLES_BETWEEN = re.compile(f"(?: (?:{'|'.join(sorted(_PARTICLES))})){{1,2}} ")
# As in `ヘンリー8世`. A digit is never part of a name otherwise.
_REGNAL_NUMBER = re.compile(r"\d\d?世(?![紀纪代帯])")
# What stands before a name, and what the model often takes for a part of it.
TITLES = frozenset({"dr", "madam", "miss", "mme", "mr", "mrs", "ms", "mx", "prof", "professor", "sir"})
LEAD_INS = frozenset({
    "ask", "attn", "bcc", "cc", "cheers", "contact", "customer", "dear", "email", "employee", "hello", "hey", "hi",
    "invite", "notify", "patient", "ping", "regards", "remind", "tell", "thank", "thanks",
})  # fmt: skip


class Word(NamedTuple):
    start: int
    end: int
    text: str
    # False for a word in lower case, unless the model has learnt such names.
    can_stand_alone: bool
    # How likely the word is to belong to each of KINDS, and to be the first of a name.
    chances: Sequence[float]
    begins: float


def whole_names(passage: str, words: Sequence[Word]) -> list[Name]:
    names: list[Name] = []
    done = 0
    for first, last in _runs(passage, words):
        run = words[first : last + 1]
        if not any(word.can_stand_alone for word in run):
            continue
        kind: str = KINDS[max(range(len(KINDS)), key=lambda index: sum(word.chances[index] for word in run))]
        first, last = _widened(words, *_trimmed(words, first, last, kind))
        start, end = words[first].start, words[last].end
        if kind == Kind.PERSON and (number := _REGNAL_NUMBER.match(passage, end)):
            end = number.end()
        score = min(1.0, max(sum(word.chances) for word in run))
        if start < done:
            earlier = names.pop()
            start, kind, score = earlier.start, earlier.kind, max(score, earlier.score)
        if end - start > 1:
            names.append(Name(start, end, kind, score))
            done = end
    return names


def _runs(passage: str, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """The first and last index of each run of words that the model puts in one name."""
    first = last = -1
    for index, word in enumerate(words):
        is_possessive = word.text == "s" and passage[word.start - 1 : word.start] in ("'", "’")
        if sum(word.chances) < FLOOR or is_possessive or not _can_be_in_name(word):
            continue
        if first >= 0 and _continues(passage, words[last], word):
            last = index
        elif word.text.lower() not in LEAD_INS:
            if first >= 0:
                yield first, last
            first = last = index
    if first >= 0:
        yield first, last


def _can_be_in_name(word: Word) -> bool:
    lower = word.text.lower()
    if not lower[0].isalpha() or lower in TITLES or not _IN_A_PATH.isdisjoint(lower):
        return False
    if len(lower) > _LONGEST_WITH_DIGITS and any(map(str.isdigit, lower)):
        return False
    if lower.endswith(_COMMAND_ENDINGS) and lower not in _COMMAND_ENDINGS:
        return False
    # `FileHandler` is code, whereas `McQueen` and `BlueRiver` are names.
    parts = lexicon.split_words(word.text) if word.text.isascii() else []
    return len(parts) < 2 or not all(map(lexicon.is_technical, parts))


def _continues(passage: str, before: Word, word: Word) -> bool:
    gap = passage[before.end : word.start]
    if gap in _JOINERS or (len(before.text) == 1 and gap in (".", ". ")):
        return True
    same_kind = likeliest(before) == likeliest(word)
    if _PARTICLES_BETWEEN.fullmatch(gap):
        return same_kind and likeliest(word) == Kind.PERSON
    if gap in ("&", " & "):
        return same_kind and likeliest(word) == Kind.ORGANISATION and word.begins < 0.5
    if gap in ("'s ", "’s "):
        return likeliest(word) != Kind.PERSON and word.begins < 0.5
    if gap in (".", ". "):
        return len(before.text) == 2 and same_kind and word.begins < 0.5
    return gap in ("", " ", "\u00a0") and (same_kind or word.begins < 0.5)


def _trimmed(words: Sequence[Word], first: int, last: int, kind: str) -> tuple[int, int]:
    """Less the `ciudad de` before `Lima`. Beside a person's name, a word in lower case may well be the rest of it."""

    def is_stray(word: Word, inner: Word) -> bool:
        is_apart = max(word.start - inner.end, inner.start - word.end) > 0
        return word.text.islower() and is_apart and (kind != Kind.PERSON or sum(word.chances) < 0.5)

    if not all(word.text.islower() for word in words[first : last + 1] if word.text.isalpha()):
        while first < last and is_stray(words[first], words[first + 1]):
            first += 1
        while first < last and (is_stray(words[last], words[last - 1]) or words[last].text in _END_NO_NAME):
            last -= 1
    return first, last


def _widened(words: Sequence[Word], first: int, last: int) -> tuple[int, int]:
    """Take in the rest of "Jean-Luc", "O'Brien" or "al-Sadr" where the model marked only a part."""
    while first >= 2 and _joined(words[first - 2 : first + 1]):
        first -= 2
    while last + 2 < len(words) and _joined(words[last : last + 3]):
        last += 2
    return first, last


def _joined(three: Sequence[Word]) -> bool:
    left, joiner, right = three
    touching = left.end == joiner.start and joiner.end == right.start
    opens_a_name = left.text.istitle() or left.text in _ARABIC_ARTICLES
    return touching and joiner.text in _JOINERS and opens_a_name and right.text.istitle()


def likeliest(word: Word) -> Kind:
    return KINDS[word.chances.index(max(word.chances))]
