"""Adds to the lists in `core/doublure/data/common/` what the repositories of unrelated teams have in common.

    python scripts/extend_common_data.py TEAMS DICTIONARY

`build_common_data.py` reads libraries and catalogues, which are in English. TEAMS has a folder `owner+name` for each
repository that a team runs for itself, so it has the words of their languages and the tools that they really use.
`TEAMS.txt` beside the lists says which were used. Faker must be installed, for its names.
"""

import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from build_common_data import FAMILIAR, TARGET, at_least, repositories, sites, texts, words_and_pairs
from build_people_names import given_names, surnames

from doublure.text.lexicon import is_common, words
from doublure.text.view import fold
from doublure.values.domains import anatomy

WIDELY, SHORT, AT_WORK = 4, 4, 25
# No machine is called by another language's word, or by the trade's, as readily as by an English one.
AT_WORK_IF_NOT_ENGLISH = 12
IN_SENTENCES = 8
HEADING = "# Made by scripts/extend_common_data.py from TEAMS.txt.\n"

# A registry, or the group of a Kubernetes API or annotation.
_OPENS_A_PATH = re.compile(r"""(?:image: |repository: |apiversion: |\n +)["']?((?:[a-z0-9-]+\.)+[a-z]{2,}/)""")
_ENDS_AT_ITS_HOST = re.compile(r"""(https?://[a-z0-9.-]*[a-z])(?=["' >`])""")
_OF_PROJECTS = (".org", ".io", ".dev", ".app")
_IN_A_SENTENCE = re.compile(r"(?<=[a-z] )[a-z]{4,20}(?= [a-z])")
_FLAKE = re.compile(r"\bgithub:(?=[\w-]+/)")
# A pair, a word in another script once it is folded, and a company that examples and real customers share.
_NO_WORD = re.compile(r"-|xxx|acme|contoso|fabrikam|globex|initech|northwind")
# Many examples have the login `jsmith`, and so has many a person.
_IN_EXAMPLES = ("smith", "doe", "jones")


def as_links(text: str) -> str:
    text = _ENDS_AT_ITS_HOST.sub(r"\1/", _FLAKE.sub("github.com/", text.lower()))
    return "\n".join([text, *(f"https://{host}" for host in _OPENS_A_PATH.findall(text))])


def own_texts(teams: Path) -> Iterator[tuple[str, str]]:
    """Each owner with its text. A file that was copied from one to another counts for the first."""
    seen: set[int] = set()
    for project in sorted(teams.iterdir()):
        new = [text for text in dict.fromkeys(texts(project)) if hash(text) not in seen]
        seen.update(map(hash, new))
        yield project.name.partition("+")[0].lower(), "\n".join(new)


def is_a_front_door(host: str) -> bool:
    """Two teams may share one company's inner hosts, so only a public site or a project's domain counts."""
    private, registered = anatomy(host)
    below = host.split(".")[: private - 1]
    return registered and (set(below) <= words("site-labels") if below else host.endswith(_OF_PROJECTS))


def wrapped(items: Iterable[str]) -> str:
    return textwrap.fill(" ".join(sorted(items)), 120, break_on_hyphens=False, break_long_words=False) + "\n"


def extend(name: str, items: Iterable[str]) -> None:
    path = TARGET / f"{name}.txt"
    first = path.read_text(encoding="utf-8").partition(HEADING)[0]
    path.write_text(first + HEADING + wrapped(set(items) - set(first.split())), encoding="utf-8")


def main(teams: Path, dictionary: Path) -> None:
    used, written, linked, named, owners = (Counter[str]() for _ in range(5))
    ours = set[str]()
    for owner, text in own_texts(teams):
        ours.add(owner)
        used.update(words_and_pairs(folded := fold(text)))
        written.update(set(_IN_A_SENTENCE.findall(folded)))
        linked.update(sites(links := as_links(text)))
        named.update(others := {one for one in repositories(links) if not one.startswith(f"{owner}/")})
        owners.update({repository.partition("/")[0] for repository in others})
    # Many teams call a machine `athena`, and each such machine is still private.
    proper = {fold(word).lower() for word in dictionary.read_text(encoding="utf-8").split() if word.istitle()}
    # With no capital in a sentence it is a word of some language, though a place is called so too: `ciudad`.
    proper -= at_least(written, IN_SENTENCES)
    people = {*given_names(), *surnames(), *words("name-words")}
    shared = {word for word in at_least(used, FAMILIAR) - proper - people - ours if not _NO_WORD.search(word)}
    logins = {word for word in shared if word[1:] in _IN_EXAMPLES or word[4:] in _IN_EXAMPLES}
    what = f"# Words of any language that {FAMILIAR} or more teams use, less the English lists and all proper names.\n"
    unlisted = {word for word in shared - logins if len(word) > 3 and not is_common(word)}
    (TARGET / "teams-words.txt").write_text(what + HEADING + wrapped(unlisted), encoding="utf-8")
    extend("pairs", (pair for pair in at_least(used, 2 * WIDELY) if "-" in pair))
    extend("sites", at_least(linked, FAMILIAR) | set(filter(is_a_front_door, at_least(linked, 2))))
    what = f"# English words that {AT_WORK} or more teams use, less the everyday ones and people's names.\n"
    english = at_least(used, AT_WORK) & words("english") - people - words("common/everyday-words")
    (TARGET / "teams-english.txt").write_text(what + HEADING + wrapped(english), encoding="utf-8")
    what = f"# Those of teams-words.txt that {AT_WORK_IF_NOT_ENGLISH} or more teams use.\n"
    frequent = unlisted & at_least(used, AT_WORK_IF_NOT_ENGLISH)
    (TARGET / "teams-frequent.txt").write_text(what + HEADING + wrapped(frequent), encoding="utf-8")
    # A customer may be called by a word or a short name too.
    known = {one for one in at_least(owners, WIDELY) - proper if len(one) > SHORT and not is_common(one)}
    extend("owners", known)
    what = f"# Programs with a hyphen in their name, whose repository or image {WIDELY} or more teams name.\n"
    hyphenated = {name for one in at_least(named, WIDELY) if "-" in (name := one.partition("/")[2])}
    (TARGET / "workloads.txt").write_text(what + HEADING + wrapped(hyphenated), encoding="utf-8")
    extend("repositories", (one for one in at_least(named, 2) if one.partition("/")[0] not in known))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
