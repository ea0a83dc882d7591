"""Tells an expression or a variable from a literal, where no quotes show which it is."""

import re

from doublure.reading.keys import words
from doublure.reading.values import Form

_CALL = re.compile(r"[-(\[{!*&@$]{0,3}([A-Za-z_][\w.?]*)?(?:[(\[{<]|->|::)(.*)", re.DOTALL)
_DOTTED = re.compile(r"[-!*&@]{0,2}[A-Za-z_]\w*(?:[?!]?\.[A-Za-z_]\w*)+[!?]?")
# Terraform's names may hold hyphens, and Java prints an object as `Token{…`.
_REFERENCE = re.compile(
    r"(?:[a-z]+(?:_[a-z0-9]+)+|var|local|data|module|each)(?:\.[a-z][\w-]*(?:\[[\w.\"*-]{1,60}\])?)+"
    r"|[A-Z][a-z]{3,}\{[0-9a-f]*"
)
_WITH_A_SIGIL = re.compile(r"\$[A-Za-z_]+(?:\.[A-Za-z_]+)*(?:\)\{)?")
_PLAIN_ARGUMENTS = re.compile(r"\((?:[A-Za-z]+(?:\.\w+)+\))?")
_ROOTS = re.compile(r"(?i)(?:self|this|settings|config|conf|cfg|var|local|data|module|env|process|os|args|req\w*)\.")
_CHOSEN = re.compile(r".*\d\d!?|[A-Z].*[\d!]")  # as people choose them: `Sunny.maple7`
_STATEMENT = re.compile(r"[(\[{]|\w\.\w|^(?:await|new|not|yield|lambda)\b")
_SECRET_WORD = re.compile(r"(?i:passw|pwd|secret|token|cred|(?:^|[_.])(?:pass|pw|auth|key))|Key|Pass")
_VARIABLE = re.compile(r"[a-z]+(?:[A-Z][a-z]*)+|_?[a-z]*(?:_[a-z]+)+|[A-Z]*(?:_[A-Z]+)+")
_BOAST = re.compile(r"(?i)my|super|very|top|ultra|strong|secure|change")  # how a weak password starts
_PLAIN_PART = re.compile(
    r"(?:[A-Z]?[a-z]*|[A-Z]*)\d{0,3}|[a-z](?!00|33)\d\d[a-z]+|[a-z]+[A-Z][a-z]+|[a-z]+2(?:hex|bin|dec|str)"
    r"|[a-z]*64(?:de|en)code"
)
_VOWEL = re.compile(r"(?i)[aeiouy]")


def is_words(value: str) -> bool:
    """Whether `value` is a name that a person made of words, with perhaps a short number among them."""
    parts = words(value[:200])
    letters = [part for part in parts if not part.isdigit()]
    spoken = sum(len(part) for part in letters if len(part) > 2 and len(_VOWEL.findall(part)) * 6 >= len(part) < 20)
    return spoken >= 0.7 * sum(map(len, parts)) > 0 and len(parts) - len(letters) <= 1 and spoken >= 3 * len(letters)


def is_code(value: str, form: Form) -> bool:
    head = value[:200]
    if form is Form.QUOTED:
        return False
    if _REFERENCE.fullmatch(head) and form is not Form.ENVIRONMENT and ("{" in head or not head[-2:].isdigit()):
        return True
    if form is Form.LOOSE and _WITH_A_SIGIL.fullmatch(head):
        return True
    if call := _CALL.fullmatch(head):
        return _is_call(head, call[1] or "", call[2], form)
    if _DOTTED.fullmatch(head) and _is_identifier(head.strip("-!*&@")):
        return bool(_ROOTS.match(head)) or (form is not Form.ENVIRONMENT and not _CHOSEN.fullmatch(head))
    if form is Form.ENVIRONMENT:
        return False
    if " " in head:
        return bool(_STATEMENT.search(head))
    return head.isidentifier() and _is_identifier(head) and _is_variable(head, form)


def _is_call(value: str, name: str, arguments: str, form: Form) -> bool:
    """A generated password may hold a bracket too, but not after a name, nor with a match at its end."""
    if not name:
        return " " in value or '"' in value or is_words(value) or len(value) < 6 or bool(re.match(r"\{\w+:", value))
    if form is Form.LOOSE and name.replace(".", "").isalpha() and _PLAIN_ARGUMENTS.fullmatch(value, len(name)):
        return True
    if not _is_identifier(name):
        return False
    is_closed = value.endswith((")", "]", "}", ">", "(", "[", "{", ".", "\\")) or re.search(
        r"[)\]]\.\w+$|[\"' ]", arguments
    )
    is_named = is_words(name) or "." in name or "_" in name
    if form in (Form.LOOSE, Form.PROSE):
        return bool(is_closed or is_named or re.fullmatch(r"[a-z_.]*", arguments))
    return bool(is_closed and (is_named or name.islower())) or (is_named and bool(re.fullmatch(r"[a-z_]+", arguments)))


def _is_variable(name: str, form: Form) -> bool:
    names_a_secret = bool(_SECRET_WORD.search(name))
    if name[-1].isdigit():
        return form is Form.LOOSE and (names_a_secret or "_" in name) and not name[-2:].isdigit()
    if form in (Form.LOOSE, Form.PROSE):
        return True
    return names_a_secret and bool(_VARIABLE.fullmatch(name)) and not _BOAST.match(name)


def _is_identifier(name: str) -> bool:
    parts = re.split(r"[_.?!]", name)
    return all(_PLAIN_PART.fullmatch(part) or (is_words(part) and not re.search(r"\d[a-z]", part)) for part in parts)
