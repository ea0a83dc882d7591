"""Writes `given-names.txt` and `surnames.txt` in `core/doublure/data/` from Faker, which must be installed."""

import textwrap
from collections.abc import Iterable, Iterator
from importlib import import_module, metadata
from pathlib import Path
from pkgutil import iter_modules

from doublure.text.lexicon import is_common, is_technical, words
from doublure.text.view import fold

TARGET = Path(__file__).parents[1] / "core/doublure/data"
SHORTEST = 3
# With an initial before it, a shorter surname spells too many other things.
SHORTEST_SURNAME = 5
HEADER = """\
# {what} in Latin letters, without accents, less those that programs use as words.
# Made by scripts/build_people_names.py from Faker {version}, under the MIT licence: see Faker-LICENSE.txt.
"""


def given_names() -> Iterator[str]:
    return _names("first_names", "first_romanized_names")


def surnames() -> Iterator[str]:
    return _names("last_names", "last_romanized_names", "unisex_last_names", "male_last_names")


def _names(*lists: str) -> Iterator[str]:
    people = import_module("faker.providers.person")
    for locale in iter_modules(people.__path__):
        for key, listed in vars(import_module(f"{people.__name__}.{locale.name}").Provider).items():
            if key.startswith(lists) and isinstance(listed, Iterable):
                yield from (fold(name).lower() for name in listed if _is_latin(name))


def _is_latin(name: str) -> bool:
    return name.isalpha() and max(name) < "\u0250"


def is_telling(name: str) -> bool:
    is_a_word = is_technical(name) or (is_common(name) and name not in words("name-words"))
    return len(name) >= SHORTEST and not (is_a_word or name in words("placeholders"))


def write(name: str, what: str, names: Iterable[str]) -> None:
    header = HEADER.format(what=what, version=metadata.version("faker"))
    telling = sorted(set(filter(is_telling, names)))
    (TARGET / f"{name}.txt").write_text(header + textwrap.fill(" ".join(telling), 120) + "\n", encoding="utf-8")


def main() -> None:
    write("given-names", "Given names", given_names())
    write("surnames", "Surnames", (name for name in surnames() if len(name) >= SHORTEST_SURNAME))


if __name__ == "__main__":
    main()
