"""The features of docs/signatures.md, and dims that depend on data, in both styles."""

import pytest

from opgen import Tensor
from tests.targets.mindspore.probe import (
    Number,
    OpenTuple,
    Parameter,
    Refused,
    open_tuple,
    parameter,
    unknown,
)

pytestmark = pytest.mark.mindspore


def tensor(*shape, dtype="float32"):
    return Tensor(shape, dtype)


X, INTS, SCALAR = tensor(4, 3), tensor(4, 3, dtype="int32"), tensor()
AT, HALVES = tensor(2, dtype="int64"), tensor(2, dtype="float16")
ONE = Tensor((1,), "int32", (1,))
UNKNOWN = Number(None, "int64")


def whole(*values):
    return [Number(value, "int64") for value in values]


CALLS = [
    ("kit.Loss", [X], {}, ((), "float32")),
    ("kit.Loss", [X, tensor(3)], {"reduction": 2}, ((4,), "float32")),
    ("kit.Loss", [INTS], {"reduction": "none", "scale": True}, ((4,), "int32")),
    ("kit.Loss", [INTS], {"scale": 0.5}, ((), "float32")),
    ("kit.Loss", [X], {"reduction": 3}, r"ValueError: .*one of 0 \('sum'\)"),
    ("kit.Loss", [X], {"reduction": 1.5}, "TypeError: .*a string or its integer"),
    ("kit.Loss", [X], {"scale": "big"}, "TypeError: .*scale must be a number"),
    ("kit.Arange", [], {"start": 1, "end": 4}, ((3,), "int64")),
    ("kit.Arange", [], {"start": 1, "end": 3.5}, ((3,), "float32")),
    ("kit.Window", [tensor(3, 9, 12)], {"kernel": 3, "pad": 2}, ((2, 4, 3, 4), "float32")),
    ("kit.Window", [tensor(3, 9)], {"kernel": (2,), "zoom": 1.5}, ((2, 0, 4), "float32")),
    ("kit.Window", [tensor(3, 9, 12)], {"kernel": (3, 3, 3)}, "ValueError: .*kernel"),
    ("kit.Window", [tensor(3, 9)], {"kernel": 1.5}, "TypeError: .*kernel must be an integer"),
    ("kit.Mul", [tensor(2, dtype="int8"), 2], {}, ((2,), "int8")),
    ("kit.Mul", [1.5, HALVES], {}, ((2,), "float16")),
    ("kit.Mul", [tensor(2, dtype="int8"), unknown("float32")], {}, ((2,), "float32")),
    ("kit.Accumulate", [HALVES, 1.0], {}, ((2,), "float16")),
    ("kit.Accumulate", [INTS, 1.0], {}, "TypeError: .*cannot hold a float"),
    ("kit.Fill", [(3, unknown("int64"))], {}, ((3, None), "float32")),
    ("kit.Store", [tensor(8, 3), X], {}, []),
    ("kit.Store", [tensor(2, 3), X], {}, "ValueError: .*n <= L"),
    ("kit.Pick", [tensor(4, 5, 6), (None, AT), SCALAR], {}, ((2, 4, 6), "float32")),
    ("kit.Pick", [X, open_tuple(AT), SCALAR], {}, (None, "float32")),
    ("kit.Products", [(X,), (tensor(3, 5),)], {}, [((4, 5), "float32"), *whole(3)]),
    ("kit.Products", [(INTS,), (tensor(3, 5),), (SCALAR,)], {}, [((4, 5), "float32"), *whole(3)]),
    ("kit.Products", [(X, None), (X, X)], {}, "ValueError: .*cannot hold None"),
    ("kit.Products", [open_tuple(X)] * 2, {}, "ValueError: .*length of ys must be known"),
    ("kit.ZeroAll", [()], {}, []),
    ("kit.ZeroAll", [(X,)], {}, [((4, 3), "float32")]),
    ("kit.ZeroAll", [open_tuple(X)], {}, OpenTuple(((4, 3), "float32"))),
    ("layer.Join", [open_tuple(HALVES), ONE, (AT,)], {}, OpenTuple((None, "float16"))),
    ("layer.Rows", [tensor(None, 3, dtype="int8")], {}, OpenTuple((None, "int8"))),
    ("kit.Factor", [X], {}, [((4, 3), "float32"), ((3,), "float32")]),
    ("kit.Factor", [X, AT], {"vectors": False}, [((3,), "float32"), ((2,), "int64")]),
    (
        "kit.Measure",
        [tensor(3, None)],
        {"scale": 0.5},
        [whole(3, None), (1.5, "float32"), (False, "bool"), (0.5, "float32"), UNKNOWN],
    ),
    (
        "kit.Measure",
        [Tensor(None, "int8")],
        {},
        [OpenTuple(UNKNOWN), (None, "float32"), (None, "bool"), *whole(2, None)],
    ),
]


@pytest.mark.parametrize(("op", "inputs", "attrs", "expected"), CALLS)
def test_a_call(layers, style, op, inputs, attrs, expected):
    if isinstance(expected, str):
        with pytest.raises(Refused, match=f"^{expected}"):
            layers.infer(style, op, *inputs, **attrs)
    else:
        assert layers.infer(style, op, *inputs, **attrs) == expected


@pytest.mark.parametrize(
    ("op", "inputs", "attrs", "expected"),
    [
        ("kit.Loss", [X], {"reduction": unknown("int64")}, (None, "float32")),
        ("kit.Loss", [INTS], {"scale": unknown("float32")}, ((), "float32")),
        ("kit.Loss", [INTS], {"scale": unknown("int64")}, ((), "int32")),
        ("kit.Arange", [], {"start": 1, "end": unknown("int64")}, ((None,), "int64")),
        ("kit.Window", [X], {"kernel": unknown("int64")}, ((3, 0, None), "float32")),
    ],
)
def test_an_unknown_attribute(layers, op, inputs, attrs, expected):
    assert layers.infer("opdef", op, *inputs, **attrs) == expected


def test_an_output_that_an_unknown_flag_decides_is_refused(layers):
    with pytest.raises(Refused, match="the number of outputs must be known"):
        layers.infer("opdef", "kit.Factor", X, vectors=unknown("bool"))


def test_a_parameter_that_is_written_stays_one(layers, style):
    assert type(layers.infer(style, "kit.Accumulate", parameter(HALVES), 1)) is Parameter
    assert type(layers.infer(style, "kit.Mul", parameter(HALVES), 1)) is not Parameter
    results = layers.infer(style, "kit.ZeroAll", (X, parameter(X)))
    assert [type(y) is Parameter for y in results] == [False, True]


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("Loss", "x:5 reduction:2 weight:5 scale:4@ -> y:5"),
        ("Accumulate", "total:5! more:5 -> total:5=0"),
        ("ZeroAll", "xs:12! -> ys:12=0"),
        ("Store", "cache:5! rows:5 ->"),
        ("Fill", "shape:9 -> y:5"),
        ("Measure", "x:5 scale:4@ -> shape:9 half:3 empty:1 scaled:4 found:2"),
    ],
)
def test_the_opdef_states_the_signature(layers, op, expected):
    assert layers.probe.opdef(f"OpgenDef_kit_{op}") == expected


@pytest.mark.parametrize("prefix", ["Opgen", "OpgenDef"])
def test_lists_that_a_running_graph_has_unpacked(layers, prefix):
    args, widths = [tensor(2), tensor(3), ONE, tensor(4), tensor(5), tensor(6)], (2, -1, 3)
    result = layers.probe.infer(f"{prefix}_layer_Join", args, {"dyn_input_sizes": widths})
    assert result == [((2, 1, 15), "float32"), ((3, 1, 15), "float32")]
    packed = [(tensor(2),), ONE, (tensor(4),)]
    result = layers.probe.infer(f"{prefix}_layer_Join", packed, {"dyn_input_sizes": (1, -1, 1)})
    assert result == [((2, 1, 4), "float32")]


def test_the_compiler_sees_an_unknown_dim_and_the_kernel_its_bound(layers, style):
    request = layers.request(style, "layer.Halve", [X], {})
    assert layers.probe.kernel_shapes(*request) == "(4, 3)"
    assert layers.probe.infer(*request).shape == (None, 3)


RUNS = {
    "Join": ["float32(3, 5, 9)", "float32(4, 5, 9)"],
    "Halve": ["float32(2, 3)", "float32(0, 3)"],
    "kit_Window": ["float32(3, 0, 1)"],
    "kit_Factor": ["float32(4, 3)", "float32(3,)", "float32(2,)"],
    "kit_Loss": ["float32(4,)"],
    "kit_Mul": ["int8(4, 3)"],
    "kit_Fill": ["float32(4, 7)"],
    "kit_Accumulate": ["float16(3,)"],
    "kit_Store": ["float32(4, 3)"],
}


@pytest.mark.parametrize("op", RUNS)
def test_it_runs_eagerly_and_in_static_and_dynamic_graphs(graphs, style, op):
    assert graphs[style][op] == [RUNS[op]] * 3
