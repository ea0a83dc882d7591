"""A small builder for the ONNX graph of a model, with its matrices in float or in 8 bits."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = NDArray[np.float32]

_OPSETS = {"": 20, "com.microsoft": 1}
_IR_VERSION = 9
# Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight would overflow.
_WEIGHT_LIMIT = 63
_ACTIVATION_LIMIT = 127


class Graph:
    """Each method adds nodes, and returns the name of its result."""

    def __init__(self, quantised: bool) -> None:
        self._quantised = quantised
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def constant(self, value: Any, dtype: type = np.float32) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def lookup(self, table: Weights, indices: str) -> str:
        stored = self.constant(table, np.float16 if self._quantised else np.float32)
        return self.op("Cast", self.op("Gather", stored, indices), to=TensorProto.FLOAT)

    def linear(self, rows: str, weight: Weights, bias: Weights, exact: bool = False) -> str:
        """`rows @ weight.T + bias`, as torch lays its weights out."""
        if exact or not self._quantised:
            product = self.op("MatMul", rows, self.constant(weight.T))
        else:
            product = self._integer_product(rows, weight.T)
        return self.op("Add", product, self.constant(bias))

    def _integer_product(self, rows: str, matrix: Weights) -> str:
        # The usual dynamic quantisation has one scale for the whole batch, so what is found in a text would
        # depend on the texts beside it. Here each token has its own scale, and each column of the matrix.
        column_scale = np.maximum(np.abs(matrix).max(axis=0), 1e-8) / _WEIGHT_LIMIT
        last_axis, zero = self.constant([-1], np.int64), self.constant(_ACTIVATION_LIMIT + 1, np.uint8)
        largest = self.op("ReduceMax", self.op("Abs", rows), last_axis)
        row_scale = self.op("Max", largest, self.constant(1e-8))
        step = self.constant(1 / _ACTIVATION_LIMIT)
        small = self.op("QuantizeLinear", self.op("Div", rows, row_scale), step, zero)
        columns = self.constant(np.rint(matrix / column_scale), np.int8)
        product = self.op(
            "MatMulIntegerToFloat", small, columns, step, self.constant(column_scale), zero, domain="com.microsoft"
        )
        return self.op("Mul", product, row_scale)

    def finish(
        self, inputs: Mapping[str, tuple[int, Sequence[str | int]]], result: str, output: str
    ) -> onnx.ModelProto:
        """`inputs` gives the type and the shape of each."""
        self._nodes.append(helper.make_node("Identity", [result], [output]))
        graph = helper.make_graph(
            self._nodes,
            "names",
            [helper.make_tensor_value_info(name, *form) for name, form in inputs.items()],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, ["texts", "tokens", "labels"])],
            self._constants,
        )
        opsets = [helper.make_opsetid(domain, version) for domain, version in _OPSETS.items()]
        return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
