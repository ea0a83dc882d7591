"""Fields in the idioms of `idioms.tsv`, where no sign stands between the key and its value."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count

from doublure.reading.keys import Vocabulary, normal_key
from doublure.reading.values import Field, Form
from doublure.text.allowance import counted
from doublure.text.lexicon import is_technical, split_words
from doublure.text.scanning import Scanner, Sieve, data_rows
from doublure.text.view import View

# What stands before the part that is meant, that part, and what stands after it.
_SHORTHANDS = {
    "<key>": (r"\b", "key", r"[A-Za-z_]\w*?", ""),
    '<"key">': ("""@?["'][#@:]?""", "key", r"[A-Za-z~][\w~ .-]*", """:?["']"""),
    '<"value">': ("""[@N]?["']""", "value", r"""[^"'\n{}]+(?:'[A-Za-z][^"'\n{}]*)?""", """["']"""),
    "<text>": ("", "value", r"[^<>{}\s](?:[^<>{}\r\n]*[^<>{}\s])?", ""),
}
_SHORTHAND = re.compile("|".join(_SHORTHANDS))
_OF = r"(?:\$?\w+(?:\.|->|\$|\[\[?))*"
_LONGEST = 400
_compiled = cache(re.compile)


@cache
def _idioms() -> tuple[list[tuple[Scanner, str]], Sieve]:
    patterns = [pattern.replace("<of>", _OF) for _, pattern in data_rows(__package__, "idioms.tsv")]
    idioms = [(Scanner(_spelt(one, has_groups=False)), _spelt(one, has_groups=True)) for one in patterns]
    return idioms, Sieve([scanner for scanner, _ in idioms])


def _spelt(pattern: str, *, has_groups: bool) -> str:
    numbers = count()

    def meaning(shorthand: re.Match[str]) -> str:
        before, role, part, after = _SHORTHANDS[shorthand[0]]
        return f"{before}({f'?P<{role}{next(numbers)}>' if has_groups else '?:'}{part}){after}"

    return _SHORTHAND.sub(meaning, pattern)


def fields_in(view: View, vocabulary: Vocabulary) -> Iterator[Field]:
    if not any(mark in view.text for mark in ('"', "'", "REG_")):
        return
    idioms, sieve = _idioms()
    for scanner, pattern in (idioms[index] for index in sieve.matching(view.data)):
        for start, end in counted(scanner.ranges(view.data)):
            if end - start <= _LONGEST and (found := _compiled(pattern).fullmatch(view.folded, start, end)):
                yield from _field(view.text, found, vocabulary)


def _field(text: str, found: re.Match[str], vocabulary: Vocabulary) -> Iterator[Field]:
    spans = {name.rstrip("0123456789"): found.span(name) for name, part in found.groupdict().items() if part}
    if "key" in spans and vocabulary.wants(key := normal_key(text[slice(*spans["key"])])):
        # The same forms also hold two keys, or a key and its caption.
        value = text[slice(*spans["value"])]
        is_of_the_trade = (
            value.islower() and value.replace("_", "").isalpha() and all(map(is_technical, split_words(value)))
        )
        if not (is_of_the_trade or vocabulary.is_a_phrase(normal_key(value)) or normal_key(value) == key):
            yield Field(key, *spans["value"], Form.QUOTED, spans["key"][0])
