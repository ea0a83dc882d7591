"""Turns a BERT or DistilBERT token classifier's safetensors into ONNX, with no need of torch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto
from safetensors import SafetensorError, safe_open

from doublure.base.errors import DetectorError
from doublure_detector.model.graph import Graph, Weights


class Layout(NamedTuple):
    """What one family calls the parts that all of them share."""

    layers: str
    heads: str
    layer: str
    projections: tuple[str, str, str]
    attention_output: str
    attention_norm: str
    expand: str
    contract: str
    output_norm: str


LAYOUTS = {
    "distilbert": Layout(
        layers="n_layers",
        heads="n_heads",
        layer="distilbert.transformer.layer",
        projections=("attention.q_lin", "attention.k_lin", "attention.v_lin"),
        attention_output="attention.out_lin",
        attention_norm="sa_layer_norm",
        expand="ffn.lin1",
        contract="ffn.lin2",
        output_norm="output_layer_norm",
    ),
    "bert": Layout(
        layers="num_hidden_layers",
        heads="num_attention_heads",
        layer="bert.encoder.layer",
        projections=("attention.self.query", "attention.self.key", "attention.self.value"),
        attention_output="attention.output.dense",
        attention_norm="attention.output.LayerNorm",
        expand="intermediate.dense",
        contract="output.dense",
        output_norm="output.LayerNorm",
    ),
}


def convertible(config: Mapping[str, Any]) -> bool:
    return (
        config.get("model_type") in LAYOUTS
        and config.get("activation", config.get("hidden_act")) == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


def convert(weights: Path, config: Mapping[str, Any], target: Path, quantised: bool) -> None:
    graph = Graph(quantised)
    try:
        with safe_open(weights, "numpy") as tensors:
            logits = _Classifier(graph, tensors, config).build("input_ids", "attention_mask")
    except (SafetensorError, KeyError, TypeError):
        raise DetectorError(f"the model's {weights.name} is damaged, or is not that of a token classifier") from None
    inputs = dict.fromkeys(["input_ids", "attention_mask"], (TensorProto.INT64, ["texts", "tokens"]))
    target.write_bytes(graph.finish(inputs, logits, "logits").SerializeToString())


class _Classifier:
    def __init__(self, graph: Graph, tensors: Any, config: Mapping[str, Any]) -> None:
        self._graph = graph
        self._tensors = tensors
        self._config = config
        self._layout = LAYOUTS[config["model_type"]]

    def build(self, ids: str, mask: str) -> str:
        graph, layout = self._graph, self._layout
        absent = graph.op("Sub", graph.constant(1), graph.op("Cast", mask, to=TensorProto.FLOAT))
        penalty = graph.op("Unsqueeze", graph.op("Mul", absent, graph.constant(-1e9)), graph.constant([1, 2], np.int64))
        state = self._embed(ids)
        for index in range(self._config[layout.layers]):
            layer = f"{layout.layer}.{index}"
            attended = self._linear(self._attend(state, penalty, layer), f"{layer}.{layout.attention_output}")
            state = self._normalise(graph.op("Add", state, attended), f"{layer}.{layout.attention_norm}")
            wide = graph.op("Gelu", self._linear(state, f"{layer}.{layout.expand}"))
            narrow = self._linear(wide, f"{layer}.{layout.contract}")
            state = self._normalise(graph.op("Add", state, narrow), f"{layer}.{layout.output_norm}")
        return self._linear(state, "classifier", exact=True)

    def _embed(self, ids: str) -> str:
        graph, prefix = self._graph, f"{self._config['model_type']}.embeddings"
        positions = self._tensor(f"{prefix}.position_embeddings.weight")
        if "type_vocab_size" in self._config:
            positions = positions + self._tensor(f"{prefix}.token_type_embeddings.weight")[0]
        start, length = graph.constant([0], np.int64), graph.op("Shape", ids, start=1)
        placed = graph.op("Slice", graph.constant(positions), start, length)
        words = graph.lookup(self._tensor(f"{prefix}.word_embeddings.weight"), ids)
        return self._normalise(graph.op("Add", words, placed), f"{prefix}.LayerNorm")

    def _attend(self, state: str, penalty: str, layer: str) -> str:
        graph, heads = self._graph, self._config[self._layout.heads]
        by_head = graph.constant([0, 0, heads, -1], np.int64)
        query, key, value = (
            graph.op("Transpose", graph.op("Reshape", self._linear(state, f"{layer}.{name}"), by_head), perm=order)
            for name, order in zip(self._layout.projections, ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3]), strict=True)
        )
        head_width = len(self._tensor(f"{layer}.{self._layout.projections[0]}.bias")) // heads
        scores = graph.op("Mul", graph.op("MatMul", query, key), graph.constant(head_width**-0.5))
        mixed = graph.op("MatMul", graph.op("Softmax", graph.op("Add", scores, penalty)), value)
        by_token = graph.op("Transpose", mixed, perm=[0, 2, 1, 3])
        return graph.op("Reshape", by_token, graph.constant([0, 0, -1], np.int64))

    def _linear(self, rows: str, name: str, exact: bool = False) -> str:
        return self._graph.linear(rows, self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias"), exact)

    def _normalise(self, rows: str, name: str) -> str:
        gain, bias = (self._graph.constant(self._tensor(f"{name}.{part}")) for part in ("weight", "bias"))
        return self._graph.op("LayerNormalization", rows, gain, bias, epsilon=self._config.get("layer_norm_eps", 1e-12))

    def _tensor(self, name: str) -> Weights:
        return np.asarray(self._tensors.get_tensor(name), np.float32)
