"""What a key says of its value. `keys.tsv` has the keys, in every language, and explains its rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from doublure.reading.keys import Vocabulary, normal_key
from doublure.text.lexicon import is_common
from doublure.text.scanning import data_rows
from doublure.values.classes import CODES, LOCATIONS, NAMES, Kind

_ANY = "any"
_OPENS_A_CLAUSE = frozenset({"with", "without", "to", "in", "for", "that", "ipv"})
# What code puts before a variable's name.
_DECLARES = frozenset("const final let private public self static str string this val var".split())
_MOST_WORDS = 8
# Sought only at the start of a word, or every text would be full of them.
_SHORT_STEM = 3


class Strength(IntEnum):
    """How much a key or a position says, and so how little is left for the value to show."""

    WEAK = 0
    FAIR = 1
    GOOD = 2
    SURE = 3


class Sense(NamedTuple):
    kind: str
    strength: Strength
    is_plural: bool = False


class KeyTable:
    def __init__(self, rows: Iterable[list[str]]) -> None:
        self._senses: dict[str, list[Sense]] = {}
        """By a phrase's words run together."""
        self._run_in: tuple[str, ...] = ()
        self._may_be_run_in: tuple[str, ...] = ()
        self._may_follow: dict[str, set[str]] = defaultdict(set)
        self._about: set[str] = set()
        self._leading: set[str] = set()
        self._things: list[list[str]] = []
        self._phrases: list[tuple[str, list[str]]] = []
        for kind, detail, phrases in rows:
            for phrase in phrases.split(", "):
                self._add(kind, detail, phrase)
        self.names_a_thing = lru_cache(maxsize=4096)(self._names_a_thing)
        self.senses = lru_cache(maxsize=16384)(self._look_up)

    def kind_of(self, key: str) -> str | None:
        """The class that a key, as it is written, says most about. A secret comes before any other."""
        senses = self.senses(normal_key(key))
        return max(senses, key=lambda sense: (sense.kind == Kind.SECRET, sense.strength)).kind if senses else None

    def _names_a_thing(self, key: str) -> bool:
        """Whether a key in its normal spelling holds the names of goods and the like, which only look like people's."""
        words = key.split("_")
        return any(
            [*words[-len(thing) : -1], last] == thing for last in _singulars(words[-1]) for thing in self._things
        )

    def is_a_phrase(self, key: str) -> bool:
        """Whether a key in its normal spelling is one of the table's own, with nothing before or after it."""
        return bool(self._senses.get(key.replace("_", "")))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        latin = [(kind, words) for kind, words in self._phrases if words[-1].isascii()]
        spoken = (words for kind, words in latin if kind == Kind.SECRET or kind in CODES | LOCATIONS)
        others = {words[-1] for _, words in self._phrases if not words[-1].isascii()}
        stems = _stems([*(words for _, words in latin), *self._things])
        return Vocabulary(stems, _stems(spoken), "|".join(sorted(others)), self.senses, self.is_a_phrase)

    def _add(self, kind: str, detail: str, phrase: str) -> None:
        words = normal_key(phrase).split("_")
        joined = "".join(words)
        if kind == "after":
            self._may_follow[joined].update(detail.split())
        elif kind == "about":
            self._about.add(joined)
        elif kind == "leads":
            self._leading.add(joined)
        elif kind in ("nothing", "thing"):
            self._senses[joined] = []
            self._things += [words] * (kind == "thing")
        else:
            self._senses.setdefault(joined, []).append(Sense(kind, Strength[detail.upper()]))
            self._phrases.append((kind, words))
            # Chinese, Japanese and Korean put nothing between the words of a key.
            if phrase.startswith("*") or joined[-1] > "\u2e80":
                self._run_in += (joined,)
            elif phrase.startswith("~"):
                self._may_be_run_in += (joined,)

    def _look_up(self, key: str) -> tuple[Sense, ...]:
        """`key` is in its normal spelling."""
        words = key.split("_")[-_MOST_WORDS:]
        found = self._at_the_end(words)
        if listed := self._before_a_clause(words):
            found = [*listed, *(found or ())]
        if found == []:
            return ()
        leading = self._at_the_start(words)
        if found and all(sense.kind in NAMES for sense in found):
            # `telefono_cliente` is the customer's number, and not the customer.
            found = [sense for sense in leading if sense.kind not in NAMES] + found
        found = found or leading
        senses = self._with_a_name(words, found)
        if words[-1].removesuffix("s") not in self._about and all(sense.kind != Kind.SECRET for sense in senses):
            senses += self._secret_inside(words)
        if not senses and "id" in words[1:-1]:
            senses += self._id_inside(words)
        return tuple(senses)

    def _before_a_clause(self, words: list[str]) -> list[Sense]:
        """`users_with_sudo` and `hosts_to_back_up` are lists of what they open with."""
        at = next((at for at, word in enumerate(words) if at and word in _OPENS_A_CLAUSE), 0)
        senses = self._longest(words[:at]) if at and words[-1] not in self._about else None
        return [sense for sense in senses or () if sense.is_plural and sense.kind in (Kind.HOST, Kind.USER)]

    def _at_the_start(self, words: list[str]) -> list[Sense]:
        """What follows may narrow the class or speak of something else, so the key says less."""
        first = next((word for word in words if word not in _DECLARES), "")
        senses = self._senses[first] if first in self._leading and words[-1] not in self._about else ()
        return [
            Sense(kind, min(strength, Strength.GOOD if kind in CODES else Strength.FAIR))
            for kind, strength, _ in senses
        ]

    def _at_the_end(self, words: list[str]) -> list[Sense] | None:
        """The senses of the longest phrase that the words end in, less those that may follow one."""
        if (found := self._longest(words)) is not None or len(words) < 2:
            return found
        for count in (1, 2):
            last = "".join(words[-count:])
            kinds = {_ANY} if last.isdigit() else self._may_follow.get(last) or self._may_follow.get(last[:-1])
            before = self._at_the_end(words[:-count]) if kinds and words[:-count] else None
            if fitting := [sense for sense in before or () if kinds and {_ANY, sense.kind} & kinds]:
                return [sense._replace(is_plural=sense.is_plural or last == "list") for sense in fitting]
        return None

    def _longest(self, words: list[str]) -> list[Sense] | None:
        tails = ["".join(words[first:]) for first in range(len(words))]
        for tail in tails:
            for singular in _singulars(tail):
                if (senses := self._senses.get(singular)) is not None:
                    return [sense._replace(is_plural=singular != tail) for sense in senses]
        last = tuple(_singulars(words[-1]))
        if not (last[0].endswith(self._run_in) or last[-1].endswith(self._run_in)):
            return self._run_into_a_coinage(words[-1])
        run_in = (phrase for phrase in self._run_in if last[0].endswith(phrase) or last[-1].endswith(phrase))
        return self._senses.get(max(run_in, key=len))

    def _run_into_a_coinage(self, word: str) -> list[Sense] | None:
        *_, singular = _singulars(word)
        if not singular.endswith(self._may_be_run_in) or is_common(word) or is_common(singular):
            return None
        phrase = next(filter(singular.endswith, self._may_be_run_in))
        return [Sense(kind, min(most, Strength.FAIR), singular != word) for kind, most, _ in self._senses[phrase]]

    def _with_a_name(self, words: list[str], senses: list[Sense]) -> list[Sense]:
        """`cluster_name` says more than `cluster` does, and far more than `name`."""
        if words[-1] not in ("name", "names") or any(sense.strength > Strength.WEAK for sense in senses):
            return list(senses)
        return list(of_its_name(self._at_the_end(words[:-1]) or ())) or list(senses) if words[1:] else list(senses)

    def _id_inside(self, words: list[str]) -> list[Sense]:
        """`zone_id_shop` says which zone it is the id of."""
        senses = self._longest(words[: words.index("id", 1) + 1]) or ()
        return [Sense(kind, Strength.GOOD) for kind, _, _ in senses if kind == Kind.CLOUD_ID]

    def _secret_inside(self, words: list[str]) -> Iterator[Sense]:
        """`PASSWORD_ADMIN` and `token_for_ci` say less than they would with that word last."""
        inside = (sense for end in range(1, len(words)) for sense in self._longest(words[:end]) or ())
        strongest = max((sense.strength for sense in inside if sense.kind == Kind.SECRET), default=Strength.WEAK)
        if strongest > Strength.WEAK:
            yield Sense(Kind.SECRET, Strength.FAIR if strongest is Strength.SURE else Strength.WEAK)


def of_its_name(senses: Iterable[Sense]) -> Iterator[Sense]:
    """What `name` holds, where it belongs to a key with these senses."""
    for kind, strength, _ in senses:
        if kind in NAMES and strength > Strength.WEAK:
            yield Sense(kind, Strength(min(strength + 1, Strength.SURE)))


@cache
def built_in() -> KeyTable:
    return KeyTable(data_rows(__package__, "keys.tsv"))


def _singulars(word: str) -> Iterator[str]:
    yield word
    if word.endswith("ies"):
        yield word[:-3] + "y"
    if word.endswith("sses"):
        yield word[:-2]
    if word.endswith("s") and not word.endswith("ss") and len(word) > 2:
        yield word[:-1]


def _stems(phrases: Iterable[list[str]]) -> str:
    """A pattern that every key which ends in one of the phrases holds."""
    stems = {words[-1] if len(words[-1]) > _SHORT_STEM else " ".join(words[-2:]) for words in phrases}
    long = {stem for stem in stems if len(stem) > _SHORT_STEM} | {"key", "pwd"}
    # A stem stands for a longer one that holds it, unless a space may part the two.
    needed = sorted(stem for stem in stems if long.isdisjoint(_parts_of(stem.rpartition(" ")[2])))
    short = "|".join(stem for stem in needed if stem not in long)
    # RE2 joins neighbours that open alike, and its automaton is then several times quicker to build.
    anywhere = "|".join(_as_written(stem) for stem in needed if stem in long)
    return rf"(?:\b|_)(?:{short})|(?-i:[a-z](?:{short.title()}))|{anywhere}" if short else anywhere


def _parts_of(stem: str) -> list[str]:
    lengths = range(_SHORT_STEM, len(stem))
    return [stem[at : at + length] for length in lengths for at in range(len(stem) - length + 1)]


def _as_written(stem: str) -> str:
    return re.sub(r"y$", "[yi]", stem).replace(" ", "[ ._-]?") if len(stem) > _SHORT_STEM else stem
