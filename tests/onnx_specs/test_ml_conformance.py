"""Runs ONNX's test cases for the ops of ai.onnx.ml through `infer_model`."""

import pytest

import opgen
from opgen.runtime.dtypes import dtype_name
from tests.onnx_specs.conformance import collect, prepared


@pytest.mark.slow
def test_all_are_exact():
    tests = [test for test in collect() if test.model.graph.node[0].domain == "ai.onnx.ml"]
    assert len(tests) >= 8
    for case in map(prepared, tests):
        shapes = opgen.infer_model(case.model)
        for name, array in case.outputs.items():
            found = shapes[name]
            assert (found.shape, found.dtype) == (array.shape, dtype_name(array.dtype)), case.name
