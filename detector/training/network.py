"""The network in torch, and the loop that fits it. `doublure_detector.model.default` builds the same one in ONNX."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from doublure_detector.model.default import LABELS, LAYERS
from doublure_detector.model.features import PIECES_OF_A_WORD, TRAITS, unpacked

IGNORED = -100

_PIECE_WIDTH, _WORD_WIDTH, _STATE_WIDTH = 128, 160, 112
_WORDS_A_BATCH = 1400
_WARM_UP = 0.02
# A missed name is a leak, and so costs more than a false one.
_LABEL_WEIGHTS = torch.tensor([1, 1.7, 1.7, 1.4, 1.4, 1.3, 1.3])
_POSITION_WEIGHT = 0.25


class Position(IntEnum):
    """Where a character stands in its word. It is learnt beside the labels, and is no part of the shipped model."""

    ALONE, FIRST, INSIDE, LAST = range(4)

    @classmethod
    def of_each(cls, length: int) -> list["Position"]:
        return [cls.ALONE] if length == 1 else [cls.FIRST, *[cls.INSIDE] * (length - 2), cls.LAST]


class Labelled(NamedTuple):
    """Arrays, with a row for each word. A label or a position is its number, or else the chance of each."""

    pieces: Any
    traits: Any
    labels: Any
    positions: Any


class Network(nn.Module):
    def __init__(
        self, embeddings: torch.Tensor, piece_width: int = _PIECE_WIDTH, positions: int = len(Position)
    ) -> None:
        super().__init__()
        self.embeddings = embeddings.bfloat16()
        self._chance = np.random.default_rng(torch.initial_seed())
        self.projection = nn.Linear(embeddings.shape[1], piece_width, bias=False)
        self.word = nn.Linear(PIECES_OF_A_WORD * piece_width + TRAITS, _WORD_WIDTH)
        self.lstm = nn.LSTM(_WORD_WIDTH, _STATE_WIDTH, LAYERS, batch_first=True, bidirectional=True)
        self.label = nn.Linear(2 * _STATE_WIDTH + _WORD_WIDTH, len(LABELS))
        self.position = nn.Linear(2 * _STATE_WIDTH + _WORD_WIDTH, positions)
        with torch.no_grad():
            sample = embeddings[::8] - embeddings[::8].mean(0)
            variances, axes = torch.linalg.eigh(sample.T @ sample / len(sample))
            self.projection.weight.copy_((0.5 * axes / variances.clamp(1e-6).sqrt())[:, -piece_width:].T)
            self.word.weight[:, -TRAITS:].normal_(0, 0.15)

    def forward(self, pieces: torch.Tensor, traits: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits of each word's label and of its position."""
        distinct, places = pieces.unique(return_inverse=True)
        vectors = self._dropped(self.projection(self.embeddings[distinct]), 0.15)
        words = self.word(torch.cat([nn.functional.embedding(places, vectors).flatten(2), traits], -1)).relu()
        words = self._dropped(words, 0.1)
        read = torch.cat([self.lstm(words)[0], words], -1).flatten(0, 1)
        read = self._dropped(read, 0.1)
        return self.label(read).float(), self.position(read).float()

    def _dropped(self, rows: torch.Tensor, share: float) -> torch.Tensor:
        """Dropout. Torch draws its own so slowly on a CPU that it takes a large part of each step."""
        kept = self._chance.integers(256, size=rows.shape, dtype=np.uint8) >= 256 * share
        return rows * (torch.from_numpy(kept).to(rows.dtype) / (1 - share))

    def shipped(self) -> dict[str, Any]:
        weights = self.state_dict().items()
        return {name: tensor.half().numpy() for name, tensor in weights if not name.startswith("position")}


def fit(
    network: Network,
    epoch: Callable[[], Iterable[Labelled]],
    epochs: int,
    rate: float,
    position_weight: float = _POSITION_WEIGHT,
) -> Iterator[str]:
    """Yields a line of progress after each epoch."""
    others = [tensor for name, tensor in network.named_parameters() if not name.startswith("projection")]
    groups = [{"params": others, "share": 1}, {"params": network.projection.parameters(), "share": 0.25}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    for number in range(epochs):
        batches = _batches(epoch(), random.Random(number))
        total = 0.0
        for step, batch in enumerate(batches):
            done = (number + step / len(batches)) / epochs
            for group in optimiser.param_groups:
                group["lr"] = rate * group["share"] * min(done / _WARM_UP + 0.02, 1, 1.5 * (1 - done))
            loss = _loss(network, batch, position_weight)
            optimiser.zero_grad()
            (loss / _WORDS_A_BATCH).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            total += loss.item()
        words = sum(len(one.labels) for batch in batches for one in batch)
        yield f"epoch {number + 1}: {words} words, loss {total / words:.4f}, {time.process_time():.0f} s of CPU"


def _loss(network: Network, batch: list[Labelled], position_weight: float) -> torch.Tensor:
    pieces, traits, labels, positions = map(np.stack, zip(*batch, strict=True))
    # Twice as fast on a CPU that has the type.
    with torch.autocast("cpu", torch.bfloat16):
        for_labels, for_positions = network(torch.from_numpy(pieces), torch.from_numpy(unpacked(traits)))
    labels, positions = (torch.tensor(wanted).flatten(0, 1) for wanted in (labels, positions))
    of_labels = nn.functional.cross_entropy(for_labels, labels, _LABEL_WEIGHTS, reduction="sum")
    of_positions = nn.functional.cross_entropy(for_positions, positions, reduction="sum")
    return of_labels + position_weight * of_positions


def _batches(examples: Iterable[Labelled], draw: random.Random) -> list[list[Labelled]]:
    """Of equal length, since torch's fast LSTM takes no padding. Long examples are cut to one of a few lengths."""
    by_length = defaultdict(list)
    for example in examples:
        length = min(len(example.labels), 128)
        length -= length % 8 if length > 48 else 0
        by_length[length].append(Labelled(*(part[:length] for part in example)))
    batches = []
    for length, group in by_length.items():
        draw.shuffle(group)
        size = min(200, _WORDS_A_BATCH // length)
        batches += (group[at : at + size] for at in range(0, len(group), size))
    draw.shuffle(batches)
    return batches
