"""The domain that a program's source goes by. Its name fills paths and identifiers, where nothing shows what it is."""

import re
from collections import Counter
from pathlib import PurePath

from doublure.project.learning.ownership import registered
from doublure.text.lexicon import is_coined
from doublure.values.public import is_known_domain

_IS_SOURCE = re.compile(
    r"(?<!\.min)\.(?:cs|cshtml|dart|erb|go|html|java|jsp|[jt]sx?|kt|php|py|rb|rs|scala|swift|twig|vb|vue)$"
)
# Libraries are copied into these, and tests make their domains up.
_NOT_THE_TEAMS = re.compile(
    r"(?i)tests?|specs?|fixtures?|examples?|samples?|assets|static|public|wwwroot|plugins?|libs|dist|build|vendors"
    r"|seed(?:er)?s|factories|third.?party|bower_components"
)
# A comment links to anyone's site. A string is what the program itself uses.
_IN_A_STRING = re.compile(
    r"""["'](?:https?://|(?:mailto:)?[\w.+-]{1,64}+@)((?:[a-z0-9-]{1,63}+\.){1,6}+[a-z]{2,24}+)"""
)
_FEWEST_WITH_THE_DOMAIN, _FEWEST_WITH_THE_NAME = 2, 5
_MOST_DOMAINS = 40
_MOST_CHARACTERS = 8 * 2**20


def is_source(path: PurePath) -> bool:
    """`path` is relative to the workspace."""
    return bool(_IS_SOURCE.search(path.name)) and not any(map(_NOT_THE_TEAMS.fullmatch, path.parts[:-1]))


class Sources:
    def __init__(self) -> None:
        self._texts: list[str] = []
        self._files_by_domain: Counter[str] = Counter()
        self._characters = 0

    @property
    def is_full(self) -> bool:
        return self._characters >= _MOST_CHARACTERS

    def add(self, text: str) -> None:
        self._characters += len(text)
        self._texts.append(lower := text.lower())
        hosts = set(_IN_A_STRING.findall(lower)) if "://" in lower or "@" in lower else set()
        self._files_by_domain.update({domain for host in hosts if (domain := registered(host))})

    def domains(self) -> list[str]:
        counted = sorted(self._files_by_domain.items(), key=lambda one: (-one[1], one[0]))
        used = [domain for domain, files in counted if files >= _FEWEST_WITH_THE_DOMAIN and _could_be_a_teams(domain)]
        return [one for one in used[:_MOST_DOMAINS] if self._files_with_the_name_alone(one) >= _FEWEST_WITH_THE_NAME]

    def _files_with_the_name_alone(self, domain: str) -> int:
        name = domain.partition(".")[0]
        return sum(name in text and text.count(name) > text.count(f"{name}.") for text in self._texts)


def _could_be_a_teams(domain: str) -> bool:
    return is_coined(domain.partition(".")[0]) and not is_known_domain(domain)
