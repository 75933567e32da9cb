"""Writes the int8 ONNX graph of a BERT, RoBERTa, XLM-RoBERTa or DeBERTa-v3 model straight from its weights.

The steps come in the order of the transformers library, since int8 rounding magnifies any other order's last digits.
"""

import math
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from sourcebook.models.rounding import round_matrix, round_table
from sourcebook.models.runtime import Task

_INPUTS = ("input_ids", "attention_mask", "token_type_ids")
# The two dense steps of a classifier, and what stands between them.
_CLASSIFIERS = {
    "bert": ("pooler.dense", "Tanh", "classifier"),
    "roberta": ("classifier.dense", "Tanh", "classifier.out_proj"),
    "xlm-roberta": ("classifier.dense", "Tanh", "classifier.out_proj"),
    "deberta-v2": ("pooler.dense", "Gelu", "classifier"),
}


class _Graph:
    """Each method adds a step, and gives the name of its result."""

    def __init__(self, config: dict[str, Any], weights: dict[str, np.ndarray], *, exact: bool) -> None:
        self.config = config
        self._weights, self._exact = weights, exact
        self._rounded: dict[str, list[str]] = {}
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "tokens"]) for name in _INPUTS]
        empty = helper.make_graph([], "encoder", inputs, [])
        self.model = helper.make_model(empty, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """An input is the name of a result, or numbers."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        name = f"{kind}_{len(self.model.graph.node)}"
        self.model.graph.node.append(helper.make_node(kind, names, [name], name, **attributes))
        return name

    def _constant(self, numbers: Any) -> str:
        array = np.asarray(numbers)
        return self.op(
            "Constant", value=numpy_helper.from_array(array.astype("f4" if array.dtype.kind == "f" else "i8"))
        )

    def _trained(self, name: str) -> np.ndarray:
        if name not in self._weights:
            raise ValueError(f"it was not trained for this role (it lacks {name})")
        return self._weights[name]

    def _store(self, array: np.ndarray) -> str:
        name = f"weights_{len(self.model.graph.initializer)}"
        self.model.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def weight(self, name: str) -> str:
        return self._store(self._trained(name).astype(np.float32))

    def rows(self, table: str, numbers: str) -> str:
        if self._exact:
            return self.op("Gather", self.weight(table), numbers)
        rounded, scale, zero = map(self._store, round_table(self._trained(table)))
        return self.op("DequantizeLinear", self.op("Gather", rounded, numbers), scale, zero)

    def dense(self, x: str, name: str, *, exact: bool = False) -> str:
        matrix = self._trained(f"{name}.weight").T
        if exact or self._exact:
            product = self.op("MatMul", x, self._store(matrix.astype(np.float32)))
        else:
            (left, left_scale, left_zero), (right, scale, zero) = self._round(x), map(self._store, round_matrix(matrix))
            whole = self.op("Cast", self.op("MatMulInteger", left, right, left_zero, zero), to=TensorProto.FLOAT)
            product = self.op("Mul", whole, self.op("Mul", left_scale, scale))
        return self.op("Add", self.weight(f"{name}.bias"), product)

    def _round(self, x: str) -> list[str]:
        """Once, for all the steps that use it."""
        if x not in self._rounded:
            self._rounded[x] = [f"{x}_{part}" for part in ("rounded", "scale", "zero")]
            self.model.graph.node.append(helper.make_node("DynamicQuantizeLinear", [x], self._rounded[x]))
        return self._rounded[x]

    def norm(self, x: str, name: str) -> str:
        scale, bias = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, bias, epsilon=float(self.config["layer_norm_eps"]))

    def gelu(self, x: str) -> str:
        error = self.op("Erf", self.op("Div", x, math.sqrt(2)))
        return self.op("Mul", self.op("Mul", x, self.op("Add", error, 1.0)), 0.5)

    def heads(self, x: str, *, turned: bool = False) -> str:
        """From (batch, token, number) to (batch, head, token, number), or with the last two turned."""
        split = self.op("Reshape", x, [0, 0, self.config["num_attention_heads"], -1])
        return self.op("Transpose", split, perm=[0, 2, 3, 1] if turned else [0, 2, 1, 3])


class _Absolute:
    """BERT and RoBERTa add a vector for its place to each token."""

    projections = ("query", "key", "value")

    def __init__(self, graph: _Graph, places: str) -> None:
        self._graph, self._places = graph, places

    def embed(self, words: str) -> str:
        graph, config, places = self._graph, self._graph.config, self._places
        if config["model_type"] != "bert":
            places = graph.op("Add", places, config.get("pad_token_id", 1) + 1)
        sides = graph.op("Min", "token_type_ids", config["type_vocab_size"] - 1)
        for table, rows in (("token_type", sides), ("position", places)):
            words = graph.op("Add", words, graph.rows(f"embeddings.{table}_embeddings.weight", rows))
        return words

    def scores(self, query: str, key: str, name: str) -> str:
        graph, config = self._graph, self._graph.config
        product = graph.op("MatMul", graph.heads(query), graph.heads(key, turned=True))
        return graph.op("Mul", product, (config["hidden_size"] // config["num_attention_heads"]) ** -0.5)


class _Relative:
    """DeBERTa scores each pair of tokens by their contents, and by each one's content with their distance."""

    projections = ("query_proj", "key_proj", "value_proj")

    def __init__(self, graph: _Graph, places: str, mask: str) -> None:
        self._graph, config = graph, graph.config
        longest = config.get("max_position_embeddings", 512)
        apart = graph.op("Sub", graph.op("Unsqueeze", places, [1]), places)
        rows = graph.op("Gather", _buckets(config["position_buckets"], longest), graph.op("Add", apart, longest))
        shape = graph.op("Shape", graph.op("Expand", mask, [config["num_attention_heads"], 1, 1]))
        self._rows = graph.op("Expand", rows, shape)
        self._rows_turned = graph.op("Expand", graph.op("Transpose", rows), shape)
        self._distances = graph.op(
            "Unsqueeze", graph.norm(graph.weight("encoder.rel_embeddings.weight"), "encoder"), [0]
        )

    def embed(self, words: str) -> str:
        return words

    def scores(self, query: str, key: str, name: str) -> str:
        graph, config = self._graph, self._graph.config
        scale = math.sqrt(3 * (config["hidden_size"] // config["num_attention_heads"]))

        def with_distance(tokens: str, projection: str, rows: str) -> str:
            # These do not depend on the text, so they are computed once, and rounding would save nothing.
            distances = graph.heads(graph.dense(self._distances, f"{name}.{projection}", exact=True), turned=True)
            return graph.op("GatherElements", graph.op("MatMul", tokens, distances), rows, axis=-1)

        query = graph.heads(query)
        contents = graph.op("MatMul", query, graph.op("Div", graph.heads(key, turned=True), scale))
        forth = with_distance(query, "key_proj", self._rows)
        back = graph.op(
            "Transpose", with_distance(graph.heads(key), "query_proj", self._rows_turned), perm=[0, 1, 3, 2]
        )
        return graph.op("Add", contents, graph.op("Add", graph.op("Div", forth, scale), graph.op("Div", back, scale)))


def _buckets(count: int, longest: int) -> np.ndarray:
    """The row of weights for each distance from -longest to longest. Far distances share rows, on a log scale."""
    distances, near = np.arange(-longest, longest + 1), count // 2
    far = np.ceil(np.log(np.maximum(abs(distances), near) / near) / np.log((longest - 1) / near) * (near - 1)) + near
    signed = np.where(abs(distances) <= near, distances, far.astype(int) * np.sign(distances))
    return np.clip(signed + count, 0, 2 * count - 1)


def build(config: dict[str, Any], weights: dict[str, np.ndarray], task: Task, *, exact: bool = False) -> ModelProto:
    """For a config that `checkpoint.read_config` has let through. An embedder gives a vector for each token.

    An `exact` graph is not rounded, and so can be compared with other libraries' results.
    """
    graph = _Graph(config, weights, exact=exact)
    places = graph.op("Range", 0, graph.op("Gather", graph.op("Shape", "input_ids"), 1), 1)
    kept = graph.op("Cast", graph.op("Unsqueeze", "attention_mask", [1, 2]), to=TensorProto.BOOL)
    mask = graph.op("Where", kept, 0.0, np.finfo(np.float32).min)
    positions = _Relative(graph, places, mask) if config["model_type"] == "deberta-v2" else _Absolute(graph, places)
    words = graph.rows("embeddings.word_embeddings.weight", "input_ids")
    x = graph.norm(positions.embed(words), "embeddings")
    for number in range(config["num_hidden_layers"]):
        x = _layer(graph, positions, x, mask, f"encoder.layer.{number}")
    for output, rank in _head(graph, x, task):
        graph.model.graph.output.append(helper.make_tensor_value_info(output, TensorProto.FLOAT, [None] * rank))
    return graph.model


def _layer(graph: _Graph, positions: _Absolute | _Relative, x: str, mask: str, name: str) -> str:
    def add_to(x: str, change: str, step: str, *, exact: bool = False) -> str:
        return graph.norm(graph.op("Add", graph.dense(change, f"{step}.dense", exact=exact), x), step)

    attention = f"{name}.attention.self"
    query, key, value = (graph.dense(x, f"{attention}.{projection}") for projection in positions.projections)
    shares = graph.op("Softmax", graph.op("Add", positions.scores(query, key, attention), mask))
    mixed = graph.op("Transpose", graph.op("MatMul", shares, graph.heads(value)), perm=[0, 2, 1, 3])
    x = add_to(x, graph.op("Reshape", mixed, [0, 0, graph.config["hidden_size"]]), f"{name}.attention.output")
    wide = graph.gelu(graph.dense(x, f"{name}.intermediate.dense"))
    # In DeBERTa, a few huge values enter this step, and one shared scale would round all others away.
    return add_to(x, wide, f"{name}.output", exact=isinstance(positions, _Relative))


def _head(graph: _Graph, x: str, task: Task) -> list[tuple[str, int]]:
    """Each output, with how many axes it has."""
    if task == "embedding":
        return [(x, 3)]
    if task == "tokens":
        return [(graph.dense(x, "classifier"), 3)]
    if task == "spans":
        both = graph.dense(x, "qa_outputs")
        return [(graph.op("Gather", both, side, axis=2), 2) for side in (0, 1)]
    first, between, second = _CLASSIFIERS[graph.config["model_type"]]
    pooled = graph.dense(graph.op("Gather", x, 0, axis=1), first)
    return [(graph.dense(graph.gelu(pooled) if between == "Gelu" else graph.op(between, pooled), second), 2)]
