"""Each test runs on the Python class and on the C++ op."""

import contextlib
import itertools

import numpy as np
import pytest

from opgen import ShapeError
from tests.frameworks import needs

pytestmark = needs("openvino")
FOUNDING = ["Crop", "DepthToSpace", "PSROIPooling", "Resample"]


@pytest.fixture(autouse=True)
def _imports():
    global ov
    import openvino as ov


def tensor(shape, dtype=np.float32):
    return ov.opset13.parameter(ov.PartialShape(shape), dtype)


def shapes(node):
    return [str(output.get_partial_shape()) for output in node.outputs()]


def model_of(node):
    sources = [value.get_node() for value in node.input_values()]
    return ov.Model(node.outputs(), [x for x in sources if isinstance(x, ov.op.Parameter)])


def read_back(side, name, node, folder):
    ov.save_model(model_of(node), folder / "model.xml", compress_to_fp16=False)
    return side.core(name).read_model(folder / "model.xml")


def row_inputs(example, dim):
    """The inputs of a spec's example, with `dim(size)` for each dim."""
    inputs = []
    for x in example.inputs.values():
        if x.value is not None:
            inputs.append(ov.op.Constant(np.array(x.value, x.dtype)))
        else:
            inputs.append(tensor("[...]" if x.shape is None else [*map(dim, x.shape)]))
    return inputs


@pytest.mark.parametrize("name", FOUNDING)
def test_the_reference_rows_with_static_and_dynamic_dims(ops, side, name, tmp_path):
    op, name = ops.openvino[name], f"openvino.{name}"
    examples = op._rule().spec.examples
    assert len(examples) >= 3
    for example in examples:
        attrs = {str(k): list(v) if isinstance(v, tuple) else v for k, v in example.attrs.items()}
        if example.error:
            with pytest.raises(Exception, match=f"{name}: .*{example.error}"):
                side.node(name, row_inputs(example, int), **attrs)
            continue
        expected = ov.PartialShape(list(example.outputs["y"].shape))
        node = side.node(name, row_inputs(example, int), **attrs)
        assert node.get_output_partial_shape(0) == expected
        assert read_back(side, name, node, tmp_path).output().partial_shape == expected
        static = [x.get_partial_shape() for x in model_of(node).get_parameters()]
        for dim, is_bounded in (lambda n: (n // 2, n + 9), True), (lambda n: -1, False):
            model = model_of(side.node(name, row_inputs(example, dim), **attrs))
            found = model.output().partial_shape
            assert found.relaxes(expected) and found.rank == expected.rank
            assert not is_bounded or all(dim.max_length >= 0 for dim in found)
            model.reshape(dict(enumerate(static)))
            assert model.output().partial_shape == expected


@pytest.mark.parametrize(
    ("name", "inputs", "attrs", "expected"),
    [
        ("Patchify", ["[1..8,3,30..230,224]"], {"size": 16}, ["[1..8,28..196,768]"]),
        ("Patchify", ["[2..,?,16..1024,16..1024]"], {"size": 16}, ["[2..,1..4096,?]"]),
        ("Patchify", ["[...]"], {}, ["[?,?,?]"]),
        ("Keep", ["[1..100,4]"], {}, ["[1..100,4]", "[1..100]"]),
        ("Blend", ["[2..5,1..3,1]", "[1..4,3,?]"], {}, ["[2..5,3,?]"]),
        ("Zoom", ["[?,30..100]"], {"factor": 0.1}, ["[?,3..10]"]),
        ("Fit", ["[2,4..20]"], {}, ["[2,4..11]"]),
    ],
)
def test_intervals(side, name, inputs, attrs, expected):
    assert shapes(side.node(f"demo.{name}", [*map(tensor, inputs)], **attrs)) == expected


@pytest.mark.parametrize("name", ["Wobble", "Fit", "Patchify"])
def test_an_interval_holds_every_size_that_the_rule_gives(ops, side, name):
    lead = (1, 1) if name == "Patchify" else ()
    for bounds in itertools.product([(0, 3), (4, 6), (3, 17), (8, 8)], repeat=2):
        found = side.node(f"demo.{name}", [tensor([*lead, *bounds])]).get_output_partial_shape(0)
        for sizes in itertools.product(*(range(low, high + 1) for low, high in bounds)):
            with contextlib.suppress(ShapeError):
                exact = ov.PartialShape(list(ops.demo[name]((*lead, *sizes)).shape))
                assert found.relaxes(exact), (bounds, sizes)


def test_an_interval_with_no_valid_size_is_refused(side):
    with pytest.raises(Exception, match=r"demo.Patchify: .* is not divisible by size = 4"):
        side.node("demo.Patchify", [tensor("[1,3,8,9..11]")])


def test_attributes_of_every_type_survive_the_ir(side, tmp_path):
    x, extra = tensor([5]), tensor([6])
    attrs = {"count": 0, "ratio": 0.1 + 0.2, "flag": False, "mode": "b", "pads": [2**40, 1]}
    attrs |= {"scales": [1 / 3], "words": ["a b", "c"], "to": "int8", "output_count": 2}
    for given, expected in [
        ({}, ["[2,3,1,4,7,6]"]),
        ({"scales": [], "words": []}, ["[2,3,1,4,0,7,6]"]),
        (attrs, [f"[0,9,2,3,{2**40},1,1000000,2,7,6]", "[5]"]),
    ]:
        node = side.node("demo.Everything", [x, None, extra], "t-t", **given)
        model = read_back(side, "demo.Everything", node, tmp_path).clone()
        assert shapes(node) == [str(y.partial_shape) for y in model.outputs] == expected
        assert model.output(0).element_type == (ov.Type.i8 if "to" in given else ov.Type.f16)
    assert node.get_attributes()["pads"] == [2**40, 1]
    node.set_attribute("count", 4)
    node.validate_and_infer_types()
    assert node.get_output_partial_shape(0)[0] == 4
    file = tmp_path / "model.xml"
    file.write_text(file.read_text().replace('count="0"', 'count="many"'))
    with pytest.raises(Exception, match=r"count .*'many'"):
        side.core("demo.Everything").read_model(file)


def test_every_kind_of_signature_survives_the_ir(side, tmp_path):
    t, i32, i64 = tensor, np.int32, np.int64
    for name, inputs, layout, attrs, expected, dtype in [
        ("Loss", [t([4, 3], i32)], None, {"reduction": 2, "scale": 1.0}, ["[4]"], "f32"),
        ("Loss", [t([4, 3], i32)], None, {"reduction": "sum", "scale": 1}, ["[]"], "i32"),
        ("Window", [t([4, 9, 9])], None, {"kernel": 3, "pad": 5}, ["[3,10,3,3]"], "f32"),
        ("Pick", [t([2, 3, 4]), [None, t([7], i64)], t([])], "t[-t]t", {}, ["[7,2,4]"], "f32"),
        ("Pick", [t([2, 3, 4]), t([7], i64), t([])], None, {}, ["[7,3,4]"], "f32"),
        ("Products", [[t([2, 5])], [t([5, 3])]], "[t][t]", {}, ["[2,3]", "[]"], "f32"),
        ("Mul", [t([2], np.float16), 2.0], "tn", {}, ["[2]"], "f16"),
        ("Accumulate", [t([2], i32), t([2], i32)], None, {}, ["[2]"], "i32"),
        ("Factor", [t([4, 3])], None, {"vectors": False, "extra": 3}, ["[3]", "[2]"], "f32"),
        ("Measure", [t([4, 3])], None, {}, ["[2]", "[]", "[]", "[]", "[]"], "i64"),
    ]:
        node = side.node(f"kit.{name}", inputs, layout, **attrs)
        model = read_back(side, f"kit.{name}", node, tmp_path)
        assert shapes(node) == [str(y.partial_shape) for y in model.outputs] == expected, name
        assert model.output(0).element_type.get_type_name() == dtype, name


def test_what_openvino_cannot_state(side):
    with pytest.raises(Exception, match=r"OpenVINO cannot state kit.Store: it has no outputs"):
        side.node("kit.Store", [tensor([4, 2]), tensor([1, 2])])
    with pytest.raises(Exception, match=r"the length of .* is not known yet"):
        side.node("demo.Rows", [tensor([-1, 2])])
    with pytest.raises(Exception, match="no element type for complex64"):
        side.node("demo.Everything", [tensor([1])], to="complex64")


def test_values_come_from_constants_and_shapes(side):
    x = tensor([3])
    assert shapes(side.node("demo.Scale", [x, np.array([4])])) == ["[12]"]
    assert shapes(side.node("demo.Scale", [x, ov.opset13.shape_of(x)])) == ["[9]"]


def test_values_come_from_what_openvino_can_compute(side):
    opset, scores, other = ov.opset13, tensor([2, 9]), tensor([-1, 4])
    width = opset.gather(opset.shape_of(other), 1, 0)
    node = side.node("demo.Best", [scores, opset.subtract(width, np.int64(1))])
    assert shapes(node) == ["[2,3]", "[2,3]", "[2,6]", "[..18]"]
    model = ov.Model(node.outputs(), [scores, other])
    for size, expected in (6, "[2,5]"), (-1, "[2,?]"):
        model.reshape({1: [-1, size]})
        assert str(model.output(0).partial_shape) == expected
    with pytest.raises(Exception, match=r"k.value = \(-5,\)"):
        side.node("demo.Best", [scores, opset.negative(np.int64(5))])
    huge = opset.negative(np.int64(2**63 - 1))
    assert shapes(side.node("demo.Best", [scores, huge]))[0] == "[2,?]"


def test_an_onnx_node_with_an_omitted_input_before_variadic_ones(side):
    import onnx

    model = onnx.parser.parse_model("""<ir_version: 9, opset_import: ["": 18, "com.example": 1]>
        g (float[2, 5] a, float[2, 7] b) => (float[?, ?] y, int64[?] n) {
            y, n = com.example.Join<mode = 1, pads = 3>(a, "", b, b) }""")
    outputs = side.core("demo.Join").read_model(model.SerializeToString()).outputs
    assert [str(y.partial_shape) for y in outputs] == ["[2,13]", "[3]"]


def test_kernels_run_on_the_cpu_where_shapes_depend_on_data(side):
    def compiled(node):
        return ov.Core().compile_model(model_of(node), "CPU", {"INFERENCE_PRECISION_HINT": "f32"})

    keep = compiled(side.node("demo.Keep", [tensor([-1, 2])]))
    for first, places in ([2, 1, 3], [0, 2]), ([0, 1, 2, 3], [0, 1, 2, 3]):
        x = np.array([first, first], np.float32).T.copy()
        result = keep(x)
        assert result[1].tolist() == places and (result[0] == x[places]).all()
    scale = compiled(side.node("demo.Scale", [tensor([2]), tensor([1], np.int64)]))
    for times in 3, 1:
        assert (
            scale([np.array([1, 2], np.float32), np.array([times])])[0].tolist() == [1, 2] * times
        )


def test_onnx_nodes_become_ops(side):
    import onnx

    def read(body, outputs="y"):
        results = ", ".join(f"float {name}" for name in outputs.split(","))
        model = onnx.parser.parse_model(
            '<ir_version: 9, opset_import: ["": 18, "com.example": 1]>'
            f"g (float[5] x) => ({results}) {{ {outputs} = com.example.Everything {body} }}"
        )
        for output in model.graph.output:
            output.ClearField("type")
        return side.core("demo.Everything").read_model(model.SerializeToString()).outputs

    assert [str(y.partial_shape) for y in read("(x)")] == ["[2,3,1,4,7,8]"]
    attrs = '<ratio = 0.5, flag = 0, mode = "b", pads = [9], scales = [1.0], words = ["a"], to = 3>'
    y, z = read(f'{attrs} (x, "", x)', "y,z")
    assert (str(y.partial_shape), str(z.partial_shape)) == ("[2,15,2,3,9,3000000,1,7,5]", "[5]")
    assert y.element_type == ov.Type.i8
