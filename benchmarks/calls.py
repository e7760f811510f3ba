"""One call of a generated Python function, beside hand-written code and three peers.

Every contender gets its inputs ready-made, and its answer is checked first. They then take turns,
and each figure is the median CPU time of its turns. Run from the checkout:
`python -m benchmarks.calls`.
"""

from __future__ import annotations

import importlib
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnx_ir as ir
import onnx_shape_inference
import torch
from onnx import helper, numpy_helper

import opgen
from opgen.naming import function_name

ROUNDS = 51
CALLS = 200
OPSET = 22
PEERS = ("onnx", "onnx-shape-inference", "torch meta")


class Work(NamedTuple):
    op: str
    # A tuple is the shape of a float32 tensor, and a list is a constant int64 vector.
    inputs: list[Any]
    attrs: dict[str, Any]
    result: tuple[int, ...]
    in_torch: str


WORK = [
    Work(
        "DepthToSpace",
        [(1, 64, 56, 56)],
        {"blocksize": 2},
        (1, 16, 112, 112),
        "torch.pixel_shuffle(x0, 2)",
    ),
    Work(
        "Conv",
        [(1, 3, 224, 224), (64, 3, 7, 7), (64,)],
        {"strides": [2, 2], "pads": [3, 3, 3, 3]},
        (1, 64, 112, 112),
        "torch.conv2d(x0, x1, x2, (2, 2), (3, 3))",
    ),
    Work(
        "MatMul",
        [(8, 12, 128, 64), (8, 12, 64, 128)],
        {},
        (8, 12, 128, 128),
        "torch.matmul(x0, x1)",
    ),
    Work(
        "Concat",
        [(1, 64, 56, 56), (1, 32, 56, 56)],
        {"axis": 1},
        (1, 96, 56, 56),
        "torch.cat((x0, x1), 1)",
    ),
    Work(
        "Reshape", [(8, 128, 768), [8, 128, 12, -1]], {}, (8, 128, 12, 64), "torch.reshape(x0, x1)"
    ),
    Work("Add", [(8, 128, 768), (768,)], {}, (8, 128, 768), "torch.add(x0, x1)"),
]


class Contender(NamedTuple):
    """A statement that sets `y`, its variables, and how to read the shape from them afterwards."""

    statement: str
    scope: dict[str, Any]
    shape: Callable[[dict[str, Any]], Any]


def in_python(work: Work, module: str, tuples: bool = False) -> Contender:
    """`module` may be "opgen", for the op as `opgen.load` gives it."""
    is_loaded = module == "opgen"
    tensor = importlib.import_module(module if is_loaded else "opinfer").Tensor
    scope = {
        f"x{i}": tensor(x, "float32") if isinstance(x, tuple) else tensor((len(x),), "int64", x)
        for i, x in enumerate(work.inputs)
    }
    scope |= {f"x{i}": x for i, x in enumerate(work.inputs) if tuples and isinstance(x, tuple)}
    arguments = ", ".join([*scope, *(f"{name}={name}" for name in work.attrs)])
    scope |= work.attrs
    if is_loaded:
        scope["infer"] = opgen.load()[f"onnx.{work.op}"]
        return Contender(f"y = infer({arguments})", scope, lambda s: s["y"].shape)
    scope["infer"] = getattr(importlib.import_module(module), function_name("infer", work.op))
    return Contender(f"y = infer({arguments})", scope, lambda s: s["y"][0].shape)


def as_model(work: Work) -> onnx.ModelProto:
    names = [f"x{i}" for i in range(len(work.inputs))]
    inputs, constants = [], []
    for name, x in zip(names, work.inputs, strict=True):
        if isinstance(x, tuple):
            inputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, x))
        else:
            constants.append(numpy_helper.from_array(np.array(x, np.int64), name))
    node = helper.make_node(work.op, names, ["y"], **work.attrs)
    graph = helper.make_graph(
        [node], "g", inputs, [helper.make_empty_tensor_value_info("y")], constants
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)])


def in_onnx(work: Work) -> Contender:
    graph = as_model(work).graph
    types = {x.name: x.type for x in graph.input}
    types |= {x.name: helper.make_tensor_type_proto(x.data_type, x.dims) for x in graph.initializer}
    scope = {
        "infer": onnx.shape_inference.infer_node_outputs,
        "schema": onnx.defs.get_schema(work.op, OPSET),
        "node": graph.node[0],
        "types": types,
        "data": {x.name: x for x in graph.initializer},
    }
    return Contender(
        "y = infer(schema, node, types, data)",
        scope,
        lambda s: [dim.dim_value for dim in s["y"]["y"].tensor_type.shape.dim],
    )


def in_onnx_shape_inference(work: Work) -> Contender:
    node = ir.from_proto(as_model(work)).graph[0]
    onnx_shape_inference.registry.collect()
    scope = {
        "infer": onnx_shape_inference.registry.get("", work.op, version=OPSET),
        "context": onnx_shape_inference.ShapeInferenceContext({"": OPSET}),
        "node": node,
        "y": node.outputs[0],
    }
    # It stores its answer in the node, and would otherwise spend later calls merging with that.
    return Contender("y.shape = None; infer(context, node)", scope, lambda s: s["y"].shape)


def in_torch(work: Work) -> Contender:
    scope = {
        f"x{i}": torch.empty(x, device="meta") if isinstance(x, tuple) else x
        for i, x in enumerate(work.inputs)
    }
    return Contender(f"y = {work.in_torch}", scope | {"torch": torch}, lambda s: s["y"].shape)


def microseconds(work: Work) -> dict[str, float]:
    peers = in_onnx(work), in_onnx_shape_inference(work), in_torch(work)
    contenders = {
        "generated": in_python(work, "opinfer.onnx"),
        "hand-written": in_python(work, "benchmarks.hand_written"),
        **dict(zip(PEERS, peers, strict=True)),
        "tuples": in_python(work, "opinfer.onnx", tuples=True),
        "loaded": in_python(work, "opgen", tuples=True),
    }
    timers = {}
    for name, (statement, scope, shape) in contenders.items():
        exec(statement, scope)
        if tuple(shape(scope)) != work.result:
            raise SystemExit(f"{name} gives {shape(scope)} for {work.op}")
        timers[name] = timeit.Timer(statement, timer=time.thread_time, globals=scope)
    turns: dict[str, list[float]] = {name: [] for name in timers}
    for _ in range(ROUNDS):
        for name, timer in timers.items():
            turns[name].append(timer.timeit(CALLS) / CALLS * 1e6)
    return {name: statistics.median(times) for name, times in turns.items()}


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "generated" / "python"))
    ratios = "fastest peer / generated | generated / hand-written"
    print(f"| op | generated | hand-written | {' | '.join(PEERS)} | {ratios} |")
    print("| --- " * 8 + "|")
    measured = {work.op: microseconds(work) for work in WORK}
    gains, costs = [], []
    for op, times in measured.items():
        gains.append(min(times[peer] for peer in PEERS) / times["generated"])
        costs.append(times["generated"] / times["hand-written"])
        cells = " | ".join(
            f"{times[name]:.2f} µs" for name in ("generated", "hand-written", *PEERS)
        )
        print(f"| {op} | {cells} | {gains[-1]:.1f} | {costs[-1]:.2f} |")
    means = f"{statistics.geometric_mean(gains):.1f} | {statistics.geometric_mean(costs):.2f}"
    print(f"| geometric mean {'| ' * 6}{means} |")
    print(f"\n| with tuples | {' | '.join(measured)} |\n" + "| --- " * (len(measured) + 1) + "|")
    for name, label in (("tuples", "generated"), ("loaded", "through `opgen.load()`")):
        cells = " | ".join(f"{times[name] / times['generated']:.2f}" for times in measured.values())
        print(f"| {label} | {cells} |")


if __name__ == "__main__":
    main()
