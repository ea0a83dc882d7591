"""What tells a sentence that a person wrote, and a name in it, from code and logs."""

import re
from collections.abc import Iterator

from doublure.recognisers.prose.given_names import ALSO_WORDS, is_a_month_as_a_name, is_a_name_in_any_case
from doublure.text.lexicon import any_of, is_common, is_everyday, is_software, is_technical, words

# As in `DeShawn` and `LeBlanc`.
_PARTICLE = "(?:D[aeiu]|L[aeo]|V[ao]n)"
CAPITALISED = re.compile(rf"{_PARTICLE}?[A-Z](?:'[A-Z]|a?c[A-Z])?[a-z]+")
# `Kerbrat`, `McAllister`, `O'Brien` or `Anne-Sophie`, as against an acronym or a class name.
PROPER_NOUN = re.compile(rf"(?:[A-Z]\.)*(?:{_PARTICLE}(?=[A-Z][a-z]))?[A-Z][a-z~]*(?:[-'c][A-Z][a-z]+)*")
SENTENCE_GOES_ON = re.compile(r"[a-z,] \Z")
ANOTHER_CAPITAL = re.compile(r" [A-Z][a-z]")
_AND_ANOTHER = re.compile(r" (?:and|or|&) ([A-Z][a-z]+)\b")
_NEXT_WORD = re.compile(r" ([A-Za-z]+)\b")
_ENDS_A_WORD = re.compile(r"(?:['~]s)?[.,;:?!]*(?:\s|\Z)")
_MARKS_OF_CODE = re.compile(r"[=|+*_<>{}\[\]`]|\w\(")
_PLAIN_WORD = re.compile(r"[(\"~]?[A-Za-z~'-]+[)\"]?[.,;:?!]?")
_SPEAKS_IN_PERSON = re.compile(
    r"(?<!\S)(?:[Ii] (?:am|was|have|had|think|will|just)|[Ii]'m|[Mm]y|me|s?he|h[ei][rm]|his|lol|[Tt]hanks"
    r"|(?:[Cc]an|[Cc]ould|[Dd]id) you)\b"
)
_LOGGED = re.compile(r'\s*(?:\{"|at [\w.$/]+\(|.{0,30}\d\d:\d\d:\d\d)')
# Not the slashes of a URL or a path, nor a flag or a dash between words.
_COMMENT_MARK = re.compile(r"/(?<![\w:/.]/)/++(?=[A-Za-z])|-(?<![\w-]-)-++(?=[A-Z])")
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[a-z]{2,}(?![^\s,.;:?!])")
# The English lists have these too, from code or as rare words.
_SMALL_FOREIGN_WORDS = frozenset(
    "da das de del den der des det di die du el em en er es et il la las le les los un".split()
)
# What parts a string, an element, a cell or a log's message from the data around it.
_SYNTAX = re.compile(
    r"""[:=,(\[{] ?[a-zN]?["'`]|["'`](?:[,:] ?(?=["'\d{\[]|\w+[=:,)])|[)\]};>]|/>| \w+=|,?\r?$)"""
    r"""|</?[A-Za-z][\w:.-]{0,40}+(?:/?>| )|(?<=["'])>|<!\[CDATA\[|\]\]>|\t| [|~] """
    r"""|\w\.\w++ ++[:-] |(?<!\d\d:\d\d)\]:? |(?:INFO|WARN(?:ING)?|ERROR|DEBUG):? """
    r"""| --?[a-z]++ ["']|["'] (?:&&|--?[a-z])""",
    re.MULTILINE,
)
_UNSPACED = re.compile("~{10}")
_WORDS_OF_A_CAPTION = 3
_STATEMENT = re.compile(r"(?m)^\s*(?:def|class|import|return|if|func|const|let|var|fn|public|private)\b|\w = |\);?$")
# The model gains nothing from more context than this on each side of a word.
CONTEXT = 160


def is_written(line: str) -> bool:
    """As against a log or code that was pasted into a prompt."""
    tokens = line.split()
    plain = sum(_PLAIN_WORD.fullmatch(token) is not None for token in tokens)
    return line.istitle() or (plain > 1 and plain * 2 >= len(tokens) and not _LOGGED.match(line))


def is_in_another_language(folded: str, start: int, end: int) -> bool:
    """Whether the sentence around a word is one that the English word lists say nothing about."""
    plain = _LOWER_CASE_WORD.findall(line_around(folded, start, end))
    foreign = [word for word in plain if word in _SMALL_FOREIGN_WORDS or not is_common(word)]
    return len(foreign) > 1 and len(foreign) * 3 > len(plain)


def is_far_from_code(folded: str, start: int, end: int) -> bool:
    """Whether the sentence around a word is largely of words that programs and their manuals seldom use."""
    plain = [word for word in _LOWER_CASE_WORD.findall(line_around(folded, start, end)) if len(word) > 3]
    unusual = [word for word in plain if not is_everyday(word)]
    return len(unusual) > 1 and len(unusual) * 3 > len(plain)


def is_a_name_in_chat(folded: str, start: int, end: int) -> bool:
    """Whether a word in lower case could be a name: it is no program's, and people speak of themselves around it."""
    word = folded[start:end]
    return word.islower() and not is_software(word) and _is_in_chat(folded, start, end)


def is_a_given_name_in_one_case(folded: str, start: int, end: int) -> bool:
    """Whether a word in lower case or in capitals is a listed given name, in a sentence or before a surname."""
    if not is_a_name_in_any_case(folded[start:end].lower()):
        return False
    after = _NEXT_WORD.match(folded, end)
    if after and is_also_a_name(surname := after[1].lower()) and not is_technical(surname):
        return True
    line = line_around(folded, start, end)
    stands_apart = _ENDS_A_WORD.match(folded, end) and not _MARKS_OF_CODE.search(line)
    return folded[start:end].islower() and bool(stands_apart) and is_written(line)


def is_a_word_for_a_person(folded: str, start: int, end: int) -> bool:
    """Whether a capitalised word that the lists know could be someone's name where it stands."""
    word = folded[start:end].lower()
    # As in `Max-Age`.
    if is_technical(word) and folded.startswith("-", end):
        return False
    in_a_sentence = bool(SENTENCE_GOES_ON.search(folded, max(0, start - 2), start))
    if in_a_sentence and (is_also_a_name(word) or not is_technical(word) or is_a_month_as_a_name(folded, start, end)):
        return True
    if is_also_a_name(word) and (other := _AND_ANOTHER.match(folded, end)) and other[1].lower() in words("given-names"):
        return True
    # It takes more for `Cloud`, which code uses too, or for the `Mark` that opens a sentence.
    if is_jargon(word) or not (in_a_sentence or is_also_a_name(word)):
        return False
    return _is_in_chat(folded, start, end) or is_far_from_code(folded, start, end)


def _is_in_chat(folded: str, start: int, end: int) -> bool:
    line = line_around(folded, start, end)
    return bool(_SPEAKS_IN_PERSON.search(line)) and is_written(line)


def without_comment_marks(folded: str) -> str:
    """With spaces for the `//` or `--` that touches a comment's first word, which would else pass for a path's."""
    has_one = "//" in folded or "--" in folded
    return _COMMENT_MARK.sub(lambda mark: " " * len(mark[0]), folded) if has_one else folded


def line_around(text: str, start: int, end: int) -> str:
    before = text[max(0, start - CONTEXT) : start].rpartition("\n")[2]
    return before + text[start : end + CONTEXT].partition("\n")[0]


def held_sentences(folded: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The running text in strings, elements and cells. With the data around it, the model misses half of its names."""
    at = start
    for syntax in _SYNTAX.finditer(folded, start, end):
        yield from [(at, syntax.start())] if _is_running_text(folded[at : syntax.start()]) else ()
        at = syntax.end()
    yield from [(at, end)] if at > start and _is_running_text(folded[at:end]) else ()


def _is_running_text(text: str) -> bool:
    """A few words are a value or a caption, of which its key says more than they do."""
    has_words = text.strip().count(" ") >= _WORDS_OF_A_CAPTION and not text.isupper() and is_written(text)
    return has_words or bool(_UNSPACED.search(text))


def is_source(folded: str) -> bool:
    return len(_STATEMENT.findall(folded)) * 10 > folded.count("\n") + 10


def is_jargon(word: str) -> bool:
    """A program's name, or a word that only programmers use."""
    return word in any_of("technical", "products")


def is_also_a_name(word: str) -> bool:
    return (word in words("name-words") or word in ALSO_WORDS) and word not in words("technical")
