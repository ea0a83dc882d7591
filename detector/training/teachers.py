"""Public sentences, labelled by MIT-licensed spaCy pipelines. What a pipeline may have missed is marked unsure."""

import gzip
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy

from training.examples import ORGANISATION, PERSON, PLACE, UNSURE, Example, Mention, plain

COMMON_VOICE = "common-voice/server/data"
LINGUA = "lingua/src/accuracyReport/resources/language-testdata/sentences"
_WIKINEWS = "jawikinews-headline-dataset/raw/cleaned-data.tsv.gz"

# For each language: its teacher, and how many sentences to take from which of Common Voice's files.
LANGUAGES: dict[str, tuple[str | None, dict[str, int]]] = {
    "zh": ("zh_core_web_md", {"zh-CN/wiki.zh-cn.txt": 36_000, "zh-TW/sentence-collector.txt": 1500}),
    "ja": ("ja_ginza", {"ja/sentence-collector.txt": 2500}),
    "de": ("de_core_news_md", {"de/sentence-collector.txt": 6000}),
    "en": ("en_core_web_md", {"en/sentence-collector.txt": 3000}),
    "pt": ("xx_ent_wiki_sm", {"pt/sentence-collector.txt": 4000}),
    "es": ("xx_ent_wiki_sm", {"es/sentence-collector.txt": 1500}),
    "fr": ("xx_ent_wiki_sm", {"fr/issue2259_deleted_export_readd_fixed.txt": 2000}),
    "pl": ("xx_ent_wiki_sm", {"pl/sentence-collector.txt": 2000}),
    "ru": ("xx_ent_wiki_sm", {"ru/highsource-de-ru-translations.txt": 500, "uk/sentence-collector.txt": 1500}),
    "it": ("xx_ent_wiki_sm", {}),
    "nl": ("xx_ent_wiki_sm", {}),
    "da": (None, {"da/sentence-collector.txt": 2000}),
    **{language: (None, {}) for language in "sv fi cs tr id vi el uk ko ar he hi th".split()},
}
_WIKINEWS_SENTENCES = 7000
_LONGEST_COUNTED = 6
_LABELS = {
    **dict.fromkeys(["PER", "PERSON", "Person"], PERSON),
    **dict.fromkeys(["ORG", "Company", "Company_Group", "Government", "School", "Political_Party"], ORGANISATION),
    **dict.fromkeys(["LOC", "GPE", "FAC", "City", "Country", "Province", "County", "Island", "River"], PLACE),
    **dict.fromkeys(["Mountain", "Lake", "Sea", "Station", "Airport", "Postal_Address", "Park"], PLACE),
    "MISC": UNSURE,
}
_GINZA_FAMILIES = {"Organization": ORGANISATION, "Corporation": ORGANISATION, "Region": PLACE, "GPE": PLACE}
_PROPER_IN_JIEBA = ("nr", "ns", "nt")
_WORD = re.compile(r"[^\W\d_]+")
_SPACE_IN_JAPANESE = re.compile(r"(?<![A-Za-z]) | (?![A-Za-z])")


def labelled(sources: Path, language: str) -> Iterator[Example]:
    teacher, files = LANGUAGES[language]
    sentences = _sentences(sources, language, files)
    lower_case = Counter(word for sentence in sentences for word in _WORD.findall(sentence) if word.islower())
    if not teacher:
        yield from (Example(text, list(_capitals(text, lower_case))) for text in sentences)
        return
    pipeline = spacy.load(teacher)
    pipeline.select_pipes(enable=["ner", "tok2vec"] if language == "ja" else ["ner"])
    for document in pipeline.pipe(sentences, batch_size=64):
        found = [mention for mention in _mentions(document) if _is_credible(document.text, mention, lower_case)]
        doubts = _doubts(document, language, lower_case)
        missed = [doubt for doubt in doubts if not any(doubt[0] < end and start < doubt[1] for start, end, _ in found)]
        yield Example(document.text, sorted(found + missed))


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


def _mentions(document: Any) -> Iterator[Mention]:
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


def _doubts(document: Any, language: str, lower_case: Counter[str]) -> Iterator[Mention]:
    if language == "zh":
        from jieba import posseg

        end = 0
        for word, tag in posseg.cut(document.text):
            end += len(word)
            if tag.startswith(_PROPER_IN_JIEBA):
                yield end - len(word), end, UNSURE
    elif language == "ja":
        yield from ((word.idx, word.idx + len(word), UNSURE) for word in document if "固有名詞" in word.tag_)
    elif language != "de":
        yield from _capitals(document.text, lower_case)


def _capitals(text: str, lower_case: Counter[str]) -> Iterator[Mention]:
    for word in _WORD.finditer(text):
        if word[0][0].isupper() and (word.start() > 1 or not lower_case[word[0].lower()]):
            yield *word.span(), UNSURE


def made_consistent(examples: list[Example]) -> list[Example]:
    """For Chinese and Japanese, where no capital checks the teacher: a string is what it mostly is in the corpus."""
    marked = {text[start:end] for text, mentions in examples for start, end, _ in mentions}
    seen: dict[str, Counter[str]] = {name: Counter() for name in marked}
    for text, mentions in examples:
        for start in range(len(text)):
            for end in range(start + 1, min(start + _LONGEST_COUNTED, len(text)) + 1):
                if text[start:end] in marked:
                    over = (label for a, b, label in mentions if a <= start and end <= b and label != UNSURE)
                    seen[text[start:end]][next(over, UNSURE)] += 1

    def settled(name: str, label: str) -> str | None:
        counts = seen[name]
        if counts.total() < (2 if label == UNSURE else 4):
            return label
        if counts[UNSURE] > 0.75 * counts.total():
            return None if label == UNSURE else UNSURE
        commonest, count = counts.most_common(1)[0]
        return commonest if label == UNSURE and count > 0.6 * counts.total() else label

    return [
        Example(text, [(a, b, new) for a, b, label in mentions if (new := settled(text[a:b], label))])
        for text, mentions in examples
    ]
