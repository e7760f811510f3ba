"""`infer_model` beside its peers on real models.

Each figure is the CPU time of the first call in a process of its own, after the imports and after
the file is read. opgen's ops are compiled beforehand, as in its wheel; a further column shows the
cost without that, the compiler's own imports included.

Run from the checkout: `python -m benchmarks.models`.
"""

from __future__ import annotations

import contextlib
import gc
import itertools
import json
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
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
        prebuild = [sys.executable, "-m", "opgen.catalog.prebuild", scratch]
        subprocess.run(prebuild, cwd=_CHECKOUT, check=True)
        _compare(_checked_models(folder), folder)


def _checked_models(folder: Path) -> dict[str, Path]:
    import opgen
    from tests.onnx import real_models

    paths = {}
    for name in (*real_models.STORED, *real_models.MORE, *real_models.PUBLISHED):
        if name not in real_models.PUBLISHED:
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
        wrong = real_models.score(opgen.infer_model(path), runs).wrong
        named = opgen.infer_model(path, name_unknowns=True)
        if wrong or named.lost_at:
            raise SystemExit(f"{name}: wrong: {wrong[:3]}, unknown from: {named.lost_at}")
        paths[name] = path
    return paths


def _compare(paths: dict[str, Path], folder: Path) -> None:
    rows = []
    # For each peer, opgen's time and its own, over the models that it finishes.
    totals = {peer: [0.0, 0.0] for peer in PEERS}
    for name, path in paths.items():
        runs: dict[str, list[dict[str, Any]]] = {tool: [] for tool in ("opgen", *PEERS)}
        for turn, tool in itertools.product(range(ROUNDS), runs):
            # onnxruntime is far behind, and would take most of the time.
            if tool != "onnxruntime" or not turn:
                runs[tool].append(_child(tool, path, folder))
        times = {tool: statistics.median(run["seconds"] for run in runs[tool]) for tool in runs}
        own, cold = times["opgen"], _child("cold", path, folder / f"cold-{name}")["seconds"]
        rows.append(
            [name, f"{runs['opgen'][0]['nodes']:,}", f"{own * 1e3:.1f}", f"{cold * 1e3:,.0f}"]
        )
        for peer in PEERS:
            if runs[peer][0]["failed"]:
                rows[-1].append("fails")
            else:
                rows[-1].append(f"{times[peer] * 1e3:,.1f} ({times[peer] / own:.1f}x)")
                totals[peer] = [totals[peer][0] + own, totals[peer][1] + times[peer]]
    rows.append(["total", "", "", "", *(f"{its / own:.1f}x" for own, its in totals.values())])
    _table(["model", "nodes", "opgen", "opgen, compiling its specs", *PEERS], rows)
    print("In ms, and as a multiple of opgen's time. A total leaves out where that peer fails.")


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def _child(tool: str, path: Path, folder: Path) -> dict[str, Any]:
    command = [sys.executable, "-m", "benchmarks.models", tool, str(path), str(folder)]
    environment = os.environ | {"OPGEN_CACHE_DIR": str(folder / "cache")}
    output = subprocess.check_output(command, cwd=_CHECKOUT, env=environment, text=True)
    result: dict[str, Any] = json.loads(output.splitlines()[-1])
    return result


def _ready(tool: str, model: onnx.ModelProto, folder: str) -> Callable[[], object]:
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

    cache.PREBUILT = os.path.join(folder, "_compiled")
    return lambda: infer_model(model)


def _measure(tool: str, path: str, folder: str) -> None:
    model = onnx.load(path)
    logging.disable(logging.WARNING)
    seconds, failed = 0.0, False
    # onnxruntime leaves a file in the working folder when it gives up.
    with tempfile.TemporaryDirectory() as scratch:
        try:
            call = _ready(tool, model, folder)
            gc.collect()
            with contextlib.chdir(scratch):
                start = time.process_time()
                call()
                seconds = time.process_time() - start
        except Exception:
            if tool not in PEERS:
                raise
            failed = True
    print(json.dumps({"seconds": seconds, "failed": failed, "nodes": len(model.graph.node)}))


if __name__ == "__main__":
    _measure(*sys.argv[1:]) if sys.argv[1:] else main()
