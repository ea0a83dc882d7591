"""Baidu's LAC (Apache-2.0), which cuts Chinese into words and tags each, names included.

Its package needs a PaddlePaddle that no longer installs, so its weights are run here: two bidirectional GRU layers
under a CRF.
"""

from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import jieba
import numpy as np
import torch
from torch.nn.functional import normalize

from doublure_detector.model.graph import Weights

_WIDTH = 128
_LAYERS = 2
_NEARLY_NONE = 1e-20


class Tagged(NamedTuple):
    start: int
    end: int
    tag: str


class Lac:
    def __init__(self) -> None:
        self._folder = Path(str(distribution("lac").locate_file("LAC/lac_model")))
        self._ids = {word: int(number) for number, word in self._table("word")}
        # Where a number has two tags, the later is the one in use.
        self._tags = {int(number): tag for number, tag in self._table("tag")}
        self._normal = dict(self._table("q2b"))
        self._segmenter = jieba.Tokenizer(self._folder / "conf/small_seg.dic")
        self._weights = {file.name: _tensor(file) for file in (self._folder / "model").glob("[cfgw]*")}

    def tag(self, sentences: Sequence[str]) -> list[list[Tagged]]:
        read = self._read(sentences, self._best_paths)
        return [_words(tokens, [self._tags[number] for number in path]) for tokens, path in read]

    def chances(self, sentences: Sequence[str]) -> list[Weights]:
        """For each character of each sentence, the chance of each of `tags`."""
        return [_by_character(tokens, rows) for tokens, rows in self._read(sentences, self._marginals)]

    def tags(self) -> list[str]:
        """In pairs, such as `v-B` and `v-I`. LAC never gives its last tag, `O`."""
        return [self._tags[number] for number in range(len(self._tags) - 1)]

    def vocabulary(self) -> list[str]:
        return list(self._ids)

    def vectors(self, words: Sequence[str]) -> torch.Tensor:
        return self._weights["word_emb"].view(-1, _WIDTH)[list(map(self._id, words))]

    def _read(self, sentences: Sequence[str], decode: Callable[[torch.Tensor], Any]) -> list[tuple[list[str], Any]]:
        """Each sentence's tokens, and what `decode` makes of their scores. It is given sentences of one length."""
        tokens = [list(self._tokens(sentence)) for sentence in sentences]
        results = {}
        by_length = sorted(range(len(tokens)), key=lambda index: len(tokens[index]))
        for _, group in groupby(by_length, lambda index: len(tokens[index])):
            batch = list(group)
            ids = torch.tensor([list(map(self._id, tokens[index])) for index in batch])
            results.update(zip(batch, decode(self._scores(ids.T)), strict=True))
        return [(one, results[index]) for index, one in enumerate(tokens)]

    def _table(self, name: str) -> list[tuple[str, str]]:
        lines = (self._folder / f"conf/{name}.dic").read_text("utf-8").split("\n")
        return [(key, value) for key, _, value in (line.partition("\t") for line in lines) if value]

    def _tokens(self, sentence: str) -> Iterator[str]:
        """The words that it knows, and the characters of the others."""
        for word in self._segmenter.cut(sentence, HMM=False):
            yield from [word] if word in self._ids else word

    def _id(self, token: str) -> int:
        return self._ids.get(self._normal.get(token, token), self._ids["OOV"])

    def _scores(self, ids: torch.Tensor) -> torch.Tensor:
        states = self._weights["word_emb"].view(-1, _WIDTH)[ids]
        for layer in range(_LAYERS):
            states = torch.cat([self._gru(2 * layer, states), self._gru(2 * layer + 1, states.flip(0)).flip(0)], -1)
        return self._linear(2 * _LAYERS, states)

    def _linear(self, number: int, rows: torch.Tensor) -> torch.Tensor:
        return rows @ self._weights[f"fc_{number}.w_0"].view(rows.shape[-1], -1) + self._weights[f"fc_{number}.b_0"]

    def _gru(self, number: int, rows: torch.Tensor) -> torch.Tensor:
        """Unlike torch's, Paddle's resets the state before it is multiplied."""
        for_gates, for_candidate = self._weights[f"gru_{number}.w_0"].split(2 * _WIDTH * _WIDTH)
        states = [torch.zeros(rows.shape[1], _WIDTH)]
        for step in self._linear(number, rows) + self._weights[f"gru_{number}.b_0"]:
            gates, candidate = step.split(2 * _WIDTH, -1)
            update, reset = (gates + states[-1] @ for_gates.view(_WIDTH, -1)).sigmoid().split(_WIDTH, -1)
            candidate = (candidate + (reset * states[-1]) @ for_candidate.view(_WIDTH, -1)).tanh()
            states.append(torch.lerp(states[-1], candidate, update))
        return torch.stack(states[1:])

    def _best_paths(self, scores: torch.Tensor) -> list[list[int]]:
        """Viterbi's algorithm."""
        crf = self._weights["crfw"].view(-1, scores.shape[-1])
        best, came_from = scores[0] + crf[0], []
        for step in scores[1:]:
            best, earlier = (best[:, :, None] + crf[2:]).max(1)
            best += step
            came_from.append(earlier)
        path = [(best + crf[1]).argmax(1, keepdim=True)]
        for earlier in reversed(came_from):
            path.append(earlier.gather(1, path[-1]))
        return torch.cat(path[::-1], 1).tolist()

    def _marginals(self, scores: torch.Tensor) -> Weights:
        """The forward-backward algorithm."""
        crf = self._weights["crfw"].view(-1, scores.shape[-1]).exp()
        steps = scores.softmax(-1) + _NEARLY_NONE
        forward, backward = [normalize(steps[0] * crf[0], p=1)], [crf[1].expand_as(steps[0])]
        for step, from_the_end in zip(steps[1:], steps[1:].flip(0), strict=True):
            forward.append(normalize(forward[-1] @ crf[2:] * step, p=1))
            backward.append(normalize((from_the_end * backward[-1]) @ crf[2:].T, p=1))
        both = torch.stack(forward, 1) * torch.stack(backward[::-1], 1)
        return normalize(both[..., :-1], p=1, dim=-1).numpy()


def _by_character(tokens: Sequence[str], chances: Weights) -> Weights:
    """Only a token's first character can begin a word."""
    lengths = np.array(list(map(len, tokens)))
    rows = np.repeat(chances, lengths, axis=0)
    inner = np.delete(np.arange(len(rows)), lengths.cumsum() - lengths)
    rows[inner, 1::2] += rows[inner, ::2]
    rows[inner, ::2] = 0
    return rows


def _tensor(file: Path) -> torch.Tensor:
    """Its numbers in a row. They follow 16 bytes of versions, and a description that opens with its length."""
    content = file.read_bytes()
    return torch.tensor(np.frombuffer(content, "<f4", offset=20 + int.from_bytes(content[16:20], "little")))


def _words(tokens: Sequence[str], tags: Sequence[str]) -> list[Tagged]:
    words: list[Tagged] = []
    end = 0
    for token, tag in zip(tokens, tags, strict=True):
        start = words.pop().start if words and not tag.endswith("-B") else end
        end += len(token)
        words.append(Tagged(start, end, tag[:-2]))
    return words
