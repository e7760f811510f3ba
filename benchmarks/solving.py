"""How the cost of `solve` grows with the number of names, and what it takes on real models.

Each figure is the CPU time to solve a question and print the answer, which the process has not
been asked before. Run from the checkout: `python -m benchmarks.solving`.
"""

from __future__ import annotations

import gc
import gzip
import itertools
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import onnx
import sympy

import opgen

ROUNDS = 3
SIZES = (30, 300)
# Each with the name that is asked about.
MODELS = {
    "gpt2_ts": "seq",
    "more/yolo_ts": "H",
    "more/swin_ts": "H",
    "more/vit_ts": "H",
    "more/whisper_dy23": "tgt",
}
_FOLDER = Path(__file__).resolve().parent.parent / "tests" / "data" / "models"
_fresh = (f"v{number}_" for number in itertools.count())


def _seconds(work: Callable[..., Any], *arguments: Any) -> float:
    gc.collect()
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def _concat(a: list[str], b: list[str]) -> opgen.Tensor:
    return opgen.load().onnx.Concat(*zip(a, b, strict=True), axis=0)


def _free(y: opgen.Tensor, a: list[str], b: list[str]) -> Any:
    found = opgen.solve(y)
    assert all(str(values) == "1, 2, 3, ..." for values in found.values())
    return repr(found)


def _target(y: opgen.Tensor, a: list[str], b: list[str]) -> Any:
    found = opgen.solve(y, (len(a) + 2, 5))
    assert found[a[-1]] == {1, 2, 3} and found[b[-1]] == {5}
    return repr(found)


def _chain(y: opgen.Tensor, a: list[str], b: list[str]) -> Any:
    found = opgen.solve(y, where=[f"{x} < {z}" for x, z in itertools.pairwise(a)])
    assert found[a[-1]].min == len(a)
    return repr(found)


def _clash(y: opgen.Tensor, a: list[str], b: list[str]) -> Any:
    found = opgen.solve(y, where=[f"{b[1]} == 3", f"{b[-1]} == 4"])
    assert len(found.clash) == 4
    return repr(found)


def _first(y: opgen.Tensor, a: list[str], b: list[str]) -> Any:
    assert set(next(opgen.solve(y).bindings()).values()) == {1}


QUESTIONS = {
    "the valid sizes": _free,
    "a target for both dims": _target,
    "with `a0 < a1`, `a1 < a2`, ...": _chain,
    "a clash of two of the `b`": _clash,
    "the first of `bindings()`": _first,
}


def _scaling() -> None:
    print(f"| after a Concat of `(a_i, b_i)` | {SIZES[0]} inputs | {SIZES[1]} inputs | ratio |")
    print("| --- | --- | --- | --- |")
    for title, question in QUESTIONS.items():
        times: dict[int, list[float]] = {size: [] for size in SIZES}
        for _, size in itertools.product(range(ROUNDS), SIZES):
            prefix = next(_fresh)
            a, b = ([f"{prefix}{letter}{i}" for i in range(size)] for letter in "ab")
            times[size].append(_seconds(question, _concat(a, b), a, b))
        small, large = map(statistics.median, times.values())
        print(f"| {title} | {small * 1e3:.0f} ms | {large * 1e3:.0f} ms | {large / small:.1f} |")


def _chain_of(count: int) -> Any:
    """A model in which each node has a weight among the inputs, so that each frees other bytes."""
    weights = "".join(f", float[1] w{i}" for i in range(count))
    nodes = "\n".join(f"t{i + 1} = Add (t{i}, w{i})" for i in range(count))
    head = '<ir_version: 10, opset_import: ["" : 21]>'
    text = f"{head} g (float[N, {next(_fresh)}] t0{weights}) => (float[] t{count}) {{{nodes}}}"
    return opgen.infer_model(onnx.parser.parse_model(text))


def _depth() -> None:
    small, large = (
        statistics.median(_seconds(_budget, _chain_of(count), "N") for _ in range(ROUNDS))
        for count in (1000, 10000)
    )
    times = f"{small * 1e3:.0f} ms | {large * 1e3:.0f} ms | {large / small:.1f}"
    print(f"| (`peak_bytes` and a budget, for 1,000 and 10,000 nodes) | {times} |")


def _valid(shapes: Any, name: str) -> Any:
    found = opgen.solve(shapes)
    return repr(found), found[name].nearest(720)


def _budget(shapes: Any, name: str) -> Any:
    found = opgen.solve(shapes, where=[shapes.peak_bytes <= 2**31])
    assert found[name].max
    return repr(found)


def _refusal(shapes: Any, name: str) -> None:
    with suppress(opgen.ShapeError):
        shapes.subs({name: 720})


def _models() -> None:
    titles = ("valid and nearest sizes", "`peak_bytes` and a budget", "`subs` at 720", "`largest`")
    print(f"\n| model | {' | '.join(titles)} |")
    print("| --- | --- | --- | --- | --- |")
    for path, name in MODELS.items():
        shapes = opgen.infer_model(gzip.decompress((_FOLDER / f"{path}.onnx.gz").read_bytes()))
        questions = (_valid, _budget, _refusal, lambda shapes, _: repr(shapes.largest()))
        cells = (f"{_seconds(question, shapes, name):.2f} s" for question in questions)
        print(f"| {Path(path).name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    # Imports are left out.
    repr(opgen.solve(opgen.Tensor(("n",)), where=["n < 3", sympy.Symbol("n") > 1]))
    _scaling()
    _depth()
    _models()
