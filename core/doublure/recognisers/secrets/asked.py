"""A secret that is printed by itself, so that only the command which asked for it says what it is."""

import re
from collections.abc import Iterator

from doublure.reading.answers import BEFORE_OUTPUT
from doublure.reading.generated import is_a_long_one
from doublure.reading.keys import normal_key
from doublure.reading.values import Form
from doublure.recognisers.keys import Strength, built_in
from doublure.recognisers.secrets.code import is_code
from doublure.recognisers.secrets.grades import SHORTEST, Grade, grade
from doublure.text.lexicon import is_everyday, is_technical, words
from doublure.text.scanning import Scanner
from doublure.text.view import View
from doublure.values.classes import Kind

_BETWEEN_COMMANDS = re.compile(r"\n|;|&&|\|\|")
_PRINTS = re.compile(
    r"(?i)(?<![\w.-])(?:cat|head|tail|type|printenv|get(?:-[\w-]+)?|show|read|output|[jy]q|sops|awk|cut|sed|print)\b"
)
# Any other `echo` that has the word is a heading, and any other variable is one that the command uses.
_PRINTS_A_VARIABLE = re.compile(
    r"""(?:\b(?:echo|printf)(?: -n| ["']%s\\?n?["'])? ["']?(?:\\?\$\{?|%)|\$env:|process\.env\.)(\w+)"""
)
# Not a variable, an option, or what is given a value.
_A_NAME = re.compile(r"(?<![\w./${-])[\w./][\w./-]*+(?![:=][ \w$])")
_SAYS_SO_ITSELF = re.compile(r"\bpass show |\bauth token\b|\bsecrets? .*\| ?base64 (?:-d|--decode)")
# By itself it prints whole lines, which have their keys.
_SEARCHES = re.compile(r"\b(?:grep|rg) [^|]*+(\| *+(?:cut|awk|sed) )?")
_A_SECRETS_FILE = re.compile(r"(?:.*/)?(?:secrets/[\w-]+|master\.key|credentials/\w+\.key)")
_OF_ANY_CONTENT = re.compile(r"\.(?:txt|sh)\Z")
# Of the keys that have other senses, those that no service is named after.
_SURE_ENOUGH = ("token", "_secret", "_key", "_pass", "_pw")
_ABOVE_ONE_WORD = Scanner(r"(?m)((?:[$>] |^(?:cat|echo|printenv) )[^\n]+\n)[^\s$#>]\S+[ \t]*\r?$")
# Clients number a file's lines.
_ALONE = re.compile(
    rf"""(?m)^(?: *\d{{1,6}}(?:[\t→]|[:|] )|{BEFORE_OUTPUT})?"""
    rf"""(["']?)(?!"[,}}])(\S{{4,4096}}?)\1(?:[ \t]*\r?$|(?="[,}}]))"""
)
_SOMETHING_ELSE = re.compile(
    r"(?:[~.]{0,2}/(?:Users|[a-z_.-]{2,})(?:/|\Z)|#!/|--[a-z-]{2}|\w+://|\d{4}-\d\d-\d\d).*"
    r"|<.*>|\{.*\},?|\[.*\]|\(.*\)|`.*`|(?:[A-Z_]{3,}|[a-z_.]{3,})[=:](?:[^=].*)?"
    r"|[a-z_.-]+/[a-z_.-]{3}[\w./:@-]*|[\w-]+\.(?:txt|key|pem|json|ya?ml|env)|v?\d+\.\d+\.\d+\S*"
)
# More such lines than this are a listing.
_MOST_VALUES = 3
_LONGEST_ANSWER, _LONGEST_COMMAND = 8192, 400


def asks_for_one(script: str) -> bool:
    commands = (command[:_LONGEST_COMMAND] for command in _BETWEEN_COMMANDS.split(script))
    return any(_SAYS_SO_ITSELF.search(one) or any(map(names_a_secret, _printed_by(one))) for one in commands)


def _printed_by(command: str) -> Iterator[str]:
    """The names of what it may print."""
    yield from _PRINTS_A_VARIABLE.findall(command)
    for search in _SEARCHES.finditer(command):
        yield from _A_NAME.findall(search[0].replace("=", " ")) if search[1] else ()
    if not command.lstrip("$> ").startswith("echo ") and (prints := _PRINTS.search(command)):
        yield from _A_NAME.findall(_SEARCHES.sub("", command[prints.start() :]))


def names_a_secret(name: str) -> bool:
    name = _OF_ANY_CONTENT.sub("", name.strip("/"))
    if _A_SECRETS_FILE.fullmatch(name):
        return True
    if "." in name and name.rpartition(".")[2] in words("file-extensions"):
        return False
    key = normal_key(name)
    strength = max((sense.strength for sense in built_in().senses(key) if sense.kind == Kind.SECRET), default=None)
    return key.endswith(_SURE_ENOUGH) if strength is Strength.FAIR else strength in (Strength.GOOD, Strength.SURE)


def in_an_answer(text: str) -> list[tuple[int, int]]:
    """`text` is all that such a command printed."""
    alone = [line.span(2) for line in _ALONE.finditer(text)] if len(text) <= _LONGEST_ANSWER else []
    values = [span for span in alone if _could_be_one(text, *span)]
    return values if len(values) <= _MOST_VALUES else []


def find(view: View) -> Iterator[tuple[int, int]]:
    """In a terminal's transcript, the line under such a command."""
    text = view.text
    for start, below in _ABOVE_ONE_WORD.finds(view.data):
        answer = _ALONE.match(text, below)
        if answer and asks_for_one(text[start:below]) and _could_be_one(text, *answer.span(2)):
            yield answer.span(2)


def _could_be_one(text: str, start: int, end: int) -> bool:
    value = text[start:end]
    if is_a_long_one(value):
        return True
    if _SOMETHING_ELSE.fullmatch(value) or len(value) < SHORTEST[Grade.MIXED]:
        return False
    found = grade(text, start, end, quoted=True)
    if found is Grade.WORDS and value.isalpha():
        return not (is_everyday(value.lower()) or is_technical(value.lower()))
    return found >= Grade.MIXED and not is_code(value, Form.PROSE)
