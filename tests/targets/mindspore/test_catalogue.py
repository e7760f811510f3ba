"""Every shipped op, compiled against the wheel in both styles."""

import pytest

from opgen import Tensor
from opgen.targets.mindspore import names
from opgen.targets.target import Listing
from tests.targets.mindspore import library
from tests.targets.mindspore.layers import STYLES, Layers, outcome
from tests.targets.mindspore.probe import TYPES

pytestmark = pytest.mark.mindspore


@pytest.fixture(scope="module")
def catalogue(mindspore):
    specs = library.files_in(library.ROOT / "specs", "*/*.yaml")
    built = Layers(library.build("catalogue", specs))
    yield built
    built.probe.close()


def test_every_op_is_registered_with_its_value_dependent_inputs(catalogue):
    for name in catalogue.ops:
        op = catalogue.compiled(name)
        inputs = op.rules[-1].signature.inputs
        dependent = {i for i, x in enumerate(inputs) if x.value_dependent}
        if inputs and inputs[-1].variadic and inputs[-1].value_dependent:
            dependent = {-1}
        assert catalogue.probe.value_dependent(names.classic_name(Listing.of(op))) == dependent
        declared = catalogue.probe.value_dependent(names.opdef_name(Listing.of(op)))
        assert {i for i in declared if i < len(inputs)} == dependent


def example_calls(op):
    """The examples of all versions that can be put to the newest, with dtypes filled in."""
    rule = op.rules[-1]
    kinds = {attr.name: attr.kind for attr in rule.signature.attrs}
    for example in (example for version in op.rules for example in version.spec.examples):
        given = [example.inputs.get(x.name) for x in rule.signature.inputs]
        inputs = [
            tensor and _tensor(tensor, rule.signature.members(x.dtypes) if x.dtypes else TYPES)
            for x, tensors in zip(rule.signature.inputs, given, strict=True)
            for tensor in (tensors if type(tensors) is tuple else [tensors])
        ]
        while inputs and inputs[-1] is None:
            inputs.pop()
        attrs = {
            str(key): _tensor(value, TYPES) if kinds.get(key) == "tensor" else value
            for key, value in example.attrs.items()
        }
        if example.output_count is not None:
            attrs["output_count"] = example.output_count
        if example.attrs.keys() <= kinds.keys() and all(
            _can_pass(value, kinds.get(key)) for key, value in [*enumerate(inputs), *attrs.items()]
        ):
            yield inputs, attrs


def _tensor(example, admitted):
    known = example.value is not None and all(type(v) in (int, float, bool) for v in example.value)
    whole = known and not any(type(item) is float for item in example.value)
    usual = ["int64", "int32", "float32"] if whole else ["float32", "int64"]
    dtype = example.dtype or next(d for d in [*usual, *admitted] if d in admitted)
    shape = example.shape and [dim if type(dim) is int else None for dim in example.shape]
    return Tensor(shape, dtype, example.value if known and dtype in VALUED else None)


VALUED = ("bool", "int32", "int64", "float32", "float64", "uint8", "int8")


def _can_pass(value, kind):
    if isinstance(value, Tensor):
        return value.dtype in TYPES and (kind != "tensor" or value.value is not None)
    items = value if isinstance(value, tuple | list) else [value]
    if kind in ("int", "ints"):
        return all(type(item) is int for item in items)
    return value in TYPES if kind == "dtype" else True


def test_both_styles_answer_the_examples_as_python_does(catalogue):
    answered, differences = set(), []
    for name in catalogue.ops:
        for inputs, attrs in example_calls(catalogue.compiled(name)):
            expected = outcome(catalogue.ops[name], *inputs, **attrs)
            if type(expected) is list and any(y.dtype not in TYPES for y in expected):
                continue
            for style in STYLES:
                found = outcome(catalogue.infer, style, name, *inputs, **attrs)
                if found != expected:
                    differences.append((name, style, inputs, attrs, found, expected))
            if type(expected) is list:
                answered.add(name)
    assert not differences, differences[:5]
    assert len(answered) > 0.9 * len(list(catalogue.ops))
