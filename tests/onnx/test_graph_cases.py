"""Small models with control flow, sequences, functions and other domains, and their true shapes."""

import json
from pathlib import Path

import onnx.parser
import pytest

import opgen

CASES = json.loads((Path(__file__).parents[1] / "data" / "onnx_graph_cases.json").read_text())
VALID = [pytest.param(case, id=case["id"]) for case in CASES if not case.get("reject")]
INVALID = [pytest.param(case, id=case["id"]) for case in CASES if case.get("reject")]


def infer(case, **options):
    return opgen.infer_model(onnx.parser.parse_model(case["model"]), **options)


@pytest.mark.parametrize("case", VALID)
def test_bound_dims_give_the_true_shapes(case):
    for run in case["runs"]:
        shapes = infer(case, dims=run["bind"])
        for name, expected in run["outputs"].items():
            assert shapes[name].shape == tuple(expected), run["bind"]


@pytest.mark.parametrize("case", VALID)
def test_named_dims_give_exact_formulas(case):
    shapes = infer(case)
    # A named dim is at least 1.
    runs = [run for run in case["runs"] if 0 not in run["bind"].values()]
    assert runs
    for run in runs:
        for name, expected in run["outputs"].items():
            assert shapes[name].subs(run["bind"]).shape == tuple(expected), run["bind"]


@pytest.mark.parametrize("case", INVALID)
def test_an_invalid_model_is_refused(case):
    with pytest.raises(opgen.ShapeError):
        infer(case)
