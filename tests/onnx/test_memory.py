"""Peak memory against counting the bytes, and the limits of real models against onnxruntime."""

import random
import sys

import numpy as np
import onnx
import pytest
import sympy

import opgen
from opgen import ShapeError
from tests.onnx import real_models
from tests.runtime.symbolic.formulas import SEEDS


def parse(inputs, body, outputs="float[] y", constants=""):
    head = '<ir_version: 10, opset_import: ["" : 21]>'
    return onnx.parser.parse_model(f"{head} g ({inputs}) => ({outputs}) {constants} {{{body}}}")


def counted(model, sizes):
    """The bytes in use at each node, straight from the definition."""
    graph = model.graph
    nodes, outputs = list(graph.node), {y.name for y in graph.output}
    made = [x.name for x in graph.input if x.name not in {w.name for w in graph.initializer}]
    totals = [sum(sizes[name] for name in made)]
    last = {name: at for at, node in enumerate(nodes) for name in node.input}
    for at, node in enumerate(nodes):
        made = [name for name in made if name in outputs or last.get(name, -1) >= at]
        made += filter(None, node.output)
        totals.append(sum(sizes[name] for name in made))
    return totals


def random_model(rng):
    steps = [
        "Relu ({0})",
        "MaxPool <kernel_shape = [2], strides = [2], ceil_mode = 1> ({0})",
        "MaxPool <kernel_shape = [3], strides = [3], pads = [1, 1]> ({0})",
        "MaxPool <kernel_shape = [2]> ({0})",
        "Concat <axis = 2> ({0}, {1})",
        "Concat <axis = 2> ({0}, {1}, {0})",
        "GlobalMaxPool ({0})",
        "Add ({0}, one)",
    ]
    names, body = ["a", "b"], ""
    for at in range(rng.randint(2, 9)):
        body += f"t{at} = {rng.choice(steps).format(rng.choice(names[-3:]), rng.choice(names))}\n"
        names.append(f"t{at}")
    body += (
        f'y = Einsum <equation = "nci,ncj->nij"> ({rng.choice(names)}, {names[-1]})'
        * rng.randint(0, 1)
        or f"y = Relu ({names[-1]})"
    )
    outputs = f"float[] y, float[] {rng.choice(names)}"
    return parse("float[N, 2, H] a, float[N, 2, W] b", body, outputs, "<float one = {1}>")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_peak_and_a_budget_against_counting(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(8):
        model = random_model(rng)
        shapes = opgen.infer_model(model)
        budget = rng.randint(200, 3000)
        found = opgen.solve(shapes, where=[shapes.peak_bytes <= budget, "N == 2", "W == H + 1"])
        for size in {
            1,
            2,
            3,
            7,
            50,
            *(x + d for x in found["H"].nearest(999) if x for d in (0, 1)),
        }:
            dims = {"N": 2, "H": size, "W": size + 1}
            try:
                static = shapes.subs(dims)
            except ShapeError:
                assert size not in found["H"]
                continue
            peak = max(counted(model, {name: x.nbytes for name, x in static.items()}))
            assert shapes.peak_bytes.subs(dims) == static.peak_bytes == peak
            assert (size in found["H"]) == (peak <= budget)
            compared += 1
    assert compared > 20


@pytest.fixture(scope="module")
def attention():
    body = "t = Transpose (x) s = MatMul (x, t) p = Softmax (s) y = MatMul (p, w)"
    return opgen.infer_model(parse("float[L, 64] x, float[L, 1] w", body))


@pytest.mark.parametrize(
    ("where", "least", "most"),
    [
        (lambda peak: peak <= 2**20, 1, 361),
        (lambda peak: 2 * peak + 100 < 2**21, 1, 361),
        (lambda peak: peak > 2**20, 362, None),
        (lambda peak: sympy.Eq(peak, 520), 1, 1),
        (lambda peak: "2**20 < peak_bytes <= 2**21", 362, 511),
        (lambda peak: "s.nbytes <= 400", 1, 10),
    ],
)
def test_conditions_on_the_peak(attention, where, least, most):
    values = opgen.solve(attention, where=where(attention.peak_bytes))["L"]
    assert (values.min, values.max) == (least, most)


def test_a_peak_that_depends_on_data_is_only_bounded():
    shapes = opgen.infer_model(parse("float[N] x", "y = NonZero (x)", "int64[] y"))
    assert shapes.peak_bytes is None and str(shapes.max_peak_bytes) == "12*N"
    found = opgen.solve(shapes, where="peak_bytes <= 120")
    assert found["N"].max == 10 and "with their upper bounds" in repr(found)
    assert "at most 8*N" in repr(shapes.largest())
    lost = opgen.infer_model(parse("float[N, ?] x", "y = Relu (x)"))
    assert lost.peak_bytes is lost.max_peak_bytes is None
    assert opgen.solve(lost, where="peak_bytes <= 120").status == "undecided"
    assert "left out: 2" in repr(lost.largest())


def test_a_named_unknown_keeps_its_bounds():
    model = parse("float[N] x", "y = NonZero (x)", "int64[] y")
    shapes = opgen.infer_model(model, name_unknowns=True)
    assert str(shapes.peak_bytes) == "4*N + 8*u0"
    assert opgen.solve(shapes, where=[shapes.peak_bytes <= 120])["u0"] == set(range(11))
    assert opgen.solve(shapes, (1, 5))["N"].min == 5


def test_an_initializer_that_is_an_input_does_not_count():
    model = parse("float[N] x, float[1] w = {2}", "y = Mul (x, w)")
    assert str(opgen.infer_model(model).peak_bytes) == "8*N"


def test_the_largest_tensors(attention):
    assert [name for name, _ in attention.largest(3)] == ["s", "p", "x"]
    assert dict(attention.subs(L=2).largest(1)) == {"x": 512}
    assert "(1024, 1024)  4,194,304 (4.0 MiB)" in repr(attention.subs(L=1024).largest())
    assert "4*L**2" in attention.largest()._repr_html_()


@pytest.mark.slow
def test_the_plots(attention):
    from matplotlib import figure

    along = attention.subs(L=1).plot_memory(ax=figure.Figure().subplots())
    assert list(along.lines[0].get_ydata()) == [260, 516, 520, 12, 12]
    against = attention.plot_memory(up_to=3, budget=1024, ax=figure.Figure().subplots())
    assert against.lines[0].get_xydata().tolist() == [
        [size, attention.subs(L=size).peak_bytes / 1024] for size in (1, 2, 3)
    ]
    assert (against.get_xlabel(), against.get_ylabel()) == ("L", "peak (KiB)")
    with pytest.raises(ShapeError, match="one name, not for H, N"):
        opgen.infer_model(parse("float[N, H] x", "y = Relu (x)")).plot_memory()


def test_a_plot_names_the_extra_that_it_needs(attention, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ModuleNotFoundError, match=r"opgen\[plot\]"):
        attention.plot_memory()


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"dims": {"N": 1, "H": 7}}, "valid H are 4 and 8"),
        ({"inputs": {"x": (1, 2, 7)}}, "valid H are 4 and 8"),
        ({"inputs": {"x": ("B", 2, 9)}}, "valid H are 8 and 12"),
    ],
)
def test_a_refused_size_comes_with_the_nearest(given, advice):
    body = """small = MaxPool <kernel_shape = [4], strides = [4]> (x)
        large = Tile (small, times) y = Concat <axis = 1> (x, large)"""
    model = parse("float[N, 2, H] x", body, constants="<int64[3] times = {1, 1, 4}>")
    with pytest.raises(ShapeError, match=advice):
        opgen.infer_model(model, **given)


def run_sizes(model, shapes, dims):
    """The bytes of each tensor in a run of onnxruntime. None if it refuses the inputs."""
    feed = {}
    for x in model.graph.input:
        shape = [dims.get(dim.dim_param, dim.dim_value) for dim in x.type.tensor_type.shape.dim]
        feed[x.name] = np.ones(shape, shapes[x.name].dtype)
    try:
        (run,) = real_models.real_runs(model, [(dims, feed)])
    except Exception as error:
        assert "ONNXRuntimeError" in str(error)
        return None
    sizes = {name: array.nbytes for name, array in feed.items()}
    for name, shape in run["shapes"].items():
        sizes[name] = int(np.prod(shape)) * np.dtype(run["dtypes"][name]).itemsize
    return sizes


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "dims", "free", "around"),
    [
        ("gpt2_ts", {"batch": 2, "past": 3, "total": 40}, "seq", [37, 38]),
        ("yolo_ts", {"batch": 1, "W": 64}, "H", [24, 25, 32, 33, 704, 705, 728, 729]),
        ("yolo_ts", {"batch": 2, "H": 90}, "W", [24, 25, 64, 65]),
        ("swin_ts", {"batch": 1, "W": 37}, "H", [1, 2, 33]),
        ("vit_ts", {"batch": 1, "W": 30}, "H", [13, 14]),
        ("vit_ts", {"batch": 1, "H": 30}, "W", [13, 14]),
        ("whisper_dy23", {"batch": 1}, "tgt", [448, 449]),
    ],
)
def test_onnxruntime_agrees_on_both_sides_of_each_limit(name, dims, free, around):
    model, _ = real_models.stored(name)
    shapes = opgen.infer_model(model)
    fixed = [f"{key} == {size}" for key, size in dims.items()]
    valid = opgen.solve(shapes, where=fixed)[free]
    for size in around:
        assert (run_sizes(model, shapes, {**dims, free: size}) is not None) == (size in valid), size
    middle = valid.nearest(200)[0]
    budget = int(shapes.peak_bytes.subs({**dims, free: middle})) - 1
    most = opgen.solve(shapes, where=[*fixed, shapes.peak_bytes <= budget])[free].max
    for size, fits in ((most, True), (valid.nearest(most + 1)[1], False)):
        peak = max(counted(model, run_sizes(model, shapes, {**dims, free: size})))
        assert peak == shapes.peak_bytes.subs({**dims, free: size}) and (peak <= budget) == fits
