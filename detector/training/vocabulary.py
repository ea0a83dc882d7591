"""Ordinary words of other languages than English, for the lexicon."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from huggingface_hub import hf_hub_download

from doublure_detector.model.features import Listed
from training.captions import COMMON_LANGUAGES, Translation
from training.teachers import COMMON_VOICE, LINGUA

_LANGUAGES = [language for language in COMMON_LANGUAGES if language != "en"]
_AFTER_A_WORD = re.compile(r"(?<=[^\W\d_] )[^\W\d_]{4,}")
_LONG_WORD = re.compile(r"[^\W\d_]{6,}")
_WEB_MODEL = "FacebookAI/xlm-roberta-base"
_WHOLE_WORD = re.compile(r"▁([a-zà-ɏḀ-ỿа-џ]{6,})")
# In natural logarithms: about seven times as frequent.
_FAR_MORE_FREQUENT = 2


def with_ordinary_words(lexicon: Mapping[str, int], sources: Path, captions: Iterable[Translation]) -> dict[str, int]:
    """A short word needs more evidence, since it is often someone's name in another language."""
    captions = [caption for caption in captions if caption.language in _LANGUAGES]
    ordinary = [*_in_sentences(sources, captions), *_translated(captions, lexicon), *_on_the_web()]
    return dict(lexicon) | {word: lexicon.get(word, 0) | int(Listed.ORDINARY) for word in ordinary}


def _in_sentences(sources: Path, captions: Iterable[Translation]) -> Iterator[str]:
    """The words that the middle of a sentence has in lower case, nearly always."""
    counts: Counter[str] = Counter()
    for language in _LANGUAGES:
        files = [sources / LINGUA / f"{language}.txt", *(sources / COMMON_VOICE).glob(f"{language}*/*.txt")]
        for file in files:
            counts.update(_AFTER_A_WORD.findall(file.read_text()))
    counts.update(word for caption in captions for word in _AFTER_A_WORD.findall(caption.translated))
    for word, count in counts.items():
        if word.islower() and count > (0 if _LONG_WORD.match(word) else 1) + 4 * counts[word.title()]:
            yield word


def _translated(captions: Iterable[Translation], lexicon: Mapping[str, int]) -> Iterator[str]:
    """What ordinary English is put into. This finds German's nouns, and words that only ever open a caption."""
    for _, english, translated in captions:
        words = re.findall(r"\w+", english)
        if not any(map(str.istitle, words[1:])) and all(
            lexicon.get(word.lower(), 0) & Listed.ORDINARY for word in words
        ):
            yield from (word for word in _LONG_WORD.findall(translated.lower()) if word not in lexicon)


def _on_the_web() -> Iterator[str]:
    """XLM-RoBERTa's tokenizer (MIT) has the commonest words of a hundred languages, each with its frequency."""
    frequencies = dict(json.loads(Path(hf_hub_download(_WEB_MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"])
    for piece, frequency in frequencies.items():
        whole = _WHOLE_WORD.fullmatch(piece)
        if whole and frequency > frequencies.get(piece.title(), -float("inf")) + _FAR_MORE_FREQUENT:
            yield whole[1]
