"""Faults that random draws seldom meet, each found by the test of the boundaries alone."""

import pytest

from opgen.runtime import Tensor
from opgen.testing import properties
from opgen.testing.call import Call
from opgen.testing.choices import choices, sample
from opgen.testing.exploring import explored
from opgen.testing.neighbours import redrawn
from opgen.testing.tracing import path_of
from tests.targets.tests.loaded import loaded, valid, with_kernel

pytestmark = pytest.mark.slow

HEADS = """
    attrs:
      heads: {type: int, min: 1}
      limit: {type: int, min: 1, max: 200, default: 1}
      pick: {type: str, choices: [a, b, c, d, e, fewest, most], default: a}
      is_picky: {type: bool, default: false}
    dtypes: {T: [float64, int16, int32, uint16]}
    inputs:
      q: {shape: "(N, heads * D)", dtype: T}
      k: {shape: "(M, heads * D)", dtype: T}
      v: {shape: "(M, heads * D)", dtype: T}
    require:
      - D >= 1
    let:
      rows: N if not is_picky else min(N, M) if pick == "fewest" else M
    outputs:
      y: (rows, D)
    reference: kernels:f
"""
KERNEL = """
    def f(q, k, v, *, heads, limit, pick, is_picky):
        if q.dtype != np.uint16:
            raise NotImplementedError
        (n, width), (m, _) = q.shape, k.shape
        assert heads >= 1 and width >= 1 and width % heads == 0 and 1 <= limit <= 200
        assert k.shape == v.shape == (m, width)
        rows = n if not is_picky else min(n, m) if pick == "fewest" else m
        return np.zeros((rows, width // heads), q.dtype)
"""


def test_a_right_spec_holds_at_its_boundaries(tmp_path):
    op = with_kernel(tmp_path, HEADS, KERNEL)
    properties.assert_holds_at_boundaries(op)
    assert {call.refusal() is None for call in explored(op)} == {True, False}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("D >= 1", "D >= 2", "requires D >= 2.*accepts it"),
        ("D >= 1", "D >= 0", "the spec accepts this call"),
        ("heads: {type: int, min: 1}", "heads: {type: int, min: 2}", "at least 2.*accepts it"),
        ("max: 200", "max: 199", "at most 199.*accepts it"),
        ("max: 200", "max: 201", "the spec accepts this call"),
        ("min(N, M)", "max(N, M)", "the shape of y"),
    ],
)
def test_a_fault_is_found_though_the_kernel_runs_one_dtype_only(tmp_path, old, new, expected):
    op = with_kernel(tmp_path, HEADS.replace(old, new), KERNEL)
    with pytest.raises(pytest.fail.Exception, match=expected):
        properties.assert_holds_at_boundaries(op)


TILES = """
    inputs:
      q: {shape: "(L, D)", dtype: float32}
      k: {shape: "(M, D)", dtype: float32}
    require: [D % 4 == 0, 3 * D <= 1540, 5 * M < 9001]
    outputs:
      y: (L if 7 * L < 20000 else L + 1,)
    reference: kernels:f
"""
TILES_KERNEL = """
    def f(q, k):
        (length, width), (count, other) = q.shape, k.shape
        assert width == other and width % 4 == 0 and width <= 512 and count <= 1800
        return np.zeros(length + (length > 2857), q.dtype)
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1540", "1530", "accepts it"),
        ("1540", "1550", "the spec accepts this call"),
        ("9001", "9000", "accepts it"),
        ("9001", "9006", "the spec accepts this call"),
        ("20000", "19999", "the shape of y"),
        ("20000", "20007", "the shape of y"),
    ],
)
def test_a_large_threshold_that_is_no_constant_is_tried_on_both_sides(tmp_path, old, new, expected):
    with pytest.raises(pytest.fail.Exception, match=expected):
        op = with_kernel(tmp_path, TILES.replace(old, new), TILES_KERNEL)
        properties.assert_holds_at_boundaries(op)


def test_right_thresholds_hold(tmp_path):
    properties.assert_holds_at_boundaries(with_kernel(tmp_path, TILES, TILES_KERNEL))


def test_each_dtype_of_an_attribute_is_tried_with_each_number_of_outputs():
    op = loaded("""
        attrs: {stash: {type: dtype, choices: [float16, bfloat16, float32, float64, int8, int16]}}
        inputs: {x: (N)}
        outputs: {y: (N), mean: {shape: (), dtype: stash, optional: true}}
    """)
    calls = (call for call in explored(op) if call.refusal() is None)
    assert len({(call.attrs["stash"], len(call.infer())) for call in calls}) == 12


def test_a_size_that_must_be_a_large_multiple_is_not_left_at_0():
    spec = """
        attrs: {size: {type: int, min: 0}}
        inputs: {x: {shape: "(size // 96 * 7,)", dtype: uint8}}
        require: [size % 96 == 0]
        outputs: {y: "(size,)"}
    """
    op = loaded(spec)
    start = valid(op, 1)[0].draft
    drafts = sample(choices().map(lambda choose: redrawn(op, start, choose)), 10)
    assert sum(Call.of(op, draft).attrs["size"] > 0 for draft in drafts if draft) >= 4


def test_a_promise_is_tried_at_the_edges_with_no_kernel():
    op = loaded(HEADS.replace("reference: kernels:f", "ensure: [limit < 200]"))
    with pytest.raises(pytest.fail.Exception, match="limit: 200"):
        properties.assert_holds_at_boundaries(op)


def test_the_kernel_is_told_how_many_outputs_a_refused_call_would_have(tmp_path):
    spec = """
        attrs: {parts: {type: int, min: 2, max: 4}}
        inputs: {x: {shape: "(N,)", dtype: float32}}
        outputs: {ys: {shapes: "fill((N,), parts)"}}
        reference: kernels:f
    """
    kernel = """
        def f(x, *, parts, op_info):
            assert x.ndim == 1 <= parts == op_info.output_count <= 4
            return (x,) * parts
    """
    with pytest.raises(pytest.fail.Exception, match=r"at least 2.*accepts it"):
        properties.assert_holds_at_boundaries(with_kernel(tmp_path, spec, kernel))


def test_the_arms_of_one_formula_are_different_paths():
    op = loaded('inputs: {x: "(N,)"}\noutputs: {y: "(1 if N > 4 else 2,)"}')
    low, also_low, high = (path_of(Call(op, [Tensor((n,))], {})) for n in (1, 2, 5))
    assert low == also_low != high
