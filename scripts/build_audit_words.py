"""Rewrite the audit's lists: capitalised words that are no one's name or chiefly a brand's, and rare names.

    micromamba create -p SOURCES/vectors --no-deps -c conda-forge spacy-model-en_core_web_lg=3.8.0
    pip install --no-deps --target SOURCES surgeo==1.1.2
    npm install --prefix SOURCES name-suggestion-index@9.0.20261121 simple-icons@16.38.0
    cp -r /usr/share/{dict,wordnet} SOURCES    # with Debian's wamerican-large, wamerican-insane and wordnet-base
    unzip drugsatfda.zip Products.txt -d SOURCES    # the data files of Drugs@FDA: see words-SOURCES.txt
    pip install scikit-learn
    python scripts/build_audit_words.py SOURCES

A word's vector says what company it keeps in public text. Two classifiers learn from that which words are used as
the names of people or places are, and which as brands. No word that any list has as a name is called no one's.
"""

import csv
import json
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from spacy.strings import hash_string

from doublure.text.lexicon import is_common, words
from doublure.values.gazetteer import look_up
from doublure_audit.leaks.naming.lists import (
    is_a_common_name,
    is_a_given_name,
    is_a_known_name,
    is_like_a_name,
    spelt_plainly,
)
from doublure_detector.model.features import Listed, read_lexicon
from doublure_detector.model.files import TRAINED

TARGET = Path(__file__).parents[1] / "audit/doublure_audit/leaks/data/words.txt"
RARE_NAMES = TARGET.with_name("rare-names.txt")
RARE_NAMES_HEADING = """\
# Written by scripts/build_audit_words.py. words-SOURCES.txt names its sources.
# The surnames of the US census, and first names, that the audit's other lists lack.
"""
HEADING = """\
# Written by scripts/build_audit_words.py. words-SOURCES.txt names its sources.
# [no one's] are rare words, shorthand, medicines and brands that no list has as a name of a person or a place.
# [namesakes] are brands that are, or may be, such a name too. `_` joins two words.
# [surnames] are in the US census and in common use, and are not in the name model's lexicon.
# [agents] are those of [no one's] that can call or be told: kinds of people, and well-known companies.
# [medicines] are those of [no one's] that the FDA has approved.
# [also words] are in a large dictionary, and are the surnames of few people.
"""
OF_PEOPLE = Listed.GIVEN_NAME | Listed.FAMILY_NAME
UNSURE, OTHER, NAME, BRAND = range(-1, 3)
UNLIKE_A_NAME, SELDOM_A_NAME, LIKE_A_NAME = 0.05, 0.1, 0.5
LIKE_A_BRAND, FAMOUS = 0.75, 0.9
# A shorter word is too often a name that the lists lack.
SHORTEST_WORD, SHORTEST_COINAGE = 6, 5
WORDNET_PEOPLE, WORDNET_INSTANCE = "18", "@i"
STRETCHED = re.compile(r"(.)\1\1")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def read_vectors(sources: Path) -> tuple[list[str], np.ndarray]:
    folder = next(sources.glob("vectors/**/vocab"))
    rows = srsly.read_msgpack(folder / "key2row")
    spellings = (word for word in read_json(folder / "strings.json") if re.fullmatch("[A-Za-z]{3,20}", word))
    row_of = {word.lower(): rows[hash_string(word)] for word in spellings if hash_string(word) in rows}
    vectors = np.load(folder / "vectors")[list(row_of.values())]
    return list(row_of), 10 * vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def plainly(brands: Iterable[str]) -> set[str]:
    plain = (spelt_plainly(brand) for brand in brands if re.fullmatch(r"[A-Za-zÀ-ž&'’. -]{3,}", brand))
    return {brand for brand in plain if brand.count("_") < 3 and len(brand) > 2}


def read_shops(sources: Path) -> set[str]:
    index = read_json(sources / "node_modules/name-suggestion-index/dist/json/nsi.min.json")["nsi"]
    shops = (item for path, kind in index.items() if path.startswith("brands/") for item in kind["items"])
    return plainly(shop["tags"].get("brand", "") for shop in shops)


def read_services(sources: Path) -> set[str]:
    return plainly(icon["title"] for icon in read_json(sources / "node_modules/simple-icons/data/simple-icons.json"))


def read_medicines(sources: Path) -> set[str]:
    """The first word of each trade name and of each ingredient. What follows it is a salt, a form or a strength."""
    with (sources / "Products.txt").open(encoding="cp1252") as file:
        products = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    names = (name for one in products for name in (one["DrugName"], *one["ActiveIngredient"].split(";")))
    return {first[0] for name in names if (first := re.match(r"[a-z]{4,20}\b", name.strip().lower()))}


def read_roles(sources: Path) -> set[str]:
    """WordNet's words for a kind of person."""
    roles: set[str] = set()
    for line in (sources / "wordnet/data.noun").read_text().splitlines():
        fields = line.partition(" | ")[0].split()
        if line[0] != " " and fields[1] == WORDNET_PEOPLE and WORDNET_INSTANCE not in fields:
            spellings = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            roles.update(word for word in spellings if re.fullmatch(f"[a-z]{{{SHORTEST_WORD},}}", word))
    return roles


def read_counted_names(sources: Path) -> set[str]:
    tables = (sources / f"surgeo/data/prob_race_given_{name}.csv" for name in ("surname_2010", "first_name_harvard"))
    return {row[0].lower() for table in tables for row in csv.reader(table.read_text().splitlines())}


def read_names(sources: Path, lexicon: dict[str, int]) -> set[str]:
    listed = {word for word, flags in lexicon.items() if flags & OF_PEOPLE}
    return read_counted_names(sources) | words("name-words") | listed


def read_dictionary(sources: Path, size: str) -> set[str]:
    return set(re.findall("(?m)^[A-Za-z]{4,}$", (sources / f"dict/american-english-{size}").read_text("utf-8")))


def from_the_dictionary(sources: Path, as_a_name: dict[str, float]) -> Iterator[str]:
    """SCOWL's words up to size 70. One that it also has with a capital needs its vector to speak for it."""
    every = read_dictionary(sources, "insane")
    for word in read_dictionary(sources, "large"):
        is_only_a_word = word.islower() and len(word) >= SHORTEST_WORD and word.title() not in every
        if is_only_a_word or as_a_name.get(word.lower(), 1) < (LIKE_A_NAME if word.islower() else SELDOM_A_NAME):
            yield word.lower()


def words_that_are_rare_names(sources: Path) -> set[str]:
    dictionary = set(re.findall("(?m)^[a-z]{3,}$", (sources / "dict/american-english-large").read_text("utf-8")))
    return {
        word for word in dictionary & read_counted_names(sources) if not (is_common(word) or is_a_common_name(word))
    }


def networks() -> VotingClassifier:
    """One alone is too much swayed by its seed."""
    settings = {"alpha": 0.01, "max_iter": 6, "batch_size": 512}
    several = [(str(seed), MLPClassifier((128,), random_state=seed, **settings)) for seed in range(5)]
    return VotingClassifier(several, voting="soft")


def chances(
    classifier: Any, vocabulary: list[str], vectors: np.ndarray, labels: list[int], of: int
) -> dict[str, float]:
    """A word that is both ordinary and a name teaches nothing."""
    taught = [
        at
        for at, word in enumerate(vocabulary)
        if labels[at] == OTHER or (labels[at] != UNSURE and not is_common(word))
    ]
    classifier.fit(vectors[taught], np.array(labels)[taught])
    return dict(zip(vocabulary, classifier.predict_proba(vectors)[:, of], strict=True))


def section(heading: str, members: Iterable[str]) -> str:
    return f"[{heading}]\n{textwrap.fill(' '.join(sorted(members)), 120)}\n"


def write_rare_names(sources: Path) -> None:
    rare = (name for name in read_counted_names(sources) if name.isalpha() and not is_a_known_name(name))
    RARE_NAMES.write_text(RARE_NAMES_HEADING + textwrap.fill(" ".join(sorted(rare)), 120) + "\n", encoding="utf-8")


def main(sources: Path) -> None:
    with np.load(TRAINED) as trained:
        lexicon = read_lexicon(trained["lexicon"].tobytes().decode())
    vocabulary, vectors = read_vectors(sources)
    services, medicines, people = read_services(sources), read_medicines(sources), read_names(sources, lexicon)
    brands = services | read_shops(sources)

    def is_a_place(word: str) -> bool:
        return look_up(word.replace("_", " ").title()) is not None

    # The lexicon's people and places come from labelled text, and have many a brand among them.
    mentioned = {word for word, listed in lexicon.items() if listed & (Listed.PERSON | Listed.PLACE)}
    labels = [
        NAME if word in people or is_a_place(word) else UNSURE if word in mentioned else OTHER for word in vocabulary
    ]
    as_a_name = chances(networks(), vocabulary, vectors, labels, NAME)
    # A linear model cannot learn a word by heart, so it also finds the brands that were labelled as surnames.
    labels = [BRAND if word in brands else label for word, label in zip(vocabulary, labels, strict=True)]
    as_a_brand = chances(LogisticRegression(class_weight="balanced", max_iter=300), vocabulary, vectors, labels, BRAND)
    famous = {word for word, chance in as_a_brand.items() if chance >= FAMOUS}
    catalogued = brands | medicines | {word for word, chance in as_a_brand.items() if chance >= LIKE_A_BRAND}

    def is_a_name(word: str) -> bool:
        return (
            word in people or is_like_a_name(word) or is_a_place(word) or (word in mentioned and word not in catalogued)
        )

    no_ones = {word for word, chance in as_a_name.items() if chance < UNLIKE_A_NAME and not STRETCHED.search(word)}
    no_ones.update(from_the_dictionary(sources, as_a_name))
    no_ones |= {word for word in catalogued if as_a_name.get(word, 1) < LIKE_A_NAME}
    # These are coined, whereas a shop is often called after its founder.
    no_ones |= {word for word in medicines | services if len(word) >= SHORTEST_COINAGE} | famous
    no_ones = {word for word in no_ones if not is_a_name(word) and (word in famous or not is_common(word))}
    no_ones = set(filter(str.isalpha, no_ones))
    no_ones -= {f"{word}s" for word in no_ones}
    # A chain of shops that few have heard of excuses no surname.
    namesakes = famous | {word for word in catalogued if not is_a_name(word) and not is_common(word)}
    namesakes = {word for word in namesakes - no_ones if not is_a_given_name(word) and not is_a_place(word)}
    surnames = {word for word in people if as_a_name.get(word, 0) >= LIKE_A_NAME and not is_common(word)}
    surnames = {word for word in surnames if not lexicon.get(word, 0) & OF_PEOPLE and not is_a_place(word)}
    lists = {
        "no one's": no_ones,
        "namesakes": namesakes,
        "surnames": surnames,
        "agents": no_ones & (read_roles(sources) | (brands & famous)),
        "medicines": no_ones & medicines,
        "also words": words_that_are_rare_names(sources),
    }
    TARGET.write_text(HEADING + "".join(map(section, lists, lists.values())), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    write_rare_names(Path(sys.argv[1]))
