"""Writes `core/doublure/data/given-names.txt` from the lists of Faker, which must be installed."""

import textwrap
from collections.abc import Iterable, Iterator
from importlib import import_module, metadata
from pathlib import Path
from pkgutil import iter_modules

from doublure.text.lexicon import is_common, is_technical, words
from doublure.text.view import fold

TARGET = Path(__file__).parents[1] / "core/doublure/data/given-names.txt"
SHORTEST = 3
HEADER = """\
# Given names in Latin letters, without accents, less those that programs use as words.
# Made by scripts/build_given_names.py from Faker {version}, under the MIT licence: see Faker-LICENSE.txt.
"""


def given_names() -> Iterator[str]:
    people = import_module("faker.providers.person")
    for locale in iter_modules(people.__path__):
        for key, listed in vars(import_module(f"{people.__name__}.{locale.name}").Provider).items():
            if key.startswith(("first_names", "first_romanized_names")) and isinstance(listed, Iterable):
                yield from (fold(name).lower() for name in listed if _is_latin(name))


def _is_latin(name: str) -> bool:
    return name.isalpha() and max(name) < "\u0250"


def is_telling(name: str) -> bool:
    is_a_word = is_technical(name) or (is_common(name) and name not in words("name-words"))
    return len(name) >= SHORTEST and not (is_a_word or name in words("placeholders"))


def main() -> None:
    names = sorted({name for name in given_names() if is_telling(name)})
    header = HEADER.format(version=metadata.version("faker"))
    TARGET.write_text(header + textwrap.fill(" ".join(names), 120) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
