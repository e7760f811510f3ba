"""Which inputs' values the layer is told to read."""

from opgen.targets.layout import render
from opgen.targets.mindspore import layer
from tests.compiler.compiling import compiled

INPUTS = "inputs: {a: (N), b: {shape: (N), dtype: int64}, c: {shape: (), dtype: int64}}\n"


def ports(text):
    return render(layer.input_ports(compiled(INPUTS + text).rules[-1]))


def test_a_value_that_reaches_only_the_elements_of_a_tensor_is_not_read():
    assert ports("outputs: {y: {shape: (N), value: a.value}}") == '{{"a"}, {"b"}, {"c"}}'


def test_one_that_a_check_a_shape_or_a_plain_output_needs_is():
    found = ports("require: ['min(b.value) > 0']\noutputs: {y: {shape: c.value, value: a.value}}")
    assert found == '{{"a"}, {"b", opgen::kValueRead}, {"c", opgen::kValueDependent}}'
    found = ports("outputs: {y: {shape: (N), value: a.value}, z: {type: ints, value: b.value}}")
    assert found.startswith('{{"a"}, {"b", opgen::kValue')
