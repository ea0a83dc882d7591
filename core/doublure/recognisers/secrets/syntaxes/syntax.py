"""What a syntax is, and the parts that several are made of."""

import re
from collections.abc import Callable
from typing import NamedTuple

from doublure.recognisers.secrets.grades import Grade
from doublure.text.lexicon import is_everyday, is_technical

STRING = r"""(?:"([^"\n]+)"|'((?:[^'\n]|'')+)')"""
QUOTED = rf"(?:{STRING}|`([^`\n]+)`)"
ARGUMENT = rf"""(?:{STRING}|([^\s"'`<>|;&-][^\s"'`]*))"""
WORD = r"""([^\s"'`]+)"""
OPTIONS = r"(?:[ \t]+[^\s|;&]+|[ \t]*\\\r?\n)*?[ \t]+"
# What is said of a password, in words that a dictionary may lack: `hardcoded`, `unguessable`, `cleartext`.
DESCRIBES = re.compile(
    r"^(?:un|non|mis|auto)|(?:ed|ing|ble|ly|ive|less|ous|al|text|case|numeric|specific|written)$"
    r"|^(?:obli?gato|obrigat|requ[ei]r|incorre|invalid|demasiad|erforderlich|abgelaufen)"
)


class Syntax(NamedTuple):
    """The group of `pattern` that takes part is a secret if it looks like `needs`, less any trailing `punctuation`."""

    pattern: str
    needs: Grade = Grade.WORDS
    punctuation: str = ""
    unless: Callable[[str], bool] | None = None
    """Where a plain word will do, this tells the words that only speak of a password."""


def is_a_programs_word(word: str) -> bool:
    return is_everyday(word.lower()) or is_technical(word.lower()) or bool(DESCRIBES.search(word.lower()))


def is_a_tag_or_a_port(value: str) -> bool:
    return re.fullmatch(r"v?\d[\w.-]*|[a-z]+(?:[_.-][a-z\d]+)+", value) is not None
