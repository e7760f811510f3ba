import pytest
from hypothesis import find, settings

from opgen.testing.choices import in_turn
from opgen.testing.draft import Part
from opgen.testing.drawing import Search
from opgen.testing.strategies import any_calls, nearly_valid_calls, valid_calls
from tests.targets.tests.loaded import loaded, nearly_valid, valid

CONV = """
    attrs:
      group: {type: int, min: 1, default: 1}
      strides: {type: ints, len: len(spatial), min: 1, default: 1}
      layout: {type: layout, default: NCHW}
    dtypes: {T: [float32, int8, bfloat16]}
    inputs:
      x: {shape: "(N, C * group, *spatial)", dtype: T, layout: layout}
      w: {shape: "(M * group, C, *kernel)", dtype: T}
      b: {shape: "(M * group,)", dtype: T, optional: true}
    require:
      - len(kernel) == len(spatial)
      - all(1 <= k <= d for k, d in zip(kernel, spatial))
    outputs:
      y: (N, M * group, *((d - k) // s + 1 for d, k, s in zip(spatial, kernel, strides)))
"""


@pytest.fixture(scope="module")
def conv():
    return loaded(CONV)


def sizes(call):
    """Of each spatial axis: the image's size, and the kernel's."""
    x, w = call.inputs[0].shape, call.inputs[1].shape
    spatial = x[1:-1] if call.attrs.get("layout") == "NHWC" else x[2:]
    return list(zip(spatial, w[2:], strict=True))


def test_every_draw_of_a_grouped_convolution_is_valid(conv):
    assert [call.refusal() for call in valid(conv)] == [None] * 100


def test_draws_cover_ranks_layouts_options_dtypes_small_dims_and_boundaries(conv):
    calls = valid(conv)
    assert {len(call.inputs[0].shape) for call in calls} >= {2, 3, 4, 5}
    assert {call.attrs.get("layout") for call in calls} == {None, "NCHW", "NHWC"}
    assert {call.attrs.get("group") for call in calls} >= {None, 1, 2, 3}
    assert {call.inputs[2] is None for call in calls} == {True, False}
    assert {call.inputs[0].dtype for call in calls} == {"float32", "int8", "bfloat16"}
    assert {call.inputs[0].shape[0] for call in calls} >= {0, 1, 2}
    assert {d - k for call in calls for d, k in sizes(call) if k > 1} >= {0, 1, 2}
    assert sum(0 in call.inputs[0].shape for call in calls) < 25


def test_nearly_valid_calls_break_each_rule(conv):
    refusals = "\n".join(call.refusal() for call in nearly_valid(conv))
    for rule in ("group must be", "strides must be", "divisible", "1 <= k <= d", "len(kernel)"):
        assert rule in refusals


def test_a_nearly_valid_call_is_mended_so_that_it_breaks_just_one_rule():
    op = loaded("""
        attrs: {parts: {type: int, min: 3}}
        inputs: {x: "(L,)"}
        require: [L == 5 * parts]
        outputs: {y: "(L,)"}
    """)
    low = [call for call in nearly_valid(op) if call.attrs["parts"] == 2]
    assert low
    assert all(call.inputs[0].shape == (10,) for call in low)


def shrunk(strategy, condition):
    return find(strategy, condition, settings=settings(derandomize=True, database=None))


@pytest.mark.slow
def test_hypothesis_shrinks_a_call(conv):
    call = shrunk(valid_calls(conv), lambda call: call.attrs.get("group", 1) > 1)
    assert call.attrs == {"group": 2} and call.inputs[2] is None
    assert call.inputs[0].shape[0] == 1 and max(call.inputs[0].shape + call.inputs[1].shape) <= 6


@pytest.mark.slow
def test_hypothesis_keeps_only_the_dims_that_matter(conv):
    call = shrunk(valid_calls(conv), lambda call: len(sizes(call)) and call.inputs[0].shape[0] > 2)
    assert [x and x.shape for x in call.inputs] == [(3, 1, 1), (1, 1, 1), None]
    assert not call.attrs


@pytest.mark.parametrize("strategy", [nearly_valid_calls, any_calls])
@pytest.mark.slow
def test_hypothesis_shrinks_a_refused_call(conv, strategy):
    call = shrunk(strategy(conv), lambda call: call.refusal())
    assert sum(sum(x.shape) for x in call.inputs if x) <= 7 and len(call.attrs) <= 1


def test_sample_gives_choices_for_each_item_or_for_the_whole():
    op = loaded("""
        attrs: {name: str, sizes: ints}
        inputs: {x: , y: , z: {shape: "(_,)", dtype: int64}}
        outputs: {out: x.shape}
        sample:
          name: [p, q]
          sizes: [10, 20]
          x.shape: [[7, 8], []]
          x.dtype: [int8]
          y.rank: [3]
          y.shape: [11]
          z.value: [[5, 6], [9]]
    """)
    calls = valid(op, 40)
    assert {call.attrs["name"] for call in calls} == {"p", "q"}
    assert {size for call in calls for size in call.attrs["sizes"]} == {10, 20}
    assert {(c.inputs[0].shape, c.inputs[0].dtype) for c in calls} == {
        ((7, 8), "int8"),
        ((), "int8"),
    }
    assert {call.inputs[1].shape for call in calls} == {(11, 11, 11)}
    assert {call.inputs[2].value for call in calls} == {(5, 6), (9,)}


def test_an_empty_value_is_not_lengthened_into_an_unknown_one():
    op = loaded("""
        inputs: {axes: {shape: "(n,)", dtype: int64}}
        require: [n <= 3]
        outputs: {y: "(abs(sum(axes.value)),)"}
    """)
    turns = in_turn()
    for _ in range(8):
        search = Search(op, turns)
        parts = {"count": 1, "shape": (0,), "dtype": "int64"}
        search.draft = {Part("axes", field): part for field, part in parts.items()}
        search.push_to_boundary()
        assert search.is_complete()
