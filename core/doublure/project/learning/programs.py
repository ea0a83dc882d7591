"""The public programs that a workspace runs. Its hosts, databases and workloads are often named after them."""

from collections.abc import Iterator

from doublure.recognisers.names import locators
from doublure.text.lexicon import is_everyday, is_software, split_words, words
from doublure.text.view import View
from doublure.values.classes import Kind
from doublure.values.public import is_public


def published_paths(view: View) -> set[str]:
    """The images and repositories that a text names, if a list has them as public."""
    found = (one for one in locators.find(view) if one.kind in (Kind.IMAGE, Kind.REPOSITORY))
    paths = ((one, view.lower[one.start : one.end]) for one in found)
    return {path for one, path in paths if "/" in path and is_public(one.kind, path, one.evidence)}


def names_of(path: str) -> Iterator[str]:
    """Only a catalogue's names count, so that a false path cannot make a private word public."""
    owner, name = path.split("/")[:2]
    if is_software(name):
        # Makers often go by their program's name: `roundcube/roundcubemail`.
        names = (name, *split_words(name), *[owner] * (is_software(owner) and name.startswith(owner)))
        yield from (one for one in dict.fromkeys(names) if not is_everyday(one) and one not in words("name-words"))
