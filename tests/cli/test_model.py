import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from tests.onnx.graphs import parse
from tests.project import project  # noqa: F401

MODEL = """g (float[N,C] x) => (float[?,?] y) <int64[2] s = {-1, 4}> {
  [fold] r = Reshape (x, s)
  [find] i = NonZero (r)
  y = Relu (r) }"""


@pytest.fixture
def run(project):  # noqa: F811
    onnx.save(parse(MODEL), "m.onnx")
    return lambda *args: project.run("model", *args)


def test_the_table(run):
    assert run("m.onnx", "--dim", "N=1").out.splitlines() == [
        "Inputs:",
        "  x  float32  (1, C)",
        "Others:",
        "  s  int64    (2,)",
        "  r  float32  (C//4, 4)",
        "  i  int64    (2, ?)",
        "Outputs:",
        "  y  float32  (C//4, 4)",
        "Conditions:",
        "  C % 4 == 0  for node 'fold' (Reshape)",
        "4 of 5 shapes are known. The first was lost at node 'find' (NonZero).",
    ]
    assert "Others" not in run("m.onnx", "--brief").out


def test_json(run):
    found = json.loads(run("m.onnx", "--json", "--dim", "N=b", "--dim", "C=2").out)
    assert found["tensors"]["y"] == {"shape": ["b//2", 4], "dtype": "float32"}
    assert found["tensors"]["i"]["shape"] == [2, None]
    assert found["conditions"] == [
        {"condition": "b % 2 == 0", "origins": ["node 'fold' (Reshape)"]}
    ]
    assert (found["outputs"], found["lost_at"]) == (["y"], "node 'find' (NonZero)")


@pytest.mark.parametrize("target", ["out.onnx", "m.onnx"])
def test_the_saved_model_has_its_shapes_and_runs(run, target):
    assert run("m.onnx", "--dim", "C=8", "-o", target).status == 0
    model = onnx.load(target)
    onnx.checker.check_model(model, full_check=True)
    values = (*model.graph.input, *model.graph.value_info, *model.graph.output)
    assert {
        value.name: [dim.dim_param or dim.dim_value for dim in value.type.tensor_type.shape.dim]
        for value in values
    } == {"x": ["N", 8], "r": ["2*N", 4], "i": [2, 0], "y": ["2*N", 4]}
    (y,) = onnxruntime.InferenceSession(target).run(None, {"x": np.ones((3, 8), np.float32)})
    assert y.shape == (6, 4)


def test_a_name_that_looks_like_a_formula_is_told_from_that_formula(run):
    model = parse("""
        g (float[past] x, float[batch, N] mask) => (float[?] y, float[?,?] z) <float[1] one = {1}> {
            y = Concat <axis = 0> (x, one)  z = Flatten <axis = 0> (mask)
        }
    """)
    model.graph.input[1].type.tensor_type.shape.dim[1].dim_param = "past + 1"
    onnx.save(model, "n.onnx")
    assert "batch*'past + 1'" in run("n.onnx").out
    assert "batch*'past + 1'" in run("n.onnx", "--json", "-o", "n.onnx").out
    graph = onnx.load("n.onnx").graph
    saved = [v.type.tensor_type.shape.dim[-1].dim_param for v in (*graph.input, *graph.output)]
    assert saved == ["past", "past + 1", "(past + 1)", "batch*'past + 1'"]


def test_the_declared_name_of_a_data_dependent_dim_is_kept(run):
    onnx.save(parse("g (float[N] x) => (int64[?,found] y) { y = NonZero (x) }"), "n.onnx")
    assert run("n.onnx", "-o", "n.onnx").status == 0
    first, second = onnx.load("n.onnx").graph.output[0].type.tensor_type.shape.dim
    assert (first.dim_value, second.dim_param) == (1, "found")


def test_external_weights_are_not_left_behind(run):
    model = parse("g (float[N,4] x) => (float[?,?] y) { y = MatMul (x, w) }")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones((4, 2), np.float32), "w"))
    onnx.save(model, "big.onnx", save_as_external_data=True, location="w.bin", size_threshold=0)
    Path("elsewhere").mkdir()
    refused = run("big.onnx", "-o", "elsewhere/out.onnx")
    assert refused.status == 1 and "same folder" in refused.err
    assert run("big.onnx", "-o", "out.onnx").status == 0
    onnx.checker.check_model("out.onnx", full_check=True)


def test_inputs_are_restated_and_unknown_sizes_named(run):
    onnx.save(parse("g (float[2,3] x) => (int64[2,6] y) { y = NonZero (x) }"), "n.onnx")
    result = run("n.onnx", "--input", "x=N,3", "--name-unknowns", "-o", "out.onnx")
    assert "(2, u0)" in result.out and "u0  0 to 3*N, from the NonZero node" in result.out
    assert "g (float[N,3] x) => (int64[2,u0] y)" in onnx.printer.to_text(onnx.load("out.onnx"))
    assert run("n.onnx", "--input", "x").status == 2


def test_an_op_without_a_spec_is_a_warning(run):
    onnx.save(
        parse("g (float[2] x) => (float[2] y) { y = my.Odd (x) }", imports=', "my" : 1'), "o.onnx"
    )
    result = run("o.onnx", "-o", "o.onnx")
    assert result.status == 0
    assert result.err == (
        "warning: my.Odd has no spec, so its declared output shapes were taken on trust\n"
    )
    onnx.checker.check_model("o.onnx")


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["absent.onnx"], 2, "cannot read `absent.onnx`"),
        (["."], 2, "cannot read `.`"),
        (["cut.onnx"], 1, "cut.onnx is not an ONNX model, or is cut short"),
        (["m.onnx", "--dim", "N"], 2, "as in batch=1"),
        (["m.onnx", "--dim", "N=-1"], 2, "as in batch=1"),
        (["m.onnx", "--dim", "M=1"], 1, "the named dims are: 'N', 'C'"),
        (["m.onnx", "--dim", "N=1", "--dim", "C=6"], 1, "node 'fold' (Reshape)"),
        (["m.onnx", "-o", "no/such.onnx"], 1, "cannot write `no/such.onnx`"),
    ],
)
def test_faults(run, args, status, message):
    Path("cut.onnx").write_bytes(Path("m.onnx").read_bytes()[:40])
    result = run(*args)
    assert (result.status, result.out) == (status, "")
    assert message in result.err
