"""The faster ends of a shortcut, for images and for values without a marker, against the rule."""

import itertools

import pytest

from opgen import Tensor
from opgen.ir.passes import lower
from opgen.ir.passes.markers import without_marker
from opgen.ir.passes.specialize import specialize
from opgen.ir.passes.unroll import unroll
from opgen.ir.printer import show
from tests.compiler.compiling import compiled, function

WINDOW = """
    attrs:
      k: {{type: ints, len: len(dims)}}
      pads: {{type: ints, len: 2 * len(dims), optional: true}}
      flip: {{type: bool, default: false}}
    inputs:
      x: (N, *dims)
    let:
      edges: pads if given(pads) else fill(0, 2 * len(dims))
      out: {0}
    require: [{1}, 'all(d + s > 0 for d, s in zip(dims, k))']
    outputs:
      y: (N, *out)
"""
MARKED = """
    inputs:
      x: (*dims)
      to: {{shape: (_), dtype: int64, values: {{min: {0}}}}}
    let:
      sizes: (dims[i] if s == {1} else s for i, s in enumerate(to.value))
      part: prod(s for s in sizes if s > {2})
    cases:
      - when: -1 in to.value
        require: [{3}]
        let: {{out: "((prod(dims) - 5) // part if s == -1 else s for s in sizes)"}}
      - let: {{out: sizes}}
    outputs:
      y: out
"""


def static(text, valued=()):
    return specialize(lower(compiled(text).rules[0].infer), frozenset(valued)).program


def outcomes(text, calls):
    """Of the shortcut alone and of the full rule, with None for a refusal."""
    infer = function(text)
    infer.hand_on = lambda *_, **__: None

    def outcome(way, inputs, attrs):
        try:
            return way(*inputs, **attrs)
        except (ValueError, ArithmeticError, IndexError):
            return None

    return [[outcome(way, *call) for way in (infer, infer.__wrapped__)] for call in calls]


def test_a_loop_over_the_pack_is_written_out():
    usual = unroll(static(WINDOW.format("(d // s for d, s in zip(dims, k))", "N > 0")))
    lines = show(usual.rest).splitlines()
    assert "out_0 = dims_0 // k_0" in lines
    assert "out_1 = dims_1 // k_1" in lines


@pytest.mark.parametrize(
    ("out", "check"),
    [
        ("(d // s + e for d, s, e in zip(dims, k, edges[len(dims):]))", "all(d > 0 for d in out)"),
        ("(d - s for d, s in zip(dims, k[::-1] if flip else k))", "prod(k) != 2"),
        ("(sum(s * d for s in edges) for d, s in zip(dims, k))", "'edges[1] < 2'"),
        ("(sum(N * d for N in k) for d, s in zip((N, N), k))", "'k[-1] > 0'"),
        ("[d // s for d, s in zip(dims, k)][:1]", "N > 0"),
        ("(d + k[i] for i, d in enumerate(dims))", "'same(dims, edges[:len(dims)])[0] > 0'"),
        ("(d + s for d, s in zip(dims, k))", "'all(d // s > 0 for d, s in zip(dims, k)) or flip'"),
    ],
)
def test_the_end_for_images_agrees_with_the_rule(out, check):
    text = WINDOW.format(f'"{out}"', check)
    assert unroll(static(text))
    lists = [[1], [1, 2], [2, 0], [0, 3], [3, 1], [1, 1, 1]]
    pads = [None, [0, 1], [0, 1, 2, 3], [3, 1, 0, 0], [0, 2, -9, 0], [1] * 6]
    shapes = [(2,), (2, 3), (1, 3, 1), (2, 0, 1), (2, 5, 4), (1, 1, 1, 1)]
    calls = [
        ([Tensor(shape)], {"k": k, "pads": p, "flip": flip})
        for shape, k, p, flip in itertools.product(shapes, lists, pads, [False, True])
    ]
    found = outcomes(text, calls)
    assert all(short == full for short, full in found)
    assert {full is None for _, full in found} == {False, True}


@pytest.mark.parametrize("least", [-1, -2])
@pytest.mark.parametrize("marker", [0, 2, -2])
@pytest.mark.parametrize(
    ("edge", "check"), [(0, "sum(s == -1 for s in to.value) == 1"), (1, "3 not in to.value")]
)
def test_the_end_without_a_marker_agrees_with_the_rule(least, marker, edge, check):
    text = MARKED.format(least, marker, edge, check)
    assert "for item in" in show(without_marker(static(text, ["to"])).rest)
    values = [v for n in range(4) for v in itertools.product([-2, -1, 0, 1, 2, 3], repeat=n)]
    calls = [
        ([Tensor(shape), Tensor((len(value),), "int64", value)], {})
        for shape, value in itertools.product([(2,), (4, 3)], values)
    ]
    found = outcomes(text, calls)
    for (short, full), ((_, to), _) in zip(found, calls, strict=True):
        # Several of one marker are left to the full rule.
        assert short == full or (short is None and to.value.count(-1) > 1)
    assert {full is None for _, full in found} == {False, True}
