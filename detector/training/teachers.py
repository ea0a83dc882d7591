"""Public sentences, labelled by models under MIT or Apache-2.0. What a model may have missed is marked unsure."""

import gzip
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc

from training import chinese
from training.examples import ORDINARY_WORD, ORGANISATION, PERSON, PLACE, UNSURE, Example, Mention, plain

COMMON_VOICE = "common-voice/server/data"
LINGUA = "lingua/src/accuracyReport/resources/language-testdata/sentences"
_WIKINEWS = "jawikinews-headline-dataset/raw/cleaned-data.tsv.gz"

# For each language: its teacher, and how many sentences to take from which of Common Voice's files.
LANGUAGES: dict[str, tuple[str | None, dict[str, int]]] = {
    "zh": ("lac", {"zh-CN/wiki.zh-cn.txt": 50_000, "zh-CN/cn.txt": 3000}),
    "ja": ("ja_ginza", {"ja/sentence-collector.txt": 5000}),
    "de": ("de_core_news_md", {"de/sentence-collector.txt": 9000}),
    "en": ("en_core_web_md", {"en/sentence-collector.txt": 14_000}),
    "pt": ("xx_ent_wiki_sm", {"pt/sentence-collector.txt": 9000}),
    "es": ("xx_ent_wiki_sm", {"es/sentence-collector.txt": 11_000}),
    "fr": ("xx_ent_wiki_sm", {"fr/issue2259_deleted_export_readd_fixed.txt": 2000}),
    "pl": ("xx_ent_wiki_sm", {"pl/sentence-collector.txt": 5000}),
    "ru": ("xx_ent_wiki_sm", {"ru/highsource-de-ru-translations.txt": 500, "uk/sentence-collector.txt": 1500}),
    "it": ("xx_ent_wiki_sm", {"it/frasi.txt": 3000}),
    "nl": ("xx_ent_wiki_sm", {"nl/sentence-collector.txt": 3000}),
    "da": (None, {"da/sentence-collector.txt": 5000}),
    "id": (None, {"id/sentence-collector.txt": 5000}),
    **{language: (None, {}) for language in "sv fi cs tr vi el uk ko ar he hi th".split()},
}
_WIKINEWS_SENTENCES = 12_000
_LABELS = {
    **dict.fromkeys(["PER", "PERSON", "Person"], PERSON),
    **dict.fromkeys(["ORG", "Company", "Company_Group", "Government", "School", "Political_Party"], ORGANISATION),
    **dict.fromkeys(["LOC", "GPE", "FAC", "City", "Country", "Province", "County", "Island", "River"], PLACE),
    **dict.fromkeys(["Mountain", "Lake", "Sea", "Station", "Airport", "Postal_Address", "Park"], PLACE),
    **dict.fromkeys(["Military", "Cabinet", "Sports_League", "Research_Institute", "Public_Institution"], ORGANISATION),
    "MISC": UNSURE,
}
_GINZA_FAMILIES = {"Organization": ORGANISATION, "Corporation": ORGANISATION, "Region": PLACE, "GPE": PLACE}
_WORD = re.compile(r"[^\W\d_]+")
_SPACE_IN_JAPANESE = re.compile(r"(?<![A-Za-z]) | (?![A-Za-z])")


def labelled(sources: Path, language: str) -> Iterable[Example]:
    teacher, files = LANGUAGES[language]
    sentences = _sentences(sources, language, files)
    if language == "zh":
        return chinese.labelled(sentences)
    if language == "ja":
        return _japanese(sentences, teacher)
    return _with_capitals(sentences, teacher, capitals_are_doubts=language != "de")


def everyday_chinese(sources: Path) -> list[Example]:
    """Talk from Taiwan, with no labels."""
    files = (sources / COMMON_VOICE / "zh-TW" / name for name in ("sentence-collector.txt", "setences.txt"))
    texts = (plain(line) for file in files for line in file.read_text().splitlines())
    return [Example(text, [(0, len(text), UNSURE)]) for text in texts if text]


def _japanese(sentences: Sequence[str], teacher: str) -> Iterator[Example]:
    for document in spacy.load(teacher, enable=["tok2vec", "ner"]).pipe(sentences, batch_size=64):
        words = [
            (word.idx, word.idx + len(word), UNSURE if "固有名詞" in word.tag_ else ORDINARY_WORD) for word in document
        ]
        yield Example(document.text, _filled_in(list(_mentions(document)), words))


def _with_capitals(sentences: Sequence[str], teacher: str | None, capitals_are_doubts: bool) -> Iterator[Example]:
    lower_case = Counter(word for sentence in sentences for word in _WORD.findall(sentence) if word.islower())
    if not teacher:
        yield from (Example(text, list(_capitals(text, lower_case))) for text in sentences)
        return
    for document in spacy.load(teacher, enable=["ner"]).pipe(sentences, batch_size=64):
        found = [mention for mention in _mentions(document) if _is_credible(document.text, mention, lower_case)]
        doubts = list(_capitals(document.text, lower_case)) if capitals_are_doubts else []
        yield Example(document.text, _filled_in(found, doubts))


def _filled_in(names: list[Mention], others: list[Mention]) -> list[Mention]:
    """The names, and those of the others that overlap none."""
    apart = [other for other in others if not any(other[0] < end and start < other[1] for start, end, _ in names)]
    return sorted(names + apart)


def _sentences(sources: Path, language: str, files: dict[str, int]) -> list[str]:
    draw = random.Random(language)
    lines = (sources / LINGUA / f"{language}.txt").read_text().splitlines()
    for file, count in files.items():
        every = (sources / COMMON_VOICE / file).read_text().splitlines()
        lines += draw.sample(every, min(count, len(every)))
    if language == "ja":
        rows = gzip.decompress((sources / _WIKINEWS).read_bytes()).decode().splitlines()[1:]
        articles = (_SPACE_IN_JAPANESE.sub("", row.split("\t")[1]) for row in rows)
        every = [sentence for article in articles for sentence in re.findall("[^。]{10,120}。", article)]
        lines += draw.sample(every, _WIKINEWS_SENTENCES)
    return [text for text in map(plain, lines) if text]


def _mentions(document: Doc) -> Iterator[Mention]:
    for entity in document.ents:
        family = next((label for word, label in _GINZA_FAMILIES.items() if word in entity.label_), None)
        if label := _LABELS.get(entity.label_, family):
            yield entity.start_char, entity.end_char, label


def _is_credible(text: str, mention: Mention, lower_case: Counter[str]) -> bool:
    """The small pipelines often take a sentence's first word, or a stretch of lower case, for a name."""
    name = text[mention[0] : mention[1]]
    if name[0].islower() or name.split()[-1].islower():
        return False
    return mention[0] > 1 or not lower_case[name.split()[0].lower()]


def _capitals(text: str, lower_case: Counter[str]) -> Iterator[Mention]:
    for word in _WORD.finditer(text):
        if word[0][0].isupper() and (word.start() > 1 or not lower_case[word[0].lower()]):
            yield *word.span(), UNSURE
