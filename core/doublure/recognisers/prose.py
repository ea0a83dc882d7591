"""Chooses the passages that the name model reads, and weighs what it finds there."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache

from doublure.recognisers import places
from doublure.text.edits import Coverage
from doublure.text.lexicon import any_of, is_code_like, is_common, is_software, is_technical, split_words, words
from doublure.text.spans import Span
from doublure.text.view import View
from doublure.values.classes import Kind

# A word on its own, and not a piece of an identifier, a path or a call. In the folded text, a letter of a script with
# no case is `~`, and nothing need stand between it and the next word. A pattern that opens with the
# character before the word is twice as quick as one that looks behind.
_WORD = re.compile(r"[^\w./\\$-]([A-Za-z](?:'[A-Z])?[A-Za-z]++)(?![\w(/=\[]|\.\w|::)", re.ASCII)
_CASELESS = re.compile(r"~{2,80}")
_CAPITALISED = re.compile(r"[A-Z](?:'[A-Z]|a?c[A-Z])?[a-z]+")
# `Kerbrat`, `McAllister`, `O'Brien` or `Anne-Sophie`, as against an acronym or a class name.
_PROPER_NOUN = re.compile(r"(?:[A-Z]\.)*[A-Z][a-z~]*(?:[-'c][A-Z][a-z]+)*")
_INITIALS = re.compile(r"[A-Z](?:\.?[A-Z]){1,2}")
_INITIALS_OF_THE_TRADE = frozenset("AI CD CI DB FS GC HA ID IO IP JS LB ML MR OS PR RC TF TS UI".split())
_ACCENTED = re.compile("[à-öø-žа-я]")
_SENTENCE_GOES_ON = re.compile(r"[a-z,] \Z")
_ANOTHER_CAPITAL = re.compile(r" [A-Z][a-z]")
_LINE = re.compile(r"[^\n]+")
_PLAIN_WORD = re.compile(r"[(\"~]?[A-Za-z~'-]+[)\"]?[.,;:?!]?")
_SPEAKS_IN_PERSON = re.compile(
    r"(?<!\S)(?:[Ii] (?:am|was|have|had|think|will|just)|[Ii]'m|[Mm]y|me|s?he|h[ei][rm]|his|lol|[Tt]hanks)\b"
)
_LOGGED = re.compile(r'\s*(?:\{"|at [\w.$/]+\(|.{0,30}\d\d:\d\d:\d\d)')
_ARTICLE = re.compile(r"(?:[Tt]he|Copyright|Dear|Hi) ")
# As Unicode does: `ARABIC LETTER ALEF`.
_NAMES_A_CHARACTER = re.compile(r"[A-Z] (?:LETTER|CHARACTER|LIGATURE) [A-Z -]*\Z")
_CODE_BEFORE = re.compile(r"[\w/\\$]\Z|\w[.-]\Z")
_NO_NAME_AFTER = re.compile(
    r"[\w(=]|(?!\.(?:pdf|docx?|xlsx?|pptx?)\b)[./]\w|['~]t\b"  # a document is often named for a person
    r"|(?:'s)? (?:algorithm|distance|distribution|theorem|law|method|transform|filter|simulation|tree)\b"
)
_AS_CODE = re.compile(
    r"\b(?:class|def|new|import|extends) ([A-Z][a-z]+)\b"
    r"|[a-z]\.([A-Z][a-z]+)\b(?! [a-z])|\b([A-Z][a-z]+)(?:\(| = )"
)
_STATEMENT = re.compile(r"(?m)^\s*(?:def|class|import|return|if|func|const|let|var|fn|public|private)\b|\w = |\);?$")
_PARTS_OF_A_COMPANY = frozenset("team department support rights committee board manager operations desk".split())
_CAPTIONS_KEY = re.compile(
    r"""(?m)(?:^|[\s"'.])(add|back|cancel|close|confirm|create|delete|download|edit|loading|remove|save|submit|upload)"""
    r"""["']? ?[:=] ?["']?[A-Z~]"""
)
_KEYS_THAT_SHOW_CAPTIONS = 3
_OPENS_A_VALUE = re.compile(r"""[:=] ?["']?\Z""")
_BEFORE_A_PHONE_NUMBER = frozenset("mob tel telf tlf".split())
# The model gains nothing from more context than this on each side of a word.
_CONTEXT = 160
_LONGEST_PASSAGE = 2000
# Two Chinese characters are too often part of other words to be looked for again on the model's word.
_SHORTEST_UNSPACED_NAME = 3


class _Familiarity(Enum):
    ORDINARY = auto()
    ALSO_A_NAME = auto()
    RARE = auto()


def passages(view: View, settled: Coverage, *, typed: bool) -> Iterator[tuple[int, int]]:
    """Each line that could hold a name, in any script or case, less the fields whose class is `settled`.

    What a person wrote is read whole.
    """
    folded = view.folded
    written = [line.span() for line in _LINE.finditer(folded) if _is_written(line[0])] if typed else []
    yield from (piece for line in written for piece in _pieces(folded, *line))
    read = Coverage(written)
    possible = [word for word in sorted((*_possible_names(view), *_caseless_words(view))) if not settled.covers(*word)]
    wanted = Coverage(possible)
    for passage in _around(folded, possible):
        if not read.covers(*passage):
            yield from (gap for gap in settled.gaps(*passage) if wanted.touches(*gap))


def _is_written(line: str) -> bool:
    """As against a log or code that was pasted into a prompt."""
    tokens = line.split()
    plain = sum(_PLAIN_WORD.fullmatch(token) is not None for token in tokens)
    return line.istitle() or (plain > 1 and plain * 2 >= len(tokens) and not _LOGGED.match(line))


def _around(folded: str, possible: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    first = last = 0
    for at, until in possible:
        if until <= last - _CONTEXT // 4:
            continue
        window_start, window_end = max(0, at - _CONTEXT), min(len(folded), until + _CONTEXT)
        start = folded.rfind("\n", window_start, at) + 1 or window_start
        end = folded.find("\n", until, window_end)
        if start > last or until - first > _LONGEST_PASSAGE:
            yield from [(first, last)] if last else []
            first = start
        last = window_end if end < 0 else end
    yield from [(first, last)] if last else []


def _pieces(folded: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A very long line in overlapping pieces, so that each has its own time-out and its own place in the cache."""
    while end - start > _LONGEST_PASSAGE:
        yield start, start + _LONGEST_PASSAGE
        start += _LONGEST_PASSAGE - _CONTEXT
    yield start, end


def _possible_names(view: View) -> Iterator[tuple[int, int]]:
    """Where no capital sets a name apart, it takes two words in a row that could each be one, or a line of chat."""
    folded, text = view.folded, view.text
    pair_at, pair_is_rare = -1, False
    for match in _WORD.finditer(f" {folded}"):
        at, word = match.start(), match[1]
        until = at + len(word)
        familiarity = _familiarity(text[at:until])
        if not word.islower() and _CAPITALISED.fullmatch(word):
            if familiarity is _Familiarity.RARE or _stands_as_a_name(folded, at, until, familiarity):
                yield at, until
        elif familiarity is not _Familiarity.ORDINARY:
            is_rare = familiarity is _Familiarity.RARE
            ends_a_pair = at == pair_at and folded[at - 1] == " " and (pair_is_rare or is_rare)
            if ends_a_pair or (is_rare and _is_a_name_in_chat(folded, at, until)):
                yield at, until
            pair_at, pair_is_rare = until + 1, is_rare


def _is_a_name_in_chat(folded: str, start: int, end: int) -> bool:
    """Whether a word in lower case could be a name: it is no program's, and people speak of themselves around it."""
    word = folded[start:end]
    if not word.islower() or is_software(word):
        return False
    line = _line_around(folded, start, end)
    return bool(_SPEAKS_IN_PERSON.search(line)) and _is_written(line)


def _line_around(text: str, start: int, end: int) -> str:
    before = text[max(0, start - _CONTEXT) : start].rpartition("\n")[2]
    return before + text[start : end + _CONTEXT].partition("\n")[0]


def _caseless_words(view: View) -> Iterator[tuple[int, int]]:
    runs = () if view.text.isascii() else (run.span() for run in _CASELESS.finditer(view.folded))
    return ((start, end) for start, end in runs if any(map(str.isalpha, view.text[start:end])))


def _stands_as_a_name(folded: str, start: int, end: int, familiarity: _Familiarity) -> bool:
    """Whether an ordinary word's capital says anything."""
    in_a_sentence = _SENTENCE_GOES_ON.search(folded, max(0, start - 2), start)
    before_another = _ANOTHER_CAPITAL.match(folded, end)
    word = folded[start:end].lower()
    if familiarity is _Familiarity.ALSO_A_NAME:
        return bool(in_a_sentence or before_another or not is_technical(word))
    return bool(in_a_sentence or before_another) and not is_technical(word)


@lru_cache(maxsize=16384)
def _familiarity(word: str) -> _Familiarity:
    lower = word.lower()
    if not word.isascii() or (len(word) > 2 and not is_common(lower) and (word.istitle() or not is_code_like(lower))):
        return _Familiarity.RARE
    return _Familiarity.ALSO_A_NAME if _is_also_a_name(lower) else _Familiarity.ORDINARY


def credible(view: View, found: Iterable[Span], *, typed: bool) -> Iterator[tuple[Span, bool]]:
    """What the model found, less public names and pieces of code, and whether each is only a guess.

    In source code, one capitalised word is more often a class or a library than a name.
    """
    folded = view.folded
    identifiers = cache(lambda: {word for match in _AS_CODE.findall(folded) for word in match})
    is_source = cache(lambda: len(_STATEMENT.findall(folded)) * 10 > folded.count("\n") + 10)
    has_captions = cache(lambda: len(set(_CAPTIONS_KEY.findall(folded))) >= _KEYS_THAT_SHOW_CAPTIONS)
    for start, end, kind in (_trimmed(folded, span) for span in found):
        if kind == Kind.PERSON and _could_open_a_caption(folded, start, end) and has_captions():
            continue
        name = view.text[start:end]
        is_one_word = " " not in name
        if not _is_caseless(name):
            if _is_in_code(folded, start, end) or (is_one_word and name in identifiers()):
                continue
            if not _is_a_name(kind, name) and not _is_a_word_as_a_name(view, start, end, kind):
                continue
            is_as_usual = _PROPER_NOUN.fullmatch if is_one_word else _CAPITALISED.search
            if not is_as_usual(folded, start, end) and not _is_in_a_sentence(view, start, end, kind, typed):
                continue
        is_full_name = kind == Kind.PERSON and len(name) >= _SHORTEST_UNSPACED_NAME and _is_caseless(name)
        is_bare = is_one_word and not is_full_name and not _PROPER_NOUN.fullmatch(folded, start, end)
        is_a_guess = is_bare or ((is_one_word or kind == Kind.ORGANISATION) and is_source())
        yield Span(start, end, places.kind_of(name) if kind == Kind.PLACE else kind), is_a_guess


def _trimmed(folded: str, span: Span) -> Span:
    """Less an article, and the words of the trade at either end: `the Quellix API` gives `Quellix`."""
    start, end, kind = span
    if article := _ARTICLE.match(folded, start, end):
        start = article.end()
    terms = folded[start:end].split(" ")
    while len(terms) > 1 and _is_of_the_trade(terms[-1], kind):
        end -= len(terms.pop()) + 1
    while len(terms) > 1 and _is_of_the_trade(terms[0], kind):
        start += len(terms.pop(0)) + 1
    return Span(start, end, kind)


def _is_of_the_trade(word: str, kind: str) -> bool:
    """The jargon has months too, and a person may be called `May`, `JAN` or `Master`."""
    is_jargon, is_role = word.lower() in words("technical"), word.lower() in words("roles")
    return (is_jargon and is_role) if kind == Kind.PERSON else is_role or (is_jargon and word.isupper())


def _could_open_a_caption(folded: str, start: int, end: int) -> bool:
    """In a file of a program's captions, each value opens with a capital, and that says nothing."""
    return bool(_OPENS_A_VALUE.search(folded, max(0, start - 3), start)) and not _ANOTHER_CAPITAL.search(
        folded, start, end
    )


def _is_caseless(name: str) -> bool:
    return any(letter.isalpha() and letter.lower() == letter.upper() for letter in name)


def _is_in_code(folded: str, start: int, end: int) -> bool:
    if _NAMES_A_CHARACTER.search(folded, max(0, start - _CONTEXT // 2), start):
        return True
    return bool(_CODE_BEFORE.search(folded[max(0, start - 2) : start]) or _NO_NAME_AFTER.match(folded, end))


def _is_a_word_as_a_name(view: View, start: int, end: int, kind: str) -> bool:
    """Whether a word that the lists know is a name where it stands."""
    if kind == Kind.PERSON:
        return _is_capitalised_in_a_sentence(view.folded, start, end)
    return kind == Kind.ORGANISATION and _are_initials_in_another_language(view, start, end)


def _are_initials_in_another_language(view: View, start: int, end: int) -> bool:
    """Code has a variable for almost any two letters, which says nothing of `a PF` in a Portuguese sentence."""
    name = view.text[start:end]
    if (
        not _INITIALS.fullmatch(name)
        or name in _INITIALS_OF_THE_TRADE
        or name.lower() in any_of("technical", "products")
    ):
        return False
    return bool(_ACCENTED.search(_line_around(view.text, start, end)))


def _is_capitalised_in_a_sentence(folded: str, start: int, end: int) -> bool:
    """`Matt` and `Grace` are ordinary words, but not with a capital in the middle of a sentence."""
    word = folded[start:end].lower()
    if not _CAPITALISED.fullmatch(folded, start, end) or not _SENTENCE_GOES_ON.search(folded, max(0, start - 2), start):
        return False
    return _is_also_a_name(word) or not is_technical(word)


def _is_in_a_sentence(view: View, start: int, end: int, kind: str, typed: bool) -> bool:
    """What is not capitalised as a name is a command or a constant, unless it is in a sentence or a full name."""
    name = view.text[start:end]
    line = _line_around(view.folded, start, end)
    if kind == Kind.PERSON and " " in name:
        return typed or not all(map(is_common, split_words(view.folded[start:end])))
    if name.islower() and not typed:
        return kind == Kind.PERSON and _is_a_name_in_chat(view.folded, start, end)
    return _is_written(line) or "~~" in line


@lru_cache(maxsize=16384)
def _is_a_name(kind: str, name: str) -> bool:
    if re.search(r"[_=/(){}\[\]<>@:\\]|\.[a-z]{2}", name):
        return False
    # The word lists are English.
    if not name.isascii():
        return True
    terms, parts = name.lower().split(), split_words(name)
    if not parts or (len(name) < 3 and not name.isupper()):
        return False
    if "".join(terms) in words("products") or terms[0] in words("products"):
        return kind == Kind.PERSON and len(terms) > 1 and not all(map(is_common, parts[1:]))
    if len(terms) == 1:
        return _is_a_name_alone(kind, name, parts)
    if not all(map(is_common, parts)):
        return True
    named = any(map(_is_also_a_name, parts))
    if kind == Kind.ORGANISATION:
        is_of_the_trade = all(map(is_technical, parts)) or (is_technical(parts[0]) and parts[0] not in words("english"))
        return not is_of_the_trade and parts[-1] not in _PARTS_OF_A_COMPANY
    return named or not all(map(is_technical, parts))


def _is_a_name_alone(kind: str, word: str, parts: list[str]) -> bool:
    if word.lower() in _BEFORE_A_PHONE_NUMBER:
        return False
    if word.isupper():
        return not is_common("".join(parts))
    if len(parts) > 1 or not word.isalpha():
        return bool(_PROPER_NOUN.fullmatch(word) or not is_common(parts[0]))
    if kind == Kind.ORGANISATION:
        return not is_common(parts[0]) and not is_code_like(parts[0])
    return not is_common(parts[0]) or (_is_also_a_name(parts[0]) and not is_technical(parts[0]))


def _is_also_a_name(word: str) -> bool:
    return word in words("name-words") and word not in words("technical")
