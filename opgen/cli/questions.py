"""What `opgen model` answers to `--solve`, `--where` and `--memory`."""

from __future__ import annotations

from typing import Any

from opgen.diagnostics import printable
from opgen.errors import UsageError
from opgen.onnx.protos import text
from opgen.onnx.shapes import ModelShapes
from opgen.query.solve import solve
from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import Solution


def solved(shapes: ModelShapes, targets: list[Any], where: list[str]) -> Solution:
    wanted = dict(filter(None, targets))
    if None in wanted:
        if len(shapes.outputs) != 1:
            listed = ", ".join(map(text, shapes.outputs[:8]))
            raise UsageError(
                f"--solve must name a tensor, as in NAME=1,?,7; the outputs are {listed}"
            )
        wanted[shapes.outputs[0]] = wanted.pop(None)
    try:
        return solve(shapes, wanted, where=where)
    except ShapeError as error:
        raise UsageError(str(error)) from None


def as_text(shapes: ModelShapes, solution: Solution | None, memory: bool) -> str:
    parts = [] if solution is None else [repr(solution)]
    if memory:
        most = shapes.max_peak_bytes
        peak = "unknown" if most is None else f"{most:,}" if type(most) is int else str(most)
        is_bound = most is not None and shapes.peak_bytes is None
        parts += [repr(shapes.largest()), f"Peak bytes: {'at most ' * is_bound}{peak}"]
    return printable("\n".join(parts))


def as_json(shapes: ModelShapes, solution: Solution | None, memory: bool) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if solution is not None:
        found["solution"] = {
            "status": solution.status,
            "names": {name: _values(values) for name, values in solution.items()},
            "relations": list(dict.fromkeys(map(str, solution.relations))),
            "clash": list(dict.fromkeys(map(str, solution.clash))),
        }
    if memory:
        found["peak_bytes"] = _size(shapes.peak_bytes)
        found["max_peak_bytes"] = _size(shapes.max_peak_bytes)
        found["largest"] = {text(name): _size(size) for name, size in shapes.largest()}
    return found


def _values(values: Any) -> dict[str, Any]:
    if hasattr(values, "reason"):
        return {"exact": False, "within": str(values.within), "reason": values.reason}
    return {"exact": True, "values": str(values), "min": values.min, "max": values.max}


def _size(size: Any) -> int | str | None:
    return size if size is None or type(size) is int else str(size)
