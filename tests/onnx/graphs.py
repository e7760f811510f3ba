"""Small models in ONNX's text syntax, and what onnxruntime makes of them."""

import itertools

import numpy as np
import onnx

import opgen
from tests.onnx import real_models


def parse(text, opset=21, ir=10, imports=""):
    return onnx.parser.parse_model(
        f'<ir_version: {ir}, opset_import: ["" : {opset}{imports}]>\n{text}'
    )


def shown(shapes, *names):
    return [str(shapes[name].shape) for name in names]


def infer_and_run(model, sizes, **feeds):
    """The inferred shapes, once each run at every mix of `sizes` and `feeds` agrees with them."""
    cases = []
    for bind, given in itertools.product(_mixes(sizes), _mixes(feeds)):
        feed = {}
        for value in model.graph.input:
            kind = value.type.tensor_type
            dims = [bind.get(dim.dim_param, dim.dim_value) for dim in kind.shape.dim]
            dtype = onnx.helper.tensor_dtype_to_np_dtype(kind.elem_type)
            feed[value.name] = np.full(dims, given.get(value.name, 1), dtype)
        cases.append((bind, feed))
    runs = real_models.real_runs(model, cases)
    shapes = opgen.infer_model(model)
    assert real_models.score(shapes, runs).wrong == []
    for run in runs:
        static = opgen.infer_model(model, dims=run["bind"])
        assert real_models.score(static, [run]).wrong == []
    return shapes


def _mixes(choices):
    return [dict(zip(choices, mix, strict=True)) for mix in itertools.product(*choices.values())]
