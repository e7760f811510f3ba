import itertools
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
import sympy
from onnx import helper, numpy_helper

import opgen
from opgen import ShapeError, Tensor
from opgen.onnx.protos import DTYPES
from opgen.runtime.dtypes import BITS
from tests.onnx.graphs import infer_and_run, parse, shown

RELU = "g (float[N,3] x) => (float[] y) { y = Relu (x) }"
RESHAPE = "g (float[N,6] x{}) => (float[] y) <int64[2] s = {{-1, 2}}> {{ y = Reshape (x, s) }}"


def test_a_model_is_a_proto_its_bytes_or_a_path(tmp_path):
    model = parse(RELU)
    before = model.SerializeToString()
    onnx.save(model, tmp_path / "m.onnx")
    for source in (model, before, tmp_path / "m.onnx", str(tmp_path / "m.onnx")):
        shapes = opgen.infer_model(source)
        assert dict(shapes) == dict.fromkeys("xy", Tensor(("N", 3), "float32"))
        assert (shapes.inputs, shapes.outputs) == (("x",), ("y",))
    assert model.SerializeToString() == before


def test_threads_keep_their_conditions_apart_and_results_pickle():
    models = [parse(RESHAPE.format("").replace("-1, 2", f"-1, {6 * k}")) for k in range(2, 10)]
    with ThreadPoolExecutor(4) as pool:
        results = pickle.loads(pickle.dumps(list(pool.map(opgen.infer_model, models))))
    assert [str(shapes.conditions) for shapes in results] == [
        f"(N % {k} == 0,)" for k in range(2, 10)
    ]


def test_damaged_bytes_give_a_result_or_a_shape_error():
    data = with_functions("y = my.Join (x, x)  a, z = my.Twice <side=1> (x)").SerializeToString()
    outcomes = set()
    for at, byte in itertools.product(range(len(data)), (0, 1, 127, 255)):
        try:
            with warnings.catch_warnings(action="ignore"):
                repr(opgen.infer_model(data[:at] + bytes([byte]) + data[at + 1 :]))
            outcomes.add("result")
        except ShapeError:
            outcomes.add("error")
    assert outcomes == {"result", "error"}


def test_every_truncation_is_refused():
    data = parse(RESHAPE.format("")).SerializeToString()
    for size in range(len(data)):
        with pytest.raises(ShapeError, match="ONNX model"):
            opgen.infer_model(data[:size])


@pytest.mark.parametrize("source", [b"PK\x03\x04 a zip file", 3, None, onnx.GraphProto()])
def test_what_is_no_model_is_refused(source):
    with pytest.raises(ShapeError, match="model"):
        opgen.infer_model(source)


def test_dims_are_numbers_names_or_formulas():
    model = parse(RESHAPE.format(""))
    half = sympy.Symbol("k", positive=True, integer=True)
    for value, expected in [
        (0, "(0, 2)"),
        (np.int64(2), "(6, 2)"),
        ("b", "(3*b, 2)"),
        (2 * half, "(6*k, 2)"),
    ]:
        assert shown(opgen.infer_model(model, {"N": value}), "y") == [expected]
    for dims, message in [({"M": 1}, "no input has a dim named 'M'"), ({"N": -2}, "cannot be -2")]:
        with pytest.raises(ShapeError, match=message):
            opgen.infer_model(model, dims)


@pytest.mark.parametrize("name", ["S", "E", "lambda", "batch size", "<b>", "past + 1", "?0", "4"])
def test_any_text_is_a_name(name):
    model = parse("g (float[N,?] x) => (float[] y) { y = Concat <axis=0> (x, x) }")
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = name
    shapes = opgen.infer_model(model)
    assert shapes["y"].subs({name: 5}).shape == (10, None)
    assert "<b>" not in shapes._repr_html_()


def test_question_marks_are_not_taken_to_be_equal():
    model = parse("g (float[A,B] x) => (float[] y) { y = Transpose (x) }")
    for dim in model.graph.input[0].type.tensor_type.shape.dim:
        dim.dim_param = "?"
    assert opgen.infer_model(model)["y"].shape == (None, None)


def test_declared_shapes_are_not_trusted():
    assert shown(opgen.infer_model(parse(RELU.replace("float[] y", "float[7] y"))), "y") == [
        "(N, 3)"
    ]


def test_an_initializer_that_is_an_input_is_only_a_default():
    text = RESHAPE.format(", int64[2] s")
    assert shown(opgen.infer_model(parse(text)), "y") == ["(None, None)"]
    assert shown(opgen.infer_model(parse(text, ir=3)), "y") == ["(3*N, 2)"]


def test_the_dtypes_are_all_of_onnx():
    for number in onnx.TensorProto.DataType.values()[1:]:
        name = helper.tensor_dtype_to_np_dtype(number).name
        assert DTYPES[number] == {"object": "string"}.get(name, name)
    assert set(DTYPES.values()) == set(BITS)


@pytest.mark.parametrize("raw", [True, False])
@pytest.mark.parametrize(
    "dtype",
    [
        "bool",
        "bfloat16",
        "float16",
        "float32",
        "float64",
        *(f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)),
    ],
)
def test_small_initializers_give_their_values(dtype, raw):
    array = np.array([[0, 1], [-3, 100]]).astype(dtype)
    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    model = parse(RELU)
    proto = (
        numpy_helper.from_array(array, "k") if raw else helper.make_tensor("k", kind, (2, 2), array)
    )
    model.graph.initializer.append(proto)
    assert opgen.infer_model(model)["k"] == Tensor((2, 2), dtype, array)


@pytest.mark.parametrize("indices", [[1, 5], [[0, 1], [1, 2]]])
def test_sparse_tensors(indices):
    values, indices = numpy_helper.from_array(np.array([7, 9]), "k"), np.array(indices)
    sparse = helper.make_sparse_tensor(values, numpy_helper.from_array(indices), (2, 3))
    model = parse(RELU)
    model.graph.sparse_initializer.append(sparse)
    model.graph.node.append(helper.make_node("Constant", [], ["c"], sparse_value=sparse))
    shapes = opgen.infer_model(model)
    assert shapes["k"] == shapes["c"] == Tensor((2, 3), "int64", (0, 7, 0, 0, 0, 9))


def test_floats_beyond_a_few_are_read_where_a_shape_depends_on_them():
    model = parse("g () => (int64[] y) { y = NonZero (k) }")
    model.graph.initializer.append(numpy_helper.from_array(np.eye(10, dtype=np.float32), "k"))
    assert opgen.infer_model(model)["y"].shape == (2, 10)


def test_external_weights_are_not_opened(tmp_path):
    model = parse("g (float[N,65536] x) => (float[] y) { y = MatMul (x, w) }")
    weights = model.graph.initializer.add(
        name="w", data_type=1, dims=(65536, 65536), data_location=1
    )
    weights.external_data.add(key="location", value="absent.bin")
    (tmp_path / "m.onnx").write_bytes(model.SerializeToString())
    assert shown(opgen.infer_model(tmp_path / "m.onnx"), "y") == ["(N, 65536)"]


def test_the_opset_picks_the_version_and_the_dtypes():
    old = "g (float[1,N] x) => (float[] y) { y = Squeeze <axes=[0]> (x) }"
    assert shown(opgen.infer_model(parse(old, opset=11)), "y") == ["(N,)"]
    with pytest.raises(ShapeError, match="no attribute 'axes'"):
        opgen.infer_model(parse(old, opset=13))
    add = "g (int8[2] x) => (int8[] y) { y = Add (x, x) }"
    assert opgen.infer_model(parse(add, opset=14))["y"].dtype == "int8"
    with pytest.raises(ShapeError, match="not int8"):
        opgen.infer_model(parse(add, opset=13))


def test_omitted_inputs_and_outputs():
    model = parse("""g (float[T,B,3] x, float[1,8,3] w, float[1,8,2] r, float[1,B,2] h)
      => (float[] last) { y, last, c = LSTM <hidden_size=2> (x, w, r, , , h) }""")
    model.graph.node[0].output[0] = model.graph.node[0].output[2] = ""
    shapes = infer_and_run(model, {"T": [2], "B": [3]})
    assert shown(shapes, "last") == ["(1, B, 2)"]
    assert "" not in shapes


def test_a_dtype_attribute_of_0_is_not_given():
    text = (
        "g (float[2] x, float s) => (uint8[] y) {{ y = QuantizeLinear <output_dtype={}> (x, s) }}"
    )
    found = [opgen.infer_model(parse(text.format(number)))["y"].dtype for number in (0, 3)]
    assert found == ["uint8", "int8"]


def test_an_op_without_a_spec_warns_once_and_the_walk_goes_on():
    model = parse(
        """g (float[N,3] x) => (float[] z) <int64[2] s = {2, 5}> {
          a = my.Odd (x)  b = my.Odd (a)  c = Reshape (b, s)  z = Relu (x)
          q = my.Even (x)  n = Identity (q) }""",
        imports=', "my" : 1',
    )
    with pytest.warns(UserWarning, match="has no spec") as caught:
        shapes = opgen.infer_model(model)
    assert [str(w.message) for w in caught] == [
        "my.Odd has no spec; my.Even has no spec, so their outputs are unknown"
    ]
    assert shown(shapes, "b", "c", "z", "n") == ["None", "(2, 5)", "(N, 3)", "None"]
    assert shapes.lost_at == "the Odd node that makes 'a'"


@pytest.mark.parametrize("loaded", [False, True])
def test_own_specs_are_found_by_domain(tmp_path, loaded):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "_namespace.yaml").write_text("onnx_domain: com.example")
    (tmp_path / "mine" / "rep.yaml").write_text(
        "op: Rep\nattrs: {lambda: int, flat: bool, to: dtype}\ninputs: {x: '(N, C)'}\n"
        "outputs: {y: {shape: '(N * C * lambda,) if flat else (N, C)', dtype: to}}"
    )
    model = parse(
        "g (float[N,3] x) => (int8[] y) { r = Relu (x) "
        "y = com.example.Rep <lambda=2, flat=1, to=3> (r) }",
        imports=', "com.example" : 1',
    )
    shapes = opgen.infer_model(model, specs=opgen.load(tmp_path) if loaded else tmp_path)
    assert repr(shapes["y"]) == "Tensor((6*N,), 'int8')"


@pytest.mark.parametrize(
    ("node", "message"),
    [
        ("y = MatMul (x, x)", r"\n  with 'x' = Tensor\(\(2, 3\), 'float32'\)"),
        ("y = Add (x)", "the input B is required"),
        ("y = Relu (x, x)", "but was given 2"),
        ("y, z = Relu (x)", "at most 1 outputs"),
        ("y = Concat (x, x)", "the attribute axis is required"),
        ('y = Concat <axis="N"> (x, x)', "must be of type int, not STRING"),
        ("y = Cast <to=99> (x)", "99 is none"),
        ("y = Relu (nowhere)", "'nowhere' is not an input"),
        ("y = Relu (z) z = Relu (y)", "'z' is not an input"),
        ("y = If (x)", "the condition must be one bool"),
    ],
)
def test_an_error_names_the_node(node, message):
    model = parse(f"g (float[2,3] x) => (float[] y) {{ {node} }}")
    model.graph.node[0].name = "culprit"
    with pytest.raises(ShapeError, match=rf"(?s)^node 'culprit' \(\w+\): .*{message}"):
        opgen.infer_model(model)


def test_nodes_may_come_in_any_order():
    model = parse("""g (float[N,3] x, bool c) => (float[] y) {
      y = If (c) <then_branch = a () => (float[] p) { p = Relu (u) },
                  else_branch = b () => (float[] q) { q = Neg (u) }>
      u = Relu (t)  t = Transpose (x) }""")
    assert shown(opgen.infer_model(model), "y") == ["(3, N)"]


def test_equal_nodes_on_different_data_are_not_confused():
    model = parse("""g (float[4] x, float[4] k) => (int64[] d) {
      a = NonZero (x)  b = NonZero (k)  n = Shape <start=1> (a)  m = Shape <start=1> (b)
      d = Sub (n, m)  none = Sub (n, n) }""")
    shapes = opgen.infer_model(model)
    assert (shapes["d"].value, shapes["none"].value) == (None, (0,))
    assert shapes["a"].bounds == ((1, 1), (0, 4))


def test_dims_without_names_cancel_and_are_reported_as_unknown():
    model = parse("""g (float[?,4,6] x) => (float[] y) <int64[1] rest = {-1}> {
      n = Shape <end=1> (x)  s = Concat <axis=0> (n, rest)  y = Reshape (x, s) }""")
    shapes = opgen.infer_model(model)
    assert (shapes["y"].shape, shapes["s"].value) == ((None, 24), (None, -1))
    assert shapes.conditions == ()


def test_an_equation_tells_a_dim_without_a_name():
    model = parse("""g (float[?,?] x, float[N,3] k) => (float[] y) <int64[2] s = {-1, 2}> {
      t = Transpose (x)  y = Concat <axis=1> (x, k)  z = Reshape (x, s) }""")
    assert shown(opgen.infer_model(model), "t") == ["(None, N)"]


def test_a_data_dependent_dim_keeps_its_symbolic_bounds():
    shapes = opgen.infer_model(parse("g (float[N,3] x) => (int64[] y) { y = NonZero (x) }"))
    assert str(shapes["y"].bounds) == "((2, 2), (0, 3*N))"


FUNCTIONS = """
<domain: "my", opset_import: ["" : 21]>
Join <along: int = 0> (a, b) => (c) { c = Concat <axis: int = @along> (a, b) }
<domain: "my", opset_import: ["" : 21, "my" : 1]>
Twice <side> (a, low) => (c, d) { c = my.Join <along: int = @side> (a, a)  d = Clip (c, low) }
<domain: "my", opset_import: ["" : 21, "my" : 1]>
Again (a) => (c) { c = my.Again (a) }
"""


def with_functions(nodes):
    text = f"g (float[N,3] x) => (float[] y) {{ {nodes} }} {FUNCTIONS}"
    return parse(text, imports=', "my" : 1')


def test_local_functions_with_attribute_references_and_defaults():
    model = with_functions("y = my.Join (x, x)  a, z = my.Twice <side=1> (x)  w = my.Twice (y)")
    shapes = opgen.infer_model(model)
    assert shown(shapes, "y", "a", "z", "w") == ["(2*N, 3)", "(N, 6)", "(N, 6)", "(4*N, 3)"]
    assert "c" not in shapes


def test_overloads():
    model = with_functions("y = my.Join (x, x)  z = my.Join (x, x)")
    other = model.functions.add()
    other.CopyFrom(model.functions[0])
    other.overload = model.graph.node[1].overload = "wide"
    other.attribute_proto[0].i = 1
    assert shown(opgen.infer_model(model), "y", "z") == ["(2*N, 3)", "(N, 6)"]


def test_errors_inside_functions_give_the_way_there():
    with pytest.raises(ShapeError, match=r"Twice node .* > the Join node .* > the Concat node"):
        opgen.infer_model(with_functions("y = my.Twice <side=5> (x)"))
    with pytest.raises(ShapeError, match="cannot call itself"):
        opgen.infer_model(with_functions("y = my.Again (x)"))
