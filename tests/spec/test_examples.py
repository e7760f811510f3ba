import pytest

from opgen.spec.model import ExampleTensor
from tests.spec.reading import marked, mistakes_of, spec_of

OP = """
attrs: {scale: float, axes: ints, mode: str}
inputs: {x: , more: {variadic: true}}
outputs: {y: x.shape}
examples:
  - """


def example_of(text):
    return spec_of(OP + text).examples[0]


@pytest.mark.parametrize(
    ("written", "tensor"),
    [
        ("[2, N, null, -1]", ExampleTensor(shape=(2, "N", None, None))),
        ("(2, 3)", ExampleTensor(shape=(2, 3))),
        ("[(H + 1)//2, max(H, W)]", ExampleTensor(shape=("(H + 1)//2", "max(H, W)"))),
        ("[]", ExampleTensor(shape=())),
        ("{shape: null, dtype: int8}", ExampleTensor(shape=None, dtype="int8")),
        ("{shape: [], value: 1e3}", ExampleTensor(shape=(), value=(1000.0,))),
        ("{value: [[1, N], [null, 4]]}", ExampleTensor(shape=(2, 2), value=(1, "N", None, 4))),
    ],
)
def test_a_tensor(written, tensor):
    assert example_of(f"{{inputs: {{x: {written}}}, error: e}}").inputs["x"] == tensor


def test_a_variadic_input_is_a_list_of_tensors():
    example = example_of("{inputs: {more: [[1], []]}, error: e}")
    assert example.inputs["more"] == (ExampleTensor(shape=(1,)), ExampleTensor(shape=()))


def test_attributes_take_their_types():
    attrs = example_of("{attrs: {scale: 2, axes: [1, k], mode: 1}, outputs: {y: []}}").attrs
    assert repr(list(attrs.values())) == "[2.0, (1, 'k'), '1']"


def test_an_example_of_an_error_may_pass_a_wrong_attribute():
    assert example_of("{attrs: {axes: 1.5, bogus: 1}, error: e}").attrs == {"axes": 1.5, "bogus": 1}


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ("{attrs: {axis: [1]}, outputs: {y: []}}", "axis", "did you mean `axes`?"),
        ("{inputs: {z: [1]}, error: e}", "z", "no input `z`"),
        ("{inputs: {more: [1, 2]}, error: e}", "1", "expected a list of dims"),
        ("{inputs: {x: [1.5]}, error: e}", "1.5", "expected an integer"),
        ("{inputs: {x: {shape: [3], value: [1]}}, error: e}", "[1]", "do not fill"),
        ("{inputs: {x: [1]}}", "{inputs: {x: [1]}}", "either its `outputs` or an `error`"),
    ],
)
def test_a_faulty_example(text, place, said):
    (mistake,) = mistakes_of(OP + text)
    assert marked(mistake.span) == place
    assert said in mistake.render()
