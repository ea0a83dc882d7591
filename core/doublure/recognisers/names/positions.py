"""Names that the form of a line gives away: a syslog host, the account in an sshd message, a home folder."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from doublure.reading.templates import around_holes, filled
from doublure.recognisers.keys import Strength
from doublure.recognisers.names.judging import named
from doublure.text.allowance import counted
from doublure.text.lexicon import is_an_application, is_coined, split_words
from doublure.text.scanning import Scanner, Sieve, data_rows
from doublure.text.spans import Evidence, Finding
from doublure.text.view import View
from doublure.values.classes import Kind

_SHORTHANDS = {
    "<name>": r"[A-Za-z0-9_](?:[\w.-]*\w)?",
    "<person>": r"[A-Za-z~][\w~'.-]*(?: [A-Za-z~][\w~'.-]*){0,4}",
    "<Person>": r"[A-Z][\w~'.-]*(?: (?:[a-z]{2,3} ){0,2}[A-Z][\w~'.-]*){1,3}",
    "<ip>": r"(?:\d{1,3}(?:\.\d{1,3}){3}|[0-9a-f]{4}:[0-9a-f:]+)",
    "<mac>": r"[0-9a-fA-F]{2}(?::[0-9a-fA-F]{2}){5}",
    "<time>": r"\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?",
    # In a password file, an account that someone has added: the system's own have low numbers, and no shell.
    "<account>": r"(?:(?:\d{4,}|[5-9]\d\d):\d+:|\d+:\d+:[^\n]*sh\r?$)",
    # A list of packages, in which `curl` and `rsync` are no commands.
    "<installs>": r"\b(?:(?:apt|apt-get|yum|dnf|zypper|brew) [^\n;&|]{0,60}?install|apk add) (?:\\\r?\n|[^\n;&|(`])*",
    # Here `--user` takes no value.
    "<switch>": r"\b(?:pip3? install|systemctl|journalctl) --user",
    "<at>": r"(?: (?:at|AT) | ?[\[(](?:at|AT)[\])] ?)",
    "<dot>": r"(?: (?:dot|DOT) | ?[\[(](?:dot|DOT|\.)[\])] ?)",
    "<ending>": r"(?:com|org|net|edu|gov|[a-z]{2})",
    "<q>": r"""["'`]?""",
}
_DOMAIN_ACCOUNT = re.compile(r"\\(?<=[A-Z]{3}\\)[nrt]([a-z]{4,})")
_DOMAIN = re.compile(r"""(?<![^\s"'=:(>])[A-Z][A-Z0-9-]{2,14}\Z""")
_LONGEST_DOMAIN = 15
_ALIAS = re.compile(r"\*([\w-]+)")
_ITEM = re.compile(r"""(?:(?:dot|DOT) )?([^\s,;/@<"]+)""")


class _Rule(NamedTuple):
    scanner: Scanner
    kind: str
    strength: Strength
    needs_a_coined_word: bool


@cache
def _rules() -> tuple[list[_Rule], Sieve]:
    rules = []
    for kind, strength, pattern in data_rows(__package__, "positions.tsv"):
        # A line also starts where the JSON string that holds it does.
        pattern = re.sub(r"(?<![\[\\])\^", '(?:^|": ?")', pattern)
        for shorthand, meaning in _SHORTHANDS.items():
            pattern = pattern.replace(shorthand, meaning)
        is_coined_only = strength == "coined"
        said = Strength.FAIR if is_coined_only else Strength[strength.upper()]
        rules.append(_Rule(Scanner(f"(?m){pattern}"), kind, said, is_coined_only))
    return rules, Sieve([rule.scanner for rule in rules])


def find(view: View) -> Iterator[Finding]:
    found = [*_domain_accounts(view), *_by_the_rules(view)]
    yield from found
    yield from _aliases(view, found)


def _aliases(view: View, found: list[Finding]) -> Iterator[Finding]:
    """YAML no longer parses if an anchor is masked and its aliases are not, however little its name spreads."""
    anchors = {view.text[one.start : one.end]: one for one in found if view.text.endswith("&", 0, one.start)}
    for alias in counted(_ALIAS.finditer(view.text)) if anchors else ():
        if anchor := anchors.get(alias[1]):
            yield anchor._replace(start=alias.start(1), end=alias.end(1))


def _by_the_rules(view: View) -> Iterator[Finding]:
    rules, sieve = _rules()
    data = filled(view.data)
    for index in sieve.matching(data):
        scanner, kind, strength, needs_a_coined_word = rules[index]
        for found in scanner.finds(data):
            for start, end in (found,) if data is view.data else around_holes(view.folded, *found):
                # Beside a hole, a word is only part of a name, and mostly says which program runs there.
                is_whole = (start, end) == found or (start == found[0] and strength is Strength.SURE)
                if (is_whole and not needs_a_coined_word) or any(
                    map(_is_a_teams_word, split_words(view.folded[start:end]))
                ):
                    yield from _names(view, start, end, kind, strength)


def _is_a_teams_word(word: str) -> bool:
    return is_coined(word) and not is_an_application(word)


def _names(view: View, start: int, end: int, kind: str, strength: Strength) -> Iterator[Finding]:
    if kind.endswith("..."):
        for item in counted(_ITEM.finditer(view.folded, start, end)):
            yield from named(view, *item.span(1), Kind(kind[:-3]), strength, Evidence.POSITION)
    else:
        yield from named(view, start, end, kind, strength, Evidence.POSITION)


def _domain_accounts(view: View) -> Iterator[Finding]:
    """In `CORP\\tokonkwo` the view has read a tab. What is left of the name is masked, which suits either reading."""
    for account in _DOMAIN_ACCOUNT.finditer(view.raw) if "\\" in view.raw else ():
        backslash, start, end = map(view.position, (account.start(), account.start(1), account.end()))
        if user := list(named(view, start, end, Kind.USER, Strength.WEAK, Evidence.POSITION)):
            yield from user
            if domain := _DOMAIN.search(view.text, max(0, backslash - _LONGEST_DOMAIN), backslash):
                yield from named(view, *domain.span(), Kind.ORGANISATION, Strength.FAIR, Evidence.POSITION)
