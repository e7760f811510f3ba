"""What ten times the size costs, for graphs and calls that grow in different ways.

Each figure is the least CPU time of some runs, each in a process that has seen only a tiny case
of the kind. Run from the checkout: `python -m benchmarks.scaling`.
"""

from __future__ import annotations

import functools
import gc
import multiprocessing
import time
from collections.abc import Callable
from typing import Any

import onnx

import opgen

ROUNDS = 3
Work = Callable[[], object]


def _graph(inputs: str, start: str, link: str, each_input: str = "") -> Callable[[int], Work]:
    """`link` and `each_input` are repeated, with `{i}` counting and `{j}` one ahead of it."""

    def make(count: int) -> Work:
        more, nodes = (
            "".join(text.format(i=i, j=i + 1) for i in range(count)) for text in (each_input, link)
        )
        head = f'<ir_version: 10, opset_import: ["" : 21]> g ({inputs}{more}) => (float[] y1)'
        model = onnx.parser.parse_model(f"{head} {{ {start} {nodes} }}")
        return lambda: opgen.infer_model(model, name_unknowns=True)

    return make


def _concat(count: int) -> Work:
    shapes = [(f"a{i}", f"b{i}") for i in range(count)]
    return functools.partial(opgen.load().onnx.Concat, *shapes, axis=0)


def _calls(count: int) -> Work:
    pool = opgen.load().onnx.MaxPool

    def work() -> Any:
        y = opgen.Tensor((1, 1, "H"))
        for _ in range(count):
            y = pool(y, kernel_shape=[3])
        return y.conditions

    return work


_IF = """y{j} = If (c) <then_branch = t () => (float[] a) {{ a = Concat <axis = 0> (y{i}, y0) }},
    else_branch = e () => (float[] b) {{ b = Neg (y{i}) }}> """
_LOOP = """y{j} = Loop (T, , y{i}) <body = b (int64 i, bool c, float[] s) => (bool d, float[] r) {{
    d = Identity (c)  r = Concat <axis = 0> (s, y0) }}> """
# Each with the smaller of its two sizes.
KINDS: dict[str, tuple[int, Callable[[int], Work]]] = {
    "branches side by side, no two alike": (
        500,
        _graph(
            "float[H, W] x",
            "",
            "p{i} = Constant <value_ints = [0, {i}, 0, 0]> ()  a{i} = Pad (x, p{i}) "
            "b{i} = Transpose (a{i})  y{i} = MatMul (b{i}, a{i}) ",
        ),
    ),
    "a chain in which each link sets a condition": (
        1000,
        _graph(
            "float[H, W] y0",
            "p = Constant <value_ints = [-1, 0, 0, 2]> ()",
            "a{i} = Pad (y{i}, p)  y{j} = Add (a{i}, a{i}) ",
        ),
    ),
    "a chain of `x[1:-1]`": (
        200,
        _graph(
            "float[N] y0",
            "s = Constant <value_ints = [1]> ()  e = Constant <value_ints = [-1]> ()",
            "y{j} = Slice (y{i}, s, e) ",
        ),
    ),
    "a chain of NonZero": (
        200,
        _graph("float[N] y0", "", "z{i} = NonZero (y{i})  y{j} = Cast <to = 1> (z{i}) "),
    ),
    "a chain of MatMul, with new names in each": (
        200,
        _graph("float[N, M] y0", "", "y{j} = MatMul (y{i}, x{i}) ", ", float[a{i}, b{i}] x{i}"),
    ),
    "a chain of If": (100, _graph("float[N] y0, bool c", "", _IF)),
    "a chain of calls": (200, _calls),
    "one Concat of inputs `(a_i, b_i)`": (30, _concat),
    "a chain of Loop, each adding a term to a dim": (10, _graph("float[N] y0, int64 T", "", _LOOP)),
    "a sequence that grows by equal items": (
        200,
        _graph("float[N] y1", "s0 = SequenceEmpty ()", "s{j} = SequenceInsert (s{i}, y1) "),
    ),
    "a sequence that grows by items of new shapes": (
        30,
        _graph(
            "float[N] y1",
            "s0 = SequenceEmpty ()",
            "s{j} = SequenceInsert (s{i}, x{i}) ",
            ", float[{j}, N] x{i}",
        ),
    ),
}


def _seconds(kind: str, size: int) -> float:
    make = KINDS[kind][1]
    make(2)()
    work = make(size)
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    print("| what grows | from | time | ten times as much | ratio |\n" + "| --- " * 5 + "|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for kind, (size, _) in KINDS.items():
            rounds = [
                [pool.apply(_seconds, (kind, it)) for it in (size, 10 * size)]
                for _ in range(ROUNDS)
            ]
            small, large = map(min, zip(*rounds, strict=True))
            times = f"{small * 1e3:,.0f} ms | {large * 1e3:,.0f} ms | {large / small:.1f}"
            print(f"| {kind} | {size:,} | {times} |", flush=True)


if __name__ == "__main__":
    main()
