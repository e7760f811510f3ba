"""Generated Python: its names, its text, and its shortcut."""

import builtins
import inspect
import json
import keyword
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import opgen.runtime
from opgen import ShapeError, Tensor
from opgen.naming import python_name
from opgen.targets.python import op_files, shared_files
from opgen.targets.target import Listing
from tests.compiler.compiling import compiled, function

FIXTURES = Path(__file__).parents[2] / "fixtures" / "specs"
GENERATED = Path(__file__).parents[3] / "generated" / "python"


def test_a_tiny_spec_gives_exactly_this_function():
    op = compiled("op: Halve\ndoc: Halves it.\ninputs: {x: (2 * N)}\noutputs: {y: (N)}")
    source = op_files(op)["python/opinfer/test/halve.py"]
    assert source[source.index("@rule_of") :] == (
        '@rule_of("test.Halve", SIGNATURE, shortcut)\n'
        "def infer_halve(x: Tensor, /) -> tuple[Tensor]:\n"
        '    """Halves it.\n\n'
        "    Args:\n        x: Shape (2 * N).\n\n"
        "    Returns:\n        y: Shape (N).\n"
        '    """\n'
        "    (x_0,) = match(x.dims, 1) or refuse("
        'f"x {x.dims} does not match (2 * N): its rank must be 1")\n'
        "    if not holds(x_0 % 2 == 0):\n"
        "        raise ShapeError("
        'f"x {x.dims} does not match (2 * N): {x_0} is not divisible by 2")\n'
        "    N = x_0 // 2\n"
        "    y_shape = (N,)\n"
        '    return (tensor("y", y_shape, x.dtype),)\n'
    )


RESERVED = {"True", "False", "None", "not"}
AWKWARD = sorted(
    name
    for name in {
        *keyword.kwlist,
        *dir(opgen.runtime),
        *dir(builtins),
        "outputs",
        "case_1",
        "entry",
        "x_",
    }
    if name not in RESERVED and not name.startswith("_") and name != "bool"
)


@pytest.mark.parametrize("start", range(0, len(AWKWARD), 40))
def test_any_name_works_beside_the_code_that_uses_it(start):
    names = AWKWARD[start : start + 40]
    attrs = "".join(f"  {name}: {{type: int, default: 1}}\n" for name in names)
    infer = function(f"""
attrs:
  ks: {{type: ints, min: 1, len: len(dims), default: 2}}
{attrs}inputs: {{x: "(N, *dims)"}}
let:
  total: sum(({", ".join(f"({name})" for name in names)},))
cases:
  - {{when: N > 1, let: {{out: "(max(d, k) for d, k in zip(dims, ks))"}}}}
  - {{require: ["all(d > 0 for d in dims)"], let: {{out: dims}}}}
outputs:
  y: (total, *out)
  z: {{shape: (), optional: true}}
""")
    keywords = {python_name(name): 2 for name in names}
    assert infer(Tensor((2, 1, 5)), **keywords)[0].shape == (2 * len(names), 2, 5)
    assert infer(Tensor((None, 2, 5)), output_count=2)[0].shape == (len(names), 2, 5)


@pytest.mark.parametrize(
    "text",
    [
        '"""',
        'ends in "',
        "back\\",
        "\\N{x} \\u12",
        "{{ 7*7 }} {% raw %}",
        "a\nb\rc\x0c",
        "\u2028 é 形",
    ],
)
def test_text_stays_text(text):
    message = text.replace("{", "{{").replace("}", "}}")
    infer = function(
        f"doc: {json.dumps(text)}\nattrs: {{mode: {{type: str, default: {json.dumps(text)}}}}}\n"
        "inputs: {x: (N)}\noutputs: {y: (N)}\n"
        f"require: [{{check: N > 1, message: {json.dumps(f'<{message}{{N}}>')}}}]"
    )
    assert inspect.signature(infer).parameters["mode"].default == text
    assert infer.__doc__.split()[0] == text.split()[0]
    with pytest.raises(ShapeError) as caught:
        infer(Tensor((1,)))
    first, *rest = text.split()
    assert all(word in str(caught.value) for word in ("<", first, *rest, "1>"))


POOL = function((FIXTURES / "pool.yaml").read_text())
small_lists = st.lists(st.integers(-1, 4), min_size=1, max_size=2)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.integers(0, 6), min_size=1, max_size=4),
    small_lists,
    st.none() | small_lists,
    st.sampled_from(["valid", "same", "other"]),
)
def test_the_shortcut_agrees_with_the_full_function(dims, kernel, strides, padding):
    def outcome(infer):
        try:
            return infer(Tensor(dims, "int8"), kernel=kernel, strides=strides, padding=padding)
        except ValueError:
            return None

    with pytest.MonkeyPatch.context() as patch:
        # So a call that the shortcut cannot finish counts as refused.
        patch.setattr(POOL, "hand_on", lambda *_, **__: None)
        assert outcome(POOL) == outcome(POOL.__wrapped__)


@pytest.mark.parametrize(
    "check",
    [
        "all(d != 0 for d in dims)",
        "(*sizes_of_the_signal[:-1], sizes_of_the_signal[-1] // 2 + 1) == dims[-len(dims) :]",
    ],
    ids=["a number that must be absent", "a comparison too long for one line"],
)
def test_the_shortcut_writes_this_check(check):
    infer = function(
        "attrs: {sizes_of_the_signal: ints}\ninputs: {x: (*dims)}\noutputs: {y: dims}\n"
        f"require: [{json.dumps(check)}]"
    )
    assert infer(Tensor((2, 3)), sizes_of_the_signal=[2, 4])[0].shape == (2, 3)
    with pytest.raises(ShapeError):
        infer(Tensor((0, 3)), sizes_of_the_signal=[2, 4])


def test_the_generated_package_needs_only_the_standard_library():
    code = (
        "from opinfer import Tensor; from opinfer.openvino import infer_depth_to_space as f\n"
        "import opinfer.onnx, opinfer.mindspore\n"
        "print(f(Tensor((1, 4, None, 12)), block_size=2), "
        "f(Tensor(('N', 'H', 6, 12)), block_size=2))"
    )
    command = [sys.executable, "-S", "-B", "-E", "-c", code]
    result = subprocess.run(command, cwd=GENERATED, capture_output=True, text=True, check=False)
    assert result.stdout == "(Tensor((1, 8, None, 3)),) (Tensor((N, 2*H, 12, 3)),)\n", result.stderr


def test_a_version_of_one_op_never_takes_the_name_of_another():
    ops = [Listing("tf", "Pad", (1, 2), (), None), Listing("tf", "PadV2", (1,), (), None)]
    imports = shared_files(ops)["python/opinfer/tf/__init__.py"]
    assert "from .pad import infer_pad, infer_pad_v1\nfrom .pad_v2 import infer_pad_v2\n" in imports
