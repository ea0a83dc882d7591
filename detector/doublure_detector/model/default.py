"""The default model: a two-layer LSTM that we trained, over the word pieces of a multilingual BERT from the hub.

A second of the same form reads Chinese, over a table of words that is in our own file.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import SafetensorError, safe_open

from doublure.base.errors import DetectorError
from doublure_detector.model.features import PIECES_OF_A_WORD, TRAITS
from doublure_detector.model.files import CHINESE_GRAPH, CHINESE_WORDS, LEXICON, OWN_TYPE, TRAINED
from doublure_detector.model.graph import Graph, Weights

LABELS = ("O", "B-PER", "I-PER", "B-ORG", "I-ORG", "B-LOC", "I-LOC")
LAYERS = 2
# Opens the names of the second network's arrays.
FOR_CHINESE = "chinese."

_EMBEDDINGS = "distilbert.embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 4096
# From torch's order of an LSTM's gates (input, forget, cell, output) to ONNX's.
_GATES = (0, 3, 1, 2)


def assemble(base: Path, graph: Path) -> None:
    """Write the graph, and beside it the configuration, the lexicon and the network for Chinese."""
    with np.load(TRAINED) as trained:
        stored = dict(trained)
    lexicon, expected = stored.pop("lexicon").tobytes(), stored.pop("base").tobytes()
    chinese_words = stored.pop(f"{FOR_CHINESE}words").tobytes()
    weights = {name: np.asarray(tensor, np.float32) for name, tensor in stored.items()}
    digest = hashlib.sha256()
    table = []
    for rows in embeddings(base):
        digest.update(rows.tobytes())
        table.append(standardised(rows) @ weights["projection.weight"].T)
    if digest.digest() != expected:
        raise DetectorError(f"the hub's {base.name} is not the one that the name model was trained on")
    graph.write_bytes(_build(np.concatenate(table), weights))
    graph.with_name(LEXICON).write_bytes(lexicon)
    chinese = {name.removeprefix(FOR_CHINESE): weights[name] for name in weights if name.startswith(FOR_CHINESE)}
    graph.with_name(CHINESE_GRAPH).write_bytes(_build(chinese["table"] * chinese["step"], chinese))
    graph.with_name(CHINESE_WORDS).write_bytes(chinese_words)
    config = {"model_type": OWN_TYPE, "id2label": dict(enumerate(LABELS))}
    graph.with_name("config.json").write_text(json.dumps(config))


def embeddings(base: Path) -> Iterator[Weights]:
    """A few rows at a time: the whole table is larger than all else that the detector holds."""
    try:
        with safe_open(base, "numpy") as tensors:
            table = tensors.get_slice(_EMBEDDINGS)
            count = table.get_shape()[0]
            yield from (table[at : min(at + _ROWS_AT_ONCE, count)] for at in range(0, count, _ROWS_AT_ONCE))
    except (SafetensorError, FileNotFoundError):
        raise DetectorError(f"the model's {base.name} is missing or damaged") from None


def standardised(rows: Weights) -> Weights:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(centred / centred.std(axis=1, keepdims=True), np.float32)


def _build(table: Weights, weights: Mapping[str, Weights]) -> bytes:
    graph = Graph(quantised=False)
    flat = graph.constant([0, 0, -1], np.int64)

    def linear(rows: str, name: str) -> str:
        return graph.linear(rows, weights[f"{name}.weight"], weights[f"{name}.bias"])

    pieces = graph.op("Cast", graph.op("Gather", graph.constant(table, np.float16), "pieces"), to=TensorProto.FLOAT)
    words = graph.op("Relu", linear(graph.op("Concat", graph.op("Reshape", pieces, flat), "traits", axis=-1), "word"))
    state = graph.op("Transpose", words, perm=[1, 0, 2])
    for layer in range(LAYERS):
        inward, recurrent, *biases = (
            _both_ways(weights, f"lstm.{part}_l{layer}") for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        matrices = map(graph.constant, (inward, recurrent, np.concatenate(biases, axis=1)))
        both = graph.op("LSTM", state, *matrices, "lengths", direction="bidirectional", hidden_size=recurrent.shape[-1])
        state = graph.op("Reshape", graph.op("Transpose", both, perm=[0, 2, 1, 3]), flat)
    read = graph.op("Concat", graph.op("Transpose", state, perm=[1, 0, 2]), words, axis=-1)
    inputs: dict[str, tuple[int, list[str | int]]] = {
        "pieces": (TensorProto.INT64, ["texts", "tokens", PIECES_OF_A_WORD]),
        "traits": (TensorProto.FLOAT, ["texts", "tokens", TRAITS]),
        "lengths": (TensorProto.INT32, ["texts"]),
    }
    return bytes(graph.finish(inputs, linear(read, "label"), "logits").SerializeToString())


def _both_ways(weights: Mapping[str, Weights], name: str) -> Weights:
    gates = (np.split(weights[name + direction], len(_GATES)) for direction in ("", "_reverse"))
    return np.stack([np.concatenate([parts[gate] for gate in _GATES]) for parts in gates])
