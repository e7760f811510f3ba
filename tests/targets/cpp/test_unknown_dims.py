"""A dim that depends on data is one dim with bounds, in both targets."""

import itertools
from pathlib import Path

import pytest

from opgen import Tensor
from opgen.runtime import UNKNOWN, tensor
from opgen.runtime.unknown import Unknown
from opgen.testing.harness import Refused
from tests.targets.cpp.both_targets import needs_compiler, ops_of, python_functions
from tests.targets.cpp.compiled import compile_rules

OPS = ops_of((Path(__file__).parents[2] / "fixtures/pattern_ops.yaml").read_text())
INFER = {op.name: python_functions(op)[1] for op in OPS}


def between(low, high):
    return tensor("x", (Unknown(low, high), 4), None)


@pytest.mark.parametrize("x", [(None, 4), (None, "m")])
def test_moves_keep_the_dim_and_arithmetic_does_not(x):
    values, moved, computed, tests, own = INFER["Tally"](x, k=None)
    assert all(dim is values.dims[0] for dim in moved.dims)
    assert set(computed.bounds) == {(0, None)}
    assert tests.shape == (1, 0, 1, None)
    assert len(set(map(id, own.dims))) == 4


@pytest.fixture(scope="module")
def rules():
    with compile_rules(OPS) as compiled:
        yield compiled


@needs_compiler
def test_cpp_takes_and_tells_bounds(rules):
    values, *_, own = rules.infer("custom.Tally", [Tensor((5, 4))])
    assert values.bounds == ((1, 9), (5, 5))
    values, *_, own = rules.infer("custom.Tally", [between(2, 7)])
    assert (values.bounds[1], own.bounds[0]) == ((2, 7), (0, 7))
    with pytest.raises(Refused, match="cannot be from 7 to 2"):
        rules.infer("custom.Tally", [between(7, 2)])


@needs_compiler
def test_the_harness_notices_other_bounds(rules):
    def wider(x):
        return INFER["Tally"](between(2, 8))

    assert "within" in rules.difference("custom.Tally", wider, [between(2, 7)])


@needs_compiler
def test_the_targets_agree(rules):
    shapes = [UNKNOWN, (), (4,), (0, 0), (2, UNKNOWN), (Unknown(1, 6), 4), (2**62, 2**62)]
    shapes += [(2, Unknown(3, 9), 4, 6), (2, 4, 4, 6), (1, 4, 6, 5, 4, 4, 3)]
    tensors = [tensor("x", shape, dtype) for shape in shapes for dtype in (None, "float16")]
    calls = [
        ("Tally", 1, "k", [0, None]),
        ("Norm", 2, "normalized_shape", [(), (4,), (None, 6)]),
        ("Contract", 2, None, [None]),
        ("Attention", 2, "order", ["BSND", "SBND", "BSH"]),
        ("Narrow", 2, "mode", ["bits", "mean"]),
    ]
    for op, count, name, options in calls:
        for option, *inputs in itertools.product(options, *[tensors[::count]] * count):
            attrs = {name: option} if name else {}
            assert rules.difference(f"custom.{op}", INFER[op], inputs, attrs) is None
