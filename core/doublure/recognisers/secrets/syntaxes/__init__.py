"""Secrets that stand at a fixed place in some syntax. Each module beside this one lists a family of them."""

import re
from collections.abc import Iterator

from doublure.reading.templates import filled
from doublure.reading.values import Form, trimmed_end
from doublure.recognisers.secrets.code import is_code, is_words
from doublure.recognisers.secrets.grades import Grade, grade
from doublure.recognisers.secrets.syntaxes import calls, commands, devices, files, key_material, prose, urls
from doublure.text.lexicon import is_everyday
from doublure.text.scanning import Scanner, Sieve
from doublure.text.view import View

_FAMILIES = (urls, commands, files, devices, calls, key_material, prose)
_SYNTAXES = tuple(syntax for family in _FAMILIES for syntax in family.SYNTAXES)
_SCANNERS = [Scanner(syntax.pattern) for syntax in _SYNTAXES]
_COOKIES = Scanner(r"""(?i)(?:\bcookie["']?: ?["']?|--cookie ["'])([\w.-]+=[^\r\n"']*)""")
_SIEVE = Sieve([*_SCANNERS, _COOKIES])
_COOKIE = re.compile(r"(?<![^\s;\"':])([\w.-]++)=([^\s;,]++)")
_COOKIE_ATTRIBUTES = frozenset(("domain", "path", "expires", "max-age", "samesite"))
# Help text, as in `--password PASSWORD` or `--password option`.
_IN_HELP = re.compile(r"options?|flags?|arguments?|and|or|is|to|the|for|in|if|with|instead|was|on")
# In a list of options, it stands apart from its option.
_DESCRIPTION = re.compile(r"[A-Za-z]+(?: [a-z]+){2}")
_CAPITALS = re.compile(r"[A-Z_]+")
_SHORTEST_ON_A_LABEL = 8


def find(view: View) -> Iterator[tuple[int, int]]:
    """Read with its holes filled, and as it is: a variable's name may be all that tells of a secret."""
    as_written = _as_written(view)
    yield from _in_syntaxes(view, as_written)
    if as_written != view.data:
        yield from _in_syntaxes(view, view.data)


def _in_syntaxes(view: View, data: bytes) -> Iterator[tuple[int, int]]:
    for index in _SIEVE.matching(data):
        if index == len(_SYNTAXES):
            yield from _cookies(view)
            continue
        syntax = _SYNTAXES[index]
        for start, end in _SCANNERS[index].ranges(data):
            if syntax.punctuation and view.text[start - 1] not in "\"'`":
                end = trimmed_end(view.text, start, end, syntax.punctuation)
            is_excused = syntax.unless and syntax.unless(view.text[start:end])
            if not is_excused and _is_secret(view.text, start, end, syntax.needs):
                yield start, end


def _as_written(view: View) -> bytes:
    """`view.data` with its holes filled, in which a delimiter that is percent-encoded in a URL's login is none."""
    if "%" not in view.raw or "@" not in view.raw:
        return filled(view.data)
    data = bytearray(filled(view.data))
    for userinfo in re.finditer(r"://[^\s/@]*+@", view.raw):
        for escape in re.finditer(r"%[0-9a-fA-F]{2}", userinfo[0]):
            at = view.position(userinfo.start() + escape.start())
            data[at : at + 1] = b"_" * len(data[at : at + 1])
    return bytes(data)


def _is_secret(text: str, start: int, end: int, needs: Grade) -> bool:
    value = text[start:end]
    if text.endswith("  ", 0, start) and _DESCRIPTION.match(text, start) and is_everyday(value.lower()):
        return False
    if needs > Grade.WORDS and (len(value) < 6 or is_code(value, Form.PROSE)):
        return False
    return len(value) > 1 and grade(text, start, end, quoted=True) >= needs and not _is_help(value)


def _is_help(value: str) -> bool:
    """Capitals name an argument, unless they spell nothing, like the password on a server's label."""
    if not _CAPITALS.fullmatch(value):
        return bool(_IN_HELP.fullmatch(value))
    return "_" in value or len(value) < _SHORTEST_ON_A_LABEL or is_words(value.lower()) or "PASS" in value


def _cookies(view: View) -> Iterator[tuple[int, int]]:
    for start, end in _COOKIES.ranges(view.data):
        for cookie in _COOKIE.finditer(view.text, start, end):
            is_a_value = cookie[1].lower() not in _COOKIE_ATTRIBUTES and len(cookie[2]) >= 8
            if is_a_value and grade(view.text, *cookie.span(2)) >= Grade.MIXED:
                yield cookie.span(2)
