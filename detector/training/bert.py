"""The first layers of Google's Chinese BERT (Apache-2.0), frozen: what each character means in its sentence."""

from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch.nn import functional

WIDTH = 768

_MODEL = "google-bert/bert-base-chinese"
_LAYERS, _HEADS = 8, 12


class ChineseBert:
    def __init__(self) -> None:
        pieces = Path(hf_hub_download(_MODEL, "vocab.txt")).read_text("utf-8").split("\n")
        self._ids = {piece: number for number, piece in enumerate(pieces)}
        stored = load_file(hf_hub_download(_MODEL, "model.safetensors"))
        self._weights = {name.removeprefix("bert."): tensor.bfloat16() for name, tensor in stored.items()}

    def read(self, sentences: Sequence[str]) -> torch.Tensor:
        """A vector for each character. The sentences are of one length."""
        rows = (["[CLS]", *sentence.replace(".", "。"), "[SEP]"] for sentence in sentences)
        ids = torch.tensor([[self._id(piece) for piece in row] for row in rows])
        states = (
            self._weights["embeddings.word_embeddings.weight"][ids]
            + self._weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
            + self._weights["embeddings.token_type_embeddings.weight"][0]
        )
        states = self._normalised(states, "embeddings")
        for layer in range(_LAYERS):
            states = self._layer(states, f"encoder.layer.{layer}")
        return states[:, 1:-1]

    def _id(self, piece: str) -> int:
        return self._ids.get(piece) or self._ids.get(piece.lower(), self._ids["[UNK]"])

    def _layer(self, states: torch.Tensor, name: str) -> torch.Tensor:
        parts = (self._linear(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        heads = (part.unflatten(-1, (_HEADS, -1)).transpose(1, 2) for part in parts)
        attended = functional.scaled_dot_product_attention(*heads).transpose(1, 2).flatten(2)
        states = self._added(states, attended, f"{name}.attention.output")
        return self._added(
            states, functional.gelu(self._linear(states, f"{name}.intermediate.dense")), f"{name}.output"
        )

    def _added(self, states: torch.Tensor, change: torch.Tensor, name: str) -> torch.Tensor:
        return self._normalised(states + self._linear(change, f"{name}.dense"), name)

    def _linear(self, rows: torch.Tensor, name: str) -> torch.Tensor:
        return functional.linear(rows, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _normalised(self, rows: torch.Tensor, name: str) -> torch.Tensor:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("gamma", "beta"))
        return functional.layer_norm(rows, (WIDTH,), scale, shift, 1e-12)
