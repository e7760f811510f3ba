"""Each property of generated code fails on a function with the fault that it is there to find."""

import dataclasses
import functools

import pytest

from opgen.runtime import ShapeError, Tensor
from opgen.testing import properties
from opgen.testing.choices import sample
from opgen.testing.examples import Example
from opgen.testing.strategies import any_calls, masks
from tests.targets.tests.loaded import loaded, valid

SPEC = """
    attrs: {step: {type: int, min: 1, default: 2}}
    inputs: {x: "(N, L)"}
    outputs: {y: "(N, L // step)"}
    export: {attrs: {size: L // step}}
"""


def faulty(fault):
    """`fault` gives a wrong answer from the input, or None to leave the right one."""
    op = loaded(SPEC)

    @functools.wraps(op.infer)
    def infer(x, **attrs):
        right = op.infer(x, **attrs)
        return fault(Tensor(x) if type(x) is tuple else x) or right

    return dataclasses.replace(op, infer=infer)


def refuse(error):
    raise error


@pytest.mark.parametrize(
    ("check", "fault"),
    [
        (properties.assert_hiding_is_sound, lambda x: x.shape is None and (Tensor((1, 1)),)),
        (properties.assert_hiding_is_sound, lambda x: x.dtype is None and refuse(ShapeError("no"))),
        (properties.assert_symbolic_equals_concrete, lambda x: x.ledger_state is not None and (x,)),
    ],
)
def test_an_unsound_function_fails(check, fault):
    for call, mask in zip(valid(loaded(SPEC), 15), sample(masks(), 15), strict=True):
        check(call, mask)
    with pytest.raises(AssertionError, match=r"op\.yaml:5"):
        for call, mask in zip(valid(faulty(fault), 15), sample(masks(), 15), strict=True):
            check(call, mask)


def test_a_function_that_crashes_on_a_huge_dim_fails():
    op = faulty(lambda x: any((d or 0) > 2**30 for d in x.shape or ()) and refuse(KeyError()))
    with pytest.raises(AssertionError, match="not a ShapeError"):
        for call in sample(any_calls(op), 30):
            properties.assert_result_or_shape_error(call, [0])


def test_a_shortcut_that_gives_another_result_fails():
    properties.assert_shortcut_equals_rule(loaded(SPEC))
    op = faulty(lambda x: x.is_static and (Tensor((None, None)),))
    with pytest.raises(pytest.fail.Exception, match="but the full rule gives"):
        properties.assert_shortcut_equals_rule(op)


@pytest.mark.parametrize(
    ("stated", "holds"),
    [
        ({"outputs": {"y": ("N", 3)}}, True),
        ({"outputs": {"y": ("N", 4)}}, False),
        ({"outputs": {"y": ("M", 3)}}, False),
        ({"outputs": {"y": {"shape": ("N", 3), "dtype": "int8"}}}, False),
        ({"exported": {"size": 3}}, True),
        ({"exported": {}}, False),
        ({"error": "step"}, False),
        ({"attrs": {"step": 0}, "error": "at least 1"}, True),
        ({"attrs": {"step": 0}, "error": "divisible"}, False),
        ({"attrs": {"step": 0}, "outputs": {"y": ("N", 3)}}, False),
    ],
)
def test_an_example_holds_only_if_all_that_it_states_does(stated, holds):
    example = Example(line=9, inputs={"x": ("N", 7)}, **stated)
    if holds:
        assert properties.assert_example(loaded(SPEC), example) is None
    else:
        with pytest.raises(pytest.fail.Exception, match=r"op\.yaml:9"):
            properties.assert_example(loaded(SPEC), example)


def test_a_shortcut_that_lacks_a_check_fails():
    op = loaded(SPEC.replace("outputs:", "require: [L >= step]\n    outputs:"))
    lax = loaded(SPEC).infer

    @functools.wraps(op.infer)
    def infer(x, **attrs):
        return lax(x, **attrs)

    properties.assert_shortcut_equals_rule(op)
    with pytest.raises(pytest.fail.Exception, match="the full rule refuses the call"):
        properties.assert_shortcut_equals_rule(dataclasses.replace(op, infer=infer))
