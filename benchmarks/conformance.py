"""How many of ONNX's single-node test cases opgen and its peers get exactly right.

Run from the checkout: `python -m benchmarks.conformance`.
"""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable
from typing import Any

import onnx
import onnx_ir
import onnx_shape_inference

import opgen
from opgen.runtime.dtypes import dtype_name
from tests.onnx_specs.conformance import Case, collect, is_single_tensor_node, prepared

# The shape and the dtype of each output, with None for what is not known.
Answers = list[tuple[Any, str | None]]
VERDICTS = ("exact", "partial", "wrong", "failed")


def main() -> None:
    logging.disable(logging.WARNING)
    cases = [prepared(test) for test in collect() if is_single_tensor_node(test.model.graph)]
    tools = {"opgen": _by_opgen, "onnx": _by_onnx, "onnx-shape-inference": _by_ir}
    print(f"| of {len(cases):,} cases | {' | '.join(VERDICTS)} |\n{'| --- ' * 5}|")
    for name, infer in tools.items():
        counts = Counter(_verdict(case, infer) for case in cases)
        print(f"| {name} | {' | '.join(f'{counts[verdict]:,}' for verdict in VERDICTS)} |")


def _verdict(case: Case, infer: Callable[[onnx.ModelProto], Answers]) -> str:
    try:
        answers = infer(case.model)
    except Exception:  # A peer may raise anything.
        return "failed"
    pairs = []
    for (shape, dtype), array in zip(answers, case.outputs.values(), strict=True):
        pairs += [
            (dtype, dtype_name(array.dtype)),
            (None if shape is None else len(shape), array.ndim),
        ]
        pairs += zip(shape or (), array.shape, strict=False)
    if any(found not in (None, true) for found, true in pairs):
        return "wrong"
    return "partial" if any(found is None for found, _ in pairs) else "exact"


def _by_opgen(model: onnx.ModelProto) -> Answers:
    shapes = opgen.infer_model(model)
    return [(shapes[y.name].shape, shapes[y.name].dtype) for y in model.graph.output]


def _by_onnx(model: onnx.ModelProto) -> Answers:
    return _declared(onnx.shape_inference.infer_shapes(model, data_prop=True))


def _by_ir(model: onnx.ModelProto) -> Answers:
    inferred = onnx_shape_inference.infer_symbolic_shapes(onnx_ir.from_proto(model))
    return _declared(onnx_ir.to_proto(inferred))


def _declared(model: onnx.ModelProto) -> Answers:
    answers: Answers = []
    for y in model.graph.output:
        kind = y.type.tensor_type
        dims = [dim.dim_value if dim.HasField("dim_value") else None for dim in kind.shape.dim]
        code = kind.elem_type
        dtype = dtype_name(onnx.helper.tensor_dtype_to_np_dtype(code)) if code else None
        answers.append((dims if kind.HasField("shape") else None, dtype))
    return answers


if __name__ == "__main__":
    main()
