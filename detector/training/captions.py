"""What programs say to their users, in many languages, as examples of what holds no name.

A caption opens with a capital and has little context, so an untaught network takes it for a name.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from faker.config import AVAILABLE_LOCALES

from doublure_detector.model.features import Listed
from training.examples import Example, plain

# Code is most often written in these, of the languages that have capitals.
COMMON_LANGUAGES = "en cs da de es fr id it nl pl pt ro ru sv tr uk vi".split()

_PACKAGES = {
    "django": ["django"],
    "wagtail": ["wagtail"],
    "django-oscar": ["oscar"],
    "django-cms": ["cms"],
    "django-allauth": ["allauth"],
    "django-helpdesk": ["helpdesk"],
    "horizon": ["horizon", "openstack_dashboard"],
    "apache-superset": ["superset"],
}
_ENTRY = re.compile(r'(?m)^msgid "(.+)"\nmsgstr "(.+)"$')
_PLACEHOLDER = re.compile(r"[%\\<{]")
_LONGEST = 60
_WORD = re.compile(r"[^\W\d_]+")
# One to three words in lower case, in the middle of a sentence. The first and the last are no small words.
_PHRASE = re.compile(r"(?<= )(?=([^\W\d_]{4,}(?:(?: [^\W\d_]{2,})? [^\W\d_]{4,})?)[ .,])")
_LONGEST_SMALL_WORD = 3
_HOW_OFTEN = {"en": 8, "es": 3, "pt": 3, "id": 3, "de": 2, "fr": 2, "other": 6}
_A_PERSONS = Listed.GIVEN_NAME | Listed.FAMILY_NAME


class Translation(NamedTuple):
    language: str
    english: str
    translated: str


def translations() -> Iterator[Translation]:
    """The messages of some web applications, and the names of units."""
    for package, folders in _PACKAGES.items():
        for folder in (Path(str(distribution(package).locate_file(name))) for name in folders):
            for file in sorted(folder.rglob("LC_MESSAGES/*.po")):
                for english, translated in _ENTRY.findall(file.read_text("utf-8", "replace")):
                    if len(translated) <= _LONGEST and not _PLACEHOLDER.search(english + translated):
                        yield Translation(file.parts[-3].partition("_")[0], english, plain(translated))
    in_english = Locale("en").unit_display_names
    for language in COMMON_LANGUAGES:
        for unit, names in sorted(Locale(language).unit_display_names.items()):
            if "long" in names and "long" in in_english.get(unit, ()):
                yield Translation(language, in_english[unit]["long"], plain(names["long"]))


class Captions:
    """Draws a message, a job's title or a few words of a sentence, with capitals as a heading or a label has them."""

    def __init__(
        self, messages: Sequence[Translation], sentences: Mapping[str, Sequence[Example]], lexicon: Mapping[str, int]
    ) -> None:
        self._lexicon = lexicon
        written = [(language, text) for language, english, text in messages if self._names_no_place(english)]
        written += [("en", english) for _, english, _ in messages if self._names_no_place(english)]
        self._messages = _by_language([*written, *_jobs()])
        self._phrases = _by_language(
            (language, phrase) for language, examples in sentences.items() for phrase in _phrases(examples)
        )
        self._languages = [
            language for language in (*COMMON_LANGUAGES, "other") for _ in range(_HOW_OFTEN.get(language, 1))
        ]

    def draw(self, draw: random.Random) -> str:
        language = draw.choice(self._languages)
        is_a_phrase = language in self._phrases and draw.random() < 0.35
        texts = (self._phrases if is_a_phrase else self._messages)[language]
        # Only a short one looks like a name.
        text = min(draw.choice(texts), draw.choice(texts), key=len)
        if self._could_be_a_person(text):
            return self.draw(draw) if is_a_phrase else text
        chance = draw.random()
        if chance < 0.04:
            return text.upper()
        words = text.split()
        shortest = _LONGEST_SMALL_WORD + 1 if chance < 0.4 else 1 if chance < 0.5 else _LONGEST
        return " ".join(
            word[0].upper() + word[1:] if not at or len(word) >= shortest else word for at, word in enumerate(words)
        )

    def _could_be_a_person(self, text: str) -> bool:
        listed = [self._lexicon.get(word, 0) for word in _WORD.findall(text.lower())]
        return all(flags & _A_PERSONS for flags in listed) or bool(listed[0] & Listed.GIVEN_NAME)

    def _names_no_place(self, english: str) -> bool:
        listed = (self._lexicon.get(word.lower(), 0) for word in _WORD.findall(english) if word.istitle())
        return not any(flags & Listed.PLACE and not flags & Listed.ORDINARY for flags in listed)


def _jobs() -> Iterator[tuple[str, str]]:
    for locale in AVAILABLE_LOCALES:
        try:
            jobs = import_module(f"faker.providers.job.{locale}").Provider.jobs
        except ModuleNotFoundError:
            continue
        yield from ((locale.partition("_")[0], plain(job)) for job in jobs if len(job) <= _LONGEST)


def _phrases(examples: Iterable[Example]) -> Iterator[str]:
    for text, _ in examples:
        for phrase in _PHRASE.findall(text):
            if phrase.islower():
                yield from (phrase, phrase.partition(" ")[0])


def _by_language(texts: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped = defaultdict(set)
    for language, text in texts:
        if _WORD.search(text):
            grouped[language if language in COMMON_LANGUAGES else "other"].add(text)
    return {language: sorted(group) for language, group in grouped.items()}
