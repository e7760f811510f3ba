import pytest

from opgen.compiler.reference import kernel_of
from opgen.diagnostics import SpecError
from tests.compiler.compiling import compiled, marked


def kernel(own, shared=None, more=""):
    spec = "inputs: {x: (N)}\noutputs: {y: (N)}\n" + (f"reference: {own}" if own else "")
    op = compiled(spec, f"reference: {shared}\n{more}" if shared else more)
    return kernel_of(op, op.rules[0])


@pytest.mark.parametrize(
    ("stated", "framework", "op"),
    [
        ("torch", "torch", "aten.Op"),
        ("{torch: mul}", "torch", "aten.mul"),
        ("{torch: 'aten::mul.Tensor'}", "torch", "aten.mul.Tensor"),
        ("{torch: torch.ops.mine.*}", "torch", "mine.Op"),
        ("mindspore", "mindspore", "Op"),
        ("{onnxruntime: com.microsoft.*}", "onnxruntime", "com.microsoft.Op"),
        # A module may have a framework's name.
        ("torch:mul", None, None),
    ],
)
def test_a_spec_or_its_namespace_names_an_op(stated, framework, op):
    for found in (kernel(stated), kernel(None, stated)):
        assert (found.framework, found.op) == (framework, op)


def test_the_domain_is_the_namespaces():
    assert kernel("onnxruntime", more="onnx_domain: ai.onnx.ml").op == "ai.onnx.ml.Op"


def test_a_namespaces_help_stays_with_its_framework():
    shared = "{torch: mine.*, kernel: 'help:run', setup: mine, lenient: [It checks nothing.]}"
    same = kernel("{torch: mine.other}", shared)
    assert (same.name, same.op, same.setup, len(same.lenient)) == (
        "help:run",
        "mine.other",
        "mine",
        1,
    )
    for own, name in (("mindspore", "mindspore's Op"), ("kernels:f", "kernels:f")):
        other = kernel(own, shared)
        assert (other.name, other.setup, other.lenient) == (name, None, ())
    assert kernel("none", shared) is None


@pytest.mark.parametrize(
    ("stated", "place", "said"),
    [
        ("pytorch", "pytorch", "did you mean `torch`"),
        ("aten.mul.Tensor", "aten.mul.Tensor", "{torch: aten.mul.Tensor}"),
        ("{torch: torch.mul}", "torch.mul", "a name such as `aten.mul.Tensor`"),
        ("{mindspore: ops.Add}", "ops.Add", "a name such as `Conv2D`"),
        ("{torch: add, mindspore: Add}", "Add", "names both torch and mindspore"),
        ("{torch: add, setup: my/ops.py}", "my/ops.py", "does not name a module"),
        ("{torch: add, kernel: none}", "none", "both `none` and an op"),
    ],
)
def test_a_misuse_is_located(stated, place, said):
    with pytest.raises(SpecError) as caught:
        kernel(stated)
    (mistake,) = caught.value.diagnostics
    assert marked(mistake) == place
    assert said in f"{mistake.message} {mistake.help}"
