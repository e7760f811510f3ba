"""What users hold can be pickled and copied, also into another process."""

import copy
import pickle
import shutil
import subprocess
import sys

import pytest
import sympy

import opgen
from opgen import Tensor, solve

ops = opgen.load()
HALVE = "op: Halve\ninputs:\n  x: (N, 2 * C)\noutputs:\n  y: (N, C)\n"


@pytest.fixture(
    params=[lambda x: pickle.loads(pickle.dumps(x)), copy.deepcopy], ids=["pickle", "copy"]
)
def clone(request):
    return request.param


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "specs").mkdir()
    (tmp_path / "specs" / "halve.yaml").write_text(HALVE)
    return tmp_path / "specs"


def result():
    return ops.onnx.DepthToSpace((sympy.Symbol("n"), "C", "H + 1", 2), blocksize="b")


def test_ops_and_catalogues(clone):
    old = ops.get("onnx.Squeeze", version=11)
    assert old((1, 2), axes=[0]) == clone(old)((1, 2), axes=[0])
    assert list(clone(ops)) == list(ops) and clone(ops.onnx).Relu((2,)).shape == (2,)


def test_a_users_ops_travel_as_they_were_read(clone, folder):
    own = opgen.load(folder)
    own.custom.Halve((1, 8))
    (folder / "halve.yaml").write_text(HALVE.replace("2 *", "4 *"))
    catalog, op = clone((own, own.custom.Halve))
    assert op((1, 8)).shape == (1, 4)
    catalog.reload()
    assert op((1, 8)).shape == (1, 2) and own.custom.Halve((1, 8)).shape == (1, 4)


def test_results_conditions_and_solutions(clone):
    y = result()
    assert (clone(y), clone(y).conditions, clone(y.shape)) == (y, y.conditions, y.shape)
    assert clone(y.conditions)[0].origin == "onnx.DepthToSpace"
    h, w = sympy.symbols("h w")
    for solution in (
        solve(y, (1, 3, 4, None)),
        solve(y, (1,)),
        solve(Tensor((h * h,)), (2 * w * w,)),
    ):
        assert repr(solution) == repr(clone(solution))


def test_a_models_shapes(clone):
    parser = pytest.importorskip("onnx.parser")
    shapes = opgen.infer_model(
        parser.parse_model("""
            <ir_version: 10, opset_import: ["" : 18]>
            g (float[N, C, 2, 2] x) => (int64[] y) {
                d = DepthToSpace <blocksize = 2> (x)  y = NonZero (d)
            }
        """)
    )
    assert repr(clone(shapes)) == repr(shapes)
    assert clone(shapes).subs(N=1, C=4)["y"].bounds == ((4, 4), (0, 16))


def test_errors(clone, folder):
    (folder / "halve.yaml").write_text(HALVE.replace("(N, C)", "(N, D)"))
    for fail in (lambda: ops.onnx.Add((2,), (3,)), lambda: ops.onnx.Ad, lambda: opgen.load(folder)):
        with pytest.raises((opgen.ShapeError, opgen.SpecError, KeyError)) as caught:
            fail()
        assert (type(clone(caught.value)), str(clone(caught.value))) == (
            caught.type,
            str(caught.value),
        )


def test_in_another_process_without_the_folder_or_the_cache(folder, tmp_path, monkeypatch):
    y, halve = result(), opgen.load(folder).custom.Halve
    shutil.rmtree(folder)
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "empty"))
    script = (
        "import pickle, sys; flatten, halve, y = pickle.load(sys.stdin.buffer);"
        "pickle.dump(halve(flatten(y)), sys.stdout.buffer)"
    )
    sent = pickle.dumps((ops.onnx.Flatten, halve, y))
    back = pickle.loads(subprocess.check_output([sys.executable, "-c", script], input=sent))
    here = halve(ops.onnx.Flatten(y))
    assert back == here and back.conditions == here.conditions
