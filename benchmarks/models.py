"""`infer_model` beside its peers on real models, and how its cost grows with the graph.

Each figure is the CPU time of the first call in a process of its own, after the imports and after
the file is read. opgen's ops come from its cache, which installing it fills for the shipped specs;
a further column shows the cost without that, the compiler's own imports included.

Run from the checkout: `python -m benchmarks.models`.
"""

from __future__ import annotations

import contextlib
import gc
import json
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import onnx

ROUNDS = 3
PEERS = ("onnx-shape-inference", "onnxruntime")
_CHECKOUT = Path(__file__).resolve().parent.parent


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _compare(_checked_models(folder), folder)
        _scaling(folder)


def _checked_models(folder: Path) -> dict[str, Path]:
    import opgen
    from tests.onnx import real_models

    paths = {}
    for name in (*real_models.STORED, *real_models.PUBLISHED):
        if name in real_models.STORED:
            model, runs = real_models.stored(name)
            path = folder / f"{name}.onnx"
            onnx.save(model, path)
        else:
            try:
                path = Path(real_models.download(name))
            except Exception as error:
                print(f"Left out {name}, which cannot be downloaded: {type(error).__name__}\n")
                continue
            runs = real_models.published_runs(name, onnx.load(path))
        score = real_models.score(opgen.infer_model(path), runs)
        if score.wrong or len(score.unknown) > (0.15 * score.total if name == "piper" else 0):
            raise SystemExit(f"{name}: {len(score.unknown)} unknown, wrong: {score.wrong[:3]}")
        paths[name] = path
    return paths


def _compare(paths: dict[str, Path], folder: Path) -> None:
    tools = ("opgen", "cold", *PEERS)
    rows = []
    totals = dict.fromkeys(tools, 0.0)
    for name, path in paths.items():
        warm = folder / "warm"
        _child("opgen", path, warm)
        runs: dict[str, list[dict[str, Any]]] = {tool: [] for tool in tools}
        for turn in range(ROUNDS):
            runs["opgen"].append(_child("opgen", path, warm))
            runs["cold"].append(_child("cold", path, folder / f"cold-{name}-{turn}"))
            for peer in PEERS:
                runs[peer].append(_child(peer, path, warm))
        times = {tool: statistics.median(run["seconds"] for run in runs[tool]) for tool in tools}
        totals = {tool: totals[tool] + times[tool] for tool in tools}
        failed = [peer for peer in PEERS if runs[peer][0]["failed"]]
        rows.append([name, f"{runs['opgen'][0]['nodes']:,}", *_figures(times, failed)])
    rows.append(["total", "", *_figures(totals, [])])
    _table(["model", "nodes", "opgen", "opgen, compiling its specs", *PEERS], rows)
    print("In ms, and as a multiple of opgen's time. * The peer stopped with an error.\n")


def _figures(times: dict[str, float], failed: list[str]) -> list[str]:
    own = [f"{times[tool] * 1000:,.1f}" for tool in ("opgen", "cold")]
    return own + [
        f"{times[peer] * 1000:,.1f}{'*' * (peer in failed)} ({times[peer] / times['opgen']:.1f}x)"
        for peer in PEERS
    ]


def _wide(count: int) -> str:
    """Branches side by side, no two with the same shape."""
    return " ".join(
        f"p{i} = Constant <value_ints=[0, {i}, 0, 0]> ()  a{i} = Pad (x, p{i})  "
        f"b{i} = Transpose (a{i})  y{i} = MatMul (b{i}, a{i})"
        for i in range(count // 4)
    )


def _deep(count: int) -> str:
    """A chain in which each shape is new, and each link sets a condition."""
    return "p = Constant <value_ints=[-1, 0, 0, 2]> ()  y0 = Relu (x) " + " ".join(
        f"a{i} = Pad (y{i}, p)  y{i + 1} = Add (a{i}, a{i})" for i in range(count // 2 - 1)
    )


def _scaling(folder: Path) -> None:
    rows = []
    for label, build in (("ten times the nodes", _wide), ("ten times as deep", _deep)):
        paths = [folder / f"{count}.onnx" for count in (2000, 20000)]
        for path in paths:
            head = '<ir_version: 10, opset_import: ["" : 21]> g (float[H,W] x) => (float[] y1)'
            onnx.save(onnx.parser.parse_model(f"{head} {{ {build(int(path.stem))} }}"), path)
        warm = folder / "warm"
        _child("opgen", paths[0], warm)
        rounds = [[_child("opgen", path, warm)["seconds"] for path in paths] for _ in range(ROUNDS)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        few, many = (_child("memory", path, warm)["peak"] for path in paths)
        rows.append(
            [
                label,
                f"{small * 1000:,.0f} to {large * 1000:,.0f} ms ({large / small:.1f}x)",
                f"{few / 1e6:.1f} to {many / 1e6:.1f} MB ({many / few:.1f}x)",
            ]
        )
    _table(["2,000 to 20,000 nodes", "time", "peak of Python's heap"], rows)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def _child(tool: str, path: Path, cache: Path) -> dict[str, Any]:
    command = [sys.executable, "-m", "benchmarks.models", tool, str(path)]
    environment = os.environ | {"OPGEN_CACHE_DIR": str(cache)}
    output = subprocess.check_output(command, cwd=_CHECKOUT, env=environment, text=True)
    result: dict[str, Any] = json.loads(output.splitlines()[-1])
    return result


def _ready(tool: str, model: onnx.ModelProto) -> Callable[[], object]:
    """The tool's call, with its modules imported and the model in the form that it takes."""
    if tool == "onnx-shape-inference":
        import onnx_ir
        import onnx_shape_inference._ops

        converted = onnx_ir.from_proto(model)
        return lambda: onnx_shape_inference.infer_symbolic_shapes(converted)
    if tool == "onnxruntime":
        from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference

        return lambda: SymbolicShapeInference.infer_shapes(model, auto_merge=True)
    from opgen import infer_model
    from opgen.catalog import cache

    if tool == "cold":
        cache.PREBUILT = os.devnull
    return lambda: infer_model(model)


def _measure(tool: str, path: str) -> None:
    model = onnx.load(path)
    call = _ready(tool, model)
    logging.disable(logging.WARNING)
    gc.collect()
    if tool == "memory":
        tracemalloc.start()
    failed = False
    # onnxruntime leaves a file in the working folder when it gives up.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        start = time.process_time()
        try:
            call()
        except Exception:
            if tool not in PEERS:
                raise
            failed = True
        seconds = time.process_time() - start
    peak = tracemalloc.get_traced_memory()[1]
    nodes = len(model.graph.node)
    print(json.dumps({"seconds": seconds, "peak": peak, "failed": failed, "nodes": nodes}))


if __name__ == "__main__":
    _measure(*sys.argv[1:]) if sys.argv[1:] else main()
