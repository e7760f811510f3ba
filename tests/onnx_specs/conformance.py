"""ONNX's test cases for ops, made into questions for shape inference."""

import copy
import warnings
from typing import NamedTuple

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.backend.test.case.node import collect_testcases

MAX_CONSTANT = 64


class Case(NamedTuple):
    name: str
    model: onnx.ModelProto
    inputs: dict[str, np.ndarray]
    outputs: dict[str, np.ndarray]

    @property
    def node(self):
        return self.model.graph.node[0]


def is_on_tensors(graph):
    return all(value.type.HasField("tensor_type") for value in [*graph.input, *graph.output])


def is_single_tensor_node(graph):
    return is_on_tensors(graph) and len(graph.node) == 1 and not graph.node[0].domain


def by_name(values, data):
    return {
        value.name: numpy_helper.to_array(x) if isinstance(x, onnx.TensorProto) else np.asarray(x)
        for value, x in zip(values, data, strict=True)
    }


def prepared(test):
    """The case with its output types stripped and its small inputs made constants."""
    model = copy.deepcopy(test.model)
    # Before IR version 4, a constant had to be an input too.
    model.ir_version = max(model.ir_version, 4)
    graph = model.graph
    ((inputs, outputs),) = test.data_sets
    inputs, outputs = by_name(graph.input, inputs), by_name(graph.output, outputs)
    for value in graph.output:
        value.ClearField("type")
    for value in list(graph.input):
        if inputs[value.name].size <= MAX_CONSTANT:
            graph.initializer.append(numpy_helper.from_array(inputs[value.name], value.name))
            graph.input.remove(value)
    return Case(test.name, model, inputs, outputs)


def collect():
    # Some cases overflow on purpose, and most draw their data from numpy's global generator.
    np.random.seed(0)
    with warnings.catch_warnings(action="ignore"):
        return collect_testcases()
