import inspect
import pydoc

import numpy as np
import pytest

import opgen
from opgen import ShapeError, Tensor

OPS = opgen.load()

ODD = """
op: Odd
doc: Keeps <script> & $x$ as text.
attrs:
  lambda: {type: int, doc: A <i>factor</i>.}
  self: {type: int, default: 1}
inputs:
  x: (N,)
outputs:
  y: (N * lambda + self,)
require: [N < 9]
"""


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specs")
    (folder / "odd.yaml").write_text(ODD)
    return opgen.load(folder).custom.Odd


def test_an_input_is_a_tuple_a_tensor_or_an_array():
    for x in ((2, 3), [2, 3], Tensor((2, 3)), np.zeros((2, 3))):
        assert OPS.onnx.Reshape(x, np.array([-1])).shape == (6,)
    assert OPS.onnx.Clip((2,), None, ()).shape == (2,)
    assert OPS.onnx.Relu(Tensor(None)).shape is None


def test_one_output_is_a_tensor_and_others_are_a_tuple():
    pool, split = OPS.onnx.MaxPool, OPS.onnx.Split
    assert pool((1, 1, 4), kernel_shape=[2]) == Tensor((1, 1, 3))
    assert pool((1, 1, 4), kernel_shape=[2], output_count=2)[1] == Tensor((1, 1, 3), "int64")
    assert split((4,), num_outputs=1) == (Tensor((4,)),)
    assert len(OPS.onnx.TopK((4,), np.array([2]))) == 2


def test_any_op_takes_output_count():
    assert OPS.onnx.Relu((2,), output_count=1) == Tensor((2,))
    with pytest.raises(ShapeError, match=r"onnx\.Relu: output_count must be 1, not 2"):
        OPS.onnx.Relu((2,), output_count=2)


def test_the_version_picks_the_rule_and_its_dtypes():
    assert OPS.get("onnx.Squeeze", version=12)((1, 1), axes=[0]).shape == (1,)
    with pytest.raises(ShapeError, match="axes is an input"):
        OPS.get("onnx.Squeeze", version=13)((1, 1), axes=[0])
    x = Tensor((2,), "int8")
    assert OPS.get("onnx.Add", version=14)(x, x) == OPS.onnx.Add(x, x) == x
    with pytest.raises(ShapeError, match="not int8"):
        OPS.get("onnx.Add", version=13)(x, x)
    with pytest.raises(LookupError, match="from opset 20 on, not at 19"):
        OPS.get("onnx.Gelu", version=19)
    with pytest.raises(ShapeError, match="version=13"):
        OPS.onnx.Add(x, x, opset=13)


def test_attributes_named_like_keywords(odd):
    assert odd((2,), lambda_=3, self=0) == odd((2,), **{"lambda": 3, "self": 0}) == Tensor((6,))
    with pytest.raises(ShapeError, match="given twice"):
        odd((2,), lambda_=3, **{"lambda": 3})
    with pytest.raises(ShapeError, match="has no attribute 'mu'"):
        odd((2,), lambda_=3, mu=1)


def test_export():
    exported = OPS.openvino.Crop.export((1, 3, 9, 9), (1, 3, 4, 4), axis=-2, offset=[1])
    assert exported == ({"axis": (2, 3), "offset": (1, 1), "dim": (4, 4)}, ())
    with pytest.raises(ShapeError, match="no `export`"):
        OPS.onnx.Relu.export((1,))


def test_help_shows_the_signature_and_the_spec(odd):
    assert str(inspect.signature(odd)) == "(x, /, *, lambda_, self=1)"
    text = pydoc.render_doc(odd, renderer=pydoc.plaintext)
    assert "Odd(x, /, *, lambda_, self=1)" in text
    assert "y: (N * lambda + self,)" in text
    assert "opset" not in inspect.signature(OPS.onnx.Add).parameters


def test_the_card_keeps_text_as_text(odd):
    card = odd._repr_html_()
    assert all(part in card for part in ("&lt;script&gt; &amp;", "&lt;i&gt;factor", "N &lt; 9"))
    assert "<script>" not in card and "<i>" not in card


def test_a_tensor_is_typeset_with_its_conditions():
    y = OPS.openvino.DepthToSpace(Tensor(("<b>", None, 1, "C"), "float32"), block_size=2)
    latex = y._repr_latex_()
    assert r"\frac{C}{4}" in latex and r"\text{where }" in latex and "float32" in latex
    assert "<" not in latex
    assert "unknown rank" in Tensor(None)._repr_latex_()
