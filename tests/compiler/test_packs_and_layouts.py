"""Several packs in a pattern, layouts that permute named axes, and the dtypes of a case."""

from pathlib import Path

import pytest

from opgen import Tensor
from tests.compiler.compiling import marked, mistakes
from tests.targets.cpp.both_targets import ops_of, python_functions

OPS = ops_of((Path(__file__).parents[1] / "fixtures/pattern_ops.yaml").read_text())
INFER = {op.name: python_functions(op)[1] for op in OPS}


def shapes(op, *inputs, **attrs):
    return [y.shape for y in INFER[op](*map(Tensor, inputs), **attrs)]


@pytest.mark.parametrize(
    ("x", "normalized", "expected"),
    [
        ((2, 3, 4), (3, 4), [(2, 3, 4), (2, 1, 1)]),
        ((2, 3), (), [(2, 3), (2, 3)]),
        ((2, None), (4,), [(2, 4), (2, 1)]),
        ((2, 4), (None,), [(2, 4), (2, 1)]),
        (None, (4,), [None, None]),
    ],
)
def test_an_attribute_as_a_pack(x, normalized, expected):
    assert shapes("Norm", x, normalized_shape=normalized) == expected


def test_packs_refuse_and_take_names():
    with pytest.raises(ValueError, match="its rank must be 2 or more"):
        shapes("Norm", (4,), normalized_shape=(4, 4))
    with pytest.raises(ValueError, match=r"normalized_shape is \(4,\), not \(3,\)"):
        shapes("Norm", (4, 3), normalized_shape=(4,))
    _, mean = INFER["Norm"](("b", "d"), normalized_shape=(4,))
    assert (str(mean.shape), len(mean.conditions)) == ("(b, 1)", 1)


def test_a_later_inputs_pack_between_dims():
    assert shapes("Contract", (1, 7, 6, 8, 9, 4, 7, 5), (7,)) == [(1, 3, 4, 5, 8, 9)]
    assert shapes("Contract", (1, 6, 4, 5), ()) == [(1, 3, 4, 5)]
    assert shapes("Contract", (1, 6, 4, 5), None) == [None]


@pytest.mark.parametrize("order", ["BSND", "BNSD", "SBND"])
def test_each_shapes_names_tell_its_order(order):
    def laid_out(**dims):
        return tuple(dims[axis] for axis in order)

    q, v = laid_out(B=2, N=None, S=5, D=7), laid_out(B=2, N=3, S=6, D=4)
    assert shapes("Attention", q, v, order=order) == [laid_out(B=2, N=3, S=5, D=8)]
    with pytest.raises(ValueError, match="its rank must be 4"):
        shapes("Attention", q[1:], v, order=order)


def test_a_case_narrows_a_dtype():
    narrow = INFER["Narrow"]
    assert narrow(Tensor((2,)), mode="bits")[0].dtype == "uint8"
    assert narrow(Tensor((2,), "int32"))[0].dtype == "int32"
    with pytest.raises(ValueError, match="x must be one of float16, float32, not int32"):
        narrow(Tensor((2,), "int32"), mode="mean")
    with pytest.raises(ValueError, match="z must be T = float16, not int8"):
        narrow(Tensor((2,), "float16"), Tensor((), "int8"), mode="mean")


@pytest.mark.parametrize(
    ("x", "place", "words"),
    [
        ("(*a, *b)", "b", "where `*a` ends"),
        ("(*_, *_)", "_", "where `*_` ends"),
        ("(*a, *size)", "size", "`sizes`"),
        ('{shape: "(B, N, H, D)", layout: order}', "H", "which axis"),
        ('{shape: "(B, S, S2, D)", layout: order}', "S2", "both name the axis S"),
        ('{shape: "(B, 1, 2, D)", layout: order}', "2", "which axis"),
        ('{shape: "(B, *rest)", layout: order}', "(B, *rest)", "4 dims"),
        ("{dtype: float}\ncases: [{inputs: {x: {dtype: int8}}}]", "int8", "only narrow"),
    ],
)
def test_mistakes(x, place, words):
    attrs = "attrs: {sizes: ints, order: {type: layout, choices: [BSND, BNSD]}}"
    (found,) = mistakes(f"{attrs}\noutputs: {{y: x.shape}}\ninputs:\n  x: {x}")
    assert marked(found) == place
    assert words in f"{found.message} {found.help}"
