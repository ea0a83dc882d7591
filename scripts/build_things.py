"""Rewrite the audit's list of things, by which it tells `Bosch wipers` and `Lyme disease` from a person or a town.

    python scripts/build_things.py WORDNET

WORDNET is the folder of WordNet 3.0's database: /usr/share/wordnet, from Debian's `wordnet-base`.
"""

import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from doublure.text.lexicon import words as listed

TARGET = Path(__file__).parents[1] / "audit/doublure_audit/leaks/data/things.txt"
HEADING = """\
# Written by scripts/build_things.py, from WordNet 3.0, whose notice follows.
# [goods] are made and sold. [effects] are worn or carried. [affairs] are what people do, feel, own, are or undergo.
# [named things] are named after someone or somewhere, or by a trade mark. `_` joins two words.
# [compounds] are nouns of two words, of which the first is an ordinary word and a name too.
#
"""
# WordNet's lexicographer files.
ARTIFACT, FOOD, SUBSTANCE = 6, 13, 27
GROUP, LOCATION, LANDSCAPE, PERSON = 14, 15, 17, 18
ACT, BODY, EVENT, FEELING, POSSESSION, STATE, TIME = 4, 8, 11, 12, 21, 26, 28
TRADE_NAME = ("06845599", "06851742")
# A surname before one of these says whose it is: `the Okafor house`, `Okafor laptop returned`.
BELONGINGS = """structure facility way vehicle computer telephone cellular_telephone luggage bag bed key creation
    medicine material body_substance sheet""".split()
BELONGINGS_BY_NAME = "lab device machine cell line record file order".split()
EFFECTS = """clothing footwear jewelry spectacles umbrella denture prosthesis wheelchair crutch hearing_aid luggage bag
    vehicle""".split()
# Ill health, a disorder, mental illness and disability.
ILLNESSES = ("14052046", "14052403", "14380140", "14548343")
NO_ILLNESSES = "plant_disease animal_disease injury infestation".split()
_FEW_USES = 3


class Synset(NamedTuple):
    file: int
    words: list[str]
    parents: list[str]
    is_an_instance: bool
    is_a_trade_name: bool


def entries(path: Path) -> Iterator[list[str]]:
    return (line.partition("|")[0].split() for line in path.read_text().splitlines() if line[0] != " ")


def synset(fields: list[str]) -> Synset:
    words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    parents = [fields[at + 1] for at, field in enumerate(fields) if field == "@"]
    usages = [fields[at + 1] for at, field in enumerate(fields) if field == ";u"]
    return Synset(int(fields[1]), words, parents, "@i" in fields, not set(TRADE_NAME).isdisjoint(usages))


def named_after_someone(synsets: dict[str, Synset]) -> set[str]:
    return {
        word.lower().replace("'s_", "_").replace("'_", "_")
        for one in synsets.values()
        if one.file not in (GROUP, LOCATION, LANDSCAPE, PERSON) and not one.is_an_instance
        for word in one.words
        if is_named(word, one) and not is_alive(one)
    }


def is_named(word: str, one: Synset) -> bool:
    """`Lyme_disease`, `eggs_Benedict`, `Tom_Collins` or `Kleenex`."""
    if one.is_a_trade_name and re.fullmatch("[A-Z][a-z]{4,}", word):
        return True
    is_for_sale = one.file in (ARTIFACT, FOOD) and re.fullmatch(r"[A-Za-z]{3,}_[A-Z][a-z]{2,}", word)
    return bool(is_for_sale or re.fullmatch(r"[A-Z][a-z]{2,}(?:'s?)?_[a-z]+", word))


def is_alive(one: Synset) -> bool:
    """Animals and plants, whose Latin names would fill the list."""
    return one.file in (5, 20)


def goods(folder: Path, synsets: dict[str, Synset]) -> set[str]:
    @cache
    def is_a_belonging(offset: str) -> bool:
        return synsets[offset].words[0] in BELONGINGS or any(map(is_a_belonging, synsets[offset].parents))

    uses: dict[str, int] = defaultdict(int)
    for sense, _, count in entries(folder / "cntlist.rev"):
        word, _, kind = sense.partition("%")
        uses[word] += int(count) if kind[0] == "1" else -int(count)
    verbs = {fields[0] for fields in entries(folder / "index.verb")}
    inflected = {fields[0] for fields in entries(folder / "verb.exc")}
    found = set()
    for word, _, count, *rest in entries(folder / "index.noun"):
        # The senses are in order of use only where the word has been counted.
        senses = rest[-int(count) :][: 1 if uses[word] > _FEW_USES else None]
        made = [
            one for one in senses if synsets[one].file in (ARTIFACT, FOOD, SUBSTANCE) and word in synsets[one].words
        ]
        is_goods = made and word not in BELONGINGS_BY_NAME and not any(map(is_a_belonging, made))
        is_chiefly_a_noun = uses[word] >= 0 and word not in inflected and not word.endswith(("ed", "ing", "s"))
        if is_goods and is_chiefly_a_noun and re.fullmatch("[a-z]{3,10}", word):
            # `Okafor drinks` is a sentence.
            found |= {word} if word in verbs else {word, f"{word}s"}
    return found


def by_first_sense(folder: Path, synsets: dict[str, Synset]) -> dict[str, set[str]]:
    @cache
    def kinds(offset: str) -> frozenset[str]:
        return frozenset((offset, synsets[offset].words[0])).union(*map(kinds, synsets[offset].parents))

    found: dict[str, set[str]] = {"effects": set(), "affairs": set(), "illnesses": set()}
    for word, _, count, *rest in entries(folder / "index.noun"):
        first, is_counted = rest[-int(count)], rest[-int(count) - 1] != "0"
        sense, is_plain = synsets[first], re.fullmatch("[a-z]{3,14}", word)
        if sense.file == STATE and kinds(first) & {*ILLNESSES} and not kinds(first) & {*NO_ILLNESSES}:
            if re.fullmatch("[a-z]{4,}(?:_[a-z]+)?", word) and (count == "1" or is_counted):
                found["illnesses"].add(word)
        elif is_plain and word in sense.words and sense.file == ARTIFACT and kinds(first) & {*EFFECTS}:
            found["effects"].add(word)
        elif is_plain and is_counted and sense.file in (ACT, BODY, EVENT, FEELING, PERSON, POSSESSION, STATE, TIME):
            found["affairs"].add(word)
    return found


def opening_with_a_name(synsets: dict[str, Synset]) -> set[str]:
    """`rose water` and `shepherd's pie`."""
    nouns = (word.replace("'s_", "_") for one in synsets.values() for word in one.words)
    pairs = (pair for noun in nouns if (pair := re.fullmatch("([a-z]{3,})_[a-z]+", noun)))
    return {pair[0] for pair in pairs if pair[1] in listed("name-words")}


def main(folder: Path) -> None:
    synsets = {fields[0]: synset(fields) for fields in entries(folder / "data.noun")}
    notice = (line[4:].strip() for line in (folder / "data.noun").read_text().splitlines() if line[0] == " ")
    sections = {"goods": goods(folder, synsets), "named things": named_after_someone(synsets)}
    sections |= by_first_sense(folder, synsets) | {"compounds": opening_with_a_name(synsets)}
    lists = (f"[{name}]\n{textwrap.fill(' '.join(sorted(words)), 120)}" for name, words in sections.items())
    credit = textwrap.fill(" ".join(filter(None, notice)), 120, initial_indent="# ", subsequent_indent="# ")
    TARGET.write_text(HEADING + "\n".join([credit, *lists]) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
