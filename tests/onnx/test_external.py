"""Small constants in external data, and models that come as other libraries' objects."""

import importlib
import io

import numpy as np
import onnx
import onnx_ir
import pytest
from onnx import numpy_helper

import opgen
from tests.frameworks import needs
from tests.onnx.graphs import parse


@pytest.fixture
def path(tmp_path):
    model = parse("""g (float[N,6] x) => (float[] y) {
      t = Concat <axis = 0> (front, back)  m = MatMul (x, weight)  y = Reshape (m, t) }""")
    arrays = {"front": np.array([-1]), "back": np.array([2, 2]), "weight": np.ones((6, 4), "f")}
    model.graph.initializer.extend(numpy_helper.from_array(x, name) for name, x in arrays.items())
    path = tmp_path / "model" / "m.onnx"
    path.parent.mkdir()
    onnx.save(model, path, save_as_external_data=True, location="m.data", size_threshold=0)
    return path


def test_constants_are_read_and_weights_are_not(path):
    shapes = opgen.infer_model(path)
    assert (str(shapes["y"].shape), shapes["weight"].value) == ("(N, 2, 2)", None)


@pytest.mark.parametrize("fault", ["missing", "short", "elsewhere", "offset"])
def test_data_that_is_not_there_is_unknown(path, fault):
    data, model = path.with_suffix(".data"), onnx.load(path, load_external_data=False)
    entries = [e for x in model.graph.initializer for e in x.external_data]
    if fault == "short":
        data.write_bytes(b"1234")
    elif fault == "offset":
        for entry in (e for e in entries if e.key == "offset"):
            entry.value = "-x"
    else:
        data.rename(path.parent.parent / "m.data")
        for entry in (e for e in entries if e.key == "location" and fault == "elsewhere"):
            entry.value = "../m.data"
    path.write_bytes(model.SerializeToString())
    assert opgen.infer_model(path)["y"].shape == (None, None, None)


def test_a_model_of_onnx_ir(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    for name in (path, path.name):
        assert str(opgen.infer_model(onnx_ir.load(name))["y"].shape) == "(N, 2, 2)"


@pytest.mark.parametrize("package", [pytest.param("torch", marks=needs("torch"))])
def test_a_program_of_torch(path, package):
    torch = importlib.import_module(package)
    program = torch.onnx.ONNXProgram(onnx_ir.load(path), None)
    assert str(opgen.infer_model(program)["y"].shape) == "(N, 2, 2)"
    with pytest.raises(opgen.ShapeError, match=r"not a Linear; export it first: torch\.onnx"):
        opgen.infer_model(torch.nn.Linear(2, 2))


@pytest.mark.parametrize(
    ("source", "advice"), [(onnx.GraphProto(), "make_model"), (io.BytesIO(), "getvalue")]
)
def test_other_objects_get_advice(source, advice):
    with pytest.raises(opgen.ShapeError, match=advice):
        opgen.infer_model(source)
