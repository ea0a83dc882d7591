"""`python -m training.for_chinese SOURCES`: trains the network for Chinese, and puts it into the model's file.

It learns what LAC thinks of each character, doubts included, on sentences that are varied anew for each epoch. So it
errs in other places than the multilingual network, which learns fixed labels and sees no words.
"""

import argparse
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download

from doublure_detector.model.chinese_words import FIRST_WORD, UNKNOWN, ChineseWords, has_han
from doublure_detector.model.default import FOR_CHINESE, LABELS
from doublure_detector.model.features import LONGEST_UNSPACED_ENTRY
from doublure_detector.model.files import BASE_MODEL, TRAINED
from doublure_detector.model.graph import Weights
from doublure_detector.model.pieces import Pieces
from doublure_detector.words import WORD
from training.lac import Lac
from training.mixture import Mixture
from training.network import IGNORED, Labelled, Network, fit

_EPOCHS, _RATE, _SEED = 14, 0.005, 5
_PIECE_WIDTH = 48
# LAC's parts of speech are the second task.
_TAGS_WEIGHT = 0.7
# Of each label. The rest is the sentence's own label, where it has one.
_SHARE_OF_LAC = 0.6
_LARGEST_BYTE = 127


class Trainer:
    def __init__(self, sources: Path) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self._mixture = Mixture(sources, Pieces(Path(hf_hub_download(BASE_MODEL, "tokenizer.json")).parent))
        self._lac = Lac()
        self._simplified = _simplified_characters()
        self._vocabulary = [word for word in self._lac.vocabulary() if self._is_kept(word)]
        self._words = ChineseWords(self._vocabulary, self._simplified)
        self._label_of_tag = np.eye(len(LABELS), dtype=np.float32)[list(map(_label, self._lac.tags()))]

    def run(self) -> dict[str, Weights]:
        torch.manual_seed(_SEED)
        self._mixture.seed(_SEED)
        network = Network(self._vectors(), _PIECE_WIDTH, len(self._lac.tags()))
        for progress in fit(network, self._epoch, _EPOCHS, _RATE, _TAGS_WEIGHT):
            print(progress, flush=True)
        weights = network.shipped()
        table = network.embeddings.float().numpy() @ weights.pop("projection.weight").T
        step = np.abs(table).max(axis=0) / _LARGEST_BYTE
        words = json.dumps({"words": self._vocabulary, "simplified": self._simplified}, ensure_ascii=False)
        return weights | {
            "table": np.rint(table / step).astype(np.int8),
            "step": step,
            "words": np.frombuffer(words.encode(), np.uint8),
        }

    def _is_kept(self, word: str) -> bool:
        is_looked_up = len(word) == 1 or (len(word) <= LONGEST_UNSPACED_ENTRY and all(map(has_han, word)))
        return is_looked_up and self._simplified.keys().isdisjoint(word)

    def _vectors(self) -> torch.Tensor:
        known = self._lac.vectors(self._vocabulary)
        vectors = torch.cat([torch.zeros(FIRST_WORD, known.shape[1]), known])
        vectors[UNKNOWN] = self._lac.vectors([""])[0]
        return vectors / known.std()

    def _epoch(self) -> Iterator[Labelled]:
        sentences, templates = self._mixture.in_chinese()
        examples = [*sentences, *templates]
        simplified = str.maketrans(self._simplified)
        chances = self._lac.chances([example.text.translate(simplified) for example in examples])
        for index, (example, of_characters) in enumerate(zip(examples, chances, strict=True)):
            words = list(WORD.finditer(example.text))
            tags = of_characters[[word.start() for word in words]]
            _, traits, labels, _ = self._mixture.encoded(example)
            # A template's labels are certain.
            share = np.where(labels == IGNORED, 1, _SHARE_OF_LAC if index < len(sentences) else 0)[:, None]
            mixed = share * (tags @ self._label_of_tag) + (1 - share) * np.eye(len(LABELS))[labels.clip(0)]
            yield Labelled(self._words.around(words), traits, mixed.astype(np.float32), tags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder that README.md describes")
    parser.add_argument("--file", type=Path, default=TRAINED, help="its multilingual network stays as it is")
    options = parser.parse_args()

    trained = {FOR_CHINESE + name: tensor for name, tensor in Trainer(options.sources).run().items()}
    with np.load(options.file) as stored:
        others = {name: stored[name] for name in stored if not name.startswith(FOR_CHINESE)}
    np.savez_compressed(options.file, **others, **trained)


def _label(tag: str) -> int:
    """LAC writes `PER-B` for `B-PER`."""
    kind, _, position = tag.partition("-")
    return LABELS.index(label if (label := f"{position}-{kind}") in LABELS else "O")


def _simplified_characters() -> dict[str, str]:
    """From OpenCC (Apache-2.0): for each traditional or Japanese form that simplified Chinese does not use itself."""

    def table(name: str) -> dict[str, list[str]]:
        rows = map(str.split, (files("opencc") / f"dictionary/{name}.txt").read_text("utf-8").splitlines())
        return {character: forms for character, *forms in rows}

    traditional, in_use = table("TSCharacters"), table("STCharacters")
    simplified = {character: forms[0] for character, forms in traditional.items() if character not in forms}
    japanese = {forms[0]: simplified[old] for old, forms in table("JPVariants").items() if old in simplified}
    return {form: new for form, new in japanese.items() if form != new and form not in in_use} | simplified


if __name__ == "__main__":
    main()
