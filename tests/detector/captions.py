"""How often the detector takes a caption for a name, and how often it finds a name that stands in the same place.

    python -m tests.detector.captions FOLDER [--model NAME]

FOLDER is that of `tests.bench.languages`, with a checkout of `spree-contrib/spree_i18n`, which is not trained on.
"""

import argparse
import re
from pathlib import Path
from random import Random

from doublure_detector.embedded import NameDetector
from tests.bench import languages

LOCALES = "en-GB es pt-BR id de fr it nl pl tr ru".split()
PLACES = (
    "{}", "### {}", "name: '{}',", "'item' => '{}',", "<span>{}</span>", "status ENUM('{}','Pending')", 'label: "{}"',
    "| {} | 12 |", "[{}]", "(3, '{}', 1),",
)  # fmt: skip
_UP_TO_THREE_WORDS = re.compile(r'(?m)^\s+\w+: "?([^\W\d_]+(?: [^\W\d_]+){0,2})"?$')
_FROM_A_LOCALE = 300


def captions(folder, locale):
    """Each with a capital, and again in title case if it has several words."""
    text = (folder / f"spree_i18n/config/locales/{locale}.yml").read_text("utf-8")
    every = sorted(set(_UP_TO_THREE_WORDS.findall(text)))
    drawn = Random(0).sample(every, min(_FROM_A_LOCALE, len(every)))
    return [one[0].upper() + one[1:] for one in drawn] + [one.title() for one in drawn if " " in one]


def names(folder, kind):
    files = (folder / languages.DEVELOPMENT[language] for language in ("en", "pt", "da", "WNUT"))
    sentences = (sentence for file in files for sentence in languages.read(file))
    found = {text[start:end] for text, parts in sentences for start, end, own in parts if own == kind}
    return sorted(filter(str.istitle, found))


def letters_found(detector, values):
    """For each value in each of three places, whether each of its letters is in a name."""
    draw = Random(1)
    placed = [(place, value) for value in values for place in draw.sample(PLACES, 3)]
    results = detector.detect([place.format(value) for place, value in placed])
    for (place, value), spans in zip(placed, results, strict=True):
        letters = (at for at, letter in enumerate(value, place.index("{}")) if letter.isalpha())
        yield [any(start <= at < end for start, end, _ in spans) for at in letters]


def share(results):
    return f"{sum(results) / len(results):.1%} of {len(results)}"


def run() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model")
    options = parser.parse_args()
    detector = NameDetector(options.model, "cpu", threads=1)
    total = []
    for locale in LOCALES:
        touched = list(map(any, letters_found(detector, captions(options.folder, locale))))
        total += touched
        print(f"captions taken for names, {locale}: {share(touched)}")
    print(f"captions taken for names: {share(total)}")
    for kind in languages.CLASSES:
        print(f"{kind} found: {share(list(map(all, letters_found(detector, names(options.folder, kind)))))}")


if __name__ == "__main__":
    run()
