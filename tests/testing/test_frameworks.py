"""References that name a framework's op."""

import dataclasses

import pytest

from opgen.testing import kernel, properties
from opgen.testing.kernel import ask_kernel
from tests.frameworks import needs
from tests.targets.tests.loaded import loaded, valid, with_kernel


def complaint(op, count=25):
    try:
        judged = 0
        for call in valid(op, count):
            try:
                properties.assert_kernel_agrees(call)
                judged += 1
            except kernel.NoVerdict:
                pass
    except (Exception, pytest.fail.Exception) as error:
        return " ".join(map(str, getattr(error, "exceptions", [error])))
    assert judged
    return None


SCALER = """
    attrs:
      offset: {type: floats, len: 1}
      scale: {type: floats, len: 1}
    inputs:
      x: {shape: "(N, C)", dtype: [int64, float32]}
    outputs:
      y: {shape: "(N, C)", dtype: float32}
    reference: {onnxruntime: ai.onnx.ml.Scaler}
"""
BIAS_GELU = """
    inputs:
      x: {shape: "(N, C)", dtype: float32}
      bias: {shape: "(C)", dtype: float32}
    outputs:
      y: (N, C)
    reference: {onnxruntime: com.microsoft.BiasGelu}
"""
CAST = """
    attrs:
      to: {type: dtype, choices: [int8, float64]}
    inputs:
      x: {shape: "(N)", dtype: float32}
    outputs:
      y: {shape: "(N)", dtype: to}
    reference: {onnxruntime: Cast}
"""
# Opset 1 has no such op, and a spec without versions means the newest.
IS_INF = """
    inputs:
      x: {shape: "(N)", dtype: float32}
    outputs:
      y: {shape: "(N)", dtype: bool}
    reference: {onnxruntime: IsInf}
"""


@pytest.mark.parametrize("spec", [SCALER, BIAS_GELU, CAST, IS_INF])
def test_an_op_of_any_onnx_domain_is_a_reference(spec):
    assert complaint(loaded(spec), 8) is None


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"(N, C)", dtype: float32}', '"(N, C + 1)", dtype: float32}', "by onnxruntime's ai.onnx"),
        ("Scaler", "Scalar", "does not fit ai.onnx.ml.Scalar: onnxruntime has no such op"),
        ("offset", "shift", "it has no attribute shift"),
    ],
)
def test_a_spec_that_does_not_fit_its_op_fails(old, new, expected):
    assert expected in complaint(loaded(SCALER.replace(old, new)), 8)


def test_a_function_can_help_the_op(tmp_path):
    spec = BIAS_GELU.replace("y: (N, C)", "y: (C, N)").replace("Gelu}", "Gelu, kernel: kernels:f}")
    source = "def f(x, bias, op_info):\n    return op_info.op(x, bias)[0].T"
    assert complaint(with_kernel(tmp_path, spec, source), 8) is None


def test_a_function_can_pass_keywords_of_its_own(tmp_path):
    spec = IS_INF.replace("IsInf}", "Cast, kernel: kernels:f}")
    source = "def f(x, op_info):\n    return op_info.op(x, to=9)"
    assert complaint(with_kernel(tmp_path, spec, source), 4) is None


def test_a_missing_framework_skips_with_its_install_command(tmp_path, monkeypatch):
    monkeypatch.delenv("OPGEN_REQUIRE_ALL", raising=False)
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError(name='torch')")
    op = loaded(IS_INF.replace("{onnxruntime: IsInf}", "{torch: isinf}"))
    op = dataclasses.replace(op, kernel=op.kernel._replace(folder=str(tmp_path)))
    with pytest.raises(pytest.skip.Exception, match="pip install torch"):
        ask_kernel(valid(op, 1)[0], None)


SUM = """
    attrs:
      dim: {type: ints, len: 1, min: 0, max: 1}
      keepdim: {type: bool, default: false}
      dtype: {type: dtype, optional: true, choices: [float64, bfloat16]}
    inputs:
      x: {shape: "(N, C)", dtype: [bfloat16, float32]}
    outputs:
      y:
        shape: put(x.shape, dim, 1) if keepdim else remove(x.shape, dim)
        dtype: dtype if given(dtype) else x.dtype
"""
SUMS = [
    pytest.param(f"{SUM}    reference: {{{name}: {op}}}", marks=needs(name), id=name)
    for name, op in [("torch", "aten.sum.dim_IntList"), ("mindspore", "SumExt")]
]


@pytest.mark.parametrize("spec", SUMS)
def test_arguments_and_dtypes_are_converted(spec):
    assert complaint(loaded(spec)) is None


@pytest.mark.parametrize("spec", SUMS)
def test_a_default_is_held_against_the_frameworks(spec):
    assert "the shape of y" in complaint(loaded(spec.replace("false", "true")))


@pytest.mark.parametrize("spec", SUMS)
def test_an_attribute_that_the_op_lacks_fails(spec):
    assert "it has no argument keep;" in complaint(loaded(spec.replace("keepdim", "keep")))


ABORTING = {
    "torch": """
        import os, torch

        torch.library.define("mine::Op", "(Tensor x) -> Tensor")

        @torch.library.impl("mine::Op", "cpu")
        def op(x):
            return x.clone() if len(x) != 1 else os.abort()
    """,
    "mindspore": """
        import os, mindspore

        class Op(mindspore.ops.Primitive):
            def __init__(self):
                super().__init__("Op")

            def __call__(self, x):
                return x + x if len(x) != 1 else os.abort()
    """,
}


@pytest.mark.parametrize(
    ("framework", "name"),
    [
        pytest.param("torch", "mine.*", marks=needs("torch")),
        pytest.param("mindspore", "'*'", marks=needs("mindspore")),
    ],
)
def test_an_op_of_ones_own_may_kill_its_process(tmp_path, framework, name):
    spec = f"""
        inputs: {{x: {{shape: (N), dtype: float32}}}}
        outputs: {{y: (N)}}
        reference: {{{framework}: {name}, setup: kernels}}
        sample: {{x.shape: [[1], [2], [3]]}}
    """
    calls = {c.inputs[0].shape: c for c in valid(with_kernel(tmp_path, spec, ABORTING[framework]))}
    first, second, third = (ask_kernel(calls[n,], calls[n,].infer())[0] for n in (2, 1, 3))
    assert (first[0].shape, third[0].shape) == ((2,), (3,))
    assert "crashed" in second
