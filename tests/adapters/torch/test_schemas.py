import pytest

import opgen
from tests.frameworks import needs

pytestmark = needs("torch")

SCHEMAS = {
    "kit.Loss": "(Tensor x, int reduction=1, Tensor? weight=None, Scalar scale=1) -> Tensor",
    "kit.Window": "(Tensor x, SymInt[] kernel, SymInt[]? stride=None, int[2] pad=[0, 0], "
    "float[2]? zoom=None, SymInt? depth=None) -> Tensor",
    "kit.Pick": "(Tensor x, Tensor?[] at, Tensor last) -> Tensor",
    "kit.Products": "(Tensor[] xs, Tensor[] ws, Tensor[]? scales=None) -> (Tensor[], SymInt)",
    "kit.ZeroAll": "(Tensor(a!)[] xs) -> Tensor(a!)[]",
    "kit.Accumulate": "(Tensor(a!) total, Tensor more) -> Tensor(a!)",
    "kit.Store": "(Tensor(a!) cache, Tensor rows) -> ()",
    "kit.Fill": "(SymInt[] shape) -> Tensor",
    "kit.Measure": "(Tensor x, Scalar scale=2) -> (SymInt[], float, bool, Scalar, SymInt)",
    "kit.Factor": "(Tensor a, Tensor? mask=None, bool vectors=True, SymInt extra=0) "
    "-> (Tensor?, Tensor, Tensor?, Tensor?)",
    "demo.Everything": "(Tensor x, Tensor? mask=None, Tensor? extra=None, SymInt count=2, "
    'float ratio=0.1, bool flag=True, str mode="say \\"a\\"", SymInt[] pads=[], '
    "float[]? scales=None, str[]? words=None, ScalarType to=float16, *, int? output_count=None) "
    "-> (Tensor, Tensor?)",
    "openvino.Resample": '(Tensor data, Tensor? target=None, str fw="caffe", str layout="NCHW", '
    "float? factor=None, SymInt? height=None, SymInt? width=None, SymInt? antialias=None, "
    "str? resample_type=None) -> Tensor",
    "onnx.Concat": "(Tensor[] inputs, SymInt axis) -> Tensor",
}


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_states_the_signature(ops, name):
    from opgen.adapters.torch import schema

    assert schema(ops[name]) == SCHEMAS[name]


def test_no_default_comes_before_a_required_argument(ops):
    from opgen.adapters.torch import schema

    assert schema(ops.onnx.MaxUnpool).startswith("(Tensor X, Tensor I, Tensor? output_shape, ")


def test_reserved_names_and_odd_defaults(tmp_path, define):
    import torch

    (tmp_path / "odd.yaml").write_text(
        "op: Odd\nattrs:\n  lambda: {type: int, default: 2}\n  big: {type: float, default: .inf}\n"
        "  mode: {type: str, choices: {a: 0, '': 1}, default: ''}\n"
        "inputs: {in: (N)}\noutputs: {y: (N * lambda)}"
    )
    op = define(opgen.load(tmp_path).custom.Odd)
    assert str(op._schema).endswith(
        "(Tensor in_, SymInt lambda=2, float? big=None, int mode=1) -> Tensor"
    )
    assert op(torch.empty(5, device="meta"), 3).shape == (15,)


def test_an_op_on_strings_has_no_schema(ops):
    from opgen.adapters.torch import schema

    with pytest.raises(ValueError, match=r"cannot state onnx.StringConcat: torch has none of the"):
        schema(ops.onnx.StringConcat)
