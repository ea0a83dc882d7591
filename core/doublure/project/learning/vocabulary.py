"""The words that a program is written in, as the names of its files show them. No list has every language's."""

from collections import Counter
from pathlib import PurePath

from doublure.text.lexicon import is_rare, long_list, split_words, words
from doublure.text.view import fold

_SOURCES = frozenset(".cs .dart .go .java .js .jsx .kt .php .py .rb .rs .scala .sql .swift .ts .tsx .vue".split())
_FEWEST_FILES, _MOST_TERMS = 3, 2000


class Vocabulary:
    def __init__(self) -> None:
        self._files: Counter[str] = Counter()

    def add_file(self, path: PurePath) -> None:
        if path.suffix in _SOURCES:
            self._files.update(set(split_words(fold(path.stem))))

    def terms(self) -> list[str]:
        """Only a rare word could be taken for a name and spread, and a listed name may be one."""
        frequent = (word for word, files in self._files.most_common() if files >= _FEWEST_FILES and is_rare(word))
        unlisted = [word for word in frequent if word not in words("given-names") and word not in long_list("surnames")]
        return sorted(unlisted[:_MOST_TERMS])
