"""What the proxy masks in public, human-labelled sentences, with default settings and no inventory.

    python -m tests.bench.languages FOLDER [--held-out] [--model NAME] [--most N] [--list]

FOLDER, or DOUBLURE_BENCH_SETS, holds checkouts of the repositories that `DEVELOPMENT` and `HELD_OUT` name. Choose and
tune a model on the first only. Each set goes through a new proxy to the stand-in provider, a sentence to a tool's
result, so that what is learnt from one acts on the others. A name counts as masked if none of its letters arrives, and
as touched if any does not. An ordinary word is one outside every name, or in a treebank with no names, one with no tag
for a proper noun.
"""

import argparse
import json
import os
import re
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from doublure.engine.masking.batch import NOTICE
from doublure_detector.embedded import NameDetector
from tests.support.load import turn
from tests.support.proxy import Chat, running_proxy, user
from tests.support.standin import running_standin

DEVELOPMENT = {
    "en": "UNER_English-EWT/en_ewt-ud-dev.iob2",
    "pt": "UNER_Portuguese-Bosque/pt_bosque-ud-dev.iob2",
    "da": "UNER_Danish-DDT/da_ddt-ud-dev.iob2",
    "zh": "UNER_Chinese-GSDSIMP/zh_gsdsimp-ud-dev.iob2",
    "ja": "UD_Japanese-GSD/ja_gsd-ud-dev.ne.conllu",
    "fr": "UD_French-GSD/fr_gsd-ud-dev.conllu",
    "es": "UD_Spanish-GSD/es_gsd-ud-dev.conllu",
    "pl": "UD_Polish-LFG/pl_lfg-ud-dev.conllu",
    "WNUT": "emerging_entities_17/emerging.dev.conll",
}
HELD_OUT = {
    "en": "UNER_English-EWT/en_ewt-ud-test.iob2",
    "de": "UNER_German-PUD/de_pud-ud-test.iob2",
    "pt": "UNER_Portuguese-Bosque/pt_bosque-ud-test.iob2",
    "da": "UNER_Danish-DDT/da_ddt-ud-test.iob2",
    "ru": "UNER_Russian-PUD/ru_pud-ud-test.iob2",
    "zh": "UNER_Chinese-GSDSIMP/zh_gsdsimp-ud-test.iob2",
    "zh-t": "UNER_Chinese-PUD/zh_pud-ud-test.iob2",
    "ja": "ner-wikipedia-dataset/ner.json",
    "WNUT": "emerging_entities_17/emerging.test.annotated",
}
TARGETS = "people 93% in all and 88% in each; places 85%; organisations 75%; ordinary words at most 3%"
CLASSES = {
    "people": "PER PERSON person 人名",
    "places": "LOC GPE location 地名",
    "organisations": "ORG corporation group 法人名 政治的組織名 その他の組織名",
}
_CLASS_OF = {label: name for name, labels in CLASSES.items() for label in labels.split()}
# Names of other things, such as products and events, count neither way.
_OTHER, _ORDINARY = "other", "ordinary"
_NO_NAMES = ("DATE", "TIME", "CARDINAL", "ORDINAL", "QUANTITY", "MONEY", "PERCENT", "TITLE_AFFIX", "NORP", "LANGUAGE")
_JAPANESE_WORD = re.compile(r"[一-鿿々]+|[ぁ-ゟ]+|[ァ-ヺー]+|[A-Za-z]+")
# A Chinese or Japanese character is a word. A capital opens one, since a surrogate may touch the word before it.
_COMPARED = re.compile(r"[A-Z]+(?![^\W\d_A-Z\u3000-\U0003ffff])|[A-Z]?[^\W\d_A-Z\u3000-\U0003ffff]+|[^\W\d_]")


class Sentence(NamedTuple):
    text: str
    # The start, end and class of each name and of each ordinary word.
    parts: list[tuple[int, int, str]]


def read(file):
    if file.suffix == ".json":
        return [_from_offsets(entry) for entry in json.loads(file.read_bytes())]
    return [_from_columns(block, file.suffix) for block in re.split(r"\n\s*\n", file.read_text("utf-8").strip())]


def _from_offsets(entry):
    names = [(*name["span"], _CLASS_OF.get(name["type"], _OTHER)) for name in entry["entities"]]
    words = (word.span() for word in _JAPANESE_WORD.finditer(entry["text"]))
    outside = [(a, b, _ORDINARY) for a, b in words if not any(a < end and start < b for start, end, _ in names)]
    return Sentence(entry["text"], names + outside)


def _from_columns(block, suffix):
    rows = [line.split("\t") for line in block.splitlines() if "\t" in line and not line.startswith("# ")]
    tagged = [_word_and_tag(row, suffix) for row in rows]
    written = re.search(r"(?m)^# text = (.*)", block)
    text = written[1] if written else " ".join(word for word, _ in tagged)
    parts, done = [], 0
    for word, tag in tagged:
        start = text.find(word, done)
        # A contraction's parts, such as `de` and `o` for `do`, are not in the text.
        if start < 0 or any(map(str.isalnum, text[done:start])):
            continue
        done = start + len(word)
        if tag[0] in "IL" and parts and parts[-1][2] != _ORDINARY:
            parts[-1] = (parts[-1][0], done, parts[-1][2])
        elif tag != "O":
            parts.append((start, done, _CLASS_OF.get(tag[2:], _OTHER)))
        elif word.isalpha():
            parts.append((start, done, _ORDINARY))
    return Sentence(text, parts)


def _word_and_tag(row, suffix):
    if suffix == ".iob2":
        return row[1], row[2]
    if suffix != ".conllu":
        return row[0], row[1]
    name = re.search(r"\bNE=(.-(\w+))", row[9])
    if name and name[2] not in _NO_NAMES:
        return row[1], name[1]
    return row[1], "B-other" if row[3] in ("PROPN", "X") else "O"


def as_sent(texts: list[str], detector: NameDetector) -> list[str]:
    """What a provider receives of each text, when all are the results of one request's tools."""
    with (
        TemporaryDirectory() as state,
        running_standin() as provider,
        running_proxy(Path(state), provider.url, detector=detector) as proxy,
    ):
        messages = [user("Read these."), *(message for text in texts for message in turn(text))]
        Chat(proxy.url).post(messages).raise_for_status()
        return [message["content"][0]["content"] for message in provider.requests[-1]["messages"][2::2]]


def rewritten(text: str, sent: str) -> set[int]:
    """The places in `text` of the words that `sent` no longer has."""
    words = list(_COMPARED.finditer(text))
    changes = SequenceMatcher(None, [word[0] for word in words], _COMPARED.findall(sent), autojunk=False).get_opcodes()
    gone = (word for change, first, stop, _, _ in changes if change != "equal" for word in words[first:stop])
    return {at for word in gone for at in range(*word.span())}


def measure(sentences, detector, listing):
    counts = Counter()
    for (text, parts), sent in zip(sentences, as_sent([text for text, _ in sentences], detector), strict=True):
        counts["withheld"] += sent == NOTICE
        hidden = rewritten(text, sent)
        for start, end, name in parts:
            letters = [at in hidden for at in range(start, end) if text[at].isalpha()]
            counts.update({name: 1, (name, "masked"): all(letters), (name, "touched"): any(letters)})
            if listing and name != _OTHER and (any(letters) if name == _ORDINARY else not all(letters)):
                print(f"    {name}: {text[max(0, start - 25) : start]}[{text[start:end]}]{text[end : end + 25]}")
    return counts


def _row(label, counts):
    def share(name, how):
        return f"{100 * counts[name, how] / counts[name]:.1f}%"

    cells = [
        f"{share(name, 'masked')} ({share(name, 'touched')}) of {counts[name]}" if counts[name] else ""
        for name in CLASSES
    ]
    ordinary = f"{share(_ORDINARY, 'touched')} of {counts[_ORDINARY]}"
    return f"{label:6}" + "".join(f"{cell:26}" for cell in cells) + f"{ordinary:18}{counts['withheld']}"


def run() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=os.environ.get("DOUBLURE_BENCH_SETS"))
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--model")
    parser.add_argument("--most", type=int, default=1000, help="sentences of each set, drawn with a fixed seed")
    parser.add_argument("--list", action="store_true", help="print each miss and each ordinary word rewritten")
    options = parser.parse_args()
    if not options.folder:
        print("Names in public sentences: not run. Set DOUBLURE_BENCH_SETS, as docs/detector.md describes.")
        return
    detector = NameDetector(options.model, "cpu", threads=1)
    print(f"{'':6}" + "".join(f"{name + ' (touched)':26}" for name in CLASSES) + f"{'ordinary words':18}withheld")
    total = Counter()
    for language, file in (HELD_OUT if options.held_out else DEVELOPMENT).items():
        sentences = read(options.folder / file)
        counts = measure(Random(0).sample(sentences, min(options.most, len(sentences))), detector, options.list)
        if language == "WNUT":
            print(_row("all", total))
        total.update(counts)
        print(_row(language, counts), flush=True)
    print(f"targets: {TARGETS}")


if __name__ == "__main__":
    run()
