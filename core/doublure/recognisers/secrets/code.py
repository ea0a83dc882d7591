"""Tells an expression or a variable from a literal, where no quotes show which it is."""

import re

from doublure.reading.generated import is_generated
from doublure.reading.keys import words
from doublure.reading.values import Form
from doublure.recognisers.secrets.vocabulary import is_foreign
from doublure.text.lexicon import is_everyday, long_list

_CALL = re.compile(
    r"[-(\[{!*&@$]{0,3}(?:(?:Get|New|Read)-)?([A-Za-z_](?:[\w.?]|(?<=\.)\$)*(?:(?<=[a-z])!(?=\([\x22':]))?)?(?:[(\[{<]|->|::)(.*)",
    re.DOTALL,
)
_DOTTED = re.compile(r"[-!*&@]{0,2}[A-Za-z_]\w*(?:(?:\?|!!?)?\.[A-Za-z_]\w*)+[!?]?")
# Terraform's names may hold hyphens, and Java prints an object as `Token{…`.
_REFERENCE = re.compile(
    r"(?:[a-z]+(?:_[a-z0-9]+)+|var|local|data|module|each|config)(?:\.[a-z][\w-]*(?:\[[\w.\"*-]{1,60}\])?)+"
    r"|(?:var|local)\.[A-Z\d]+(?:_[A-Z\d]+)+"
    r"|[A-Z][a-z]{3,}\{[0-9a-f]*"
)
_ENDS_IN_A_YEAR = re.compile(r"\d\d(?<!\.base64)(?<!sha256)\Z")
# What closes a signature or a condition runs on from its last word: `password: str):`.
_ENDS_A_HEADER = re.compile(r"([A-Za-z_][\w.]*(?=\))|[a-z_]*(?:password|secret|token)\d?)(?::|\)(?::|\{|=>.*|->.*))")
_A_PATTERN = re.compile(r"/.*\\[bdsw].*/[gimu]{1,3}|/\^.*[\])}+*]\$/[gimu]{0,3}")
_A_SUBSCRIPT = re.compile(r"""[A-Za-z_][\w.]*\[["'](?:[a-z]+_)*(?:password|secret|token|key)""")
_WITH_A_SIGIL = re.compile(r"\$[A-Za-z_]+(?:\.[A-Za-z_]+)*(?:\)\{)?")
_PLAIN_ARGUMENTS = re.compile(r"\((?:[A-Za-z]+(?:\.\w+)+\))?")
_ONE_ARGUMENT = re.compile(r"""\([a-z][A-Za-z_]*(?:\)|\[["']?[a-z_]*)""")
_NEGATED_OR_REFERRED_TO = re.compile(
    r"(?:!!?|&)_?[a-z]+(?:[A-Z][a-z]+)*(?:Password|Secret|Token|Hash)|!!?(?:[a-z]+_)+(?:password|secret|token)[a-z_]*"
)
_A_WORD_IN_BRACKETS = re.compile(r"\(:?([^\W\d_]{5,}):?\)")
_A_CALL_IN_A_CALL = re.compile(r"([a-z]\w*[a-z])\(\$?[a-z_]*")
_A_WORD_AND_A_NUMBER = re.compile(r"[A-Z][A-Za-z]+\d*\(\d*\)")
_ROOTS = re.compile(r"(?i)(?:self|this|settings|config|conf|cfg|var|local|data|module|env|process|os|args|req\w*)\.")
_CHOSEN = re.compile(r".*\d\d!?|[A-Z].*[\d!]")  # as people choose them: `Sunny.maple7`
_STATEMENT = re.compile(r"[(\[{]|\w\.\w|^(?:await|new|not|yield|lambda)\b|^\w+ \? \w+ : \w+\Z")
_SECRET_WORD = re.compile(r"(?i:passw|pwd|secret|token|cred|(?:^|[_.])(?:pass|pw|auth|key))|Key|Pass")
_VARIABLE = re.compile(r"[a-z]+(?:[A-Z][a-z]*)+|_?[a-z]*(?:_[a-z]+)+|[A-Z]*(?:_[A-Z]+)+")
_BOAST = re.compile(r"(?i)my|super|very|top|ultra|strong|secure|change")  # how a weak password starts
_PLAIN_PART = re.compile(
    r"(?:[A-Z]?[a-z]*|[A-Z]*)\d{0,3}|[a-z](?!00|33)\d\d[a-z]+|[a-z]+[A-Z][a-z]+|[a-z]+2(?:hex|bin|dec|str)"
    r"|[a-z]*64(?:de|en)code"
)
_FEWEST_IN_A_PASSPHRASE = 3
_VOWEL = re.compile(r"(?i)[aeiouy]")


def is_words(value: str) -> bool:
    """Whether `value` is a name that a person made of words, with perhaps a short number among them."""
    parts = words(value[:200])
    letters = [part for part in parts if not part.isdigit()]
    spoken = sum(len(part) for part in letters if len(part) > 2 and len(_VOWEL.findall(part)) * 6 >= len(part) < 20)
    return spoken >= 0.7 * sum(map(len, parts)) > 0 and len(parts) - len(letters) <= 1 and spoken >= 3 * len(letters)


def is_code(value: str, form: Form) -> bool:
    head = value[:200]
    if form is Form.QUOTED or is_generated(head):
        return False
    if (
        _REFERENCE.fullmatch(head)
        and form is not Form.ENVIRONMENT
        and ("{" in head or not _ENDS_IN_A_YEAR.search(head))
    ):
        return True
    if form is not Form.ENVIRONMENT and _A_SUBSCRIPT.fullmatch(head):
        return True
    if (form is Form.LOOSE and _WITH_A_SIGIL.fullmatch(head)) or _A_PATTERN.fullmatch(head):
        return True
    if last := _ENDS_A_HEADER.fullmatch(head):
        is_a_type = form is Form.SETTING and ")" in head and is_everyday(last[1].rpartition(".")[2])
        return is_a_type or (form is Form.LOOSE and is_code(last[1], form))
    if call := _CALL.fullmatch(head):
        return _is_call(head, call[1] or "", call[2], form)
    if _is_drawn_from_a_dictionary(head):
        return False
    if _DOTTED.fullmatch(head) and _is_identifier(head.strip("-!*&@")):
        return bool(_ROOTS.match(head)) or (form is not Form.ENVIRONMENT and not _CHOSEN.fullmatch(head))
    if form is Form.ENVIRONMENT:
        return False
    if " " in head:
        return bool(_STATEMENT.search(head))
    name = head.lstrip("!&") if form is Form.LOOSE and _NEGATED_OR_REFERRED_TO.fullmatch(head) else head
    return name.isidentifier() and _is_identifier(name) and _is_variable(name, form)


def _is_drawn_from_a_dictionary(value: str) -> bool:
    """A password manager may join a passphrase's words with dots. A program's members are words of the trade."""
    parts = value.split(".")
    if len(parts) < _FEWEST_IN_A_PASSPHRASE or not all(part in long_list("english") for part in parts):
        return False
    return (
        2 * sum(map(is_everyday, parts)) <= len(parts) and not is_everyday(parts[0]) and not _SECRET_WORD.search(value)
    )


def _is_call(value: str, name: str, arguments: str, form: Form) -> bool:
    """A generated password may hold a bracket too, but not after a name, nor with a match at its end."""
    if not name and form is not Form.LOOSE and (inside := _A_WORD_IN_BRACKETS.fullmatch(value)):
        return is_everyday(inside[1].lower()) or is_foreign(inside[1]) or _SECRET_WORD.search(value) is not None
    if not name:
        return " " in value or '"' in value or is_words(value) or len(value) < 6 or bool(re.match(r"\{\w+:", value))
    if form is Form.LOOSE and name.replace(".", "").isalpha() and _PLAIN_ARGUMENTS.fullmatch(value, len(name)):
        return True
    if form is Form.ENVIRONMENT and _A_WORD_AND_A_NUMBER.fullmatch(value) and not is_everyday(name.lower()):
        return False
    if _is_given_programs_words(name, value[value.index(name) + len(name) :]):
        return True
    if not _is_identifier(name):
        return False
    if (inner := _A_CALL_IN_A_CALL.fullmatch(arguments)) and _is_of_programs_words(inner[1]):
        return True
    is_closed = value.endswith((")", "]", "}", ">", "(", "[", "{", ".", "\\")) or re.search(
        r"[)\]]\.\w+$|[\"' ]", arguments
    )
    is_named = is_words(name) or _is_of_programs_words(name) or "." in name or "_" in name
    if form in (Form.LOOSE, Form.PROSE):
        return bool(is_closed or is_named or re.fullmatch(r"[a-z_.]*", arguments))
    return bool(is_closed and (is_named or name.islower())) or (is_named and bool(re.fullmatch(r"[a-z_]+", arguments)))


def _is_given_programs_words(name: str, rest: str) -> bool:
    """`bytesToBase32(secret)`: however a function is spelt, no generator puts words both before and in brackets."""
    given = _ONE_ARGUMENT.fullmatch(rest)
    has_a_word = any(len(word) > 3 and is_everyday(word.lower()) for word in words(name))
    return bool(given and has_a_word) and all(is_everyday(word.lower()) for word in words(rest))


def _is_variable(name: str, form: Form) -> bool:
    names_a_secret = bool(_SECRET_WORD.search(name))
    if name[-1].isdigit():
        return form is Form.LOOSE and (names_a_secret or "_" in name) and not name[-2:].isdigit()
    if form in (Form.LOOSE, Form.PROSE):
        return True
    return names_a_secret and bool(_VARIABLE.fullmatch(name)) and not _BOAST.match(name)


def _is_identifier(name: str) -> bool:
    parts = re.split(r"[_.?!$]", name)
    return _is_of_programs_words(name) or all(map(_is_plain, parts))


def _is_plain(part: str) -> bool:
    return bool(_PLAIN_PART.fullmatch(part)) or (is_words(part) and not re.search(r"\d[a-z]", part))


def _is_of_programs_words(name: str) -> bool:
    """Abbreviations have too few vowels for `is_words`: `getCsrfToken`. A password's capital comes first."""
    known = [word for word in words(name) if len(word) > 2 and word.isalpha() and is_everyday(word.lower())]
    return name[:1].islower() and len(known) > 1 and sum(map(len, known)) >= 0.7 * len(name.replace("_", ""))
