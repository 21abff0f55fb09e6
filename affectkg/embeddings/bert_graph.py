"""A BERT model's layers as a graph for onnxruntime, made from its weights without PyTorch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from affectkg._support.arrays import Floats

INPUT = "embeddings"
_RUNTIME = "com.microsoft"  # the domain of onnxruntime's own fused operators
_EPSILON = 1e-12
# Seven bits, since processors without VNNI overflow on products of two full bytes.
_LARGEST_WEIGHT = 63


def bert_graph(weights: Mapping[str, Floats], *, heads: int) -> bytes:
    """Give the graph from one text's summed embeddings to the vector of each of its pieces.

    The weights have the names that transformers gives them. The linear layers become 8-bit.
    """
    graph = _GraphBuilder(weights)
    scale, shift = graph.parameters("embeddings.LayerNorm")
    vectors = graph.add("LayerNormalization", INPUT, scale, shift, epsilon=_EPSILON)
    layers = sum(name.endswith(".query.weight") for name in weights)
    for number in range(layers):
        layer = f"encoder.layer.{number}"
        roles = [
            graph.linear(vectors, f"{layer}.attention.self.{role}")
            for role in ("query", "key", "value")
        ]
        attended = graph.add("MultiHeadAttention", *roles, domain=_RUNTIME, num_heads=heads)
        vectors = graph.residual(attended, vectors, f"{layer}.attention.output")
        widened = graph.linear(vectors, f"{layer}.intermediate.dense")
        activated = graph.add("Gelu", widened, domain=_RUNTIME)
        vectors = graph.residual(activated, vectors, f"{layer}.output")
    return graph.serialised(vectors)


class _GraphBuilder:
    """Each method adds to the graph, and gives the name of the result."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"node{len(self._nodes)}"
        self._nodes.append(
            helper.make_node(operator, inputs, [output], domain=domain, **attributes)
        )
        return output

    def constant(self, array: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def parameters(self, layer: str) -> list[str]:
        return [self.constant(self._weights[f"{layer}.{part}"]) for part in ("weight", "bias")]

    def linear(self, vectors: str, layer: str) -> str:
        matrix = self._weights[f"{layer}.weight"].T
        scales = np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT
        rounded = self.constant(np.round(matrix / scales).astype(np.int8))
        bias = self.constant(self._weights[f"{layer}.bias"])
        inputs = vectors, rounded, self.constant(scales), "", bias  # "" is for no zero point
        return self.add("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME)

    def residual(self, vectors: str, skipped: str, block: str) -> str:
        projected = self.linear(vectors, f"{block}.dense")
        inputs = projected, skipped, *self.parameters(f"{block}.LayerNorm")
        return self.add("SkipLayerNormalization", *inputs, domain=_RUNTIME, epsilon=_EPSILON)

    def serialised(self, output: str) -> bytes:
        width = len(self._weights["embeddings.LayerNorm.bias"])
        shape: list[int | str] = [1, "pieces", width]
        inputs = [helper.make_tensor_value_info(INPUT, TensorProto.FLOAT, shape)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, shape)]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, ir_version=9, opset_imports=versions)
        return bytes(model.SerializeToString())
