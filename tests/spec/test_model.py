import math

import pytest

from opgen.diagnostics import Source, SpecError
from opgen.spec.model import ExampleTensor
from opgen.spec.reader import read_namespace, salvage_specs
from tests.spec.reading import marked, meaning, mistakes_of, spec_of, specs_of


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("attrs: {axis: int}", "attrs: {axis: {type: int}}"),
        ("inputs:\n  x: (N, C)", "inputs: {x: {shape: '(N, C)'}}"),
        ("inputs:\n  x:", "inputs: {x: {}}"),
        ("inputs: {x: {dtype: T}}", "inputs: {x: {dtype: [T]}}"),
        ("require: a > 1", "require: [{check: a > 1}]"),
        ("reference: kernels:relu", "reference: {kernel: 'kernels:relu'}"),
        ("outputs: {y: {shapes: s}}", "outputs: {y: {shapes: s, variadic: true}}"),
        ("let: {a: true}", "let: {a: 'True'}"),
        ("require:\n- check: a\n  message: {a}", "require: [{check: a, message: '{a}'}]"),
        ("require:\n- check: a\n  message: b  # c", "require: [{check: a, message: b}]"),
    ],
)
def test_a_short_form_means_its_long_form(short, long):
    assert meaning(spec_of(short)) == meaning(spec_of(long))


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        ("float", "1e-5", 1e-5),
        ("float", "2", 2.0),
        ("float", "-.inf", -math.inf),
        ("int", "010", 10),
        ("int", "-0x10", -16),
        ("bool", "1", True),
        ("bool", "False", False),
        ("str", "no", "no"),
        ("str", "1.10", "1.10"),
        ("str", "''", ""),
        ("ints", "[1, 2]", (1, 2)),
        ("ints", "(1, 2)", (1, 2)),
        ("ints", "[]", ()),
        ("ints", "1", 1),
        ("floats", "[1, .5]", (1.0, 0.5)),
        ("strs", "[on, 'off', 12:30]", ("on", "off", "12:30")),
        ("dtype", "bfloat16", "bfloat16"),
        (
            "tensor",
            "{dtype: int64, value: [0]}",
            ExampleTensor(shape=(1,), dtype="int64", value=(0,)),
        ),
    ],
)
def test_a_default_takes_the_type_of_its_attribute(kind, written, value):
    attr = spec_of(f"attrs:\n  on: {{type: {kind}, default: {written}}}").attrs["on"]
    assert meaning(attr.default) == meaning(value)


@pytest.mark.parametrize(
    ("body", "place", "said"),
    [
        ("Inputs: {x: (N,)}", "Inputs", "did you mean `inputs`?"),
        ("attrs: {a: {type: int, defualt: 1}}", "defualt", "did you mean `default`?"),
        ("attrs: {a: {type: int, min:1}}", "min:1", "write `min: 1`"),
        ("attrs:\n  a: list[int]", "list[int]", "did you mean `ints`?"),
        ("attrs: {a: {default: 1}}", "{default: 1}", "needs the key `type`"),
        ("attrs: {a: {type: int, default: 1.5}}", "1.5", "expected an integer"),
        ("attrs: {a: {type: int, default: 9223372036854775808}}", "9223372036854775808", "int64"),
        ("attrs: {a: {type: ints, choices: [1, x]}}", "x", "expected an integer"),
        ("attrs: {a: {type: bool, default: yes}}", "yes", "write `true`"),
        ("attrs: {a: {type: dtype, default: flaot32}}", "flaot32", "did you mean `float32`?"),
        ("attrs: {block-size: int}", "block-size", "did you mean `block_size`?"),
        ("inputs: {größe: (N,)}", "größe", "ASCII"),
        ("inputs: {x: [N, null]}", "null", "`_` matches any dim"),
        ("inputs:\n  - x", "- x", "with no `-`"),
        ("let:\n  a:", "a", "has no value"),
        ("require: [{check: a, message: big, really}]", "really", "put it in quotes"),
        ("since: 0", "0", "an opset is between"),
    ],
)
def test_a_mistake_is_told_in_the_specs_words(body, place, said):
    (mistake,) = mistakes_of(body)
    assert marked(mistake.span).strip() == place
    assert said in mistake.render()


@pytest.mark.parametrize(
    "name", ["../../A", "a/b", "/tmp/a", "a.B", "_A", "1A", "Ä", "A" * 101, "''"]
)
def test_an_op_name_cannot_lead_anywhere(name):
    with pytest.raises(SpecError) as caught:
        specs_of(f"op: {name}")
    assert [m.span.column >= 5 for m in caught.value.diagnostics] == [True]


def test_all_mistakes_come_in_one_run_in_the_order_of_the_file():
    mistakes = mistakes_of("outputs: {y: {shap: a}}\nattrs: {a: itn, b: {type: int, default: 1.5}}")
    assert [marked(m.span) for m in mistakes] == ["shap", "itn", "1.5"]


def test_a_misspelt_key_does_not_hide_the_formulas_from_the_compiler():
    (spec,), (mistake,) = salvage_specs(Source("a.yaml", "op: A\nouputs: {y: (N,)}"))
    assert (spec.outputs["y"].shape, marked(mistake.span)) == ("(N,)", "ouputs")


def test_text_that_may_have_lost_its_end_to_a_comment_is_a_warning():
    text = "op: A\ndoc: see #3\nrequire:\n- check: a\n  message: b # c"
    _, found = salvage_specs(Source("a.yaml", text))
    assert [(d.severity, marked(d.span)) for d in found] == [("warning", "#3"), ("warning", "# c")]


def test_a_namespace_file():
    text = "functions:\n  half(n, k): n // k\ndtypes: {real: float32}\ncpp_namespace: a::b"
    namespace = read_namespace(Source("n.yaml", text))
    assert namespace.functions == {"half(n, k)": "n // k"}
    assert (namespace.dtypes, namespace.cpp_namespace) == ({"real": ("float32",)}, "a::b")
    with pytest.raises(SpecError, match="such as `acme`"):
        read_namespace(Source("n.yaml", "cpp_namespace: 'a {} namespace b'"))
