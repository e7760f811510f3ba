"""Outputs, their values and counts, exports, dtypes and attributes."""

import numpy as np
import pytest

from opgen import ShapeError, Tensor
from tests.compiler.compiling import compiled, function, mistakes, shape_function


def ints(*values):
    return Tensor((len(values),), "int64", values)


def test_optional_outputs_are_made_on_request_and_cannot_fail_otherwise():
    infer = function("""
        inputs: {x: (N)}
        outputs:
          y: (N)
          mask: {shape: y.shape, dtype: bool, optional: true}
          parts: {shape: (6 // N), optional: true}
    """)
    assert infer(Tensor((0,), "int8")) == (Tensor((0,), "int8"),)
    assert infer(Tensor((0,)), output_count=2)[1] == Tensor((0,), "bool")
    assert infer(Tensor((2,)), output_count=3)[2].shape == (3,)
    for count in (0, 3, 4, "2"):
        with pytest.raises(ShapeError):
            infer(Tensor((0,)), output_count=count)


SPLIT = """
inputs: {x: (N), sizes: {dtype: int64}}
outputs:
  total: (N)
  parts:
    shapes: ((size) for size in sizes.value)
    values: (fill(size, size) for size in sizes.value)
"""


def test_a_variadic_output_has_the_count_that_its_formula_or_the_caller_gives():
    infer, x = function(SPLIT), Tensor((3,), "int32")
    assert [y.value for y in infer(x, ints(1, 2))] == [None, (1,), (2, 2)]
    assert [y.shape for y in infer(x, Tensor((2,)))] == [(3,), (None,), (None,)]
    assert [y.shape for y in infer(x, Tensor(None), output_count=2)] == [(3,), None]
    with pytest.raises(ShapeError, match="output_count is 2, but the rule gives 3"):
        infer(x, ints(1, 2), output_count=2)
    with pytest.raises(ShapeError, match="pass output_count"):
        infer(x, Tensor(None))


DIVIDE = """
inputs: {a: (N), b: (N)}
let:
  quotients: (p // q for p, q in zip(a.value, b.value))
outputs:
  y: {shape: (N), value: quotients}
"""


def test_a_value_is_partly_known_and_never_fails_the_shape():
    infer = function(DIVIDE)
    assert str(infer(ints(6, None, "H"), ints(2, 2, 2))[0].value) == "(3, None, H//2)"
    assert infer(ints(6), ints(0)) == (Tensor((1,), "int64"),)
    assert infer(ints(*[6] * 2000), ints(*[2] * 2000))[0].value is None


def test_only_a_value_that_reaches_a_shape_makes_an_input_value_dependent():
    (rule,) = compiled("""
        inputs: {data: (N), size: (), checked: {values: {min: 0}}, flag: (), unread: {}}
        cases: [{when: "flag.value[0]", let: {n: "size.value[0]"}}, {let: {n: len(data.value)}}]
        outputs: {y: {shape: (n), value: "fill(data.value[0], n)"}}
    """).rules
    assert [x.name for x in rule.signature.inputs if x.value_dependent] == ["size", "flag"]
    assert [x.name for x in rule.signature.inputs if not x.value_read] == ["unread"]


def test_a_value_of_any_dtype_serves_as_a_dim_if_it_is_whole():
    shape = shape_function("inputs: {x: {}}\noutputs: {y: x.value}")
    assert shape(np.array([2.0, 3.0])) == (2, 3)
    with pytest.raises(ShapeError, match=r"2\.5 is not a whole number"):
        shape(np.array([2.5]))


def test_a_data_dependent_dim_has_bounds():
    infer = function("inputs: {x: (N)}\noutputs:\n  y: (2, unknown(max=N))")
    (y,) = infer(Tensor(("N",)))
    assert (y.shape, str(y.bounds)) == ((2, None), "((2, 2), (0, N))")
    assert y.subs(N=5).bounds == ((2, 2), (0, 5))
    assert infer(Tensor((0,)))[0].shape == (2, 0)


def test_a_formula_that_only_the_export_needs_cannot_fail_inference():
    text = "inputs: {x: (N)}\nlet: {r: 6 / N}\noutputs: {y: (N)}\nexport: {attrs: {ratio: r}}"
    assert shape_function(text)((0,)) == (0,)
    export = function(text, verb="export")
    assert export(Tensor((4,))).attrs == {"ratio": 1.5}
    assert export(Tensor((None,))).attrs == {"ratio": None}


DTYPES = """
since: 5
attrs: {to: {type: dtype, choices: [T], optional: true}}
dtypes: {T: [float32, int, bfloat16 since 13]}
inputs: {a: {dtype: T}, b: {dtype: T}, index: {dtype: int64, optional: true}}
outputs: {y: {shape: (1 if T in float else 2), dtype: to if given(to) else T}}
"""


def test_a_type_variable_is_shared_checked_and_taught():
    infer = function(DTYPES)
    assert infer(Tensor(()), Tensor((), "int8")) == (Tensor((2,), "int8"),)
    assert infer(Tensor(()), Tensor(())) == (Tensor((None,)),)
    assert infer(Tensor((), "bfloat16"), Tensor(()), to=np.int16) == (Tensor((1,), "int16"),)
    for dtypes, attrs, words in [
        (("int8", "int16"), {}, "not both int8 and int16"),
        (("uint8", None), {}, "must be one of"),
        (("bfloat16", None), {"opset": 12}, "must be one of"),
        ((None, None), {"opset": 4}, "from opset 5"),
        ((None, None), {"to": "bool"}, "to must be one of"),
        ((None, None, "int32"), {}, "dtype of index"),
    ]:
        with pytest.raises(ShapeError, match=words):
            infer(*(Tensor((), dtype) for dtype in dtypes), **attrs)


WINDOW = """
attrs:
  strides: {type: ints, len: len(dims), min: 1, default: 1}
  kernel: {type: ints, len: len(dims), max: limit}
  limit: {type: int, default: 9}
inputs: {x: (*dims)}
outputs: {y: "(*kernel, *strides, int(given(strides)))"}
"""


def test_a_default_is_repeated_to_a_length_that_another_attribute_teaches():
    shape = shape_function(WINDOW)
    assert shape(Tensor(None), kernel=[3, 4]) == (3, 4, 1, 1, 0)
    assert shape((5,), kernel=np.array([3]), strides=range(2, 3)) == (3, 2, 1)
    assert shape((5,), kernel=["k"], limit="m") == "(k, 1, 0)"


@pytest.mark.parametrize(
    ("attrs", "words"),
    [
        ({}, "the attribute kernel is required"),
        ({"kernel": [3], "stride": [1]}, "has no attribute 'stride'"),
        ({"kernel": {3}}, "must be a list"),
        ({"kernel": [1.5]}, "must be an integer"),
        ({"kernel": [True]}, "must be an integer"),
        ({"kernel": [2**63]}, "beyond int64"),
        ({"kernel": [3, 3]}, r"length of kernel must be len\(dims\) = 1"),
        ({"kernel": [10]}, "at most limit = 9"),
        ({"kernel": [3], "strides": [0]}, "at least 1"),
    ],
)
def test_a_bad_attribute_is_a_shape_error(attrs, words):
    with pytest.raises(ShapeError, match=rf"^test\.Op: .*{words}"):
        shape_function(WINDOW)((5,), **attrs)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("inputs: {x: {}}", "no `outputs`"),
        ("outputs: {y: (1)}", "needs a `dtype`"),
        ("inputs: {x: {}}\noutputs: {y: {dtype: bool}}", "no `shape`"),
        ("inputs: {x: {}}\noutputs: {y: {shape: (), optional: true}, z: ()}", "must come last"),
        ("inputs: {xs: {variadic: true}, w: {}}\noutputs: {y: ()}", "must come last"),
        ("inputs: {x: {dtype: flaot32}}\noutputs: {y: ()}", "did you mean `float32`?"),
        ("inputs: {x: {}}\noutputs: {y: ()}\nexport: {drop: [w]}", "not an input"),
        (
            "attrs: {o: str}\ninputs: {x: {}}\noutputs: {y: {shape: (), layout: o}}",
            "`type: layout`",
        ),
        (
            "attrs: {o: {type: layout, choices: [BSH, TND]}}\n"
            "inputs: {x: {}}\noutputs: {y: {shape: (), layout: o}}",
            'own shape in `cases`, as in `when: o == "TND"`',
        ),
        ("inputs: {x: {}}\noutputs: {y: value_range(x)}", "only an output's `value_range`"),
        ("inputs: {x: {}}\noutputs: {y: {shape: (2), value_range: '(0, 1)'}}", "with a `value`"),
        ("inputs: {x: {}}\noutputs: {y: {shape: (1), value: (0), value_range: (0)}}", "(least,"),
        ("attrs: {opset: int}\ninputs: {x: {}}\noutputs: {y: ()}", "is kept for"),
    ],
)
def test_a_mistake_in_the_outline_of_a_spec(text, words):
    assert words in mistakes(text)[0].render()
