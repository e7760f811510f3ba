"""The ops of generated/ and a sample of the others, compiled against the wheel in every form."""

import random
import tomllib
from types import SimpleNamespace

import pytest

import opgen
from opgen import Tensor
from opgen.targets.mindspore import names
from opgen.targets.target import Listing
from tests.targets.mindspore import library
from tests.targets.mindspore.layers import STYLES, Layers, outcome
from tests.targets.mindspore.probe import TYPES

pytestmark = pytest.mark.mindspore


# How many ops beyond those of generated/: of MindSpore's, and of the other namespaces.
SAMPLED = {True: 24, False: 8}


def chosen():
    kept = tomllib.loads((library.ROOT / "opgen.toml").read_text("utf-8"))["only"]
    shipped = sorted(opgen.load())
    names = [name for name in shipped if name in kept or name.partition(".")[0] in kept]
    # Each op has its own place in the order, which a new op leaves alone.
    rest = sorted({*shipped} - {*names}, key=lambda name: random.Random(name).random())
    for is_mindspore, count in SAMPLED.items():
        names += [name for name in rest if name.startswith("mindspore.") == is_mindspore][:count]
    return names


@pytest.fixture(scope="module")
def catalogue(mindspore):
    specs, only = library.files_in(library.ROOT / "specs", "**/*.yaml"), chosen()
    built = Layers(library.build("catalogue", specs, only=only, target="mindspore-in-tree"))
    built.names = only
    yield built
    built.probe.close()


def test_every_op_is_registered_with_its_value_dependent_inputs(catalogue):
    for name in catalogue.names:
        op = catalogue.compiled(name)
        signature = op.rules[-1].signature
        inputs = {x.name: x for x in signature.inputs}
        for registered, order in (
            (names.classic_name(Listing.of(op)), [x for x in signature.order if x in inputs]),
            (names.opdef_name(Listing.of(op)), signature.order),
        ):
            tensors = {i: inputs[x] for i, x in enumerate(order) if x in inputs}
            dependent = {i for i, x in tensors.items() if x.value_dependent}
            unpacked = [i for i, x in tensors.items() if x.variadic or x.is_list]
            declared = catalogue.probe.value_dependent(registered)
            if dependent and unpacked and max(dependent) >= min(unpacked):
                assert declared == {-1}, name
            else:
                plain = {i for i, x in tensors.items() if x.kind == "tensor"}
                assert declared & (plain | dependent) == dependent, name


def example_calls(op):
    """The examples of all versions that can be put to the newest, with dtypes filled in."""
    rule = op.rules[-1]
    kinds = {attr.name: attr.kind for attr in rule.signature.attrs}
    for example in (example for version in op.rules for example in version.spec.examples):
        given = [example.inputs.get(x.name) for x in rule.signature.inputs]
        stated = dict(example.attrs)
        for i, x in enumerate(rule.signature.inputs):
            given[i] = _as_tensor(stated.pop(x.name)) if x.name in stated else given[i]
        # A plain float is a float32 in MindSpore, and a float64 in Python.
        if any(isinstance(x, int | float | complex) for x in given):
            continue
        inputs = [
            tensor and _tensor(tensor, rule.signature.members(x.dtypes) if x.dtypes else TYPES)
            for x, tensors in zip(rule.signature.inputs, given, strict=True)
            for tensor in (tensors if type(tensors) is tuple else [tensors])
        ]
        while inputs and inputs[-1] is None:
            inputs.pop()
        attrs = {
            str(key): _tensor(value, TYPES) if kinds.get(key) == "tensor" else value
            for key, value in stated.items()
        }
        if example.output_count is not None:
            attrs["output_count"] = example.output_count
        if stated.keys() <= kinds.keys() and all(
            _can_pass(value, kinds.get(key)) for key, value in [*enumerate(inputs), *attrs.items()]
        ):
            yield inputs, attrs


def _as_tensor(numbers):
    if isinstance(numbers, tuple | list):
        return SimpleNamespace(shape=(len(numbers),), dtype=None, value=tuple(numbers))
    return SimpleNamespace(shape=(), dtype=None, value=(numbers,))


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


def _is_plain(op):
    """test_signatures.py has the ops with lists, or with outputs that are no tensors."""
    signature = op.rules[-1].signature
    return signature.gives_tensors and not any(x.is_list for x in signature.inputs)


def test_both_styles_answer_the_examples_as_python_does(catalogue):
    answered, differences, tried = set(), [], 0
    for name in filter(lambda name: _is_plain(catalogue.compiled(name)), catalogue.names):
        tried += any(rule.spec.examples for rule in catalogue.compiled(name).rules)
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
    assert len(answered) > 0.9 * tried > 180
