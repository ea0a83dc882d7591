"""Labels Chinese sentences with two teachers.

LAC knows few foreign names, and often runs a name into the next word. A small network over BERT learns from LAC's
labels, and being unable to learn their slips, mends many. Where it is in doubt, nothing is learnt.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import torch
from torch import nn

from doublure_detector.model.default import LABELS
from training.bert import WIDTH, ChineseBert
from training.examples import ORDINARY_WORD, ORGANISATION, PERSON, PLACE, UNSURE, Example, Mention
from training.lac import Lac, Tagged

_NAMES = (PERSON, ORGANISATION, PLACE)
_CHARACTERS_A_BATCH = 1000
_EPOCHS, _RATE, _STATE_WIDTH = 3, 0.002, 96
_IS_A_NAME, _MAY_BE_A_NAME, _MAY_BE_A_PERSON = 0.5, 0.2, 0.06


class _Batch(NamedTuple):
    sentences: list[int]
    vectors: torch.Tensor


class _Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(WIDTH, _STATE_WIDTH, batch_first=True, bidirectional=True)
        self.label = nn.Linear(2 * _STATE_WIDTH, len(LABELS))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            return self.label(self.lstm(vectors)[0]).float()


def labelled(sentences: Sequence[str]) -> list[Example]:
    words = Lac().tag(sentences)
    batches = list(_batches(sentences))
    head = _fitted(batches, words)
    with torch.no_grad():
        chances = {
            index: rows
            for batch in batches
            for index, rows in zip(batch.sentences, head(batch.vectors).softmax(-1), strict=True)
        }
    return [Example(text, _mentions(words[index], chances[index])) for index, text in enumerate(sentences)]


def _batches(sentences: Sequence[str]) -> Iterator[_Batch]:
    bert = ChineseBert()
    by_length = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    for length, group in groupby(by_length, lambda index: len(sentences[index])):
        indices, size = list(group), max(1, _CHARACTERS_A_BATCH // length)
        for some in (indices[at : at + size] for at in range(0, len(indices), size)):
            yield _Batch(some, bert.read([sentences[index] for index in some]).clone())


def _fitted(batches: Sequence[_Batch], words: Sequence[Sequence[Tagged]]) -> _Head:
    torch.manual_seed(1)
    head, draw = _Head(), random.Random(1)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    steps = [batch for _ in range(_EPOCHS) for batch in draw.sample(batches, len(batches))]
    for step, batch in enumerate(steps):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / len(steps))
        labels = torch.tensor([label for index in batch.sentences for label in _labels(words[index])])
        loss = nn.functional.cross_entropy(head(batch.vectors).flatten(0, 1), labels, reduction="sum")
        optimiser.zero_grad()
        (loss / _CHARACTERS_A_BATCH).backward()
        optimiser.step()
    return head


def _labels(words: Sequence[Tagged]) -> Iterator[int]:
    for start, end, tag in words:
        for at in range(start, end):
            yield LABELS.index(f"{'I' if at > start else 'B'}-{tag}" if tag in _NAMES else "O")


def _mentions(words: Sequence[Tagged], chances: torch.Tensor) -> list[Mention]:
    """The names, then the doubts, and then those of LAC's words that neither touches."""
    of_a_name = (1 - chances[:, 0]).tolist()
    names = list(_names(of_a_name, chances))
    by_lac = {at for start, end, tag in words if tag in _NAMES for at in range(start, end)}
    of_a_person = chances[:, LABELS.index(f"B-{PERSON}")] + chances[:, LABELS.index(f"I-{PERSON}")]
    may_be_names = (1 - chances[:, 0] >= _MAY_BE_A_NAME) | (of_a_person >= _MAY_BE_A_PERSON)
    marked = by_lac | set(may_be_names.nonzero().flatten().tolist())
    doubts = [(at, at + 1, UNSURE) for at in marked if of_a_name[at] < _IS_A_NAME]
    ordinary = [(start, end, ORDINARY_WORD) for start, end, _ in words if marked.isdisjoint(range(start, end))]
    return sorted(names + doubts + ordinary)


def _names(of_a_name: Sequence[float], chances: torch.Tensor) -> Iterator[Mention]:
    # After `O`, the labels are a `B-` and an `I-` for each kind.
    pairs = chances[:, 1:].unflatten(1, (len(_NAMES), 2))
    begins = (pairs[:, :, 0].sum(1) > pairs[:, :, 1].sum(1)).tolist()
    spans: list[tuple[int, int]] = []
    for at, chance in enumerate(of_a_name):
        if chance >= _IS_A_NAME:
            goes_on = spans and spans[-1][1] == at and not begins[at]
            spans.append((spans.pop()[0] if goes_on else at, at + 1))
    for start, end in spans:
        yield start, end, _NAMES[int(pairs[start:end].sum((0, 2)).argmax())]
