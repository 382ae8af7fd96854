"""A BERT network as an ONNX graph that multiplies in 8-bit integers, which is twice as fast as in floats."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnxruntime
from onnx import NodeProto, TensorProto, helper, numpy_helper

from delearn.corpus.arrays import Array

WEIGHT_STEPS = 63
"""Seven bits: with eight, sums overflow on processors without VNNI instructions."""
INPUT_STEPS = 127
RUNTIME_DOMAIN = "com.microsoft"


class _Graph:
    def __init__(self, config: Mapping[str, Any], weight: Callable[[str], Array]) -> None:
        self.config = config
        self.weight = weight
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operation: str, *inputs: str | Array | np.generic, **attributes: Any) -> str:
        """The name of the result. An input is the name of another result, or a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operation, names, [f"result{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def _constant(self, value: Array | np.generic) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def dense(self, states: str, *names: str) -> list[str]:
        """Each token is rounded on its own scale, so a word's vector does not depend on its batch."""
        peaks = self.add("ReduceMax", self.add("Abs", states), axes=[-1])
        step, zero = np.float32(1 / INPUT_STEPS), np.uint8(128)
        rounded = self.add("QuantizeLinear", self.add("Div", states, peaks), step, zero)
        results = []
        for name in names:
            matrix = self.weight(f"{name}.weight").T
            steps = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / WEIGHT_STEPS
            matrix = np.rint(matrix / steps).astype(np.int8)
            product = self.add(
                "MatMulIntegerToFloat", rounded, matrix, step, steps, zero, domain=RUNTIME_DOMAIN
            )
            results.append(self.add("Add", self.add("Mul", product, peaks), self.weight(f"{name}.bias")))
        return results

    def normalised(self, states: str, name: str) -> str:
        scale, shift = self.weight(f"{name}.LayerNorm.weight"), self.weight(f"{name}.LayerNorm.bias")
        return self.add("LayerNormalization", states, scale, shift, epsilon=self.config["layer_norm_eps"])

    def residual(self, states: str, change: str, name: str) -> str:
        return self.normalised(self.add("Add", states, *self.dense(change, f"{name}.dense")), name)

    def layer(self, states: str, name: str) -> str:
        parts = self.dense(states, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        heads = self.config["num_attention_heads"]
        attended = self.add("MultiHeadAttention", *parts, num_heads=heads, domain=RUNTIME_DOMAIN)
        states = self.residual(states, attended, f"{name}.attention.output")
        inner = self.add("Gelu", *self.dense(states, f"{name}.intermediate.dense"), domain=RUNTIME_DOMAIN)
        return self.residual(states, inner, f"{name}.output")


def network(config: Mapping[str, Any], weight: Callable[[str], Array]) -> Callable[[Array], Array]:
    """A function from the embeddings of texts of one length to the mean of each text's last states."""
    graph = _Graph(config, weight)
    states = graph.normalised("embeddings", "embeddings")
    for number in range(config["num_hidden_layers"]):
        states = graph.layer(states, f"encoder.layer.{number}")
    means = graph.add("ReduceMean", states, axes=[1], keepdims=0)
    given, made = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in ("embeddings", means)
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", given, made, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)],
        ir_version=8,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches run side by side instead, which wastes less
    onnxruntime.disable_telemetry_events()
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    return lambda embeddings: session.run(None, {"embeddings": embeddings})[0]
