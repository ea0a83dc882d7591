"""Writes the lists in `core/doublure/data/common/`: what unrelated public projects have in common.

    python scripts/build_common_data.py PROJECTS CATALOGUES SERVICES NPM_NAMES DICTIONARY

PROJECTS has a folder for each project, and CATALOGUES a text file for each list of public software, such as Debian's
`Packages` index. SERVICES names software that teams host themselves, and NPM_NAMES much-used npm packages, one a line.
DICTIONARY lists words and the proper names that a machine might be given. `SOURCES.txt` beside the lists says which
were used.
"""

import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from doublure.text.lexicon import words
from doublure.values.domains import public_suffix

TARGET = Path(__file__).parents[1] / "core/doublure/data/common"
EVERYDAY, FAMILIAR = 10, 3
LARGEST_FILE, MOST_A_PROJECT = 200_000, 6_000_000

# These hold people's names, or encoded data.
_SKIPPED = re.compile(
    r"(?i)author|contributor|change|history|news|credit|thanks|owners|mailmap|\.(?:svg|map|po|pem|pyc)$"
)
_CREDIT = re.compile(r"://\S+|@[\w.-]+|\b[\w.+-]{1,40}+(?=@)|[A-Za-z0-9+/]{40,}")
_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z_-]*")
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+")
_SITE = re.compile(r"https?://((?:[a-z0-9-]+\.)+[a-z]{2,})(?=/|[)\n])")
_REPOSITORY = re.compile(r"(?:github\.com/|gitlab\.com/|codeberg\.org/|bitbucket\.org/|uses: )([a-z0-9-]+)/([\w.-]*\w)")
_IMAGE = re.compile(
    r"""(?:(?:docker\.io|quay\.io|ghcr\.io|gcr\.io|ecr\.aws)/|(?:image|repository): "?)([\w-]+)/([\w-]+)"""
)
_PACKAGED = re.compile(r"(?m)^package: (?!lib)([a-z]{5,})(?:-|$)")
# An entry of a list of self-hosted software, which ends in its licence and its platform.
_SELF_HOSTED = re.compile(r"(?m)^- \[([a-z]+)(?:[ -]\w+)?\]\(.*` `[^`]+`$")
# Examples use such names, and so do real companies.
_MADE_UP = re.compile(
    r"acme|contoso|fabrikam|company|^corp|domain|example|foo|internal|^my|^your|^some|^test|\b(?:server|host)"
)


def texts(project: Path) -> Iterator[str]:
    size = 0
    for path in sorted(project.rglob("*"), key=lambda path: (path.name[::-1], path)):
        if path.is_file() and not _SKIPPED.search(path.name) and path.stat().st_size < LARGEST_FILE:
            text = path.read_text(encoding="utf-8", errors="replace")
            if "\0" not in text and (size := size + len(text)) < MOST_A_PROJECT:
                yield text


def words_and_pairs(text: str) -> set[str]:
    """A word counts where it is in lower case or part of an identifier, which a person's name seldom is."""
    found: set[str] = set()
    for identifier in set(_IDENTIFIER.findall(_CREDIT.sub(" ", text))):
        parts = [part.lower() for part in _WORD.findall(identifier)]
        if len(parts) > 1 or not identifier.istitle():
            found.update(part for part in parts if 2 < len(part) < 24)
        if "-" in identifier or "_" in identifier:
            found.update(map("-".join, pairwise(parts)))
    return found


def sites(text: str) -> set[str]:
    hosts = {host.removeprefix("www.") for host in _SITE.findall(text)}
    return {host for host in hosts if public_suffix(host) not in (None, host) and not _is_made_up(host)}


def repositories(text: str) -> set[str]:
    named = (*_REPOSITORY.findall(text), *_IMAGE.findall(text))
    return {f"{owner}/{name.removesuffix('.git')}" for owner, name in named if not _MADE_UP.search(owner)}


def _is_made_up(host: str) -> bool:
    owner = host.removesuffix(f".{public_suffix(host)}").rpartition(".")[2]
    return bool(_MADE_UP.search(owner)) and len(owner) < 12


def at_least(counts: Counter[str], least: int) -> set[str]:
    return {item for item, count in counts.items() if count >= least}


def write(name: str, what: str, items: Iterable[str]) -> None:
    lines = textwrap.wrap(" ".join(sorted(items)), 120, break_on_hyphens=False, break_long_words=False)
    header = f"# {what}\n# Made by scripts/build_common_data.py from SOURCES.txt.\n"
    (TARGET / f"{name}.txt").write_text(header + "\n".join(lines) + "\n", encoding="utf-8")


def main(projects: Path, catalogues: Path, services: Path, npm_names: Path, dictionary: Path) -> None:
    used, linked, named, owners = (Counter[str]() for _ in range(4))
    for project in sorted(projects.iterdir()):
        text = "\n".join(texts(project))
        used.update(words_and_pairs(text))
        linked.update(sites(text.lower()))
        named.update(found := repositories(text.lower()))
        owners.update({repository.partition("/")[0] for repository in found})
    listed_sites, listed = at_least(linked, 2), at_least(named, 2)
    programs, applications = set[str](), set[str]()
    for catalogue in sorted(catalogues.iterdir()):
        text = catalogue.read_text(encoding="utf-8").lower()
        listed_sites |= sites(text)
        programs |= set(_PACKAGED.findall(text)) - words("english")
        applications |= set(_SELF_HOSTED.findall(text))
        listed |= (found := repositories(text))
        owners.update({repository.partition("/")[0] for repository in found})
    scopes = {name[1:].partition("/")[0] for name in npm_names.read_text(encoding="utf-8").split() if name[0] == "@"}
    public_owners = at_least(owners, FAMILIAR)
    everyday = {word for word in at_least(used, EVERYDAY) if "-" not in word}
    familiar = at_least(used, FAMILIAR) - everyday - words("english")
    write("everyday-words", f"Words that {EVERYDAY} or more projects use.", everyday)
    write("familiar-words", f"Other words that {FAMILIAR} or more use.", (one for one in familiar if "-" not in one))
    write("pairs", f"Pairs of words that {FAMILIAR} or more projects join.", (one for one in familiar if "-" in one))
    write("sites", "Hosts that two projects or a catalogue link to, less any `www.`.", listed_sites)
    write("owners", f"Owners of repositories and images that {FAMILIAR} or more sources name.", public_owners)
    others = [one for one in listed if one.partition("/")[0] not in public_owners]
    write("repositories", "Other owners' repositories and images that two projects or a catalogue name.", others)
    write("programs", "Programs that a catalogue packages, where the name is no English word.", programs)
    applications |= {name for owner, name in (one.split("/") for one in others) if owner == name and name.isalpha()}
    in_the_dictionary = set(dictionary.read_text(encoding="utf-8").lower().split())
    coined = {name for name in applications | programs if len(name) > 6} - in_the_dictionary
    write("applications", "Software whose name is long, and in no dictionary.", coined)
    hosted = set(re.findall(r"[a-z]{4,}", services.read_text(encoding="utf-8").lower())) - in_the_dictionary
    write("services", "Software that teams host themselves, where the name is in no dictionary.", hosted)
    write("npm-scopes", "The scopes of much-used npm packages.", scopes)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
