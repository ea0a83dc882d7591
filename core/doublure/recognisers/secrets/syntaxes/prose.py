"""In sentences and documents."""

import re

from doublure.recognisers.secrets.grades import Grade
from doublure.recognisers.secrets.syntaxes.syntax import (
    DESCRIBES,
    QUOTED,
    WORD,
    Syntax,
    is_a_programs_word,
    is_a_tag_or_a_port,
)
from doublure.recognisers.secrets.vocabulary import is_a_word, is_an_exclamation, is_foreign

_PASSWORD = (
    r"\b(?:pass(?:word|phrase|code|wd)|mot de passe|passwort|kennwort"
    r"|contrasena|senha|wachtwoord|haslo|losenord(?:et)?)"
)
_BECOMES = (
    r"(?:'s|(?: (?:for|of|on|to|d[aeiou]|de[lrs]|della|pour|para|per|till|fur|von|van|voor)(?: [^\s,;]+){1,5}?)?"
    r" (?:(?:[a-z]+ ){0,3}(?:set|reset|changed) to|is|was|est?|e|ar|ist|lautet))(?: now| still)?:?"
)
_TO_BE_TYPED = re.compile(r"[A-Z_]{4,}=|[a-z._/-]*/[a-z][a-z\d._-]*\Z|[a-z_-]+\d?\.[a-z]{2,3}\Z")
_IN_OTHER_LANGUAGES = r"\b(?:mot de passe|passwort|kennwort|contrasena|senha|wachtwoord|haslo)"
_WHOSE = r"(?:admin|root|(?:d[aeou]|del|pour|para|fur|van|voor)(?: [a-z']+){1,4})"
_ACCOUNT = r"(?:\b(?:admin|root|(?i:user|account): `?[\w.-]+)|\w@[\w.-]+\.[a-z]+)"
_CHOSEN = r"([A-Z][A-Za-z]+\d[A-Za-z\d!@#$%*]*)"
_A_SYSTEM = re.compile(r"(?:Ubuntu|Debian|Windows|CentOS|RHEL|Fedora|Route)\d\d?|AL2(?:023)?")
_A_PATTERN_OR_A_HASH = re.compile(r"\^(?=.*\{\d+,\d*\}).*\$|(?i:argon2(?:id)?|pbkdf2|sha-?(?:1|256|512))")
_FOR_NOW = r"(?:tempora\w+|provis\w+|initia\w+|ini[cz]ia\w+|actu[ae]l)"
_BELOW = r"[ \t]*(?:\r?\n){1,2}[ \t]*"


def _belongs_in_english(word: str) -> bool:
    return not is_foreign(word) or bool(DESCRIBES.search(word.lower()))


def _is_a_known_word(word: str) -> bool:
    return not word[1:].islower() or is_a_word(word) or bool(DESCRIBES.search(word.lower()))


def _reads_on(phrase: str) -> bool:
    """The rest of a sentence has some of the commonest words, and a passphrase has few."""
    return 2 * sum(map(is_a_programs_word, phrase.split())) >= len(phrase.split())


SYNTAXES = (
    Syntax(rf"(?im)\bpassphrase{_BECOMES} ((?:[a-z]{{3,}} ){{2,7}}[a-z]{{3,}})(?:[,.;]|\r?$)", unless=_reads_on),
    Syntax(rf"(?i)(?:{_PASSWORD}|shared secret)(?:{_BECOMES}| to) {QUOTED}"),
    Syntax(rf"(?i)\b(?:and|with) {_PASSWORD} `([^`\s]+)`", unless=is_a_programs_word),
    Syntax(
        rf"(?i)(?:{_PASSWORD}|\b(?:pw|token|secret|api key)){_BECOMES} {WORD}", Grade.MIXED, ".,;:", is_an_exclamation
    ),
    Syntax(rf"""(?i){_PASSWORD}{_BECOMES} ([a-z]{{8,}})(?:$|[\s,;]|\.\s|\.$)""", unless=_is_a_known_word),
    Syntax(rf"(?i)password{_BECOMES} ([a-z]{{8,}}|[a-z]{{5,}}!)(?:$|[\s,;]|\.\s|\.$)", unless=_belongs_in_english),
    Syntax(rf"(?i){_PASSWORD}(?: (?:is|was) [a-z]+ed)? (?:for|of)(?: [^\s,;]+){{1,5}}?: {WORD}", Grade.MIXED, ".,;"),
    Syntax(rf"(?i)\b(?:re)?set (?:\w+ ){{1,2}}{_PASSWORD} to ([a-z]{{3,}}\d\S*)", punctuation=".,;:"),
    # In quotes after the word, what is spelt as people choose a password.
    Syntax(
        rf"""(?i){_PASSWORD}[^\n]{{0,50}}?[\s(/]["`]([a-z]{{4,}}(?:[@#!]\d+|\d+[!@#$*]|123\d*|(?:19|20)\d\d))["`]""",
        Grade.MIXED,
    ),
    Syntax(rf"(?im){_PASSWORD} (?:-|~|->|\.{{3,}}) {WORD}\r?$", Grade.MIXED, unless=is_a_tag_or_a_port),
    Syntax(rf"(?i)\b(?:{_FOR_NOW}|temp|default|new) pwd? {WORD}", Grade.MIXED, ".,;", is_a_tag_or_a_port),
    Syntax(rf"(?im){_PASSWORD}\.{{4,}}{WORD}\r?$", Grade.MIXED, unless=is_a_tag_or_a_port),
    Syntax(rf"(?i){_PASSWORD} (?:was )?changed from {WORD} to ", Grade.MIXED),
    Syntax(rf"(?i){_PASSWORD} (?:was )?changed from \S+ to {WORD}", Grade.MIXED, ".,;"),
    # A word that stands alone after a label of several words, or below a label or a heading.
    Syntax(
        rf"(?m)^[ \t*>-]*(?:(?:[A-Za-z][\w-]* (?:[a-z-]+ ){{0,3}})(?i:{_PASSWORD})|(?i:mot de passe))"
        r"\** ?:\** +([A-Za-z]{6,})\r?$",
        unless=is_a_programs_word,
    ),
    Syntax(
        rf"""(?im)(?:^#+ (?:\w+ ){{0,3}}{_PASSWORD}:?|\*{_PASSWORD}(?::\*+|\*+:)){_BELOW}"""
        r"""([^\s"'`#*<!\[{-][^\s"'`]*)(?:"|\r?$)""",
        Grade.MIXED,
        unless=is_a_tag_or_a_port,
    ),
    Syntax(rf"(?im)^#+ (?:\w+ ){{0,3}}{_PASSWORD}{_BELOW}```\w*\r?\n{WORD}\r?\n```", Grade.MIXED),
    Syntax(
        rf"(?i)(?:{_PASSWORD}|\btoken|\bapi key)(?:{_BECOMES}|\**:\**){_BELOW}```\w*\r?\n[ \t]*{WORD}\r?\n[ \t]*```",
        Grade.MIXED,
        unless=lambda typed: _TO_BE_TYPED.match(typed) is not None,
    ),
    Syntax(rf"""(?i)(?:{_PASSWORD}|\bclave) {_FOR_NOW} ?:(?:</\w+>)? ?([^\s"'`<]+)""", Grade.MIXED, ".,;"),
    Syntax(
        rf"(?im){_PASSWORD}(?:{_BECOMES}|:){_BELOW}(?:{WORD}|`([^\s`=]+)`)\r?$",
        Grade.MIXED,
        unless=lambda value: _A_PATTERN_OR_A_HASH.fullmatch(value) is not None,
    ),
    Syntax(rf"(?im){_IN_OTHER_LANGUAGES} {_WHOSE} ?: {WORD}\r?$", Grade.MIXED, unless=is_a_tag_or_a_port),
    # An account with its password after a slash, which is spelt as people choose one.
    Syntax(
        rf"(?:{_ACCOUNT}`? / `?|\((?:admin|root)/){_CHOSEN}(?:$|[\s`).,])",
        Grade.MIXED,
        unless=lambda value: _A_SYSTEM.fullmatch(value) is not None,
    ),
    Syntax(rf"(?im){_PASSWORD} [^\n]{{0,60}}(?::{_BELOW}|\.{_BELOW}new value: )([\w+=*.-]{{12,}})\r?$", Grade.RANDOM),
    Syntax(rf"(?i)\b(?:use|with|try|entered|typed) (?:{QUOTED}|{WORD}) as (?:\w+ )?password", Grade.MIXED),
    Syntax(
        r"""(?i)\b(?:cred(?:ential)?s(?: for(?: [\w-]+){1,4})?|log ?in(?: with| as|,[\w ]{1,40}:)?)"""
        r"""(?: are| were| is|:)? [(`]?[\w.@-]+(?:`? / `?|:)([^\s"'`/]+)""",
        Grade.MIXED,
        ".,;",
    ),
)
