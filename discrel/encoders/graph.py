"""The lower layers of a RoBERTa encoder, as a graph for ONNX Runtime with weights of one byte.

The graph is built from the stored weights in about a second, so nothing is exported or cached. It reads one
pair at a time. So it computes no padding, and a pair's result cannot depend on other pairs.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

# From a weight's name, without the model's prefix, to its values.
Weights = Callable[[str], NDArray[np.float32]]

RUNTIME_OPERATORS = "com.microsoft"
# A processor without VNNI adds two products in 16 bits. Weights of 7 bits cannot overflow there.
LARGEST_WEIGHT = 63


class EncoderGraph:
    """A graph from one pair's `embeddings`, and the positions of its `masks`, to each layer's output.

    The last layer is computed for the masks' rows alone.

    Parameters
    ----------
    weights
        Gives the encoder's weights.
    depth
        How many layers to compute.
    heads, epsilon
        The encoder's attention heads, and the constant of its layer normalisation.
    outliers
        The few hidden units whose values are many times the others'. They stay in floating point, since
        they would take up the whole range of a byte.
    """

    def __init__(
        self, weights: Weights, depth: int, heads: int, epsilon: float, outliers: Sequence[int]
    ) -> None:
        self._weights = weights
        self._heads = heads
        self._epsilon = epsilon
        self._outliers = np.array(outliers, np.int64)
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._outputs: list[str] = []

        tokens = self._normalised("embeddings", "embeddings.LayerNorm")
        for number in range(depth):
            rows = self._node("Gather", tokens, "masks", axis=1) if number == depth - 1 else tokens
            tokens = self._layer(f"encoder.layer.{number}", rows, tokens)
            self._outputs.append(tokens)

    def model(self) -> ModelProto:
        """Return the graph in ONNX's form."""
        inputs = [
            helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, [1, "tokens", "units"]),
            helper.make_tensor_value_info("masks", TensorProto.INT64, ["mask count"]),
        ]
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in self._outputs]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)

    def _layer(self, layer: str, rows: str, tokens: str) -> str:
        """Add one Transformer layer, in which `rows` attend to `tokens`."""
        query = self._from_hidden(rows, f"{layer}.attention.self.query")
        key = self._from_hidden(tokens, f"{layer}.attention.self.key")
        value = self._from_hidden(tokens, f"{layer}.attention.self.value")
        attended = self._node(
            "MultiHeadAttention", query, key, value, domain=RUNTIME_OPERATORS, num_heads=self._heads
        )
        attended = self._to_hidden(attended, f"{layer}.attention.output.dense")
        rows = self._normalised(self._node("Add", attended, rows), f"{layer}.attention.output.LayerNorm")

        widened = self._from_hidden(rows, f"{layer}.intermediate.dense")
        widened = self._node("Gelu", widened, domain=RUNTIME_OPERATORS)
        narrowed = self._to_hidden(widened, f"{layer}.output.dense")
        return self._normalised(self._node("Add", narrowed, rows), f"{layer}.output.LayerNorm")

    def _from_hidden(self, rows: str, name: str) -> str:
        """Add a linear layer that reads hidden units: the outliers in floating point, the rest in bytes."""
        matrix = self._weights(f"{name}.weight").T
        is_ordinary = np.ones(len(matrix), np.float32)
        is_ordinary[self._outliers] = 0

        ordinary = self._node("Mul", rows, self._constant(is_ordinary))
        of_ordinary = self._in_bytes(ordinary, matrix * is_ordinary[:, None], self._weights(f"{name}.bias"))
        outliers = self._node("Gather", rows, self._constant(self._outliers), axis=2)
        of_outliers = self._node("MatMul", outliers, self._constant(matrix[self._outliers]))
        return self._node("Add", of_ordinary, of_outliers)

    def _to_hidden(self, rows: str, name: str) -> str:
        """Add a linear layer whose input has no outliers."""
        return self._in_bytes(rows, self._weights(f"{name}.weight").T, self._weights(f"{name}.bias"))

    def _in_bytes(self, rows: str, matrix: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """Add `rows @ matrix + bias`, with each row and each column rounded on a scale of its own."""
        column_scales = np.abs(matrix).max(axis=0) / LARGEST_WEIGHT
        rounded = np.rint(matrix / column_scales).astype(np.int8)
        row_scales = self._node("ReduceMax", self._node("Abs", rows), axes=[-1])
        product = self._node(
            "DynamicQuantizeMatMul",
            self._node("Div", rows, row_scales),
            self._constant(rounded),
            self._constant(column_scales),
            domain=RUNTIME_OPERATORS,
        )
        return self._node("Add", self._node("Mul", product, row_scales), self._constant(bias))

    def _normalised(self, rows: str, name: str) -> str:
        scale = self._constant(self._weights(f"{name}.weight"))
        shift = self._constant(self._weights(f"{name}.bias"))
        return self._node("LayerNormalization", rows, scale, shift, epsilon=self._epsilon)

    def _constant(self, array: NDArray[np.generic]) -> str:
        name = f"constant {len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name

    def _node(self, operator: str, *inputs: str, domain: str = "", **attributes: float | list[int]) -> str:
        output = f"value {len(self._nodes)}"
        node = helper.make_node(operator, inputs, [output], domain=domain)
        node.attribute.extend(helper.make_attribute(name, value) for name, value in attributes.items())
        self._nodes.append(node)
        return output
