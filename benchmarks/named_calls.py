"""One call with three new named dims, beside onnx-shape-inference's node function.

Both get their inputs ready-made, with other names for each call, and take turns at a batch of
calls. Each figure is the median CPU time of a call. Run from the checkout:
`python -m benchmarks.named_calls`.
"""

from __future__ import annotations

import functools
import importlib
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx_ir as ir
import onnx_shape_inference
import sympy

from benchmarks.calls import OPSET, WORK, Work, as_model
from opgen.naming import function_name

ROUNDS, CALLS = 9, 100
# Which dims of each input are the names 0, 1 and 2.
NAMED = {
    "DepthToSpace": [{0: 0, 2: 1, 3: 2}],
    "Conv": [{0: 0, 2: 1, 3: 2}, {}, {}],
    "MatMul": [{0: 0, 2: 1}, {0: 0, 3: 2}],
    "Concat": [{0: 0, 2: 1, 3: 2}] * 2,
    "Reshape": [{0: 0, 1: 1, 2: 2}, {}],
    "Add": [{0: 0, 1: 1, 2: 2}, {0: 2}],
}


def with_names(work: Work, turn: int) -> tuple[Work, dict[str, int]]:
    """Also the size that each name stands for."""
    inputs, sizes = [], {}
    for x, named in zip(work.inputs, NAMED[work.op], strict=True):
        names = {at: f"{work.op}{turn}_{number}" for at, number in named.items()}
        sizes |= {name: x[at] for at, name in names.items()}
        inputs.append(type(x)(names.get(at, dim) for at, dim in enumerate(x)))
    return work._replace(inputs=inputs), sizes


def ours(work: Work) -> tuple[Callable[[], Any], Callable[[Any], Any]]:
    package = importlib.import_module("opinfer")
    infer = getattr(importlib.import_module("opinfer.onnx"), function_name("infer", work.op))
    inputs = [
        package.Tensor(x, "float32") if type(x) is tuple else package.Tensor((len(x),), "int64", x)
        for x in work.inputs
    ]
    return functools.partial(infer, *inputs, **work.attrs), lambda result: result[0].shape


def theirs(work: Work) -> tuple[Callable[[], Any], Callable[[Any], Any]]:
    node = ir.from_proto(as_model(work)).graph[0]
    infer = onnx_shape_inference.registry.get("", work.op, version=OPSET)
    context = onnx_shape_inference.ShapeInferenceContext({"": OPSET})
    return functools.partial(infer, context, node), lambda _: node.outputs[0].shape


def at(dim: Any, sizes: dict[str, int]) -> int:
    if isinstance(dim, sympy.Expr):
        return int(dim.subs({symbol: sizes[symbol.name] for symbol in dim.free_symbols}))
    return dim if type(dim) is int else dim.evaluate(sizes)


def microseconds(work: Work) -> list[float]:
    times: list[list[float]] = [[], []]
    for turn in range(ROUNDS):
        named = [with_names(work, turn * CALLS + i) for i in range(CALLS)]
        for own, contender in zip(times, (ours, theirs), strict=True):
            calls, shapes = zip(*(contender(it) for it, _ in named), strict=True)
            start = time.thread_time()
            results = [call() for call in calls]
            own.append((time.thread_time() - start) / CALLS * 1e6)
            shape = shapes[0](results[0])
            if tuple(at(dim, named[0][1]) for dim in shape) != work.result:
                raise SystemExit(f"{shape} is wrong for {work.op}")
    return list(map(statistics.median, times))


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "generated" / "python"))
    onnx_shape_inference.registry.collect()
    print("| op | generated | onnx-shape-inference | peer / generated |\n" + "| --- " * 4 + "|")
    for work in WORK:
        generated, peer = microseconds(work)
        print(f"| {work.op} | {generated:,.0f} µs | {peer:,.0f} µs | {peer / generated:.1f} |")


if __name__ == "__main__":
    main()
